"""`project.page_suffix`, and the warning that links would miss their pages."""

import json

import errdex
import pytest
from errdex.api.catalogs import read
from errdex.api.hosting import missed_links

SITE = "https://example.com/en/latest"
PAGES = f"{SITE}/error-reference"
ERRORS = """
errors: {Lost: {code: A-1, summary: It is lost., http_status: 404}}
retired: {A-0: Gone.}
exit_codes: {EXIT_LOST: {value: 7, summary: Lost.}}
"""


def catalog(docs_url=PAGES, suffix=None, rest=ERRORS):
    keys = {"name": "Acme", "docs_url": docs_url, "page_suffix": suffix}
    return "errdex: 1\nproject:\n" + "".join(f"  {key}: {value}\n" for key, value in keys.items() if value) + rest


def warnings(project, text, **host):
    host = {"suffix": "/", "site_url": SITE, "folder": "error-reference", **host}
    return missed_links(read(project.write(project.catalog, text)), **host)


@pytest.mark.parametrize("is_one_module", [False, True])
def test_the_suffix_ends_the_link_in_every_output(project, is_one_module):
    project.is_one_module = is_one_module
    keys = f"{{name: Acme, docs_url: '{PAGES}/', page_suffix: .html}}"
    others = "" if is_one_module else ", typescript: ../errors.ts, openapi: ../api.json"
    package = project.define(ERRORS, keys, others).imported()
    assert package.Lost.docs_url == f"{PAGES}/errors/a-1.html"
    assert json.loads(project.read("errors.json"))["project"]["page_suffix"] == ".html"
    assert [path for path, content in project.snapshot().items() if b"errors/a-1/" in content] == []


@pytest.mark.parametrize(("text", "page"), [("A-1", "errors/a-1"), ("A-0", "errors/a-0"), ("EXIT_LOST", "exit-codes")])
def test_explain_gives_the_suffix(project, text, page):
    path = project.write(project.catalog, catalog(suffix=".html"))
    assert errdex.explain(text, path).matches[0].url == f"{PAGES}/{page}.html"


@pytest.mark.parametrize(("docs_url", "code"), [(PAGES, "EDX401"), (None, "EDX404")])
def test_another_suffix_breaks_only_links_that_were_given_out(project, docs_url, code):
    old, new = project.write("old.yaml", catalog(docs_url)), project.write("new.yaml", catalog(docs_url, ".html"))
    assert [finding.code for finding in errdex.diff(old, new).findings] == [code]


@pytest.mark.parametrize(
    "site_url", [f"{SITE}/", "https://example.com/en/stable/", "https://acme--12.example.org/en/12", None]
)
def test_a_version_or_a_preview_gives_no_warning(project, site_url):
    assert warnings(project, catalog(), site_url=site_url) == []


def test_without_docs_url_nothing_can_miss(project):
    assert warnings(project, catalog(None), suffix=".html") == []


@pytest.mark.parametrize(("stated", "real", "line"), [(None, ".html", 2), (".html", "/", 5)])
def test_a_wrong_suffix_is_located_and_the_right_one_given(project, stated, real, line):
    [finding] = warnings(project, catalog(suffix=stated), suffix=real)
    assert (finding.severity, finding.line) == ("warning", line)
    assert finding.hint == f"Set `page_suffix: {real}` under `project`."


@pytest.mark.parametrize("host", [{}, {"site_url": None}])
def test_a_docs_url_without_the_folder_is_located_and_the_right_one_given(project, host):
    [finding] = warnings(project, catalog(SITE), **host)
    assert (finding.line, finding.hint.split()[-1]) == (4, f"{PAGES}/")


def test_a_folder_may_be_nested_and_escaped(project):
    assert warnings(project, catalog(f"{SITE}/api/all%20errors/"), folder="api/all errors") == []
    assert len(warnings(project, catalog(f"{SITE}/all%20errors/"), folder="api/all errors")) == 1


def test_links_to_the_catalogs_own_site_give_no_warning(project):
    rest = f"{ERRORS}outputs: {{site: ../site}}"
    assert warnings(project, catalog("https://errors.example.com/", rest=rest), suffix=".html") == []
    assert len(warnings(project, catalog(rest=rest), suffix=".html")) == 1


@pytest.mark.parametrize(("docs_url", "site_url"), [(SITE, SITE), (f"{SITE}/errors/", f"{SITE}/"), (SITE, None)])
def test_links_that_may_be_for_this_site_are_checked_though_the_catalog_has_its_own(project, docs_url, site_url):
    [finding] = warnings(project, catalog(docs_url, rest=f"{ERRORS}outputs: {{site: ../site}}"), site_url=site_url)
    assert finding.hint.endswith(f" {PAGES}/")


@pytest.mark.parametrize(("docs_url", "count"), [(PAGES, 1), ("https://core.example.com/", 0)])
def test_a_used_catalog_counts_if_it_links_to_the_same_pages(project, docs_url, count):
    project.write("catalog/core.yaml", catalog(docs_url, rest=f"{ERRORS}outputs: {{python: ../core}}"))
    found = warnings(project, catalog(suffix=".html", rest="uses: {core: core.yaml}"), suffix=".html")
    assert [finding.hint for finding in found] == [
        "Set `page_suffix: .html` under `project` of the catalog for core."
    ] * count


def test_a_body_with_the_old_link_is_still_read(project):
    old = project.define(ERRORS, f"{{name: Acme, docs_url: '{PAGES}'}}").imported()
    body = old.Lost().to_problem()[2]
    project.package += "_later"
    new = project.define(ERRORS, f"{{name: Acme, docs_url: '{PAGES}', page_suffix: .html}}").imported()
    assert body["type"] == f"{PAGES}/errors/a-1/"
    assert new.from_dict(body).to_problem()[2] == body | {"type": f"{PAGES}/errors/a-1.html"}


@pytest.mark.parametrize(("docs_url", "count"), [(SITE, 1), (PAGES, 0)])
def test_errdex_build_warns_of_its_own_site_and_goes_on(project, docs_url, count):
    project.write(project.catalog, catalog(docs_url, rest=f"{ERRORS}outputs: {{site: ../docs/error-reference}}"))
    project.write("mkdocs.yml", "site_name: Acme\nstrict: true")
    result = project.run("build")
    assert (result.returncode, result.stderr.count("errors.yaml:4:3: warning[EDX326]")) == (0, count), result.stderr
