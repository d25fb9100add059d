"""Runs the manual's examples."""

import json
import re
import shutil
import subprocess

import errdex
import pytest
import yaml
from errdex.errors import ExitCode
from fastapi.testclient import TestClient
from manual.pages import blocks, is_shown_by, run_commands, run_console, run_session
from node_tools import needs_node, tsc
from support import HEAD, ROOT, Project

from scripts import format_reference


@pytest.fixture
def acme(tmp_path):
    """An empty folder with the name that the pages use."""
    project = Project(tmp_path.resolve() / "acme")
    project.root.mkdir()
    return project


@pytest.fixture
def started(acme):
    run_commands(acme, "errdex init\nerrdex generate")
    return acme


def edit(project, old, new):
    text = project.read(project.catalog)
    assert old in text
    project.write(project.catalog, text.replace(old, new, 1).encode())


@pytest.mark.parametrize("page", ["README.md", "docs/classification.md", "docs/privacy.md"])
def test_a_page_with_one_catalog_and_one_session(project, importing, page):
    (catalog,), (session,) = blocks(page, "yaml"), blocks(page, "python")
    assert project.findings(catalog) == []
    project.generate()
    importing(project.root)
    run_session(session, {})


def test_the_readmes_ways_in(tmp_path):
    starting, adopting, replacing, tabling = projects = [Project(tmp_path / f"way{at}") for at in range(4)]
    replacing.write("src/app/errors.py", "class AppError(Exception): ...\n")
    tabling.write("codes.csv", blocks("docs/tables.md", "csv")[0])
    starting.root.mkdir()
    adopting.write("src/app/__init__.py", "class AppError(Exception): ...\n")
    ways = re.findall(r"\| `(errdex .*?)` \|", (ROOT / "README.md").read_text(encoding="utf-8"))
    for project, way in zip(projects, ways, strict=True):
        run_commands(project, way.replace(" && ", "\n") + "\nerrdex check\nerrdex build")


def test_getting_started(acme, importing):
    page = "docs/getting-started.md"
    init, drift, mend, look_up = blocks(page, "console")
    written, added = blocks(page, "yaml")
    assert run_console(acme, init) == [0]
    assert acme.read(acme.catalog) == written
    run_commands(acme, blocks(page, "sh")[0])
    acme.write(acme.catalog, (written + added).encode())
    assert run_console(acme, drift + mend + look_up) == [1, 0, 0, 0]
    importing(acme.root)
    run_session(blocks(page, "python")[0], {})


def test_the_complete_catalog(project):
    page = "docs/example-catalog.md"
    assert project.findings(blocks(page, "yaml")[0]) == []
    assert run_console(project, blocks(page, "console")[0]) == [0, 0]


def test_the_generated_classes_and_helpers(project, importing):
    parts, python = (
        blocks("docs/generated-api.md", kind) + blocks("docs/helpers.md", kind) for kind in ("yaml", "python")
    )
    sections = {}
    for part in parts:
        for key, entries in yaml.safe_load(part).items():
            sections[key] = entries if key == "helpers" else sections.get(key, {}) | entries
    assert project.findings(HEAD + yaml.safe_dump(sections)) == []
    (mixin,) = (block for block in python if not block.startswith(">>>"))
    project.write("shop_mixins.py", mixin)
    project.write("shop/__init__.py", "")
    project.write("shop/stock.py", "class StockError(Exception): ...\n")
    project.generate()
    importing(project.root)
    run_session("\n".join(block for block in python if block != mixin), {})


def test_the_source_scan(started):
    page = "docs/source-scan.md"
    sources, example = blocks(page, "yaml")
    source, silenced = blocks(page, "python")
    started.write(started.catalog, (started.read(started.catalog) + sources).encode())
    started.write("src/app.py", source)
    assert run_console(started, blocks(page, "console")[0]) == [1]
    mended = source.replace(silenced.partition("  #")[0] + "\n", silenced).replace("Error()", "Error(path=path)")
    started.write("src/app.py", mended)
    edit(started, "  RateLimitError:\n", f"  RateLimitError:\n{example}")
    run_commands(started, blocks(page, "sh")[0])


def test_breaking_changes(started):
    page = "docs/breaking-changes.md"
    started.commit()
    started.git("tag", "v1.4.0")
    started.git("update-ref", "refs/remotes/origin/main", "HEAD")
    edit(started, "http_status: 429", "http_status: 503")
    assert run_console(started, blocks(page, "console")[0]) == [1]
    run_commands(started, "".join(blocks(page, "sh")))
    assert started.read(started.catalog).endswith(blocks(page, "yaml")[0])


@pytest.mark.parametrize(("rule", "passes"), [("{status: 429, provider_code: quota}", True), ("status: 429", False)])
def test_adding_a_match_rule(acme, rule, passes):
    assert f"gain `{rule}`" in (ROOT / "docs/breaking-changes.md").read_text(encoding="utf-8")
    run_commands(acme, "errdex init --full")
    acme.commit()
    edit(acme, "errors:\n", f"errors:\n  QuotaError: {{summary: Spent., match: [{rule}]}}\n")
    assert errdex.diff("HEAD", acme.catalog).ok is passes


