"""A catalog whose codes share a prefix, under each host's themes: their search, menu and source link."""

import re

import pytest
from browser import serving_folder
from playwright.sync_api import expect
from sphinx_extension.docs_project import built, with_docs
from support import Project

ERRORS = "errors:\n  AppError: {summary: Base.}\n" + "".join(
    f"  Fault{chr(64 + at)}Error: {{extends: AppError, code: APP-{at}, summary: It failed., hint: See APP-{at - 1}.}}\n"
    for at in range(1, 23)
)
# Where each theme marks the current page in its menu.
SPHINX = {"furo": ".current-page > a", "sphinx_rtd_theme": "a.current", "pydata_sphinx_theme": ".bd-sidenav a.current"}
MKDOCS = {
    "material": "a.md-nav__link--active:not([href^='#'])",
    "mkdocs": ".dropdown-item.active",
    "readthedocs": "a.current",
}
SOURCE_LINKS = {
    "furo": "html_theme_options = {'source_edit_link': 'https://git.example/{filename}'}",
    "sphinx_rtd_theme": "html_context = {'source_url_prefix': 'https://git.example/'}",
    "pydata_sphinx_theme": "html_theme_options = {'use_edit_page_button': True}\n"
    "html_context = {'edit_page_url_template': 'https://git.example/{{ file_name }}'}",
}


@pytest.fixture(scope="module", params=[*SPHINX, *MKDOCS])
def docs(request, tmp_path_factory):
    project, theme = Project(tmp_path_factory.mktemp("docs")), request.param
    with_docs(project, ERRORS, conf=f"html_theme = {theme!r}\n{SOURCE_LINKS.get(theme, '')}")
    if theme in SPHINX:
        built(project)
    else:
        project.write("docs/index.md", "# Acme")
        settings = f"theme: {{name: {theme}, features: [content.action.edit]}}\nsite_dir: build/html"
        links = "repo_url: https://git.example/\nedit_uri: edit/\nuse_directory_urls: false"
        project.write("mkdocs.yml", f"site_name: Acme\nplugins: [search, errdex]\n{settings}\n{links}")
        assert project.python("-m", "mkdocs", "build", "--strict").returncode == 0
    with serving_folder(project.root / "build/html") as project.url:
        project.theme = theme
        yield project


@pytest.fixture
def page(docs, browser):
    with browser.new_context() as context:
        expect.set_options(timeout=30_000)
        context.route(lambda url: not url.startswith(docs.url), lambda route: route.abort())
        yield context.new_page()


def test_the_search_puts_a_codes_page_first(docs, page):
    search = "index.html" if docs.theme in ("material", "mkdocs") else "search.html"
    for code in ("APP-2", "app-12", "APP-21"):
        page.goto(f"{docs.url}{search}?q={code}")
        first = page.locator("#search-results li a, #mkdocs-search-results a, .md-search-result__link").first
        expect(first).to_have_attribute("href", re.compile(rf"errors/{code.lower()}\.html"))


def test_the_menu_has_an_error_on_its_own_page_alone(docs, page):
    page.goto(f"{docs.url}error-reference/errors/app-2.html")
    expect(page.locator((SPHINX | MKDOCS)[docs.theme]).last).to_have_text("FaultBError (APP-2)")
    entries = page.locator("[class*=toctree-l] > a, a.md-nav__link, a.dropdown-item", has_text="Fault")
    expect(entries).to_have_count(1)
    for listing in ("index", "errors/index", "hierarchy"):
        page.goto(f"{docs.url}error-reference/{listing}.html")
        expect(entries).to_have_count(0)


def test_no_page_of_the_reference_links_to_its_source(docs):
    link = re.compile(r"https://git\.example/[^\"]+")
    assert link.search(docs.read("build/html/index.html"))
    assert not link.findall(docs.read("build/html/error-reference/errors/app-2.html"))
