"""Generate, extract, translate and compile with the real tools, and get an answer in each language."""

import gettext
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import httpx
import pytest
from babel.messages.pofile import read_po, write_po
from support import Project
from web_services import DrfService, FastApiService, FlaskService, override_settings, settings

CATALOG = """
    translations: ../locale
    helpers: [run_cli, describe, to_dict]
    integrations: [fastapi, drf, flask]
    fallback: Unknown
    errors:
      Unknown: {summary: Something failed., code: LIB-0}
      TooManyBooks:
        summary: The reader has too many books.
        code: LIB-1
        http_status: 409
        fields: {books: int, reader: {type: str, private: true}}
        message: [{count: books, one: "You have {books} book", other: "You have {books} books"}, " ({reader})"]
        hint: Return one first.
      NoShelf:
        class: %s
        summary: No shelf.
        code: LIB-2
        http_status: 404
        messages: [{text: "No shelf {name} in {room}", hint: "Build {name}."}]
"""
BOOKS, SHELF = ("You have {books} book", "You have {books} books"), "No shelf %(name)s in %(room)s"
TRANSLATED = {
    "de": {
        BOOKS: ("Sie haben {books} Buch", "Sie haben {books} Bücher"),
        "The reader has too many books.": "Zu viele Bücher.",
        "Return one first.": "Geben Sie erst eines zurück.",
        "Something failed.": "Etwas ging schief.",
        "Build {name}.": "Bauen Sie {name}.",
        SHELF: "In %(room)s fehlt das Regal %(name)s",
    },
    "pl": {
        BOOKS: ("Masz {books} książkę", "Masz {books} książki", "Masz {books} książek"),
        "The reader has too many books.": "Za dużo książek.",
        "Return one first.": "Najpierw oddaj jedną.",
        "Something failed.": "Coś poszło źle.",
        "Build {name}.": "Zbuduj {name}.",
        SHELF: "W %(room)s brak półki %(name)s",
    },
}
DETAILS = {
    "en": {1: "You have 1 book", 5: "You have 5 books"},
    "de": {1: "Sie haben 1 Buch", 5: "Sie haben 5 Bücher"},
    "pl": {1: "Masz 1 książkę", 22: "Masz 22 książki", 5: "Masz 5 książek"},
}
DOMAINS = {"babel": "messages", "django": "django"}


def run(project, tool, *arguments):
    command = [sys.executable, "-m", {"babel": "babel.messages.frontend", "django": "django"}[tool], *arguments]
    subprocess.run(command, cwd=project.root, check=True, capture_output=True)


def extract(project, tool):
    if tool == "django":
        return run(project, tool, "makemessages", "-l", "de", "-l", "pl")
    run(project, tool, "extract", "-c", "Translators:", "-o", "all.pot", ".")
    for language in TRANSLATED:
        run(project, tool, "init", "-i", "all.pot", "-d", "locale", "-l", language)
    return None


def messages_of(project, language):
    with (project.root / f"locale/{language}/LC_MESSAGES/{project.domain}.po").open("rb") as file:
        return read_po(file)


@pytest.fixture(scope="module", params=DOMAINS)
def library(request, tmp_path_factory):
    tool = request.param
    if tool == "django" and not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    project = Project(tmp_path_factory.mktemp(tool))
    project.domain, project.locale = DOMAINS[tool], project.root / "locale"
    project.locale.mkdir()
    project.write("views.py", f"message = _({SHELF!r})\n")
    project.define(CATALOG % FastApiService.not_found).generate()
    extract(project, tool)
    for language, texts in TRANSLATED.items():
        messages = messages_of(project, language)
        for message in list(messages)[1:]:
            message.string = texts.get(message.id, "")
        messages.fuzzy = False
        with (project.locale / f"{language}/LC_MESSAGES/{project.domain}.po").open("wb") as file:
            write_po(file, messages)
    run(project, tool, *(["compilemessages"] if tool == "django" else ["compile", "-d", "locale"]))
    return project


def translations(library, language):
    return gettext.translation(library.domain, library.locale, [language], fallback=True)


@contextmanager
def client_of(kind, library, folder):
    """A real server, for a package whose hand-written entry names the framework's own class."""
    project = Project(folder)
    shutil.copytree(library.locale, folder / "locale")
    project.define(CATALOG % kind.not_found).imported()
    options = {} if library.domain == "messages" else {"localedir": library.locale, "domain": library.domain}
    service = kind(project.package) if kind is DrfService else kind(project.package, **options)
    # Django reads only its own domain.
    for compiled in (folder / "locale").rglob("messages.mo"):
        shutil.copy(compiled, compiled.with_name("django.mo"))
    with service.running():
        middleware = ["django.middleware.locale.LocaleMiddleware", *settings.MIDDLEWARE]
        with override_settings(LOCALE_PATHS=[folder / "locale"], LANGUAGE_CODE="en", MIDDLEWARE=middleware):
            if kind is DrfService:
                service.app.load_middleware()
            with service.server() as port, httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
                yield service, lambda language: client.get("/fail", headers={"Accept-Language": language})


