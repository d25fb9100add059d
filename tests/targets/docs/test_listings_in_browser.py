import shutil
from pathlib import Path

import pytest
from browser import serving_folder
from playwright.sync_api import expect
from support import ROOT, Project

# npm puts the packages beside the folder of their commands.
AXE = Path(shutil.which("prettier") or "").parent.parent / "axe-core/axe.min.js"
LONG = "VeryLongName" * 7
CROWD = "".join(
    f"  {LONG}{n}: {{summary: One of many., extends: Top, category: BULK, code: {'LONG_CODE_' * 8}{n}}}\n"
    for n in range(40)
)
CATALOG = f"""
categories:
  PASSING: {{summary: It goes away., retryable: true}}
  BULK: Many of a kind.
exit_codes:
  USAGE: {{value: 2, summary: Wrong use.}}
reasons:
  Why: {{codes: {{full: The disk is full.}}}}
components:
  till: {{raises: [Busy], note: Takes the money.}}
retired:
  OLD-1: {{summary: Gone., use: Busy}}
troubleshooting:
  - {{symptom: Nothing prints, fix: Add paper.}}
errors:
  Top: {{summary: The root.}}
  Busy:
    summary: The till is busy.
    extends: Top
    code: S-1
    category: PASSING
    http_status: 503
    module: till
    fields: {{wait: float, why: Why}}
    message: "Wait {{wait:.0f}} s"
  Jammed: {{summary: The till is jammed., extends: Busy, code: S-2, retryable: false, exit: USAGE}}
  Stuck: {{summary: The drawer is stuck., extends: Busy, code: S-3, http_status: 409}}
{CROWD}"""
PAGES = [
    "",
    "errors/",
    "errors/s-1/",
    f"errors/{'long_code_' * 8}0/",
    "errors/old-1/",
    "categories/",
    "components/",
    "exit-codes/",
    "hierarchy/",
    "modules/",
    "reason-codes/",
    "troubleshooting/",
]
SHOWN = "article tbody tr:visible td:first-child > a"


@pytest.fixture
def page(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        expect.set_options(timeout=30_000)
        yield context.new_page()


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site(request, tmp_path_factory):
    """Served under a sub-path."""
    project = Project(tmp_path_factory.mktemp(request.param))
    project.define(CATALOG).generate()
    shutil.copy(ROOT / "mkdocs.yml", project.root)
    result = project.python("-m", request.param, "build", "--strict")
    assert result.returncode == 0, result.stdout + result.stderr
    with serving_folder(project.root / "build") as url:
        yield f"{url}site/"


@pytest.mark.parametrize(
    ("name", "choice", "names"),
    [
        ("category", "PASSING", ["Busy", "Jammed", "Stuck"]),
        ("category", "(none)", ["Top"]),
        ("retry", "retry", ["Busy", "Stuck"]),
        ("http", "409", ["Stuck"]),
        ("exit", "2", ["Jammed"]),
    ],
)
def test_the_table_is_filtered_by_a_column(page, site, name, choice, names):
    page.goto(f"{site}errors/")
    page.select_option(f"select[name={name}]", choice)
    expect(page.locator(SHOWN)).to_have_text(names)


def test_filters_add_up_and_survive_a_reload(page, site):
    page.goto(f"{site}errors/?retry=retry")
    page.fill(".errdex-filters input", "is TILL")
    # The browser hears of the new address a moment after the page sets it.
    page.wait_for_url(f"{site}errors/?text=is+TILL&retry=retry")
    page.reload()
    expect(page.locator(SHOWN)).to_have_text(["Busy"])
    expect(page.locator(".errdex-filters [role=status]")).to_have_text("1 of 44 shown")


def test_the_table_reads_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site}errors/")
        assert page.locator(SHOWN).count() == 44
        assert "no retry" in page.locator("tr", has_text="Jammed").inner_text()


