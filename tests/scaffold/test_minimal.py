"""A new project in a real git repository, from its first commit on."""

import json
import shutil
import subprocess

import errdex
import pytest
import yaml
from support import HEAD, Project

SCHEMA = "catalog/errdex.schema.json"


@pytest.fixture
def shop(tmp_path):
    project = Project(tmp_path.resolve() / "shop")
    project.write("src/shop/__init__.py", "")
    project.commit()
    return project


def succeed(project, *commands):
    for command in commands:
        result = project.run(*command.split())
        assert result.returncode == 0, result.stdout + result.stderr


def committed(project):
    """Commits everything, and returns the lines that each file gained."""
    project.commit()
    rows = [line.split("\t") for line in project.git("show", "--numstat", "--format=").stdout.splitlines()]
    return {name: int(added) for added, _, name in rows}


def test_the_first_commit_is_small_and_a_clone_of_it_works(shop):
    succeed(shop, "init", "generate")
    files = committed(shop)
    print(files, sum(files.values()))
    assert {"src/shop/errors.py", "docs/errors.md"} < set(files)
    assert len(files) <= 8 and sum(files.values()) <= 400
    assert ".prettierignore" not in files and "match:" not in shop.read(shop.catalog)
    clone = Project(shop.root.with_name("clone"))
    shop.git("clone", "-q", ".", str(clone.root))
    succeed(clone, "check --strict --tracked")
    assert not (clone.root / SCHEMA).exists()
    succeed(clone, "build", "init")
    assert (clone.root / "build/site/errors/app-001/index.html").exists()
    assert clone.git("status", "--porcelain").stdout == ""


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_the_starters_errors_print_in_any_encoding(shop, encoding):
    succeed(shop, "init", "generate")
    script = "from shop.errors import *; print(ConfigNotFoundError(path='a'), RateLimitError())"
    printed = shop.python("-c", script, env={"PYTHONPATH": "src", "PYTHONIOENCODING": encoding})
    assert "Create the file" in printed.stdout, printed.stderr


def test_a_new_error_changes_three_files_and_two_conflict_in_three(shop):
    succeed(shop, "init", "generate")
    shop.commit()
    shop.git("branch", "other")
    succeed(shop, "add QuotaError")
    assert set(committed(shop)) == {"catalog/errors.yaml", "src/shop/errors.py", "docs/errors.md"}
    shop.git("switch", "other")
    succeed(shop, "add StockError")
    shop.commit()
    with pytest.raises(subprocess.CalledProcessError):
        shop.git("merge", "-")
    assert len(shop.git("diff", "--name-only", "--diff-filter=U").stdout.splitlines()) == 3


@pytest.mark.parametrize("form", ["text", "github"])
@pytest.mark.parametrize(("init", "added"), [("init", 1), ("init --full", 1), ("init --full", 200)])
def test_forgetting_to_generate_gives_a_short_report(shop, init, added, form):
    succeed(shop, init, "generate")
    entries = "".join(f"  New{number}Error: {{summary: New., extends: AppError}}\n" for number in range(added))
    shop.write(shop.catalog, (shop.read(shop.catalog) + entries).encode())
    result = shop.run("check", "--format", form)
    print(init, added, form, len(result.stdout.splitlines()))
    assert result.returncode == 1 and len((result.stdout + result.stderr).splitlines()) <= 25
    assert "`errdex generate`" in result.stdout and "+class" not in result.stdout
    listed = json.loads(shop.run("check", "--format", "json").stdout)
    assert len(listed) == len(shop.generate().written)
    assert len(listed) <= 5 or f"and {len(listed) - 5} more files" in result.stdout


def test_before_the_first_generate_the_list_is_whole_and_the_text_one_line(shop):
    succeed(shop, "init")
    assert len(shop.run("check").stdout.splitlines()) == 1
    assert [finding.code for finding in errdex.check(shop.catalog).findings] == ["EDX307", "EDX302", "EDX302"]


def test_pages_that_git_ignores_are_left_out_whatever_is_cached(shop):
    shop.write(shop.catalog, HEAD + "outputs: {json: ../errors.json, site: ../site}\nerrors: {A: {summary: s}}")
    shop.generate()
    shop.write("site/errors/a.md", shop.read("site/errors/a.md") + "More.\n")
    for ignored, passes in [("/site", True), ("", False), ("site/", True), ("other\r\n\r\n", False), ("/site", True)]:
        shop.write(".gitignore", ignored.encode())
        assert errdex.check(shop.catalog).ok is passes
    shop.git("add", "--force", "site")
    assert not errdex.check(shop.catalog).ok


@pytest.mark.parametrize(("ignored", "is_refreshed"), [(SCHEMA, True), ("", False)])
def test_generate_refreshes_only_a_schema_that_git_ignores(shop, ignored, is_refreshed):
    succeed(shop, "init --full")
    current = shop.read(SCHEMA)
    shop.write(".gitignore", ignored)
    shop.write(SCHEMA, "{}")
    shop.generate()
    assert shop.read(SCHEMA) == (current if is_refreshed else "{}")
    (shop.root / SCHEMA).unlink()
    shop.generate()
    assert (shop.root / SCHEMA).exists() is is_refreshed


