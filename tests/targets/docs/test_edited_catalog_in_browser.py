"""The lookup and old links, on the site of an imported catalog that has been edited since."""

import shutil

import errdex
import pytest
from errdex.model import Message, Template
from playwright.sync_api import expect
from published import BOX, RESULTS, publishing
from support import ROOT, Project

CATALOG = """
errdex: 1
project: {name: Shop, issues_url: "https://github.com/example/shop/issues"}
outputs: {site: ../site}
errors:
  ParseError:
    class: shop.ParseError
    summary: Parse error.
    messages: ["Cannot read the price list {path}"]
  StockError:
    class: shop.StockError
    code: SHOP-1
    redirects: [stockerror]
    summary: The shop lacks an item.
    messages:
      - {text: "No shelf has {item} today", hint: Order it first., was: ["The depot ran out of {item}"]}
      - The stock list is locked
"""
SEARCH = "https://github.com/example/shop/issues?q=Cannot+read+the+price+list"
CARDS = "#errdex-results li"
REWORDED, EARLIER, LOCKED = (
    Message(Template.literal(text)).anchor
    for text in ("No shelf has today", "The depot ran out of", "The stock list is locked")
)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        expect.set_options(timeout=30_000)
        yield context.new_page()


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("shop"))
    project.write(project.catalog, CATALOG)
    project.generate()
    return project


@pytest.fixture(scope="module", params=["mkdocs", "zensical", "mkdocs navigation.instant,"])
def site(request, shop):
    builder, _, features = request.param.partition(" ")
    shutil.rmtree(shop.root / "build", ignore_errors=True)
    with publishing(shop.root / "build/site") as url:
        config = (ROOT / "mkdocs.yml").read_text(encoding="utf-8").replace("https://example.com/agent-errors/", url)
        shop.write("mkdocs.yml", config.replace("features: [", f"features: [{features} "))
        result = shop.python("-m", builder, "build")
        assert result.returncode == 0, result.stdout + result.stderr
        yield url


def test_explain_finds_an_earlier_wording(shop):
    found = errdex.explain("The depot ran out of ink", shop.root / shop.catalog)
    assert found.sure
    assert (found.matches[0].message, found.matches[0].fix) == ("No shelf has {item} today", "Order it first.")


def test_explain_says_that_a_fix_is_missing(shop):
    text = "Cannot read the price list secret.csv"
    assert errdex.explain(text, shop.root / shop.catalog).matches[0].fix is None
    assert shop.run("explain", text).stdout.splitlines() == [
        "ParseError",
        "  Message: Cannot read the price list {path}",
        f"  No fix is written yet. Search the project's issues: {SEARCH}",
    ]


def test_a_click_anywhere_on_the_card_of_an_earlier_wording_leads_to_the_message(page, site):
    page.goto(f"{site}#error=The depot ran out of ink")
    card = page.locator(CARDS).first
    expect(card.locator("p")).to_have_text(["No shelf has {item} today", "→ Order it first."])
    size = card.bounding_box()
    card.click(position={"x": size["width"] - 10, "y": size["height"] - 10})
    expect(page).to_have_url(f"{site}errors/shop-1/#{REWORDED}")


def test_a_result_without_a_fix_offers_a_search_that_has_none_of_the_paste(page, site):
    page.goto(f"{site}#error=Cannot read the price list secret.csv")
    card = page.locator(CARDS).first
    expect(card).to_contain_text("No fix is written yet.")
    search = card.get_by_role("link", name="Search the project's issues")
    expect(search).to_have_attribute("href", SEARCH)
    # A trial fails if the card's own link covers it, and sends nothing.
    search.click(trial=True)


@pytest.mark.parametrize(
    ("name", "paragraphs"),
    [("ParseError", ["No fix is written yet. Search the project's issues"]), ("SHOP-1", ["The shop lacks an item."])],
)
def test_a_name_shows_a_summary_that_says_more_and_denies_no_fix_that_a_message_has(page, site, name, paragraphs):
    page.goto(f"{site}#error={name}")
    expect(page.locator(CARDS).first.locator("p")).to_have_text(paragraphs)


@pytest.mark.parametrize(
    ("link", "anchor"),
    [
        pytest.param(f"parseerror/#{LOCKED}", LOCKED, id="moved"),
        pytest.param(f"parseerror/#{EARLIER}", REWORDED, id="moved and reworded"),
        pytest.param(f"stockerror/#{LOCKED}", LOCKED, id="redirect"),
        pytest.param(f"removed/#{EARLIER}", REWORDED, id="missing page"),
        pytest.param("SHOP-1/#messages", "messages", id="misspelled page"),
    ],
)
def test_an_old_link_leads_on_with_its_anchor(page, site, link, anchor):
    page.goto(f"{site}errors/{link}", wait_until="commit")
    expect(page).to_have_url(f"{site}errors/shop-1/#{anchor}")
    expect(page.locator(":target")).to_have_count(1)


def test_back_returns_to_each_earlier_lookup(page, site):
    texts = ["ParseError", "SHOP-1", "The stock list is locked"]
    page.goto(site)
    for text in texts:
        page.fill(BOX, text)
        page.locator(RESULTS).first.click()
        expect(page.locator(BOX)).to_have_count(0)
        page.locator(".md-header a.md-logo").click()
        expect(page.locator(RESULTS).first).to_be_visible()
    for text in reversed(texts):
        page.go_back()
        expect(page.locator(BOX)).to_have_count(0)
        page.go_back()
        expect(page.locator(BOX)).to_have_value(text)


@pytest.mark.parametrize("script", ["", "Object.defineProperty(window, 'navigation', {value: undefined})"])
def test_back_returns_from_a_link_to_the_text_before_it(page, site, script, request):
    if script and "instant" in request.node.callspec.id:
        pytest.skip("Instant navigation overwrites the only other place that an entry of the history has")
    page.add_init_script(script)
    page.goto(site)
    page.fill(BOX, "ParseError")
    page.goto(f"{site}#error=SHOP-1")
    expect(page.locator(BOX)).to_have_value("SHOP-1")
    page.go_back()
    expect(page.locator(BOX)).to_have_value("ParseError")
