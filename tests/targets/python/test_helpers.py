"""A module has the helpers that its catalog names, what those need, and nothing else."""

import ast
import builtins
import keyword
import logging
import pickle

import errdex
import pytest
from errdex.model.names import FUNCTIONS, METHODS
from support import HELPERS

CATALOG = """
    fallback: Busy
    errors:
      Busy: {summary: Busy., code: A-1, hint: Wait., retryable: true, match: [{type: TimeoutError}], fields: {why: str | None}}
"""


def fail(error):
    raise error


USES = {
    "run_cli": lambda errors: errors.run_cli(lambda: fail(errors.Busy())) == 1,
    "describe": lambda errors: errors.describe(errors.Busy())["hint"] == "Wait.",
    "to_dict": lambda errors: errors.Busy(why="x").to_dict()["fields"] == {"why": "x"},
    "to_problem": lambda errors: errors.Busy().to_problem()[2]["title"] == "Busy.",
    "from_dict": lambda errors: errors.from_dict({"code": "A-1", "fields": {"why": "x"}}).why == "x",
    "lookup": lambda errors: errors.lookup("[A-1] Busy.") is errors.Busy,
    "classify_exception": lambda errors: type(errors.classify_exception(TimeoutError())) is errors.Busy,
    "is_retryable": lambda errors: errors.is_retryable(TimeoutError()),
    "format_error": lambda errors: errors.format_error(TimeoutError(), "pay") == "Failed to pay: Busy.",
    "to_log": lambda errors: errors.to_log(errors.Busy(why="x"))["fields"] == {"why": "x"},
    "log_filter": lambda errors: errors.log_filter(record := logging.makeLogRecord({"msg": "Busy."})) and record.error,
    "pickling": lambda errors: "lambda" in pickle.loads(pickle.dumps(errors.Busy(why=lambda: 1))).why,
}


@pytest.fixture
def project(project):
    project.is_one_module = True
    return project


@pytest.mark.parametrize("helper", [*FUNCTIONS, *METHODS])
def test_a_helper_works_alone_and_brings_nothing_unused(project, helper):
    errors = project.define(f"{CATALOG}    helpers: [{helper}]").imported()
    assert USES[helper](errors)
    assert errors.__all__ == ["Busy", *([helper] if helper in FUNCTIONS else [])]
    assert [name for name in ("to_dict", "to_problem") if hasattr(errors.Busy, name)] in ([], [helper])
    tree = ast.parse(project.read(project.python_output))
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    assert [name for name in vars(errors) if name[0] == "_" and name[1] != "_" and name not in used] == []


def test_each_helper_alone_passes_strict_mypy(project):
    for helper in USES:
        project.define(f"{CATALOG}    helpers: [{helper}]").generate()
        project.write(f"modules/with_{helper}.py", project.read(project.python_output).partition("\n")[2].encode())
    result = project.python("-m", "mypy", "--strict", "--python-version", "3.10", "modules")
    assert result.returncode == 0, result.stdout


def test_the_helpers_work_when_the_catalog_has_taken_every_name_that_they_use(project):
    project.define(f"{CATALOG}    helpers: [{HELPERS}, describe, to_log, log_filter]").generate()
    tree = ast.parse(project.read(project.python_output))
    top_level = {getattr(node, "name", None) for node in tree.body} | {
        "os",
        "sys",
        "Any",
        "Callable",
        "_ROOTS",
        "_BY_NAME",
    }
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} & (top_level | vars(builtins).keys())
    names = sorted(name for name in used - {"Busy", *FUNCTIONS} if not keyword.iskeyword(name) and name[:2] != "__")
    # Two pages may not differ only in case.
    names = list({name.lower(): name for name in names}.values())
    assert {"Exception", "isinstance", "_shown", "_CatalogError", "sys"} < set(names)
    entries = "".join(f"      {name}: {{summary: s, code: N-{at}, extends: Busy}}\n" for at, name in enumerate(names))
    project.package += "_taken"
    catalog = CATALOG.replace("Busy: {", "Busy: {extends: builtins.Exception, ").replace(
        "str | None", "builtins.str | None"
    )
    errors = project.define(f"{catalog}{entries}    helpers: [{HELPERS}, describe, to_log, log_filter]").imported()
    assert [helper for helper, works in USES.items() if not works(errors)] == []
    assert all(issubclass(getattr(errors, name), errors.Busy) for name in names)


