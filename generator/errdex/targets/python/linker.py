"""Takes from `helpers/` the definitions that some names need, and nothing else."""

import ast
import builtins
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from textwrap import dedent, indent
from typing import NamedTuple

Flags = frozenset[tuple[str, bool]]

_FOLDER = Path(__file__).parent / "helpers"
# The order of the files in the output. What runs on import comes after what it needs.
_ORDER = """
    markers catalog classes finding cli_runner watching receiving classifying describing logs messages sending
    answers openapi languages translating originals privacy matching exception_attributes pickling entries values
    integrations.drf integrations.fastapi integrations.flask
""".split()  # noqa: SIM905
_BLOCK = r"(?:\n*(?P=margin) +\S.*\n)+"
_SWITCH = re.compile(
    rf"^(?P<margin> *)if (?P<no>not )?WITH\.(?P<flag>\w+):\n(?P<then>{_BLOCK})"
    rf"(?:(?P=margin)else:\n(?P<otherwise>{_BLOCK}))?",
    re.MULTILINE,
)

_FOR_TRANSLATIONS = re.compile(
    r"(, |(?<=\())translations(: Any( = None)?)?(?=[,)])|(, \*)?, localedir: Any = None, domain: str = \S+\""
)
_WRAPPED_ARGUMENTS = re.compile(r"\(\n((?:.*\n)+?) *\)")


class HelperName(NamedTuple):
    # Dotted, within `helpers/`.
    file: str
    name: str

    @property
    def is_of_integration(self) -> bool:
        return self.file.startswith("integrations.")


class ImportedName(NamedTuple):
    module: str
    # Empty for the whole module.
    name: str


class Definition(NamedTuple):
    """A top-level statement, with the comments above it."""

    defines: HelperName
    line: int
    source: str
    # Where each global name in it comes from, its own included.
    globals: Mapping[str, HelperName | ImportedName]

    def renamed(self, name_of: Callable[[HelperName | ImportedName], str]) -> str:
        """Its source, for a module in which the catalog may have taken some of those names."""
        names = {name: new for name, origin in self.globals.items() if (new := name_of(origin)) != name}
        pattern = rf"""(?<![\w."])({"|".join(names)})\b"""
        return re.sub(pattern, lambda found: names[found[0]], self.source) if names else self.source


def linked(wanted: Iterable[HelperName], flags: Flags) -> list[Definition]:
    found: dict[HelperName, list[Definition]] = {}
    waiting = list(wanted)
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = _definitions(name.file, flags)[name.name]
            needs = (origin for definition in found[name] for origin in definition.globals.values())
            waiting += [origin for origin in needs if isinstance(origin, HelperName)]
    definitions = (definition for each in found.values() for definition in each)
    return sorted(definitions, key=lambda definition: (_ORDER.index(definition.defines.file), definition.line))


@cache
def _definitions(file: str, flags: Flags) -> dict[str, list[Definition]]:
    """A name has several if it is overloaded."""
    source = _settled(_FOLDER.joinpath(*file.split(".")).with_suffix(".py").read_text(encoding="utf-8"), flags)
    # `gettext.install` and the interactive prompt put `_` among the builtins.
    origins: dict[str, HelperName | ImportedName] = {name: ImportedName("builtins", name) for name in vars(builtins)}
    origins.pop("_", None)
    statements = []
    for node in ast.parse(source).body[1:]:
        if imported := _imported(node, file):
            origins |= imported
        else:
            origins[_defined_name(node)] = HelperName(file, _defined_name(node))
            statements.append(node)
    lines = source.split("\n")
    definitions: dict[str, list[Definition]] = {}
    for node in statements:
        name, start = _defined_name(node), node.lineno - 1 - len(getattr(node, "decorator_list", ()))
        while lines[start - 1].startswith("#"):
            start -= 1
        used = [name, *(item.id for item in ast.walk(node) if isinstance(item, ast.Name) and item.id in origins)]
        text = "\n".join(lines[start : node.end_lineno])
        definition = Definition(HelperName(file, name), start, text, {item: origins[item] for item in used})
        definitions.setdefault(name, []).append(definition)
    return definitions


def _settled(source: str, flags: Flags) -> str:
    def branch(switch: re.Match[str]) -> str:
        holds = dict(flags)[switch["flag"]] != bool(switch["no"])
        return indent(dedent(switch["then" if holds else "otherwise"] or ""), switch["margin"])

    while _SWITCH.search(source):
        source = _SWITCH.sub(branch, source)
    if not dict(flags)["translations"]:
        source = _FOR_TRANSLATIONS.sub("", _WRAPPED_ARGUMENTS.sub(_unwrapped, source))
    # A method that goes, or loses its `if`, leaves a blank line too many.
    return re.sub(r"\n\n\n+(?= )", "\n\n", source)


def _unwrapped(arguments: re.Match[str]) -> str:
    """Without those for translations, they fit on one line."""
    line = f"({' '.join(arguments[1].split()).removesuffix(',')})"
    return line if _FOR_TRANSLATIONS.search(line) else arguments[0]


def _imported(node: ast.stmt, file: str) -> dict[str, HelperName | ImportedName]:
    match node:
        case ast.Import(names):
            return {alias.name: ImportedName(alias.name, "") for alias in names}
        case ast.ImportFrom(str(module), names, 0):
            return {alias.name: ImportedName(module, alias.name) for alias in names}
        case ast.ImportFrom(module, names, level):
            other = resolve_name(f"{'.' * level}{module}", f"helpers.{file}".rpartition(".")[0])
            return {alias.name: HelperName(other.removeprefix("helpers."), alias.name) for alias in names}
    return {}


def _defined_name(node: ast.stmt) -> str:
    match node:
        case ast.If():
            return _defined_name([*node.body, *node.orelse][-1])
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name
    raise AssertionError(f"line {node.lineno} of a helper defines nothing")
