"""What `translations=` changes in the helpers, and what it must leave."""

import pickle

import pytest
from gettext_files import Texts

CATALOG = """
    translations: ../locale
    helpers: [run_cli, describe, to_dict, to_problem, from_dict, pickling]
    reasons: {Why: {codes: {late: {summary: Late., hint: Hurry.}}}}
    errors:
      Unreadable:
        summary: Unreadable.
        code: A-1
        format: "[{code}] {message}"
        fields: {path: str, class: int | None, token: {type: str | None, secret: true}, why: Why | None}
        message: ["Cannot read {path}", " in class {class:03}", " with {token}"]
        hint: Check {path}.
      Child: {extends: Unreadable, summary: Child.}
      Bare: {summary: "Use {braces}."}
      Handmade:
        class: builtins.ValueError
        summary: Bad value.
        code: A-2
        hint: Try another.
        messages:
          - {text: "Found {count} faults in {name}", hint: "Mend {name}."}
          - {text: "{name} is locked now", hint: "Unlock {name}."}
          - {text: The first door is shut, hint: Open the first.}
          - {text: The second door is shut, hint: Open the second.}
"""
GERMAN = {
    "Cannot read {path}": "{path} ist unlesbar",
    " in class {class:03}": " in Klasse {class:03}",
    " with {token}": " mit {token}",
    "Check {path}.": "Prüfen Sie {path}.",
    "Use {braces}.": "Nimm {braces}.",
    "Hurry.": "Schnell.",
    "Mend {name}.": "Repariere {name}.",
    "Unlock {name}.": "Entsperre {name}.",
    "Try another.": "Nimm einen anderen.",
    "Given by hand": "Von Hand",
}
german = Texts(GERMAN)


@pytest.fixture
def errors(project):
    return project.define(CATALOG).imported()


def test_each_part_is_translated_and_the_error_stays_as_it_was(errors):
    error = errors.Child(path="a.txt", class_=7, token="s3cret")
    before = (str(error), pickle.dumps(error), error.to_dict())
    texts = {"message": "a.txt ist unlesbar in Klasse 007", "hint": "Prüfen Sie a.txt."}
    assert error.to_dict(translations=german) == error.to_dict() | texts
    assert (str(error), pickle.dumps(error), error.to_dict()) == before


def test_texts_without_fields_are_looked_up_as_they_are(errors):
    assert errors.Bare().to_problem(german)[2]["title"] == errors.Bare().to_dict(german)["message"] == "Nimm {braces}."
    data = errors.Unreadable("Given by hand", path="a", why="late").to_dict(german)
    assert (data["message"], data["hint"]) == ("Von Hand", "Schnell.")


def test_run_cli_keeps_the_format_and_masks_the_secret(errors, capsys):
    def main():
        raise errors.Unreadable(path="a.txt", token="s3cret")

    errors.run_cli(main, translations=german)
    assert capsys.readouterr().err == "[A-1] a.txt ist unlesbar mit ***\n  → Prüfen Sie a.txt.\n"


class Failing(Texts):
    def gettext(self, msgid):
        raise RuntimeError


@pytest.mark.parametrize(
    "text",
    [
        "{pfad}",
        "{token}",
        "{path.__class__}",
        "{path[0]}",
        "{path!r}",
        "{path:{token}}",
        "{path:>99999999999}",
        "{",
        "{}",
        "",
        5,
    ],
)
def test_a_translation_that_is_broken_or_shows_more_gives_the_original(errors, text):
    error = errors.Unreadable(path="a.txt", token="s3cret")
    assert error.to_dict(Texts({"Cannot read {path}": text})) == error.to_dict(Failing({})) == error.to_dict()


def test_a_value_is_never_read_as_a_template(errors):
    message = errors.Unreadable(path="{token}", token="s3cret").to_dict(german)["message"]
    assert message == "{token} ist unlesbar"


@pytest.mark.parametrize(
    ("msgid", "translation", "values"),
    [
        ("Found %(count)d faults in %(name)s", "%(name)s hat %(count)d Fehler", {"count": 3, "name": "x.py"}),
        ("Found %d faults in %s", "%d Fehler in %s gefunden", (3, "x.py")),
        ("Found {count} faults in {name}", "{name}に{count}個の誤り", {"count": 3, "name": "x.py"}),
        ("Found {0} faults in {1}", "{1} hat {0} Fehler", (3, "x.py")),
    ],
)
def test_describe_knows_a_message_however_the_program_fills_it(errors, msgid, translation, values):
    by_name = isinstance(values, dict)
    text = (
        translation % values
        if "%" in msgid
        else translation.format(**values)
        if by_name
        else translation.format(*values)
    )
    for given in (ValueError(text), text):
        found = errors.describe(given, Texts(GERMAN | {msgid: translation}))
        assert (found["code"], found["hint"]) == ("A-2", "Repariere x.py.")


def test_describe_translates_an_entrys_own_hint(errors):
    assert errors.describe("A-2", german)["hint"] == "Nimm einen anderen."
    assert errors.describe(errors.Unreadable(path="a"), german)["hint"] == "Prüfen Sie a."


def test_no_hint_is_guessed_from_a_doubtful_translation(errors):
    alike = Texts({"The first door is shut": "Die Tür ist zu", "The second door is shut": "Die Tür ist zu"})
    assert errors.describe("Die Tür ist zu", alike) is None
    locked = Texts(GERMAN | {"%s is locked now": "%s ist jetzt gesperrt"})
    assert errors.describe("prog: error: db ist jetzt gesperrt", locked)["hint"] == "Entsperre {name}."


def test_a_program_that_installed_gettext_gets_the_same_code(project):
    project.define(CATALOG).generate()
    check = "import errdex, gettext; gettext.install('shop'); assert errdex.check(cache=False)"
    assert project.python("-c", check).stderr == ""


def test_without_the_key_nothing_of_it_is_generated(project):
    project.define(CATALOG.replace("translations: ../locale", "integrations: [fastapi, drf, flask]")).generate()
    code = "".join(path.read_text(encoding="utf-8") for path in (project.root / project.package).rglob("*.py"))
    assert not [word for word in ("ranslat", "gettext", "localedir", "anguage") if word in code]
