"""An imported application's pages, as a user of that application reads them."""

import shutil

import pytest
from browser import serving_folder
from errdex.model import Message, Part, Template
from playwright.sync_api import expect
from support import ROOT, Project

RULES = "".join(f"      - Rule r{n}x refuses {{value}}\n" for n in range(500))
CATALOG = f"""\
errdex: 1
project: {{name: Shop, issues_url: "https://github.com/acme/shop/issues/new"}}
outputs: {{site: ../site}}
errors:
  ParseError:
    class: shop.ParseError
    summary: Parse error.
    code: S-1
    redirects: [parseerror]
    messages:
{RULES}\
      - text: No shelf has {{item}}
        hint: Order it first.
        was: ["No shelf holds {{item}}"]
        description: Ask the depot.
      - Give one of --left-hand, --right-hand or --both-hands, as TILL-100 and TILL-200 say, or `--no-hands`
  TillError: {{class: shop.TillError, summary: The till is stuck., messages: ["The drawer {{name}} is open"]}}
"""
MESSAGES = "article li:visible > span[id]"
ROWS = "article tbody tr:visible"
BROKEN_AT_HYPHENS = """message => {
    const [walker, broken] = [document.createTreeWalker(message, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\\S*-\\S+/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
    }
    return broken;
}"""


@pytest.fixture
def page(browser):
    phone = {"viewport": {"width": 390, "height": 700}, "has_touch": True}
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], **phone) as context:
        expect.set_options(timeout=30_000)
        yield context.new_page()


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site(request, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp(request.param))
    project.write(project.catalog, CATALOG)
    project.generate()
    shutil.copy(ROOT / "mkdocs.yml", project.root)
    result = project.python("-m", request.param, "build", "--strict")
    assert result.returncode == 0, result.stdout + result.stderr
    with serving_folder(project.root / "build") as url:
        yield f"{url}site/"


def test_a_message_without_a_fix_offers_a_search_and_marks_its_placeholder(page, site):
    page.goto(f"{site}errors/tillerror/")
    item = page.locator("article li:has(> span[id])")
    search = item.get_by_role("link", name="Issues")
    expect(search).to_have_attribute("href", "https://github.com/acme/shop/issues?q=The+drawer+is+open")
    expect(item.locator("code")).to_have_css("border-top-style", "dashed")


def test_a_tap_copies_the_link_to_a_message(page, site):
    page.goto(f"{site}errors/s-1/?text=shelf")
    link = page.get_by_role("link", name="Copy the link to this message")
    assert min(link.bounding_box()["width"], link.bounding_box()["height"]) >= 24
    link.tap()
    copied = page.wait_for_function("navigator.clipboard.readText()").json_value()
    assert copied == f"{site}errors/s-1/#{page.locator(MESSAGES).get_attribute('id')}"


def test_an_old_page_and_an_earlier_wording_lead_to_the_message(page, site):
    old = Message(Template((Part("", ("No shelf holds",)),))).anchor
    page.goto(f"{site}errors/parseerror/#{old}")
    expect(page.get_by_label("Filter the messages")).to_be_attached()
    item = page.locator("li:has(> :target)")
    expect(item).to_contain_text("No shelf has {item}")
    expect(item).to_contain_text("Order it first.")
    expect(item).not_to_contain_text("No fix")
    expect(item).to_be_in_viewport()


def test_a_long_page_is_filtered(page, site):
    page.goto(f"{site}errors/s-1/")
    field = page.get_by_label("Filter the messages")
    field.fill("REFUSES r499x")
    expect(page.locator(MESSAGES)).to_have_text(["Rule r499x refuses {value}"])
    expect(page.get_by_text("Ask the depot.")).to_be_hidden()
    field.fill("no-hands")
    expect(page.locator(MESSAGES)).to_have_count(1)
    field.fill("zebra")
    expect(page.locator(MESSAGES)).to_have_count(0)
    expect(page.locator(".errdex-filters p")).to_contain_text("No message matches")
    field.fill("")
    expect(page.locator(MESSAGES)).to_have_count(502)


def test_a_linked_message_outranks_the_filter_in_the_address(page, site):
    page.goto(f"{site}errors/s-1/?text=r499x#{Message(Template.literal('No shelf has')).anchor}")
    expect(page.get_by_label("Filter the messages")).to_have_value("")
    expect(page.locator(":target")).to_be_in_viewport()


def test_no_flag_or_code_breaks_at_a_hyphen(page, site):
    page.goto(f"{site}errors/s-1/?text=hands")
    expect(page.locator(MESSAGES)).to_have_count(1)
    for width in range(150, 300, 10):
        page.add_style_tag(content=f"li > span[id] {{max-width: {width}px}}")
        assert page.locator(MESSAGES).evaluate(BROKEN_AT_HYPHENS) == [], width


def test_the_listing_finds_an_earlier_wording_and_keeps_a_paste_out_of_the_address(page, site):
    page.goto(f"{site}errors/")
    page.fill(".errdex-filters input", "holds")
    page.wait_for_url("**/errors/?text=holds")
    expect(page.locator(f"{ROWS} samp")).to_have_text(["No shelf has {item}"])
    page.fill(".errdex-filters input", "till: The drawer s3cret is open")
    expect(page.locator(f"{ROWS} samp")).to_have_text(["The drawer {name} is open"])
    expect(page).to_have_url(f"{site}errors/")
    page.get_by_role("link", name="Try it in the lookup").click()
    expect(page.locator("#errdex-results li").first).to_contain_text("TillError")


def test_the_listing_finds_a_message_that_it_did_not_show(page, site):
    page.goto(f"{site}errors/")
    expect(page.locator(ROWS)).to_contain_text(["and 499 more", "The drawer {name} is open"])
    assert "Parse error." not in page.inner_text("article")
    page.fill(".errdex-filters input", "shelf")
    expect(page.locator(f"{ROWS} samp")).to_have_text(["No shelf has {item}"])
    page.fill(".errdex-filters input", "r321x")
    expect(page.locator(ROWS)).to_have_count(1)
    page.get_by_role("link", name="Rule r321x refuses").click()
    expect(page.locator(":target")).to_have_text("Rule r321x refuses {value}")


@pytest.mark.parametrize("query", ["text=zebra", "category=GONE", "http=418"])
def test_a_filter_that_nothing_matches_shows_nothing_and_says_so(page, site, query):
    page.goto(f"{site}errors/?{query}")
    expect(page.locator(".errdex-filters p")).to_contain_text("No error matches")
    expect(page.locator(ROWS)).to_have_count(0)
