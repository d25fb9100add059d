"""Type checkers and formatters find nothing to say of a one-file module."""

import json
import shutil
import subprocess

import pytest

SUPPORTED = """
    errors:
      Late: {summary: s, args: all, extends: json.JSONDecodeError, fields: {x: int}}
      Masked: {summary: s, extends: OSError, args: given, positional: [key], fields: {key: {type: str, secret: true}}}
"""
DESCRIBED = """
    errors:
      Base: {summary: s, hint: "See {who}.", fields: {who: str}}
      Own: {class: shop.Own, extends: Base, code: S-1, summary: s, messages: ["No {item} is left"]}
"""
# The names that `describe` and the private functions use.
SHADOWING = """
    errors:
      Own: {class: shop.Own, summary: s, messages: ["No {item} is left"]}
      KeyError: {summary: s, extends: json.JSONDecodeError, args: all, fields: {x: int}}
      TypeError: {summary: s, extends: OSError, fields: {name: str, slots: int, state: int, vars: int}}
      BaseException: {summary: s}
      NamedTuple: {summary: s, renamed_from: [Old]}
      Any: {summary: s, fields: {NamedTuple: NamedTuple | None}}
"""


@pytest.fixture
def modules(project, format_1, awkward):
    sections = format_1[format_1.index("categories:") :].replace(", mixin: argparse._AttributeHolder", "")
    # A linter cannot tell an unlisted re-export from an unused import.
    sections = sections.replace("unlisted: [BadJson]", "")
    project.is_one_module = True
    files = []
    for number, body in enumerate(["errors: {A: {summary: s}}", sections, SUPPORTED, DESCRIBED, SHADOWING, awkward]):
        project.define(body).generate()
        files.append(project.write(f"modules/m{number}.py", project.read(project.python_output).encode()))
    return files


def test_strict_mypy_accepts_them(project, modules):
    result = project.python("-m", "mypy", "--strict", "--python-version", "3.10", *modules)
    assert result.returncode == 0, result.stdout


@pytest.mark.skipif(not shutil.which("pyright"), reason="pyright is not installed")
def test_pyright_accepts_them(project, modules):
    project.write("pyrightconfig.json", json.dumps({"pythonVersion": "3.10"}))
    result = subprocess.run(["pyright", *modules], cwd=project.root, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


def test_formatters_leave_them_alone(project, modules):
    before = [file.read_bytes() for file in modules]
    for tool in (
        ["ruff", "format", "--no-cache", "--preview"],
        ["ruff", "check", "--no-cache", "--select", "ALL", "--ignore", "PGH004", "--fix"],
        ["black"],
        ["isort"],
    ):
        result = project.python("-m", *tool, "modules")
        assert result.returncode == 0, result
        assert [file.read_bytes() for file in modules] == before, tool


def test_nothing_is_imported_in_vain_or_left_undefined(project, modules):
    report = project.python("-m", "ruff", "check", "--no-cache", "--ignore-noqa", "--select", "F", *modules)
    assert report.returncode == 0, report.stdout


def test_a_simple_module_has_nothing_that_it_does_not_need(modules):
    source = modules[0].read_text(encoding="utf-8")
    assert [line for line in source.splitlines() if line.startswith(("import", "from", "class", "def", "if"))] == [
        "from __future__ import annotations",
        "class A(Exception):",
        'def _shown(value: object, form: str = "") -> str:',
    ]
