import ast
import inspect
import re
import sys

import errdex
from errdex.cli.commands import errdex as command_line
from reading.cases import CASES
from support import ROOT

SOURCE = ROOT / "generator/errdex"
GROUND = {"model", "diagnostics", "errors"}
SERVICES = {"checks", "lookup", "adopt", "site", "scaffold", "api"}
BELOW_CLI = GROUND | SERVICES | {"reading", "targets", "sync"}
MAY_IMPORT = {
    **dict.fromkeys(GROUND, frozenset()),
    **dict.fromkeys(("reading", "targets", "sync"), GROUND),
    **dict.fromkeys((*SERVICES, "cli", "__init__"), BELOW_CLI),
    "__main__": {"cli"},
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
            module = [node.module] if isinstance(node, ast.ImportFrom) else []
            yield from (".".join([*module, alias.name]).split(".") for alias in node.names)


def test_imports_go_one_way():
    for path in SOURCE.rglob("*.py"):
        room = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        rooms = {parts[1] for parts in imports_of(path) if parts[0] == "errdex"}
        # The generated errors name `Finding` for type checkers.
        assert rooms - {room} - ({"diagnostics"} if room == "errors" else set()) <= MAY_IMPORT[room], path


def test_the_runtime_needs_only_the_standard_library():
    modules = {parts[0] for path in SOURCE.glob("targets/python/runtime/*.py") for parts in imports_of(path)}
    assert "enum" in modules and modules <= sys.stdlib_module_names


def test_the_public_api():
    assert errdex.__all__ == [
        "Catalog",
        "ErrdexError",
        "Finding",
        "Generated",
        "InvalidCatalogError",
        "Place",
        "Report",
        "check",
        "generate",
        "load",
    ]
    parameters = [
        list(inspect.signature(function).parameters) for function in (errdex.load, errdex.generate, errdex.check)
    ]
    assert parameters == [["path"], ["path", "force"], ["path", "examples", "strict", "timeout"]]


def test_the_commands_and_their_options():
    options = {
        name: " ".join(flag for option in command.params for flag in option.opts if flag[0] == "-")
        for name, command in command_line.commands.items()
    }
    assert options == {
        "init": "",
        "validate": "-c --catalog --format",
        "generate": "-c --catalog --force --format",
        "check": "-c --catalog --examples --timeout --strict --format",
        "diff": "-c --catalog --against --format",
        "build": "-c --catalog -f --config-file",
        "serve": "-c --catalog -f --config-file -p --port",
        "explain": "-c --catalog",
        "import": "-c --catalog",
        "schema": "",
    }


def test_a_test_provokes_every_code():
    """The tests name a code only where they assert that errdex reported it."""
    provoked = {expected.split()[0] for _, findings, *_ in CASES.values() for expected in findings}
    provoked |= {
        code
        for path in ROOT.glob("tests/test_*.py")
        for code in re.findall(r"EDX\d{3}", path.read_text(encoding="utf-8"))
    }
    assert set(errdex.load(SOURCE / "catalog.yaml").by_code) == provoked
