"""The lookup loads the reader's own languages, and others on request."""

import pytest
from gettext_files import write_po
from playwright.sync_api import expect
from published import BOX, publishing
from support import ROOT, Project
from translated_lookup import CASES, CATALOG, TEXTS

BEST = ".errdex-best"


def built(project, url):
    project.generate()
    project.write("mkdocs.yml", (ROOT / "mkdocs.yml").read_text().replace("https://example.com/agent-errors/", url))
    result = project.python("-m", "mkdocs", "build", "--strict")
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("shop")).define(CATALOG)
    for language, texts in TEXTS.items():
        write_po(project, language, texts)
    with publishing(project.root / "build/site") as project.url:
        built(project, project.url)
        yield project


@pytest.fixture
def opened(browser, shop):
    def open_as(locale):
        page, scripts = browser.new_context(locale=locale).new_page(), []
        page.on("request", lambda request: scripts.append(request.url.rpartition("/")[2]))
        page.goto(shop.url)
        page.wait_for_selector("[data-state=ready]")
        return page, lambda: [name for name in scripts if "language" in name]

    yield open_as
    for context in browser.contexts:
        context.close()


def test_a_reader_gets_their_own_language_and_no_other(opened):
    page, loaded = opened("de-CH")
    assert loaded() == ["errdex-languages.js", "errdex-language-de.js"]
    page.fill(BOX, "Die Datei a.txt enthält 3 schwere Fehler")
    expect(page.locator(BEST)).to_contain_text("Reparieren Sie a.txt.")


def test_an_english_reader_loads_none_until_they_ask(opened):
    page, loaded = opened("en-US")
    page.fill(BOX, "一覧a.txtを読めません")
    expect(page.locator("#errdex-status")).to_contain_text("No match")
    assert loaded() == []
    page.get_by_role("button", name="Other languages").click()
    for language in ("Japanese", "German", "Polish"):
        page.get_by_label("Add a language").select_option(label=language)
        expect(page.locator("#errdex-languages span")).to_contain_text(language)
    expect(page.locator(BEST)).to_contain_text("Unreadable")
    for text, name, fix in CASES:
        page.fill(BOX, text)
        expect(page.locator(BEST)).to_contain_text(name)
        expect(page.locator(BEST)).to_contain_text(fix or "No fix is written yet.")


def test_what_an_english_reader_loads_is_no_larger(shop, project):
    project.package = shop.package
    project.define(CATALOG.replace("translations: ../locale", "")).generate()
    sizes = {path.relative_to(project.root): path.stat().st_size for path in (project.root / "site").rglob("*.*")}
    assert sizes == {path: (shop.root / path).stat().st_size for path in sizes}
