"""What `check`, `todo`, `import` and `explain` make of a project's `.po` and `.mo` files."""

import io

import errdex
import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from errdex.adopt.todo import todo_list
from errdex.api.catalogs import read
from errdex.translations import languages
from gettext_files import po_text, write_po
from translated_lookup import CASES, CATALOG, TEXTS

PATH, FAULTS = "Cannot read the list {path}", "Found %(count)d faults in the file %(name)s"


@pytest.fixture
def shop(project):
    project.define(CATALOG)
    for language, texts in TEXTS.items():
        write_po(project, language, texts)
    project.generate()
    return project


def findings(project):
    found = errdex.check(project.catalog).findings
    return [(item.code, item.severity, item.place.line) for item in found if item.code in ("EDX327", "EDX328")]


@pytest.mark.parametrize(("text", "name", "fix"), CASES)
def test_explain_finds_a_message_in_any_language(shop, text, name, fix):
    found = errdex.explain(text, shop.catalog)
    assert (found.sure, found.matches[0].name, found.matches[0].fix) == (True, name, fix)


def as_mo(text):
    write_mo(compiled := io.BytesIO(), read_po(io.StringIO(text)))
    return compiled.getvalue()


@pytest.mark.parametrize(
    ("suffix", "save"),
    [
        ("po", lambda text: text.replace("\n", "\r\n").encode()),
        ("po", lambda text: text.encode("utf-8-sig")),
        ("po", lambda text: text.replace("\n\n", "\n").encode()),
        ("po", lambda text: text.replace("\n\n", "\n \n").rstrip().encode()),
        ("po", lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1")),
        ("po", lambda text: text.replace('msgid "Cannot read ', 'msgid ""\n"Cannot read "\n"').encode()),
        ("po", lambda text: text.replace('"Plural', '"PO-Revision-Date: last spring\\n"\n"Plural').encode()),
        ("mo", as_mo),
    ],
)
def test_a_file_means_the_same_however_it_was_saved(project, suffix, save, capsys):
    project.define(CATALOG).write(f"locale/de/LC_MESSAGES/shop.{suffix}", save(po_text("de", TEXTS["de"])))
    assert errdex.explain("Die Liste a.txt ist unlesbar", project.catalog).matches[0].fix == "Prüfen Sie den Pfad."
    assert capsys.readouterr().out == ""


def test_a_po_file_wins_over_its_mo_file_and_a_fuzzy_entry_is_missing(shop):
    shop.write("locale/de/LC_MESSAGES/messages.mo", as_mo(po_text("de", TEXTS["de"])))
    write_po(shop, "de", TEXTS["de"], fuzzy=[PATH])
    assert not errdex.explain("Die Liste a.txt ist unlesbar", shop.catalog).sure


def test_a_damaged_file_is_named(shop):
    shop.write("locale/fr/LC_MESSAGES/shop.mo", b"\xde\x12\x04\x95 cut")
    with pytest.raises(errdex.errors.FileAccessError, match=r"shop\.mo"):
        errdex.explain("anything", shop.catalog)


def test_many_files_are_read_as_few_are(shop):
    for number in range(120):
        shop.write(f"locale/fr/LC_MESSAGES/part{number}.po", po_text("fr", {PATH: f"{{chemin{number}}}"}))
    assert len(findings(shop)) == 120
    shop.write("locale/fr/LC_MESSAGES/shop.mo", b"\xde\x12\x04\x95 cut")
    with pytest.raises(errdex.errors.FileAccessError, match=r"shop\.mo"):
        errdex.check(shop.catalog)


def test_a_repeated_check_parses_no_file(shop, monkeypatch):
    write_po(shop, "de", {PATH: "{pfad} fehlt"})
    shop.generate()
    first = findings(shop)
    monkeypatch.delattr(languages, "_entries_in")
    assert findings(shop) == first != []


@pytest.mark.parametrize(
    ("msgid", "translation", "expected"),
    [
        (PATH, "{pfad} fehlt", [("EDX327", "error", 9)]),
        (PATH, "{path.name} fehlt", [("EDX327", "error", 9)]),
        (PATH, "{path fehlt", [("EDX327", "error", 9)]),
        (PATH, "Sie fehlt {{ganz}}", []),
        (FAULTS, "%(anzahl)d Fehler", [("EDX328", "warning", 9)]),
        (FAULTS, "%(name)s: 100%% falsch", []),
        ("No error {x}", "{y}", []),
    ],
)
def test_check_reports_a_placeholder_that_the_original_lacks(shop, msgid, translation, expected):
    assert findings(shop) == []
    write_po(shop, "de", {"Save": "Sichern", msgid: translation})
    assert findings(shop) == expected
    write_po(shop, "de", {msgid: translation}, fuzzy=[msgid])
    assert findings(shop) == []


def test_only_the_languages_own_file_drifts(shop):
    assert errdex.check(shop.catalog, strict=True)
    write_po(shop, "de", TEXTS["de"] | {PATH: "Die Liste {path} fehlt"})
    assert [item.place.path.name for item in errdex.check(shop.catalog).findings] == ["errdex-language-de.js"]


def test_todo_counts_what_each_language_lacks(shop):
    write_po(shop, "de", TEXTS["de"], fuzzy=[PATH])
    write_po(shop, "en_GB", {})
    items = [(item.name, item.message) for item in todo_list(read(shop.catalog)).items if item.lacks == "translation"]
    assert items == [("de", "4 of 8 texts"), ("ja", "6 of 8 texts"), ("pl", "7 of 8 texts")]


def test_import_names_the_folders_that_it_finds(project):
    project.write("src/shop/__init__.py", "raise ValueError('The shop is closed')")
    for folder in ("src/shop/locale", "locale", "src/shop/tests/locale", "other"):
        project.write(f"{folder}/de/LC_MESSAGES/shop.po", po_text("de", {}))
    project.write("src/shop/tests/test_it.py", "")
    assert project.run("import", "src/shop").returncode == 0
    assert errdex.load(project.catalog).translation_folders == (
        project.root / "locale",
        project.root / "src/shop/locale",
    )


def test_a_missing_folder_and_an_odd_language_are_reported(project):
    found = project.define(CATALOG, project="{name: Acme, language: 'de\\n'}").findings()
    assert [item.key_path for item in found] == [("project", "language"), ("translations",)]


def test_a_message_without_values_is_found_in_its_translation(project):
    project.define(
        "translations: ../locale\nerrors: {A: {summary: s, class: shop.A, messages: [The café is 100% full]}}"
    )
    write_po(project, "de", {"The café is 100% full": "Das Lokal ist zu 100% besetzt"})
    found = errdex.explain("Das Lokal ist zu 100% besetzt", project.catalog)
    assert (found.sure, found.matches[0].name) == (True, "A")
    assert findings(project) == []
