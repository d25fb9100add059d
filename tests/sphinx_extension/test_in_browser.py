"""The example catalog under each theme and builder, served below a path as a docs host does."""

import pytest
import yaml
from browser import serving_folder
from playwright.sync_api import expect
from published import BOX, RESULTS
from sphinx_extension.docs_project import THEMES, built, with_docs
from support import ROOT, Project

SUFFIXES = {"html": ".html", "dirhtml": "/"}
MANY = {
    "summary": "Many things.",
    "code": "LA-777",
    "renamed_from": ["SeveralError"],
    "messages": [f"Option --{word} cannot take {{value}} here" for word in "abcdefghijk"],
}


@pytest.fixture(scope="module", params=[(theme, builder) for theme in THEMES for builder in SUFFIXES], ids="-".join)
def docs(request, tmp_path_factory):
    theme, builder = request.param
    project = with_docs(Project(tmp_path_factory.mktemp("docs")), conf=f"html_theme = {theme!r}")
    catalog = yaml.safe_load((ROOT / "catalog/errors.yaml").read_bytes())
    with serving_folder(project.root / "build") as origin:
        project.url, project.suffix = f"{origin}{builder}/", SUFFIXES[builder]
        catalog["project"] |= {"docs_url": f"{project.url}error-reference/", "page_suffix": project.suffix}
        catalog["outputs"] = {"python": f"../{project.package}"}
        catalog["errors"]["ManyError"] = MANY
        project.write(project.catalog, yaml.safe_dump(catalog, sort_keys=False).encode())
        built(project, "-j", "2", builder=builder)
        yield project


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        expect.set_options(timeout=30_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("response", lambda got: "errdex" in got.url and got.status == 404 and faults.append(got.url))
        yield context.new_page()
    assert faults == []


def heading(page):
    return page.locator("section > h1")


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_paste_leads_to_its_message(docs, page):
    page.goto(f"{docs.url}error-reference/")
    page.fill(BOX, "ManyError: Option --j cannot take 17 here")
    assert_fits(page)
    page.locator(RESULTS).first.click()
    expect(heading(page)).to_contain_text("ManyError (LA-777)")
    expect(page.locator(":target")).to_have_text("Option --j cannot take {value} here")
    page.get_by_label("Filter the messages").fill("--k")
    expect(page.get_by_text("1 of 11 shown")).to_be_visible()
    assert_fits(page)


def test_a_printed_link_opens_its_page_and_an_old_one_follows(docs, page):
    docs.generate()
    printed = docs.python("-c", f"from {docs.package} import *; print(RateLimitError().docs_url)").stdout
    page.goto(printed.strip())
    expect(heading(page)).to_contain_text("RateLimitError (LA-429)")
    page.goto(f"{docs.url}error-reference/errors/severalerror{docs.suffix}#details")
    expect(page).to_have_url(f"{docs.url}error-reference/errors/la-777{docs.suffix}#details")


def test_the_menu_has_the_listings_and_no_error(docs, page):
    page.goto(f"{docs.url}error-reference/errors/?category=SYSTEM")
    expect(page.get_by_text("1 of 38 shown")).to_be_visible()
    assert_fits(page)
    menu = page.locator("[class^=toctree-l] > a").all_text_contents()
    assert {"Look up an error", "All errors", "Exit codes"} <= set(menu)
    assert not [entry for entry in menu if "Error" in entry]


def test_the_search_finds_an_error_and_offers_the_lookup(docs, page):
    page.goto(f"{docs.url}search{docs.suffix}?q=RateLimitError")
    expect(page.locator("#search-results a").first).to_contain_text("RateLimitError (LA-429)")
    page.click("#errdex-offer")
    expect(page.locator(RESULTS).first).to_contain_text("LA-429")


def test_the_box_takes_the_themes_colours(docs, page):
    page.goto(f"{docs.url}error-reference/")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colour = page.locator("section").first.evaluate("section => getComputedStyle(section).color")
        expect(page.locator(BOX)).to_have_css("color", colour)
        expect(page.locator(BOX)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


@pytest.mark.parametrize("suffix", ["", ".xhtml"])
def test_a_result_is_linked_as_the_docs_link_their_pages(project, page, suffix):
    built(with_docs(project, conf=f"html_link_suffix = {suffix!r}"))
    with serving_folder(project.root / "build/html") as url:
        page.goto(f"{url}error-reference/index.html")
        page.fill(BOX, "AC-1")
        expect(page.locator(RESULTS).first).to_have_attribute("href", f"{url}error-reference/errors/ac-1{suffix}")
