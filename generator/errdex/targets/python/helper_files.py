"""A file of `helpers/` as one catalog needs it: with its switches settled, and with names that are free."""

import ast
import builtins
import re
from functools import cache
from pathlib import Path
from textwrap import dedent, indent

from errdex.model import Catalog
from errdex.targets.python.scope import Origin, Scope

_FOLDER = Path(__file__).parent / "helpers"
_BLOCK = r"(?:\n*(?P=margin) +\S.*\n)+"
_SWITCH = (
    rf"(?m)^(?P<margin> *)if (?P<no>not )?WITH\.(?P<flag>\w+):\n(?P<then>{_BLOCK})"
    rf"(?:(?P=margin)else:\n(?P<otherwise>{_BLOCK}))?"
)
_FOR_TRANSLATIONS = (
    r"(, |(?<=\())translations?(: Any( = None)?)?(?=[,)])|(, \*)?, localedir: Any = None, domain: str = \S+\""
)


class HelperFile:
    def __init__(self, file: str, source: str) -> None:
        self._lines, self._is_integration = source.split("\n"), "/" in file
        # A name has several if it is overloaded.
        self.statements: dict[str, list[ast.stmt]] = {}
        # `gettext.install` and the interactive prompt put `_` among the builtins.
        self._origins: dict[str, Origin] = {name: ("builtins", name) for name in vars(builtins) if name != "_"}
        for node in ast.parse(source).body[1:]:
            if isinstance(node, ast.Import):
                self._origins |= {alias.name: (alias.name, "") for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                module = f".{node.module}" if node.level else str(node.module)
                self._origins |= {alias.name: (module, alias.name) for alias in node.names}
            else:
                name = _defined_name(node)
                self._origins[name] = (f".{file}", name)
                self.statements.setdefault(name, []).append(node)

    def line_of(self, name: str) -> int:
        """Where its definition starts, with the comments above it."""
        first = self.statements[name][0]
        start = first.lineno - 1 - len(getattr(first, "decorator_list", ()))
        while self._lines[start - 1].startswith("#"):
            start -= 1
        return start

    def source(self, name: str, scope: Scope) -> str:
        """The definition, for a module in which the catalog may have taken some of the names in it."""
        nodes = self.statements[name]
        source = "\n".join(self._lines[self.line_of(name) : nodes[-1].end_lineno])
        used = [name, *(item for node in nodes for item in _names_in(node) if item in self._origins)]
        renames = {old: new for old in dict.fromkeys(used) if (new := self._local_name(old, scope)) != old}
        pattern = rf"""(?<![\w."])({"|".join(renames)})\b"""
        return re.sub(pattern, lambda found: renames[found[0]], source) if renames else source

    def _local_name(self, usual: str, scope: Scope) -> str:
        module, name = self._origins[usual]
        if usual == "TYPE_CHECKING" or (self._is_integration and usual in self.statements):
            return usual
        if module.startswith("."):
            return scope.helper(module[1:], name)
        if module == "builtins":
            return scope.builtin(name)
        return scope.imported(module, name, at_run_time=not name or self._is_integration)


_parsed = cache(HelperFile)


def helper_file(catalog: Catalog, file: str) -> HelperFile:
    source = (_FOLDER / f"{file}.py").read_text(encoding="utf-8")
    return _parsed(file, _settled(catalog, source) if "WITH." in source or "translation" in source else source)


def _settled(catalog: Catalog, source: str) -> str:
    from errdex.targets.python.tables import flags

    holds = flags(catalog)

    def branch(switch: re.Match[str]) -> str:
        is_taken = bool(holds[switch["flag"]]()) != bool(switch["no"])
        return indent(dedent(switch["then" if is_taken else "otherwise"] or ""), switch["margin"])

    while re.search(_SWITCH, source):
        source = re.sub(_SWITCH, branch, source)
    if not catalog.translation_folders:
        source = re.sub(_FOR_TRANSLATIONS, "", re.sub(r"\(\n((?:.*\n)+?) *\)", _unwrapped, source))
    # A method that goes, or loses its `if`, leaves a blank line too many.
    return re.sub(r"\n\n\n+(?= )", "\n\n", source)


def _unwrapped(arguments: re.Match[str]) -> str:
    """Without those for translations, they fit on one line."""
    line = f"({' '.join(arguments[1].split()).removesuffix(',')})"
    return line if re.search(_FOR_TRANSLATIONS, line) else arguments[0]


@cache
def _names_in(node: ast.stmt) -> list[str]:
    return [item.id for item in ast.walk(node) if isinstance(item, ast.Name)]


def _defined_name(node: ast.stmt) -> str:
    match node:
        case ast.If():
            return _defined_name([*node.body, *node.orelse][-1])
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name
    raise AssertionError(f"line {node.lineno} of a helper defines nothing")
