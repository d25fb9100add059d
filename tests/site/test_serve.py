"""`errdex serve`, watched in a real browser. Each test waits for a state, never for a time."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from ports import free_port

CONFIG = "site_name: Acme\ndocs_dir: site\nsite_dir: build\nnot_in_nav: /errors/a-*.md\ntheme: {name: material, font: false}\n"
ERRORS = """errors:
  AppError: {summary: Base.}
  LostError: {extends: AppError, code: A-1, summary: It is lost.}
  LateError: {extends: AppError, code: A-2, summary: It is late.}
"""
FINDINGS = "#errdex-findings"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        yield context.new_page()


@pytest.fixture
def project(project):
    project.write("mkdocs.yml", CONFIG)
    return project.define(ERRORS)


@contextlib.contextmanager
def served(project, *, port=True):
    """Gives the site's address. An interrupt must then end the server cleanly."""
    command = [sys.executable, "-m", "errdex", "serve", *(["--port", str(free_port())] if port else [])]
    # A test runner in the background passes on an ignored SIGINT.
    options = {"cwd": project.root, "text": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with (
        (project.root / "log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, **options) as server,
    ):
        try:
            announcement = next((line for line in server.stdout if line.startswith("Serving on")), None)
            assert announcement, project.read("log")
            yield announcement.split()[-1]
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
            assert "Traceback" not in project.read("log")
        finally:
            server.kill()


def edit(project, old, new, path="catalog/errors.yaml"):
    text = project.read(path)
    assert old in text
    project.write(".saving", text.replace(old, new).encode()).replace(project.root / path)


def fetched(url):
    with urlopen(url, timeout=60) as response:
        return response.read().decode()


def indexed(site):
    return json.loads(fetched(f"{site}search/search_index.json"))["docs"]


def test_findings_show_over_the_last_good_page_until_the_mend(page, project):
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        edit(project, "extends: AppError, code: A-1", "extends: AppEror, code: A-1")
        expect(page.get_by_role("alert")).to_contain_text(re.compile(r"errors.yaml:6:24: error\[EDX203\].*AppEror"))
        expect(page.get_by_role("region", name="The site could not be updated")).to_be_in_viewport()
        expect(page.locator("article")).to_contain_text("It is lost.")
        assert "EDX203" in project.read("log")
        edit(project, "AppEror, code: A-1, summary: It is lost", "AppError, code: A-1, summary: It wandered off")
        expect(page.locator("article")).to_contain_text("It wandered off.")
        expect(page.locator(FINDINGS)).to_have_count(0)


def test_a_catalog_broken_from_the_start_is_shown_as_text_on_the_configured_port(page, project):
    port, markup = free_port(), "</pre><img src=x> &amp; é"
    project.write("mkdocs.yml", f"{CONFIG}dev_addr: 127.0.0.1:{port}\n")
    edit(project, "{summary: Base.}", f"{{sumary: '{markup}'}}")
    with served(project, port=False) as site:
        assert site == f"http://127.0.0.1:{port}/"
        page.goto(f"{site}errors/a-1/")
        expect(page.locator(FINDINGS)).to_contain_text(markup)
        expect(page.locator("img")).to_have_count(0)
        edit(project, "sumary", "summary")
        expect(page.locator("article")).to_contain_text("It is lost.")
        expect(page.locator(FINDINGS)).to_have_count(0)


def test_a_warning_shows_as_text_beside_the_updated_page_until_the_mend(page, project):
    edit(project, "{summary: Base.}", "\n    summary: Disk #2 is <img src=x>.")
    with served(project) as site:
        page.goto(site + "errors/apperror/")
        warnings = page.locator("#errdex-warnings")
        expect(warnings).to_contain_text(re.compile(r"errors.yaml:6:\d+:\s+warning\[EDX"))
        expect(warnings).to_be_in_viewport()
        expect(page.locator(f"{FINDINGS}, img")).to_have_count(0)
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        footer = page.locator("footer").bounding_box()
        assert footer["y"] + footer["height"] <= warnings.bounding_box()["y"] + 1
        edit(project, "Disk #2 is <img src=x>.", "'Disk #2 is full.'")
        expect(page.locator("article")).to_contain_text("Disk #2 is full.")
        expect(warnings).to_have_count(0)


def test_a_moved_site_is_followed(page, project):
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        edit(project, "site: ../site", "site: ../pages")
        expect(page.locator(FINDINGS)).to_contain_text("docs_dir")
        edit(project, "docs_dir: site", "docs_dir: pages", "mkdocs.yml")
        expect(page.locator(FINDINGS)).to_have_count(0)
        edit(project, "It is lost", "It has moved")
        expect(page.locator("article")).to_contain_text("It has moved.")


@pytest.mark.parametrize(("typo", "said"), [("name: [material", "mkdocs.yml"), ("name: materail", "materail")])
def test_a_typo_in_the_configuration_shows_until_the_mend(page, project, typo, said):
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        edit(project, "name: material", typo, "mkdocs.yml")
        expect(page.locator(FINDINGS)).to_contain_text(said)
        project.write("mkdocs.yml", CONFIG.replace("Acme", "Mended"))
        expect(page).to_have_title(re.compile("Mended"))
        expect(page.locator(FINDINGS)).to_have_count(0)
        assert "Mended" in fetched(f"{site}errors/a-2/")


@pytest.mark.parametrize("folder", ["/", "/acme/help/"])
def test_a_tab_on_a_missing_page_gets_it_and_a_removed_page_is_gone(page, project, folder):
    project.write("mkdocs.yml", f"{CONFIG}site_url: https://example.com{folder}\n")
    with served(project) as site:
        assert site.endswith(folder)
        assert page.goto(f"{site}errors/a-777/").status == 404
        edit(project, "A-2", "A-777")
        expect(page.locator("h1")).to_contain_text("LateError (A-777)")
        with pytest.raises(HTTPError, match="404"):
            fetched(f"{site}errors/a-2/")
        assert not [entry for entry in indexed(site) if "a-2/" in entry["location"]]


def test_an_edit_rebuilds_only_its_pages_and_keeps_the_menu_and_the_search(page, project):
    # Each build of a page gets a number of its own.
    project.write(
        "theme/main.html",
        '{% extends "base.html" %}{% block footer %}Build {{ range(10**9) | random }}.{% endblock %}',
    )
    edit(project, "font: false", "font: false, custom_dir: theme", "mkdocs.yml")

    def build_of(url):
        return re.search(r"Build \d+\.", fetched(url))[0]

    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        locations = sorted(entry["location"] for entry in indexed(site))
        untouched, touched = build_of(f"{site}errors/a-2/"), build_of(page.url)
        menu = page.locator(".md-nav--primary").text_content()
        edit(project, "It is lost", "It wandered off")
        expect(page.locator("article")).to_contain_text("It wandered off.")
        assert page.locator(".md-nav--primary").text_content() == menu
        for path in ("errors/", "assets/errdex-index.js"):
            assert "It wandered off" in fetched(site + path), path
            assert "It is lost" not in fetched(site + path), path
        assert sorted(entry["location"] for entry in indexed(site)) == locations
        assert build_of(page.url) != touched
        assert build_of(f"{site}errors/a-2/") == untouched


def test_the_menu_of_an_unchanged_page_follows_a_new_title(page, project):
    project.write("site/notes.md", "# First notes\n")
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        expect(page.locator(".md-nav--primary")).to_contain_text("First notes")
        edit(project, "First", "Later", "site/notes.md")
        expect(page.locator(".md-nav--primary")).to_contain_text("Later notes")
        assert "Later notes" in fetched(f"{site}errors/a-2/")


def test_a_page_that_stops_a_full_build_leaves_the_last_good_pages(page, project):
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        broken = project.write("site/a.md", "---\ntemplate: gone.html\n---\n# Page")
        expect(page.locator(FINDINGS)).to_contain_text("gone.html")
        expect(page.locator("article")).to_contain_text("It is lost.")
        broken.unlink()
        expect(page.locator(FINDINGS)).to_have_count(0)


def test_a_catalog_that_was_gone_for_a_while_is_followed_again(page, project):
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        away = project.catalog.rename(project.root / "away")
        expect(page.locator(FINDINGS)).to_contain_text("errors.yaml")
        away.rename(project.catalog)
        edit(project, "It is lost", "It came back")
        expect(page.locator("article")).to_contain_text("It came back.")


def test_a_hook_sees_every_page_in_each_build(page, project):
    project.write("mkdocs.yml", f"{CONFIG}hooks: [count.py]\n")
    project.write(
        "count.py",
        """
        def on_env(env, config, files):
            config.copyright = f"{sum(file.page.content is None for file in files.documentation_pages())} unread"
        """,
    )
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        edit(project, "It is lost", "It wandered off")
        expect(page.locator("article")).to_contain_text("It wandered off.")
        expect(page.locator(".md-copyright__highlight")).to_have_text("0 unread")


def test_a_taken_port_is_refused(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = project.run("serve", "--port", taken.getsockname()[1], timeout=60)
    assert result.returncode != 0
    assert "--port" in result.stderr


def test_a_terminated_server_removes_its_temporary_site(project, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    command = [sys.executable, "-m", "errdex", "serve", "--port", str(free_port())]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, cwd=project.root, env=environment, stdout=subprocess.PIPE, text=True) as server:
        next(line for line in server.stdout if line.startswith("Serving on"))
        pages = list(scratch.rglob("index.html"))
        server.terminate()
    assert pages
    assert not list(scratch.glob("errdex-*"))


def test_without_committed_pages_edits_and_findings_show(page, project):
    (project.root / "mkdocs.yml").unlink()
    edit(project, ", site: ../site", "")
    edit(project, "{summary: Base.}", "{sumary: Base.}")
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        expect(page.locator(FINDINGS)).to_contain_text("sumary")
        edit(project, "sumary", "summary")
        expect(page.locator("article")).to_contain_text("It is lost.")
        expect(page.locator(FINDINGS)).to_have_count(0)
        edit(project, "It is lost", "It wandered off")
        expect(page.locator("article")).to_contain_text("It wandered off.")
        edit(project, "code: A-1", "code: A-3")
        expect(page.locator("h1")).not_to_contain_text("A-1")
        assert not (project.root / "site").exists()
        project.write("mkdocs.yml", CONFIG.replace("Acme", "Committed"))
        edit(project, "json: ../errors.json", "json: ../errors.json, site: ../site")
        expect(page).to_have_title("Committed")


def test_without_committed_pages_an_edit_rebuilds_only_its_pages(page, project, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(scratch := tmp_path_factory.mktemp("scratch")))
    edit(project, ", site: ../site", "")
    with served(project) as site:
        page.goto(f"{site}errors/a-1/")
        [other] = scratch.rglob("a-2/index.html")
        built, menu = other.stat().st_mtime_ns, page.locator(".md-nav--primary").text_content()
        edit(project, "It is lost", "It wandered off")
        expect(page.locator("article")).to_contain_text("It wandered off.")
        assert "It wandered off" in fetched(f"{site}assets/errdex-index.js")
        assert page.locator(".md-nav--primary").text_content() == menu
        assert other.stat().st_mtime_ns == built
        assert not list(scratch.rglob("*.md"))


def test_the_stylesheet_is_added_and_the_plugin_may_be_there_too(project):
    project.write("docs/index.md", "# Mine")
    project.write("mkdocs.yml", "site_name: Acme\nsite_dir: build\nplugins: [errdex]")
    edit(project, "site: ../site", "site: ../docs/pages")
    with served(project) as site:
        assert "pages/assets/errdex-pages.css" in fetched(site)
        assert "It is lost." in fetched(f"{site}error-reference/errors/a-1/")