def test_a_long_category_leads_to_the_filtered_table(page, site):
    page.goto(f"{site}categories/")
    expect(page.locator("article h2")).to_contain_text(["PASSING: It goes away", "BULK: Many", "No category"])
    expect(page.locator("article tr", has_text="Jammed")).to_contain_text("no retry")
    page.get_by_role("link", name="See all 40 errors").click()
    expect(page.locator(".errdex-filters [role=status]")).to_have_text("40 of 44 shown")


@pytest.mark.parametrize(("name", "which"), [("PASSING", 0), ("till", 0), ("till", 1), ("full", 0), ("OLD-1", 0)])
def test_a_fact_links_to_a_page_that_links_back(page, site, name, which):
    page.goto(f"{site}errors/s-1/")
    page.locator("article").get_by_role("link", name=name, exact=True).nth(which).click()
    page.wait_for_url(lambda url: "/s-1/" not in url)
    assert page.evaluate("!location.hash || Boolean(document.getElementById(location.hash.slice(1)))")
    page.locator("article").get_by_role("link", name="Busy", exact=True).first.click()
    page.wait_for_url("**/errors/s-1/")


def test_a_stated_exit_status_links_to_a_page_that_links_back(page, site):
    page.goto(f"{site}errors/s-2/")
    page.get_by_role("link", name="2 (USAGE)").click()
    expect(page.locator(SHOWN)).to_have_text(["Jammed"])


def test_a_page_shows_its_ancestors_and_no_format(page, site):
    page.goto(f"{site}errors/s-2/")
    expect(page.locator(".errdex-trail a")).to_have_text(["Look up an error", "All errors", "Top", "Busy"])
    expect(page.locator("article blockquote")).to_contain_text("Wait {wait} s")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("12:00 ERROR Wait 30 s", ["Busy", "Jammed", "Stuck"]),
        ("full", ["Busy", "Jammed", "Stuck"]),
        ("s-3", ["Stuck"]),
        ("HTTP", []),
        ("no retry", []),
    ],
)
def test_the_text_filter_reads_the_catalog_and_not_the_tables_own_words(page, site, text, names):
    page.goto(f"{site}errors/")
    page.fill(".errdex-filters input", text)
    expect(page.locator(SHOWN)).to_have_text(names)


def test_a_link_into_the_hierarchy_shows_the_neighbours_on_both_sides(page, site):
    page.goto(f"{site}hierarchy/#family.{'long_code_' * 8}30")
    for number in (29, 30, 31):
        expect(page.get_by_role("link", name=f"{LONG}{number}", exact=True)).to_be_in_viewport()


@pytest.mark.parametrize(("column", "is_stacked"), [(500, True), (780, False)])
def test_the_columns_width_and_not_the_windows_stacks_a_row(page, site, column, is_stacked):
    page.set_viewport_size({"width": 820, "height": 800})
    page.goto(f"{site}errors/")
    page.add_style_tag(content=f"article {{width: {column}px}}")
    name, text = (page.locator("tbody td").nth(at).bounding_box() for at in (0, 1))
    assert (name["x"] == text["x"]) == is_stacked


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_is_wider_than_the_column(page, site, width):
    page.set_viewport_size({"width": width, "height": 800})
    for address in PAGES:
        page.goto(site + address)
        overhang = page.evaluate("""() => Math.max(...[...document.querySelectorAll("article :is(h1, p, li, td)")]
            .map(item => item.getBoundingClientRect().right - document.querySelector("article").getBoundingClientRect().right))""")
        assert overhang < 1, address


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed")
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_nothing_serious_in_our_markup(page, site, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    serious = {}
    for address in [*PAGES, "#error=till", "?#error=S-1", "404.html"]:
        page.goto(site + address, wait_until="networkidle")
        page.add_script_tag(path=AXE)
        # Highlighted code and the marks beside headings are the theme's.
        found = page.evaluate("axe.run({include: ['article'], exclude: ['.highlight', '.headerlink']})")["violations"]
        serious |= {
            (address, item["id"]): item["nodes"][0]["html"] + item["nodes"][0]["failureSummary"]
            for item in found
            if item["impact"] in ("serious", "critical")
        }
    assert serious == {}