def test_a_reexport_takes_the_name_of_an_enum_and_its_members_still_pickle(project):
    errors = project.define("""
        categories: {BUSY: s}
        reexports: {enum: [Flag as Category]}
        errors: {A: {summary: s, category: BUSY}}
    """).imported()
    assert errors.Category.__name__ == "Flag"
    assert pickle.loads(pickle.dumps(errors.A.category)) is errors.A.category


def test_a_folder_is_the_same_module(project):
    project.define(f"{CATALOG}    helpers: [run_cli, to_dict]").generate()
    module = project.read(project.python_output)
    project.is_one_module = False
    project.define(f"{CATALOG}    helpers: [run_cli, to_dict]").generate()
    assert project.read(f"{project.package}/__init__.py").partition("\n")[2] == module.partition("\n")[2]


@pytest.mark.parametrize(
    ("keys", "most_lines", "most_files"),
    [
        ("", 145, 1),
        ("helpers: [run_cli]", 330, 1),
        ("helpers: [run_cli, to_dict, to_problem]", 600, 1),
        ("helpers: []\nintegrations: [fastapi]", 1000, 5),
        (f"helpers: [{HELPERS}, describe]", 1300, 1),
    ],
)
def test_the_starter_stays_small(project, keys, most_lines, most_files):
    assert project.run("init").returncode == 0
    catalog = project.read(project.catalog) + keys
    project.write(project.catalog, (catalog.replace(".py\n", "\n") if most_files > 1 else catalog).encode())
    files = [path for path in project.generate().written if path.suffix != ".md"]
    assert len(files) <= most_files
    assert sum(path.read_text(encoding="utf-8").count("\n") for path in files) <= most_lines


def test_no_helper_makes_the_import_load_another_module(project):
    def loaded(keys):
        project.define(f"categories: {{BUSY: s}}\nerrors: {{A: {{summary: s}}}}\n{keys}").generate()
        return set(project.python("-I", "-c", script).stdout.split())

    script = f"import sys; sys.dont_write_bytecode = True; sys.path.append('.'); import {project.package}; print(*sys.modules)"
    assert loaded(f"helpers: [{HELPERS}, describe]") == loaded("") > {project.package}


@pytest.mark.parametrize(
    ("code", "helper"),
    [
        ("from {0} import lookup", "lookup"),
        ("import {0}\n{0}.from_dict(1)", "from_dict"),
        ("from {0} import Busy\nBusy().to_dict()", "to_dict"),
        ("import {0}\ntry: ...\nexcept ({0}.Busy, OSError) as error: print(error.to_problem())", "to_problem"),
    ],
)
def test_the_scan_gives_the_line_for_a_helper_that_is_not_named(project, code, helper):
    project.write("src/app.py", code.format(project.package))
    sources = f"{CATALOG}    sources: {{paths: [../src]}}\n"
    project.define(f"{sources}    helpers: [run_cli]").generate()
    (finding,) = (finding for finding in errdex.check(project.catalog).findings if finding.is_error)
    assert finding.hint == f"Write `helpers: [run_cli, {helper}]` in the catalog."
    project.define(f"{sources}    helpers: [run_cli, {helper}]").generate()
    assert errdex.check(project.catalog).ok


def test_a_dropped_helper_is_a_break(project):
    project.define(f"{CATALOG}    helpers: [run_cli, to_dict]").commit()
    project.define(f"{CATALOG}    helpers: [run_cli, lookup]")
    report = errdex.diff("HEAD", project.catalog)
    assert [(finding.is_error, finding.message.split("`")[1]) for finding in report.findings] == [
        (True, "to_dict"),
        (False, "lookup"),
    ]
