"""Builds the manual with `make manual`, and reads it in a browser, under a sub-path as on GitHub Pages."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from browser import serving_folder
from manual.pages import blocks
from playwright.sync_api import expect
from support import ROOT


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    settings = [f"BIN={Path(sys.executable).parent}", f"MANUAL_DIR={host / 'errdex'}"]
    subprocess.run(["make", "manual", "--old-file=.venv/.installed", *settings], cwd=ROOT, check=True)
    with serving_folder(host) as url:
        yield f"{url}errdex/"


@pytest.fixture
def page(browser):
    expect.set_options(timeout=30_000)
    with browser.new_context() as context:
        yield context.new_page()


def look_up(page, text):
    page.fill("#errdex-lookup", text)
    page.locator("#errdex-results a").first.click()


def test_a_pasted_finding_leads_to_its_page(manual, page):
    page.goto(manual)
    page.get_by_role("article").get_by_role("link", name="diagnostics").click()
    look_up(page, blocks("docs/commands.md", "console")[0])
    expect(page).to_have_url(f"{manual}diagnostics/errors/edx203/")
    expect(page.get_by_role("article")).to_contain_text("Correct the name, or add it to the catalog.")


def test_the_menu_leads_to_the_example_site(manual, page):
    page.goto(f"{manual}lookup/")
    page.get_by_role("link", name="An example site").click()
    look_up(page, "[LA-429] The rate limit or the quota is used up.")
    expect(page).to_have_url(f"{manual}example/errors/la-429/")


def test_each_page_fits_a_phone_has_no_dead_link_and_asks_no_other_host(manual, page):
    requested, linked = [], set()
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size({"width": 390, "height": 800})
    for path in ("", "benchmarks/", "shop/", "diagnostics/", *(f"{file.stem}/" for file in ROOT.glob("docs/*.md"))):
        assert page.goto(manual + path).ok, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert "\\|" not in page.inner_text("article"), path
        linked |= {urldefrag(url).url for url in page.evaluate("[...document.links].map(link => link.href)")}
    assert [url for url in requested if not url.startswith((manual, "data:", "blob:"))] == []
    host = manual.removesuffix("errdex/")
    assert [url for url in linked if url.startswith(host) and not page.request.get(url).ok] == []