def test_commands(started, monkeypatch):
    monkeypatch.chdir(started.root)
    run_session(blocks("docs/commands.md", "python")[0], {})
    edit(started, "extends: AppError", "extends: AppEror")
    assert run_console(started, "".join(blocks("docs/commands.md", "console"))) == [3, 3]


def test_the_exit_codes_are_the_catalogs():
    listed = re.findall(r"(?m)^\| (\d+) \| (.*) \|$", (ROOT / "docs/commands.md").read_text(encoding="utf-8"))
    assert listed == [(str(code.value), code.summary) for code in ExitCode]


def test_the_lookup(started):
    assert run_console(started, blocks("docs/lookup.md", "console")[0]) == [0]
    started.write(started.catalog, HEAD + blocks("docs/lookup.md", "yaml")[0])
    assert run_console(started, blocks("docs/lookup.md", "console")[1]) == [0]


def test_the_site(acme):
    page = "docs/site.md"
    address, existing = blocks(page, "yaml")
    run_commands(acme, "errdex init")
    edit(acme, re.search(r"(?s)project:.*?\n\n", acme.read(acme.catalog))[0], address)
    assert run_console(acme, blocks(page, "console")[0]) == [0]
    link = errdex.load(acme.catalog).by_code["APP-001"].docs_url
    assert f"`{link}`" in (ROOT / page).read_text(encoding="utf-8")

    edit(acme, "outputs:\n", "outputs:\n  site: ../site\n")
    run_commands(acme, blocks(page, "sh")[0])
    assert acme.python("-m", "mkdocs", "build", "--site-dir", "own").returncode == 0
    assert (acme.root / "own/errors/app-001/index.html").exists()

    edit(acme, "site: ../site", "site: ../docs/error-reference")
    acme.write("docs/index.md", "# Shop\n")
    acme.write("mkdocs.yml", f"site_name: Shop\nsite_dir: build/site\ntheme: {{name: material}}\n{existing}")
    run_commands(acme, "errdex build")
    assert (acme.root / "build/site/error-reference/errors/app-001/index.html").exists()


def test_upgrading(project):
    project.write_banners_of("f417e0c")
    project.write(project.catalog, (ROOT / "tests/fixtures/format-1.yaml").read_bytes())
    project.write("src/app.py", "")
    project.commit()
    run_commands(project, "".join(blocks("docs/upgrading.md", "sh")))
    assert "errors" in json.loads(project.read("catalog/errdex.schema.json"))["properties"]


def test_the_catalog_formats_examples(project):
    message, header, own_keys = blocks("docs/catalog-format.md", "yaml")
    denied = f"  Denied:\n    summary: Denied.\n    fields: {{tool: str, reason: str | None}}\n    {message}"
    outputs = f"outputs: {{python: ../{project.package}, json: ../errors.json}}\n"
    assert project.findings(f"errdex: 1\n{header}{outputs}{own_keys}{denied}") == []
    assert str(project.imported().Denied(tool="shell")) == "Not allowed to use shell"
    assert "# SPDX-License-Identifier: MIT\n" in project.read(f"{project.package}/__init__.py")
    assert json.loads(project.read("errors.json"))["errors"][0]["x-owner"] == "payments"


def test_documenting_existing_code(project):
    page = "docs/document-existing-code.md"
    stock, program = blocks(page, "python")
    start, mend = blocks(page, "console")
    written, hinted, reworded = blocks(page, "yaml")
    (call,) = blocks("docs/what-errdex-finds.md", "yaml")
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/stock.py", stock)
    assert run_console(project, start) == [0, 0, 0]
    assert written in project.read(project.catalog)
    project.write("src/shop/stock.py", stock.replace("holds", "has"))
    assert run_console(project, mend) == [1, 0]

    outputs = "\n".join(re.findall("`((?:outputs|helpers): .*?)`", (ROOT / page).read_text(encoding="utf-8")))
    project.write(project.catalog, f"{project.read(project.catalog).partition('  StockError:')[0]}{hinted}{outputs}\n")
    project.generate()
    assert project.python("-c", program, cwd=project.root / "src").stderr == blocks(page, "text")[0]

    project.write("src/shop/stock.py", stock.replace("holds {item}", "has {item} in stock"))
    project.write("src/shop/cli.py", 'def main(parser):\n    parser.error("--resume needs --output")\n')
    run_commands(project, "errdex harvest\nerrdex check")
    assert reworded in project.read(project.catalog)
    found = yaml.safe_load(project.read(project.catalog))["errors"]["UsageError"]
    assert found == yaml.safe_load(call)["UsageError"]


