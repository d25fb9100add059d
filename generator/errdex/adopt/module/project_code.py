"""What the project's Python files do that may concern its exceptions module.

The type of a value is unknown, so classes and attributes go by their bare names, whatever they belong to.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from errdex.adopt.module.exceptions_module import ExceptionsModule
from errdex.diagnostics import short_path
from errdex.model.names import is_dotted_name
from errdex.sources.facts.definitions import exported_names
from errdex.sources.facts.records import FileFacts, Role
from errdex.sources.facts.scopes import last_name
from errdex.sources.facts.visitor import Visitor
from errdex.sources.files.listing import SourceFile, bytes_of, source_files
from errdex.system.garbage_collection import without_collections
from errdex.system.git import is_ignored, repository_roots
from errdex.system.import_paths import import_parts, project_root
from errdex.system.python_syntax import syntax_tree

_PATCHING = re.compile(r"\b(patch|setattr|delattr)\b")


class Act(Enum):
    """What code does with a name. The value says it in a report."""

    ASSIGNS = "may assign an error's `{}`"
    ALTERS = "may alter an error's `{}`"
    PROBES = "may ask whether an error has `{}`"
    PROBES_CAUGHT = "asks whether an error has `{}`"
    INSPECTS = "may read an error's `{}`"
    SUBCLASSES = "may subclass it"
    HANDS_ON = "passes it on, so that it may become a base"
    GIVES_NONE = "may give it None as its message"
    # These two have an address for a name.
    USES = "uses `{}`"
    PATCHES = "replaces `{}`"


class Line(NamedTuple):
    path: Path
    number: int

    def __str__(self) -> str:
        return f"{short_path(self.path)}:{self.number}"


class ProjectCode:
    def __init__(self, module: ExceptionsModule, files: list[SourceFile]) -> None:
        self._module = module
        # The first place of each act, by the name that it concerns.
        self.acts: dict[Act, dict[str, Line]] = {act: {} for act in Act}
        self.files: list[FileFacts] = []
        self.unread: list[Path] = []
        # The names in a class's base, and those in the bases after it.
        self.joins: list[tuple[Line, set[str], set[str]]] = []
        # The classes that define each method.
        self.definers: dict[str, set[str]] = defaultdict(set)
        # The names that stand for, or extend, each name.
        self._heirs: dict[str, set[str]] = defaultdict(set)
        self._variables: set[str] = set()
        self._computes_a_base = False
        with without_collections():
            for file in files:
                self._read(file)
        self.has_unknown_base = self._computes_a_base or not self._variables.isdisjoint(self.acts[Act.SUBCLASSES])

    def with_heirs(self, names: Iterable[str]) -> set[str]:
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self._heirs.get(name, ())
        return found

    def first_of(self, acts: Mapping[Act, Collection[str]]) -> str | None:
        """Where the code first does one of these acts to one of its names, as a reason for the report."""
        for act, names in acts.items():
            if places := [(self.acts[act][name], name) for name in names if name in self.acts[act]]:
                line, name = min(places)
                return f"{line} {act.value.format(name)}"
        return None

    def _read(self, file: SourceFile) -> None:
        try:
            tree = syntax_tree(file.path.read_bytes())
            visitor = Visitor(tree, file, wants_uses=True)
        except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
            self.unread.append(file.path)
            acts = self._acts_by_words(file.path)
        else:
            top = visitor.top
            names = {name: top.address_of(ast.Name(name)) if bound else None for name, bound in top.names.items()}
            self.files.append(FileFacts(file.path, file.module, True, names, top.stars, exported_names(top)))
            acts = [*self._attribute_acts(tree, file.path), *self._class_acts(visitor, file.path)]
            if file.path != self._module.path:
                acts += _address_acts(visitor, self._module.name)
        for act, name, line in acts:
            if name not in self.acts[act]:
                self.acts[act][name] = Line(file.path, line)

    def _acts_by_words(self, path: Path) -> list[tuple[Act, str, int]]:
        """A file that does not parse may use any of the module's names that it has as a word."""
        text = bytes_of(path).decode(errors="replace")
        words = set(re.findall(r"\w+", text))
        names = words & self._module.times_bound.keys()
        acts = [Act.USES, Act.PATCHES] if _PATCHING.search(text) else [Act.USES]
        is_named = self._module.name.rpartition(".")[2] in words
        return [(act, f"{self._module.name}.{name}", 1) for name in sorted(names) for act in acts if is_named]

    def _is_adoptable(self, node: ast.ClassDef, path: Path) -> bool:
        cls = self._module.classes.get(node.name)
        return path == self._module.path and cls is not None and cls.node.lineno == node.lineno

    def _class_acts(self, visitor: Visitor, path: Path) -> Iterator[tuple[Act, str, int]]:
        # A class that another file surely defines itself is only a namesake.
        may_borrow = path == self._module.path or visitor.top.stars
        namesakes = {context.node.name for context, _, _ in visitor.classes if not may_borrow}
        namesakes -= {alias.asname or alias.name for _, alias in visitor.imported}
        for (node, *_), scope, _ in visitor.classes:
            written = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
            bases = [{*filter(None, map(last_name, ast.walk(base)))} for base in written]
            for at, base in enumerate(bases[:-1], 1):
                self.joins.append((Line(path, node.lineno), base, set[str]().union(*bases[at:])))
            if not self._is_adoptable(node, path):
                self._computes_a_base |= not all(map(last_name, written))
                for name in scope.names:
                    self.definers[name].add(node.name)
                for name in set[str]().union(*bases):
                    self._heirs[name].add(node.name)
                    if name not in namesakes or name not in map(ast.unparse, written):
                        yield Act.SUBCLASSES, name, node.lineno
        for used, scope, role, _ in visitor.uses:
            if role is Role.HANDED_ON and (address := scope.address_of(used)):
                yield Act.HANDS_ON, address.rpartition(".")[2], used.lineno
        for call, _ in visitor.calls:
            name = last_name(call.func)
            self._computes_a_base |= name == "new_class" or (name == "type" and len(call.args) > 1)
            given = [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg == "message")]
            if any(isinstance(value, ast.Constant) and value.value is None for value in given):
                yield Act.GIVES_NONE, name, call.lineno

    def _attribute_acts(self, tree: ast.Module, path: Path) -> Iterator[tuple[Act, str, int]]:
        """Less what a class does to `self`: it is no error, or it is a subclass, or that is its constructor."""
        caught: set[str | None] = set()
        waiting: list[tuple[ast.AST, bool]] = [(tree, False)]
        while waiting:
            node, is_self_safe = waiting.pop()
            match node:
                case ast.Name(name, ast.Store()) | ast.arg(name):
                    self._variables.add(name)
                    continue
                case ast.Name() | ast.Constant():
                    continue
                case ast.ClassDef():
                    is_self_safe = not self._is_adoptable(node, path)
                case ast.FunctionDef("__init__"):
                    is_self_safe = True
                case ast.ExceptHandler(name=variable):
                    caught.add(variable)
                case ast.alias(original, str(other)):
                    self._heirs[original].add(other)
                case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, value):
                    if last_name(value) and last_name(target):
                        self._heirs[last_name(value)].add(last_name(target))
                case ast.expr() if touch := _touch(node):
                    act, owner, attribute = touch
                    if not (is_self_safe and last_name(owner) == "self") or attribute == "__slots__":
                        yield act, attribute, node.lineno
                    if act is Act.PROBES and last_name(owner) in caught:
                        yield Act.PROBES_CAUGHT, attribute, node.lineno
            waiting += [(child, is_self_safe) for child in ast.iter_child_nodes(node)]