@pytest.mark.parametrize(
    ("files", "module"),
    [
        ("README.md", "shop_errors.py"),
        ("app/__init__.py tests/__init__.py", "app/errors.py"),
        ("src/other/__init__.py src/shop/__init__.py", "src/shop/errors.py"),
        ("shop/__init__.py shop/errors.py docs/errors.md", "shop/catalog_errors.py"),
        ("shop/__init__.py shop/errors/mine.py shop/catalog_errors.py", "shop/catalog_errors_2.py"),
    ],
)
def test_the_module_joins_the_projects_package_and_replaces_nothing(tmp_path, files, module):
    project = Project(tmp_path / "shop")
    mine = [project.write(name, "# Mine\n") for name in files.split()]
    succeed(project, "init", "generate")
    assert yaml.safe_load(project.read(project.catalog))["outputs"]["python"] == f"../{module}"
    assert {file.read_text() for file in mine} == {"# Mine\n"}


@pytest.mark.parametrize(
    ("settings", "name", "module"),
    [
        ('[project]\nname = "pay-d"', "pay-d", "../pay_d_errors.py"),
        ('[tool.poetry]\nname = "payd"', "payd", "../payd_errors.py"),
        ("project = 1", "shop", "../shop_errors.py"),
        ("[project", "shop", "../shop_errors.py"),
    ],
)
def test_the_project_has_the_name_in_its_pyproject(tmp_path, settings, name, module):
    project = Project(tmp_path / "shop")
    project.write("pyproject.toml", settings)
    succeed(project, "init")
    catalog = yaml.safe_load(project.read(project.catalog))
    assert (catalog["project"]["name"], catalog["outputs"]["python"]) == (name, module)


def test_only_the_settings_that_the_project_lacks_are_written(shop):
    shop.write("package.json", '{"devDependencies": {"prettier": "3"}}')
    shop.write(".gitignore", "build/\n")
    succeed(shop, "init")
    assert shop.read(".prettierignore").splitlines()[1:] == ["/docs/errors.md"]
    assert shop.read(".gitignore") == f"build/\n\n# errdex generates these.\n/{SCHEMA}\n"


def test_init_after_a_minimal_import_stays_minimal(shop):
    shop.write("src/shop/stock.py", "class StockError(Exception): ...\n")
    shop.commit()
    succeed(shop, "import src/shop", "init", "build", "check")
    assert "outputs" not in yaml.safe_load(shop.read(shop.catalog))
    workflows = {".github/workflows/errdex.yml", ".github/workflows/errdex-pages.yml"}
    assert set(committed(shop)) == {"catalog/errors.yaml", ".gitignore", *workflows}


@pytest.mark.parametrize("command", ["init", "init --minimal"])
def test_init_starts_with_one_module_and_one_reference(shop, command):
    succeed(shop, command, "generate")
    workflows = {".github/workflows/errdex.yml", ".github/workflows/errdex-pages.yml"}
    outputs = {"src/shop/errors.py", "docs/errors.md"}
    assert set(committed(shop)) == {"catalog/errors.yaml", ".gitignore", *workflows, *outputs}
    assert errdex.load(shop.catalog).helpers == ()


def test_a_full_start_puts_its_folder_into_the_projects_package(shop):
    succeed(shop, "init --full", "generate", "check --strict")
    outputs = {"src/shop/errors/__init__.py", "generated/error-reference.md", "generated/errors.json", "site/index.md"}
    assert {*outputs, "mkdocs.yml", ".gitattributes", SCHEMA} < set(committed(shop))
    script = "from shop.errors import *; print(from_dict(RateLimitError().to_dict()).code)"
    assert shop.python("-c", script, env={"PYTHONPATH": "src"}).stdout == "APP-002\n"


@pytest.mark.parametrize(("first", "second"), [("", ""), ("", "--full"), ("--full", ""), ("--full", "--full")])
def test_a_catalog_that_is_started_anew_keeps_its_import_path(shop, first, second):
    succeed(shop, f"init {first}", "generate")
    shutil.rmtree(shop.catalog.parent)
    succeed(shop, f"init {second}", "generate", "check --strict")
    assert errdex.load(shop.catalog).import_name == "shop.errors"


@pytest.mark.parametrize("command", ["init", "init --full"])
def test_init_adds_no_site_that_the_catalog_does_not_ask_for(shop, command):
    text = HEAD + "outputs: {python: ../src/shop/errors}\nerrors: {A: {summary: s}}\n"
    shop.write(shop.catalog, text)
    succeed(shop, command, command, "build")
    assert shop.read(shop.catalog) == text
    assert not (shop.root / "mkdocs.yml").exists() and not (shop.root / "site").exists()
    assert (shop.root / "build/site/errors/a/index.html").exists()
