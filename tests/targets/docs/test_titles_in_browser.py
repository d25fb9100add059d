"""The catalog's text in the parts of a page that the theme writes."""

import json

import pytest
from browser import serving_folder
from playwright.sync_api import expect

MARKUP = '</title><script>window.live=1</script>" data-live="1"><img data-live src=x> &amp; 😀 zebra'
TEXT = json.dumps(MARKUP, ensure_ascii=False)
ERRORS = f"""
errors:
  Lost:
    code: {TEXT}
    summary: {TEXT}
    troubleshooting: [{{symptom: {TEXT}, fix: {TEXT}}}]
components: {{{TEXT}: {{note: {TEXT}}}}}
"""
CONFIG = "site_name: Acme\ndocs_dir: site\nsite_dir: build/site\ntheme: {name: material, font: false}\n"


@pytest.mark.parametrize("builder", ["mkdocs", "zensical", "errdex"])
def test_text_stays_text_in_the_title_the_menu_and_the_search(project, browser, builder):
    outputs = "" if builder == "errdex" else "outputs: {site: ../site}"
    project.write(project.catalog, f"errdex: 1\nproject: {{name: {TEXT}}}\n{outputs}{ERRORS}")
    project.write("mkdocs.yml", CONFIG)
    project.generate()
    result = project.python("-m", builder, "build")
    assert result.returncode == 0, result.stdout + result.stderr
    assert project.run("check").returncode == 0
    built = project.root / "build/site"
    (lost,) = built.glob("errors/*/index.html")
    with serving_folder(built) as site, browser.new_page() as page:
        for file in [*built.rglob("index.html"), lost]:
            page.goto(site + file.relative_to(built).as_posix())
            assert not page.evaluate("window.live"), file
            assert page.locator("[data-live]").count() == 0, file
        assert page.title() == f"Lost ({MARKUP}) - {f'{MARKUP} errors' if builder == 'errdex' else 'Acme'}"
        if builder != "errdex":
            expect(page.locator(".md-nav--primary")).to_contain_text(f"Lost ({MARKUP})")
        page.locator(".md-search").click()
        page.keyboard.type("zebra", delay=20)
        expect(page.locator("mark", has_text="zebra").first).to_be_attached(timeout=15_000)
        assert page.locator("[data-live]").count() == 0