def python_files(module: Path, catalog: Path) -> list[SourceFile]:
    """Those of the whole repository, since one of its packages may build on another."""
    repositories = [] if is_ignored(module) else repository_roots(module.parent)
    shared = [folder for folder in catalog.parents[:2] if folder in module.parents]
    import_root = module.parents[len(import_parts(module)) - (module.name != "__init__.py")]
    top = next(filter(None, [*repositories, project_root(module), *shared, import_root]))
    return [file for file in source_files(top) if file.module]


def _touch(node: ast.expr) -> tuple[Act, ast.expr, str] | None:
    """What the expression does to which object's attribute."""
    match node:
        case ast.Attribute(owner, name, ast.Store() | ast.Del()):
            return Act.ASSIGNS, owner, name
        case ast.Attribute(owner, "__dict__" | "__slots__" as name):
            return Act.INSPECTS, owner, name
        case ast.Call(ast.Name("vars"), [owner]):
            return Act.INSPECTS, owner, "__dict__"
        case ast.Call(ast.Name("hasattr" | "getattr"), [owner, ast.Constant(str(name)), *_]):
            return Act.INSPECTS if name == "__slots__" else Act.PROBES, owner, name
        case ast.Call(setter, [owner, ast.Constant(str(name)), *_]) if last_name(setter).strip("_") == "setattr":
            return Act.ASSIGNS, owner, name
        case ast.Call(ast.Attribute(ast.Attribute(owner, name))):
            return Act.ALTERS, owner, name
        case ast.Subscript(ast.Attribute(owner, name), _, ast.Store() | ast.Del()):
            return Act.ALTERS, owner, name
    return None


def _address_acts(visitor: Visitor, module: str) -> Iterator[tuple[Act, str, int]]:
    for address, alias in visitor.imported:
        yield Act.USES, address, alias.lineno
    for node, scope, _, _ in visitor.uses:
        if found := scope.address_of(node):
            yield Act.USES, found, node.lineno
            if not isinstance(getattr(node, "ctx", None), ast.Load):
                yield Act.PATCHES, found, node.lineno
    patches = []
    for call, context in visitor.calls:
        called = context.scope.address_of(call.func) or last_name(getattr(call.func, "value", None))
        if _PATCHING.search(f"{called} {last_name(call.func)}"):
            patches.append((call, context.scope))
    # A patch's target is often kept in a constant, so every dotted string of a file that patches may be one.
    strings = [node for node, _, _ in visitor.strings if isinstance(node, ast.Constant)] if patches else []
    lines = {str(node.value): node.lineno for node in reversed(strings)}
    for text in filter(is_dotted_name, lines):
        yield from ((act, text, lines[text]) for act in (Act.USES, Act.PATCHES))
    for call, scope in patches:
        given = [*call.args, *(keyword.value for keyword in call.keywords)]
        owners = [scope.address_of(given[0]), module if module in lines else None]
        texts = [part.value for value in given[:2] for part in ast.walk(value) if isinstance(part, ast.Constant)]
        members = [*(str(text).lstrip(".") for text in texts), *(keyword.arg for keyword in call.keywords)]
        yield from ((Act.PATCHES, f"{owner}.{member}", call.lineno) for owner in owners if owner for member in members)
