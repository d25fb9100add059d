"""The MkDocs plugin's site in a real browser, and under `mkdocs serve`. Each test waits for a state."""

import contextlib
import signal
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from ports import free_port
from published import BOX, RESULTS, publishing
from support import HEAD

ERRORS = """
errors:
  AppError: {summary: Base., format: "{message} See {docs_url}"}
  LostError: {extends: AppError, code: APP-001, summary: It is lost., message: "the {thing} is lost.", fields: {thing: str}}
  LateError: {extends: AppError, code: APP-002, summary: It is late.}
"""


@pytest.mark.parametrize("theme", ["{name: material, font: false}", "mkdocs", "readthedocs"])
@pytest.mark.parametrize("suffix", ["/", ".html"])
def test_a_paste_and_a_printed_link_lead_to_the_page(project, browser, theme, suffix):
    with publishing(project.root / "public") as site, browser.new_context() as context:
        keys = f"{{name: Acme, docs_url: '{site}error-reference/', page_suffix: {suffix}}}"
        printed = str(project.define(ERRORS, keys).imported().LostError(thing="parcel"))
        project.write("docs/index.md", "# Acme")
        settings = f"site_url: {site}\nsite_dir: public\ntheme: {theme}\nuse_directory_urls: {suffix == '/'}"
        project.write("mkdocs.yml", f"site_name: Acme\nplugins: [search, errdex]\n{settings}")
        result = project.python("-m", "mkdocs", "build", "--strict")
        assert result.returncode == 0, result.stderr
        # The built-in themes take their highlighter from another host.
        context.route(lambda url: not url.startswith(site), lambda route: route.abort())
        page, link = context.new_page(), printed.split()[-1]
        page.goto(f"{site}error-reference/")
        page.fill(BOX, "acme.LostError: the parcel is lost.")
        page.locator(RESULTS).first.click()
        expect(page.locator("h1")).to_contain_text("LostError (APP-001)")
        assert page.url.partition("#")[0] == link
        assert context.new_page().goto(link).status == 200
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(f"{site}error-reference/errors/")
        expect(page.locator("tbody tr").first).to_have_css("display", "flex")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextlib.contextmanager
def served(project):
    """Gives a function that returns an error's page, or nothing."""
    address = f"127.0.0.1:{free_port()}"
    project.write("docs/index.md", "# Acme")
    project.write("mkdocs.yml", "site_name: Acme\nplugins: [errdex]")

    def page(slug):
        assert server.poll() is None, project.read("log")
        with contextlib.suppress(OSError), urlopen(f"http://{address}/error-reference/errors/{slug}/", None, 10) as got:
            return got.read().decode()
        return ""

    command = [sys.executable, "-m", "mkdocs", "serve", "--dev-addr", address]
    # A test runner in the background passes on an ignored SIGINT.
    options = {"cwd": project.root, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with (project.root / "log").open("w") as log, subprocess.Popen(command, stderr=log, **options) as server:
        try:
            wait_until(lambda: "Serving on" in project.read("log") or server.poll() is not None)
            yield page
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
            assert "Traceback" not in project.read("log")
        finally:
            server.kill()


def test_serve_follows_the_catalog_its_parts_and_those_that_it_uses(project):
    core = HEAD + "outputs: {python: ../core}\nerrors: {Deep: {code: C-1, summary: It is deep.}}"
    project.write("core/errors.yaml", core)
    project.write("catalog/parts/one.yaml", "errors: {One: {code: P-1, summary: It is one.}}")
    catalog = f"{HEAD}include: parts/*.yaml\nuses: {{core: ../core/errors.yaml}}{ERRORS}"
    project.write(project.catalog, catalog)
    with served(project) as page:
        assert "It is lost." in page("app-001")
        project.write(project.catalog, catalog.replace("It is lost.", "It wandered off."))
        wait_until(lambda: "It wandered off." in page("app-001"))
        project.write("catalog/parts/two.yaml", "errors: {Two: {code: P-2, summary: It is new.}}")
        wait_until(lambda: "It is new." in page("p-2"))
        project.write("catalog/parts/two.yaml", "errors: {Two: {code: P-2, summary: It is edited.}}")
        wait_until(lambda: "It is edited." in page("p-2"))
        project.write("core/errors.yaml", core.replace("deep", "shallow"))
        wait_until(lambda: "It is shallow." in page("c-1"))


def test_serve_outlives_a_catalog_that_is_broken_or_gone(project):
    broken = HEAD + ERRORS.replace("extends: AppError", "extends: AppEror")
    project.write(project.catalog, broken)
    with served(project) as page:
        assert "catalog/errors.yaml:6:24: error[EDX203]" in project.read("log")
        project.write(project.catalog, HEAD + ERRORS)
        wait_until(lambda: "It is lost." in page("app-001"))
        project.catalog.unlink()
        wait_until(lambda: "EDX001" in project.read("log"))
        wait_until(lambda: "It is lost." in page("app-001"))
        project.write(project.catalog, broken.replace("AppEror", "Unheard"))
        wait_until(lambda: "Unheard" in project.read("log"))
        wait_until(lambda: "It is lost." in page("app-001"))
        project.write(project.catalog, HEAD + ERRORS.replace("It is lost.", "It is back."))
        wait_until(lambda: "It is back." in page("app-001"))
