import pytest
from playwright.sync_api import expect
from published import BOX, RESULTS, STATUS, example_site, publishing


@pytest.fixture
def page(browser):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        expect.set_options(timeout=30_000)
        yield context.new_page()


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site(request, tmp_path_factory):
    with example_site(tmp_path_factory.mktemp(request.param), request.param) as url:
        yield url


def test_the_box_has_the_focus_and_every_example_finds_its_error(page, site):
    page.goto(site)
    expect(page.locator(BOX)).to_be_focused()
    examples = page.locator("#errdex-examples button")
    expect(examples).to_have_count(4)
    for example in examples.all():
        example.click()
        expect(page.locator(BOX)).to_have_value(example.get_attribute("value"))
        expect(page.locator("#errdex-results li").first).to_contain_text("Best match")
        page.get_by_role("button", name="Clear", exact=True).last.click()
        expect(page.locator(RESULTS)).to_have_count(0)


def test_a_guess_is_marked_as_one(page, site):
    page.goto(f"{site}#error=budget")
    expect(page.locator("#errdex-results li").first).to_contain_text("Guess")
    expect(page.locator("#errdex-results")).not_to_contain_text("Best match")


def test_a_category_leads_to_its_errors(page, site):
    page.goto(site)
    page.locator("article").get_by_role("link", name="TRANSIENT").click()
    page.wait_for_url(f"{site}categories/#*")
    expect(page.locator(":target")).to_have_count(1)


def test_text_typed_while_the_index_loads_is_answered_when_it_arrives(page, site):
    held = []
    page.route("**/errdex-index.js", lambda route: held.append(route))
    with page.expect_request("**/errdex-index.js"):
        page.goto(site, wait_until="domcontentloaded")
    page.fill(BOX, "LA-401")
    expect(page.locator(STATUS)).to_contain_text("Loading")
    held[0].continue_()
    expect(page.locator(RESULTS).first).to_contain_text("LA-401")


@pytest.mark.parametrize("script", ["index", "finder"])
def test_a_failed_load_is_said(page, site, script):
    page.route(f"**/errdex-{script}.js", lambda route: route.abort())
    page.goto(site)
    page.fill(BOX, "LA-401")
    expect(page.locator(STATUS)).to_contain_text("failed to load")


def test_a_copied_link_gives_another_person_the_same_text(page, site):
    text = "[LA-429] 100% + more & <b>\n  → é #1"
    page.goto(site)
    page.fill(BOX, text)
    expect(page.locator(RESULTS).first).to_be_visible()
    assert page.url == site
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator(STATUS)).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    other = page.context.new_page()
    other.goto(link)
    expect(other.locator(BOX)).to_have_value(text)


def test_with_no_clipboard_the_link_is_in_the_address(page, site):
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto(site)
    page.fill(BOX, "LA-429")
    page.get_by_role("button", name="Copy link").click()
    expect(page).to_have_url(f"{site}#error=LA-429")


def test_the_address_is_never_stale_and_the_text_survives(page, site):
    page.goto(f"{site}#error=LA-429")
    page.fill(BOX, "LA-401")
    expect(page).to_have_url(site)
    page.reload()
    expect(page.locator(BOX)).to_have_value("LA-401")
    page.locator(RESULTS).first.click()
    page.wait_for_url(f"{site}errors/la-401/")
    page.go_back()
    expect(page.locator(RESULTS).first).to_contain_text("LA-401")


@pytest.mark.parametrize("start", ["", "errors/la-429/"])
@pytest.mark.parametrize("text", ["la401", 'Traceback (most recent call last):\n  File "a.py", line 1\nX: [LA-401] no'])
def test_the_themes_search_leads_on_to_the_lookup(page, site, start, text):
    page.goto(site + start, wait_until="networkidle")
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator(".md-search__input, .md-search__button").click()
    page.locator(".md-search__input, input[role=combobox]").press("Control+V")
    page.get_by_role("link", name="Look this up").click()
    expect(page.locator(BOX)).to_have_value(text)
    expect(page.locator(RESULTS).first).to_contain_text("LA-401")
    assert page.url == site


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_the_lookup_works_after_instant_navigation(page, tmp_path, builder):
    with example_site(tmp_path, builder, features="navigation.instant, ") as site:
        page.goto(f"{site}errors/la-429/", wait_until="networkidle")
        page.evaluate("window.isSameDocument = true")
        for code in ("LA-401", "LA-429"):
            page.locator(".md-header a.md-logo").click()
            expect(page.locator(BOX)).to_be_focused()
            page.fill(BOX, code)
            page.locator(RESULTS, has_text=code).first.click()
            expect(page.locator("h1")).to_contain_text(code)
        page.go_back()
        expect(page.locator(BOX)).to_have_value("LA-429")
        assert page.evaluate("window.isSameDocument")


def test_a_menu_link_to_another_hierarchy_does_not_mislead_the_results(page, project):
    project.run("init", "--full")
    menu = "nav: [index.md, Classes: 'https://example.com/hierarchy.html']\n"
    project.write("mkdocs.yml", project.read("mkdocs.yml") + menu)
    assert project.run("build").returncode == 0
    with publishing(project.root / "build/site") as site:
        page.goto(f"{site}#error=APP-001")
        expect(page.locator(RESULTS).first).to_have_attribute("href", f"{site}errors/app-001/")