def test_giving_codes_to_existing_code(project):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/stock.py", blocks("docs/document-existing-code.md", "python")[0])
    own_entry, numbering = blocks("docs/daily-work.md", "sh")[:2]
    run_commands(project, f"errdex import src/shop\n{own_entry}{numbering}errdex check")
    codes = {code: error.name for code, error in errdex.load(project.catalog).by_code.items()}
    assert codes == {"APP-001": "ShopError", "APP-002": "StockError", "SHOP-020": "EmptyShelfError"}


def test_importing_a_table(tmp_path):
    page = "docs/tables.md"
    shop = Project(tmp_path.resolve() / "shop")
    shop.write("codes.csv", blocks(page, "csv")[0])
    assert run_console(shop, blocks(page, "console")[0]) == [0, 0]
    shop.catalog.unlink()
    run_commands(shop, blocks(page, "sh")[0])
    assert errdex.load(shop.catalog).by_code["SHOP-001"].summary == "No shelf has {item}"


def test_the_hook_is_one_that_errdex_offers():
    (repository,) = yaml.safe_load(blocks("docs/ci.md", "yaml")[0])["repos"]
    offered = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    assert [hook["id"] for hook in repository["hooks"]] == [hook["id"] for hook in offered]


def test_several_files(project):
    main, part, core, orders, monorepo = blocks("docs/several-files.md", "yaml")
    project.write("catalog/errors/orders.yaml", part)
    project.write(project.catalog, main)
    assert list(project.generate().catalog.by_code) == ["SHOP-100"]
    project.write("core/catalog/errors.yaml", core)
    project.write("orders/catalog/errors.yaml", orders)
    run_commands(project, blocks("docs/several-files.md", "sh")[0])
    script = "import orders_errors; print(orders_errors.OrderNotFoundError().http_status)"
    assert project.python("-c", script, env={"PYTHONPATH": "core:orders"}).stdout == "404\n"
    project.write(project.catalog, monorepo)
    project.generate()
    assert all((project.root / f"site/errors/acme-{n}.md").exists() for n in ("001", "101"))


@needs_node
def test_an_http_api(project, importing):
    project.write(project.catalog, "".join(blocks("docs/http.md", "yaml")))
    project.write("src/items.py", 'from fastapi import HTTPException\nraise HTTPException(404, f"No item {name}")')
    client = project.write("web/client.ts", blocks("docs/http.md", "ts")[0])
    project.generate()
    assert (project.run("check").returncode, tsc(client)) == (0, "")
    importing(project.root)
    exec(blocks("docs/http.md", "python")[0], names := {})
    answer = TestClient(names["app"]).post("/orders?item=pen&count=5")
    assert (answer.status_code, answer.json()) == (409, json.loads(blocks("docs/http.md", "json")[0]))


def test_replacing_an_exceptions_module(project):
    page = "docs/replace-exceptions-module.md"
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/errors.py", blocks(page, "python")[0])
    run_commands(project, blocks(page, "sh")[0])
    shown, sources, codes, text_format = blocks(page, "yaml")
    catalog = project.read(project.catalog)
    assert yaml.safe_load(catalog)["errors"] == yaml.safe_load(shown)["errors"]
    script = "from shop.errors import *; error = OutOfStock('tea'); print(error.code, error)"
    for added, printed in (
        (codes, "SHOP-1 tea is out of stock\n"),
        (codes + text_format, "SHOP-1 [SHOP-1] tea is out of stock\n  -> Order"),
    ):
        project.write(project.catalog, catalog.replace("What ran out.\n", f"What ran out.\n{added}").encode())
        project.generate()
        assert project.python("-c", script, cwd=project.root / "src").stdout.startswith(printed)
    project.write("src/shop/door.py", 'from shop.errors import ShopError\nraise ShopError("The shop is closed")')
    assert "ShopError" not in project.run("todo").stdout
    project.write(project.catalog, (catalog + sources).encode())
    run_commands(project, "errdex harvest\nerrdex generate")
    assert "ShopError" in project.run("explain", "The shop is closed").stdout
    assert "ShopError: The shop is closed" in project.run("todo").stdout
    assert "The catalog covers 1 of 1 messages in the sources." in project.run("check").stdout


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


def test_shown_output_must_match_except_where_lines_are_left_out():
    assert is_shown_by("a\n[...]\nd\n", "a\nb\nc\nd\n")
    assert not is_shown_by("a\n[...]\nd\n", "a\nb\nd\ne\n")
    assert not is_shown_by("a\n[...]\n", "a\n")
    assert not is_shown_by("a.\n", "ab\n")


def test_the_readme_lists_every_page():
    contents = (ROOT / "README.md").read_text(encoding="utf-8").partition("## The manual")[2]
    assert sorted(re.findall(r"\(docs/(.*?)\)", contents)) == sorted(page.name for page in ROOT.glob("docs/*.md"))


def test_links_between_pages_resolve():
    for page in (ROOT / "README.md", ROOT / "benchmarks/README.md", *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = (page.parent / path if path else page).read_bytes().decode(errors="replace")
            anchors = [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
                for heading in re.findall(r"(?m)^#+ (.*)", target)
            ]
            assert not anchor or anchor in anchors, (page, path, anchor)
