import re

import pytest
from playwright.sync_api import expect
from published import BOX, RESULTS, example_site, publishing


@pytest.fixture
def page(browser):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        expect.set_options(timeout=30_000)
        yield context.new_page()


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site(request, tmp_path_factory):
    with example_site(tmp_path_factory.mktemp(request.param), request.param) as url:
        yield url


@pytest.mark.parametrize("path", ["errors/LA-401/", "la401", "a/b/LA%2D401.html", "errors/LA-401/index.html"])
def test_a_code_leads_to_its_page(page, site, path):
    page.goto(site + path, wait_until="commit")
    expect(page).to_have_url(f"{site}errors/la-401/")


def test_other_words_show_their_matches_on_a_styled_page_whose_links_stay_in_the_site(page, site):
    assert page.goto(f"{site}old/budget 100%/").status == 404
    expect(page.locator(BOX)).to_have_value("budget 100%")
    expect(page.locator(RESULTS).first).to_contain_text("Budget")
    expect(page.locator(".md-header")).to_have_css("position", "sticky")
    expect(page.locator("#errdex-results")).to_have_css("display", "grid")
    links = page.locator("article a[href], nav a[href]").evaluate_all("links => links.map(link => link.href)")
    assert f"{site}errors/" in links
    assert [link for link in links if not link.startswith(site)] == []


def test_a_page_that_is_missing_from_the_site_does_not_lead_to_itself(page, site):
    missing = page.request.get(f"{site}404.html").text()
    page.route("**/la-401/", lambda route: route.fulfill(status=404, content_type="text/html", body=missing))
    page.goto(f"{site}errors/la-401/")
    expect(page.locator(RESULTS).first).to_contain_text("LA-401")
    page.evaluate("window.isSameDocument = true")
    page.fill(BOX, "la-401")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("window.isSameDocument")


@pytest.mark.parametrize("source", ["docs_url", "environment"])
def test_build_supplies_what_an_older_configuration_lacks(page, project, monkeypatch, source):
    project.run("init", "--full")
    project.write("mkdocs.yml", re.sub("extra_(javascript|css).*", "", project.read("mkdocs.yml")))
    address = "https://example.com/agent-errors"
    if source == "docs_url":
        project.write(project.catalog, re.sub("# docs_url:.*", f"docs_url: {address}", project.read(project.catalog)))
    else:
        monkeypatch.setenv("ERRDEX_SITE_URL", address)
    assert project.run("build").returncode == 0
    with publishing(project.root / "build/site") as site:
        page.goto(f"{site}errors/APP-001/", wait_until="commit")
        expect(page).to_have_url(f"{site}errors/app-001/")
        expect(page.locator("h1")).to_have_css("font-weight", "600")
