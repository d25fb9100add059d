"""Holds the source to docs/architecture.md. The packages, and what each may import, are read from its table."""

import ast
import re
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import errdex
import pytest
from support import ROOT

SOURCE = ROOT / "generator/errdex"
HELPERS = "errdex.targets.python.helpers"
FILES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}
HAND_WRITTEN = {name: path for name, path in FILES.items() if not name.startswith("errdex.errors")}


def documented_packages():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \|.*\| (.*?) \|$", page.split("## Packages")[1].split("\n## ")[0], re.MULTILINE)
    packages, base_layer = {}, set()
    for names, imports in rows:
        own, allowed = (set(re.findall(r"`(\w+)(?:/|\.py)`", cell)) for cell in (names, imports))
        base_layer = base_layer or own
        packages |= dict.fromkeys(own, allowed | base_layer | (set(packages) if "all above" in imports else set()))
    return packages


def imports_of(name, source=None):
    """Each imported module by its absolute name, wherever the statement stands."""
    package = name if FILES[name].name == "__init__.py" else name.rpartition(".")[0]
    for node in ast.walk(ast.parse(source or FILES[name].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (member if (member := f"{module}.{alias.name}") in FILES else module for alias in node.names)


def package_of(module):
    return [*module.split("."), "__init__"][1]


def test_relative_imports_are_seen():
    assert list(imports_of("errdex.model.error", "def f():\n from .. import sync\n from ..cli import main")) == [
        "errdex.sync",
        "errdex.cli",
    ]


def test_the_table_names_every_package():
    assert set(documented_packages()) == set(map(package_of, FILES))


def test_imports_go_one_way():
    packages = documented_packages()
    for name in FILES:
        imported = {package_of(module) for module in imports_of(name) if module.split(".")[0] == "errdex"}
        assert imported <= packages[package_of(name)] | {package_of(name)}, name


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter({name: set(imports_of(name)) for name in HAND_WRITTEN}).prepare()


def test_a_target_imports_no_other_target():
    for name in FILES:
        if name.startswith("errdex.targets."):
            others = {module.split(".")[2] for module in imports_of(name) if module.startswith("errdex.targets.")}
            assert all(other == name.split(".")[2] or (SOURCE / f"targets/{other}.py").exists() for other in others), (
                name
            )


def test_the_helpers_need_only_the_standard_library_and_nothing_imports_them():
    helpers = {name for name in FILES if f"{name}.".startswith(f"{HELPERS}.")}
    imported = {(name.removeprefix(HELPERS), module) for name in helpers for module in set(imports_of(name)) - helpers}
    tops = {(name, module.partition(".")[0]) for name, module in imported}
    # Type checkers bring their own typing_extensions, and only an app that has a framework imports its adapter.
    assert {(name, top) for name, top in tops if top not in sys.stdlib_module_names} == {
        (".classes", "typing_extensions"),
        *((".integrations.drf", name) for name in ("django", "drf_spectacular", "rest_framework")),
        *((".integrations.fastapi", name) for name in ("fastapi", "pydantic_core", "starlette")),
        *((".integrations.flask", name) for name in ("flask", "werkzeug")),
    }
    for name in HAND_WRITTEN.keys() - helpers:
        assert not any(module in helpers or module.startswith("errdex.errors._") for module in imports_of(name)), name


def test_a_class_name_has_one_meaning():
    nodes = [node for path in HAND_WRITTEN.values() for node in ast.parse(path.read_bytes()).body]
    names = [node.name for node in nodes if isinstance(node, ast.ClassDef)]
    names += errdex.load(ROOT / "generator/errdex/catalog.yaml").generated
    assert [name for name, count in Counter(names).items() if count > 1] == []


@pytest.mark.parametrize(
    "pattern",
    [
        r"type\.(pattern|members|names)\b",
        r"\b(error|old|new|parent)\.(bases|ancestors|positional|by_position|required_parameters)\b",
        r"catalog\.outputs\b",
    ],
)
def test_nothing_reads_the_attributes_that_stay_only_because_they_are_released(pattern):
    assert [name for name, path in HAND_WRITTEN.items() if re.search(pattern, path.read_text(encoding="utf-8"))] == []
