import difflib
import re
import shutil

import errdex
import pytest
from support import ROOT


@pytest.mark.parametrize("module", ["", ".first", ".last"])
def test_modules_import_in_any_order_and_need_only_the_standard_library(project, module):
    project.define("""
        errors:
          Last: {summary: s, extends: Middle, module: last}
          Middle: {summary: s, extends: First, module: ""}
          First: {summary: s, module: first}
    """).generate()
    script = f"import sys; sys.path.append('.'); import {project.package}{module}; print({project.package}.Last.__module__, *sys.modules)"
    last, *loaded = project.python("-I", "-S", "-c", script).stdout.split()
    assert last == f"{project.package}.last"
    assert {"json", "traceback", "warnings", "typing", "re", "pickle"}.isdisjoint(loaded)


def test_adding_an_error_changes_no_other_line(project, format_1):
    project.write(project.catalog, format_1.encode())
    project.generate()
    before = project.read("acme_errors/__init__.py").splitlines()
    project.write(
        project.catalog,
        format_1.replace("  LegacyError:", "  New: {extends: AcmeError, code: N, summary: s}\n  LegacyError:").encode(),
    )
    project.generate()
    after = project.read("acme_errors/__init__.py").splitlines()
    changes = [line for line in difflib.ndiff(before, after) if line[0] in "+-" and line[1:].strip()]
    assert sorted(changes) == sorted(
        [
            '+     "New",',
            "+ class New(AcmeError):",
            '+     """s',
            "+     Code: N",
            '+     """',
            '+     code: str | None = "N"',
            '+     docs_url: str | None = "https://docs.example.com/errors/n/"',
            '+     message: str = "s"',
            '+     _catalog_entry: dict[str, object] = {"summary": "s"}',
            "+     New,",
        ]
    )


def test_mypy_accepts_the_packages_and_rejects_wrong_calls(project, awkward, format_1):
    project.define(awkward).generate()
    python_only = re.sub(r"(?m)^outputs:.*\n(  .*\n)*", "outputs: {python: ../acme_errors}\n", format_1)
    errdex.generate(project.write("catalog/format-1.yaml", python_only.encode()))
    project.write(
        "caller.py",
        """\
        from acme_errors import DeniedError, ForbiddenError, classify_exception, lookup
        DeniedError("shell", reason="any").to_dict()["code"], lookup("x"), classify_exception(OSError()).args
        DeniedError()
        DeniedError("shell", resaon="x")
        DeniedError(tool=1)
        from acme_errors import DeniedErorr
    """,
    )
    report = project.python("-m", "mypy", "--strict", "--python-version", "3.10", "caller.py", project.package).stdout
    assert [line.split(": ")[0] for line in report.splitlines() if ": error" in line] == [
        f"caller.py:{n}" for n in (3, 4, 5, 6)
    ], report


def test_formatters_leave_the_output_alone_and_it_is_sound(project):
    shutil.copy(ROOT / "catalog/errors.yaml", project.write(project.catalog, ""))
    project.generate()
    before = project.snapshot()
    for tool in (
        ["ruff", "format", "--no-cache", "--preview"],
        ["ruff", "check", "--no-cache", "--select", "ALL", "--ignore", "PGH004", "--fix"],
        ["black"],
    ):
        assert project.python("-m", *tool, "generated", "site").returncode == 0
    assert project.snapshot() == before
    soundness = project.python(
        "-m",
        "ruff",
        "check",
        "--no-cache",
        "--ignore-noqa",
        "--target-version",
        "py311",
        "--select",
        "F8,F5,E9",
        "generated",
    )
    assert soundness.returncode == 0, soundness.stdout


@pytest.mark.parametrize(
    "catalog", ["errors: {A: {summary: s}}", "errors: {A: {summary: s, module: inner}}", "awkward"]
)
def test_nothing_is_imported_or_assigned_in_vain(project, awkward, catalog):
    project.define(awkward if catalog == "awkward" else catalog).generate()
    report = project.python(
        "-m", "ruff", "check", "--no-cache", "--ignore-noqa", "--select", "F401,F841", project.package
    )
    assert report.returncode == 0, report.stdout