@pytest.fixture(params=[FastApiService, DrfService, FlaskService], ids=lambda kind: kind.name)
def served(request, library, tmp_path):
    with client_of(request.param, library, tmp_path) as both:
        yield both


def test_the_tools_find_each_text_with_its_code_and_nothing_else(library):
    found = {message.id: message.auto_comments for message in messages_of(library, "de") if message.id}
    assert found.keys() == {*TRANSLATED["de"], " ({reader})", "No shelf."}
    assert found[BOOKS] == found["Return one first."] == ["Translators: LIB-1"]
    assert found["Build {name}."] == ["Translators: LIB-2"]


def test_a_generated_error_is_answered_in_each_language(served):
    service, get = served
    for language, details in DETAILS.items():
        texts = TRANSLATED.get(language, {})
        for books, detail in details.items():
            service.failure = service.errors.TooManyBooks(books=books, reader="s3cret")
            answer = get(language)
            assert answer.json() == {
                "title": texts.get(summary := "The reader has too many books.", summary),
                "status": 409,
                "detail": detail,
                "name": "TooManyBooks",
                "code": "LIB-1",
                "hint": texts.get(hint := "Return one first.", hint),
                "fields": {"books": books},
                "retryable": False,
            }
            assert (
                answer.headers["Content-Language"],
                answer.headers["Vary"].split(", ").count("Accept-Language"),
            ) == (language, 1)


def test_a_handwritten_error_keeps_its_code_when_it_was_translated_at_the_raise(served):
    service, get = served
    for language, texts in TRANSLATED.items():
        service.failure = service.refusal(404, text := texts[SHELF] % {"name": "B7", "room": "Nord"})
        body = get(language).json()
        assert (body["code"], body["detail"], body["hint"]) == ("LIB-2", text, texts["Build {name}."].format(name="B7"))


def test_a_crash_is_answered_in_the_language_too(served):
    service, get = served
    service.failure = ValueError("s3cret")
    answer = get("de")
    assert (answer.json()["detail"], answer.headers["Content-Language"]) == ("Etwas ging schief.", "de")


def test_fifty_requests_at_once_each_get_their_own_language(served):
    service, get = served
    service.failure = service.errors.TooManyBooks(books=5, reader="s3cret")
    languages = [[*DETAILS][at % 3] for at in range(50)]
    with ThreadPoolExecutor(50) as pool:
        answers = list(pool.map(get, languages))
    assert [answer.json()["detail"] for answer in answers] == [DETAILS[language][5] for language in languages]


def test_run_cli_reports_in_each_language(library, capsys):
    errors = library.imported()

    def main(books):
        raise errors.TooManyBooks(books=books, reader="Ida")

    for language, texts in TRANSLATED.items():
        for books, detail in DETAILS[language].items():
            assert errors.run_cli(partial(main, books), translations=translations(library, language)) == 1
            assert capsys.readouterr().err == f"{detail} (Ida)\n  → {texts['Return one first.']}\n"


def test_run_cli_gives_the_hint_for_a_message_that_the_program_printed_translated(library, capsys):
    def main():
        print("library: error:", TRANSLATED["pl"][SHELF] % {"name": "B7", "room": "Nord"}, file=sys.stderr)
        return 2

    assert library.imported().run_cli(main, translations=translations(library, "pl")) == 2
    assert capsys.readouterr().err.endswith("B7\n  → Zbuduj B7.\n")


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-CH", "de"),
        ("fr, pl;q=0.4, de;q=0.6", "de"),
        ("en-US,en;q=0.9,de;q=0.8", "en"),
        ("de;q=0, pl;q=0.1", "pl"),
        ("fr, *;q=0.5, de;q=0.1", "en"),
        ("zh-CN", "zh-CN"),
        ("zh-Hant-TW", "zh-TW"),
        ("ko", "ko-KR"),
        ("it", "en"),
        *[(odd, "en") for odd in (None, "", "../outside", "de;q=x", "de/../de", "\0", "de," * 1000)],
    ],
)
def test_accept_language_chooses_among_the_folders(project, header, language):
    errors = project.define("translations: ../locale\nintegrations: [flask]\nerrors: {A: {summary: s}}").imported()
    for name in ("de", "pl", "zh_CN", "zh_TW", "ko_KR", "../outside"):
        # A file with no entries.
        project.write(f"locale/{name}/LC_MESSAGES/messages.mo", bytes.fromhex("de120495") + bytes(24))
    project.write("locale/it/LC_MESSAGES/messages.mo", b"damaged")
    chosen = errors._Languages(None, "messages").chosen({"Accept-Language": header})
    assert chosen.get_language().replace("_", "-") == language


def test_odd_headers_open_no_file_and_grow_no_cache(library, monkeypatch):
    languages = library.imported()._Languages(library.locale, library.domain)
    asked = []
    monkeypatch.setattr(gettext, "find", lambda domain, folder, names, all: asked.extend(names) or [])
    for number in range(2000):
        languages.chosen({"Accept-Language": f"x{number}, de-{number}, ../{number}"})
        languages.chosen({"Accept-Language": f"qq-{number}"})
    assert asked == ["de", "en"]
    assert len(languages._loaded) == 2
