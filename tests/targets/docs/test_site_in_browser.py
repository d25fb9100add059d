import re
import shutil
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

import errdex
import pytest
from browser import serving_folder
from errdex.search.finder import Finder
from errdex.search.index import index_of
from lookup_cases import CASES
from playwright.sync_api import expect
from support import ROOT, Project

RESULTS = "#errdex-results a"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(30_000)
        expect.set_options(timeout=30_000)
        yield context.new_page()


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site(request, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp(request.param))
    shutil.copy(ROOT / "catalog/errors.yaml", project.write(project.catalog, ""))
    shutil.copy(ROOT / "mkdocs.yml", project.root)
    project.generate()
    result = project.python("-m", request.param, "build", "--strict")
    assert result.returncode == 0, result.stdout + result.stderr
    with serving_folder(project.root / "build/site") as url:
        yield url


def test_the_lookup_gives_the_same_answers_as_explain_even_offline(page, site):
    finder = Finder(index_of(errdex.load(ROOT / "catalog/errors.yaml")))
    page.goto(site)
    page.context.set_offline(True)
    for text, name in CASES:
        page.fill("#errdex-lookup", text)
        names = [title.partition(" (")[0] for title in page.locator(RESULTS).all_text_contents()]
        found, is_sure, _ = finder.find(text)
        assert next(iter(names), None) == name, text
        assert names == [result.topic["name"] for result in found], text
        assert ("shared words" in page.text_content("#errdex-status")) == bool(name and not is_sure), text


def test_pasted_text_stays_in_the_browser_and_no_other_host_is_asked(page, site):
    secret, requests = "s3cretvalue", []
    page.context.on("request", lambda request: requests.append(request))
    page.goto(site, wait_until="networkidle")
    page.fill("#errdex-lookup", f"[LA-401] {secret}")
    page.locator(RESULTS).first.click()
    page.wait_for_url("**/errors/la-401/", wait_until="networkidle")
    # Themes fetch their own files at any time, so a request is judged by what it holds, not by when it is sent.
    sent = [request for request in requests if not request.url.startswith(("data:", "blob:"))]
    assert f"{site}assets/errdex-index.js" in [request.url for request in sent]
    for request in sent:
        assert request.url.startswith(site)
        assert request.method == "GET", request.url
        assert urlsplit(request.url).query == "", request.url
        assert secret not in f"{request.url} {request.headers}"
        # A path that is no file of the site could carry the text in another encoding.
        assert urlopen(request.url).status == 200


def test_the_address_fills_the_box_and_the_keyboard_reaches_the_fix(page, site):
    text = "[LA-429] <img src=x> 100% + more & more"
    page.goto(f"{site}#error={quote(text)}")
    expect(page.locator("#errdex-lookup")).to_have_value(text)
    expect(page.locator("#errdex-results li").first).to_contain_text("Wait before the next try")
    expect(page.locator("#errdex-status[role=status]")).to_contain_text("match")
    page.get_by_label("Paste a message").focus()
    for key in ("Control+End", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_contain_text("RateLimitError (LA-429)")


def test_every_docs_url_is_a_page_that_fits_a_phone(page, site):
    import agent_errors

    page.set_viewport_size({"width": 360, "height": 700})
    for name in errdex.load(ROOT / "catalog/errors.yaml").errors:
        url = getattr(agent_errors, name).docs_url.replace("https://example.com/agent-errors/", site)
        assert name in urlopen(url).read().decode()
    for path in ("", "errors/", "errors/toolpermissionerror/", "reason-codes/", "hierarchy/"):
        page.goto(site + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        # The theme lets a wide table scroll inside the page, which hides its last column just as well.
        assert page.evaluate(
            "[...document.querySelectorAll('td')].every(td => td.getBoundingClientRect().right <= 360)"
        )
        assert page.locator("nav a[href*='la-401']").count() == 0


@pytest.mark.parametrize("site", ["mkdocs"], indirect=True)
def test_the_themes_own_search(page, site):
    page.goto(site)
    queries = {
        "[LA-401]": "la-401",
        "LA-401": "la-401",
        "LA-JSON": "la-json",
        "BudgetExceededError": "budgetexceedederror",
        "multisig_no_quorum": "reason-codes|toolpermission",
        "billing": "la-429",
    }
    for query, target in queries.items():
        page.fill(".md-search__input", "")
        page.locator(".md-search__input").press_sequentially(query)
        expect(page.locator(".md-search-result__link").first).to_have_attribute("href", re.compile(target))


@pytest.mark.parametrize("directory_urls", ["true", "false"])
def test_the_pages_work_in_a_subfolder_of_another_site(page, project, directory_urls):
    project.write(
        "mkdocs.yml",
        f"site_name: Mine\nstrict: true\nuse_directory_urls: {directory_urls}\ntheme: {{name: material, font: false}}\n",
    )
    project.write("docs/index.md", "# Mine\n")
    text = (ROOT / "tests/fixtures/format-1.yaml").read_text(encoding="utf-8")
    project.write(project.catalog, text.replace("site: ../site", "site: ../docs/help").encode())
    assert project.run("build").returncode == 0
    with serving_folder(project.root / "site") as url:
        for text, heading in (
            ("ForbiddenError", "DeniedError"),
            ("AC-418", "retired"),
            ("user_said_no", "Reason codes"),
        ):
            page.goto(f"{url}help/#error={text}")
            page.locator(RESULTS).first.click()
            expect(page.locator("h1")).to_contain_text(heading)
        if directory_urls == "true":
            page.goto(f"{url}help/errors/forbiddenerror/")
            page.wait_for_url("**/errors/ac-403/")
