"""Runs the manual's examples."""

import json
import re
import shutil
import subprocess

import pytest
import yaml
from fastapi.testclient import TestClient
from manual.pages import blocks, run_commands, run_session
from node_tools import needs_node, tsc
from support import ROOT, Project

from scripts import format_reference


def test_the_readme(project, importing):
    project.write(project.catalog, blocks("README.md", "yaml")[0])
    project.generate()
    importing(project.root)
    run_session(blocks("README.md", "python")[0], {})


def test_getting_started(tmp_path, importing):
    project = Project(tmp_path / "acme")
    project.root.mkdir()
    start, mend, look_up = blocks("docs/getting-started.md", "sh")
    run_commands(project, start)
    project.write(
        project.catalog, (project.read(project.catalog) + blocks("docs/getting-started.md", "yaml")[0]).encode()
    )
    assert project.run("check").returncode == 1
    run_commands(project, mend + look_up)
    importing(project.root / "generated")
    run_session(blocks("docs/getting-started.md", "python")[0], {})


def test_the_generated_api():
    run_session("\n".join(blocks("docs/generated-api.md", "python")), {})


def test_applications(project):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/stock.py", blocks("docs/applications.md", "python")[0])
    adopt, mend = blocks("docs/applications.md", "sh")
    run_commands(project, adopt)
    written, by_hand = blocks("docs/applications.md", "yaml")[:2]
    assert written in project.read(project.catalog)
    project.write("src/shop/stock.py", project.read("src/shop/stock.py").replace("holds", "has"))
    assert project.run("check").stdout == blocks("docs/applications.md", "text")[0]
    run_commands(project, mend)
    catalog = project.read(project.catalog).partition("  StockError:")[0] + by_hand
    project.write(project.catalog, catalog.replace("outputs:\n", "outputs:\n  python: ../src/shop/known\n").encode())
    project.generate()
    result = project.python("-c", blocks("docs/applications.md", "python")[1], cwd=project.root / "src")
    assert result.stderr == "No shelf has tea\n  → Order it first.\n"


def test_several_files(project):
    main, part, core, orders, monorepo, extras = blocks("docs/several-files.md", "yaml")
    project.write("catalog/errors/orders.yaml", part)
    project.write(project.catalog, main)
    assert list(project.generate().catalog.by_code) == ["SHOP-100"]
    project.write("core/catalog/errors.yaml", core)
    project.write("orders/catalog/errors.yaml", orders)
    run_commands(project, blocks("docs/several-files.md", "sh")[0])
    script = "import orders_errors; print(orders_errors.OrderNotFoundError().to_problem()[0])"
    assert project.python("-c", script, env={"PYTHONPATH": "core:orders"}).stdout == "404\n"
    project.write(project.catalog, monorepo)
    project.generate()
    assert all((project.root / f"site/errors/acme-{n}.md").exists() for n in ("001", "101"))
    assert project.findings(f"errdex: 1\n{extras}") == []


@needs_node
def test_an_http_api(project, importing):
    project.write(project.catalog, "".join(blocks("docs/http.md", "yaml")))
    client = project.write("web/client.ts", blocks("docs/http.md", "ts")[0])
    project.generate()
    assert (project.run("check").returncode, tsc(client)) == (0, "")
    importing(project.root)
    exec(blocks("docs/http.md", "python")[0], names := {})
    answer = TestClient(names["app"]).post("/orders?item=pen&count=5")
    assert (answer.status_code, answer.json()) == (409, json.loads(blocks("docs/http.md", "json")[0]))


def test_adoption(project):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/errors.py", blocks("docs/adoption.md", "python")[0])
    run_commands(project, blocks("docs/adoption.md", "sh")[0])
    shown, codes, text_format = blocks("docs/adoption.md", "yaml")
    catalog = project.read(project.catalog)
    assert yaml.safe_load(catalog)["errors"] == yaml.safe_load(shown)["errors"]
    script = "from shop.errors import *; error = OutOfStock('tea'); print(error.code, error)"
    for added, printed in (
        (codes, "SHOP-1 tea is out of stock\n"),
        (codes + text_format, "SHOP-1 [SHOP-1] tea is out of stock\n  → Order"),
    ):
        project.write(project.catalog, catalog.replace("      item: str\n", f"      item: str\n{added}").encode())
        project.generate()
        assert project.python("-c", script, cwd=project.root / "src").stdout.startswith(printed)


@pytest.mark.skipif(not shutil.which("ruby"), reason="Ruby is not installed")
def test_the_ruby_template(project):
    project.write("catalog/templates/errors.rb.j2", blocks("docs/templates.md", "jinja")[0])
    entries = (
        'errors: {Child: {summary: "it\'s #{1} \\\\", extends: [KeyError, Base], code: C-1}, Base: {summary: s}}\n'
    )
    project.write(project.catalog, "errdex: 1\nproject: {name: x}\n" + blocks("docs/templates.md", "yaml")[0] + entries)
    project.generate()
    script = "load 'generated/errors.rb'; begin; raise Errors::Child; rescue Errors::Base => e; puts e.message, e.class::CODE; end"
    assert subprocess.check_output(["ruby", "-e", script], cwd=project.root, text=True) == "it's #{1} \\\nC-1\n"


def test_the_format_page_is_the_schemas():
    assert format_reference.PAGE.read_text(encoding="utf-8") == format_reference.page(), "run `make generate`"


def test_links_between_pages_resolve():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = (page.parent / path).read_bytes().decode(errors="replace")
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.lower(), (page, path, anchor)
