"""A hand-written exceptions module, read without running it."""

import ast
import sys
import warnings
from collections import Counter
from dataclasses import dataclass
from importlib import import_module
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from errdex.adopt.module.statements import Statement, is_type_checking, split
from errdex.model.ancestry import BUILTIN_ERRORS, builtin_lineage, linearise
from errdex.system.layout import import_parts

_ERROR_ENDINGS = ("Error", "Exception", "Warning")
# Importing these does more than define names.
_NOISY_STANDARD_MODULES = ("antigravity", "this", "idlelib", "turtledemo")


class Import(NamedTuple):
    local: str
    # What the local name stands for, as an absolute dotted name.
    target: str
    # A statement that imports this name alone.
    node: ast.Import | ast.ImportFrom
    is_for_typing: bool


@dataclass(eq=False)
class ExceptionClass:
    statement: Statement
    node: ast.ClassDef
    members: list[Statement]
    # This module's exceptions are named bare and others dotted; None where the catalog could not name one.
    bases: list[str | None]
    lineage: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.node.name

    def method(self, name: str) -> Statement | None:
        return next((member for member in reversed(self.members) if name in member.binds), None)


class ExceptionsModule:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = decode_source(path.read_bytes())
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(text)
        self._lines = text.split("\n")
        self.name = ".".join(import_parts(path))
        self.is_package = path.name == "__init__.py"
        # What its relative imports start from; empty for a module outside any package.
        self.package = self.name if self.is_package else self.name.rpartition(".")[0]
        stem = path.stem.strip("_")
        self.mixins_name, self.extras_name = (
            f"_{role}" if self.is_package else f"_{stem}_{role}" for role in ("mixins", "extras")
        )
        self.imports: dict[str, Import] = {}
        self.star_imports: list[ast.ImportFrom] = []
        self.plain_imports: list[Import] = []
        self.exported: list[str] | None = None
        self.has_lazy_annotations = False
        self.classes: dict[str, ExceptionClass] = {}
        # A second name, and the class that it stands for.
        self.aliases: dict[str, str] = {}
        # Everything but the docstring, the imports and `__all__`, in order.
        self.statements: list[Statement] = []
        everything = split(self.tree.body, self._lines, 0)
        self.header = everything[0].comments if everything else []
        self.times_bound = Counter(name for statement in everything for name in statement.binds)
        for statement in everything:
            self._take(statement)

    def sibling(self, name: str) -> str:
        return f"{self.package}.{name}" if self.package else name

    def _take(self, statement: Statement) -> None:
        match statement.node:
            case ast.ImportFrom(module="__future__", names=names):
                self.has_lazy_annotations |= any(alias.name == "annotations" for alias in names)
            case ast.Import() | ast.ImportFrom() as node:
                self._take_import(node, is_for_typing=False)
            case ast.If(body=body, orelse=[]) if is_type_checking(statement.node) and all(
                isinstance(node, ast.Import | ast.ImportFrom) for node in body
            ):
                for inner in body:
                    assert isinstance(inner, ast.Import | ast.ImportFrom)
                    self._take_import(inner, is_for_typing=True)
            case (
                ast.Assign(value=ast.List(items) | ast.Tuple(items))
                | ast.AnnAssign(value=ast.List(items) | ast.Tuple(items))
            ) if (
                statement.binds == {"__all__"}
                and self.times_bound["__all__"] == 1
                and all(isinstance(item, ast.Constant) for item in items)
            ):
                self.exported = [ast.literal_eval(item) for item in items]
            case _ if not statement.is_filler:
                self._take_code(statement)

    def _take_import(self, node: ast.Import | ast.ImportFrom, *, is_for_typing: bool) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                top = alias.name.partition(".")[0]
                single = Import(
                    alias.asname or top, alias.name if alias.asname else top, ast.Import([alias]), is_for_typing
                )
                self.plain_imports.append(single)
            elif alias.name == "*":
                self.star_imports.append(node)
                continue
            else:
                above = self.package.split(".")[: len(self.package.split(".")) - node.level + 1] if node.level else []
                target = ".".join(filter(None, [*above, node.module, alias.name]))
                single = Import(
                    alias.asname or alias.name, target, ast.ImportFrom(node.module, [alias], node.level), is_for_typing
                )
            self.imports[single.local] = single

    def _take_code(self, statement: Statement) -> None:
        match statement.node:
            case ast.ClassDef() as node:
                self._take_class(statement, node)
            case ast.Assign(targets=targets, value=ast.Name(id=name)) if self.aliases.get(name, name) in self.classes:
                if all(isinstance(target, ast.Name) and self.times_bound[target.id] == 1 for target in targets):
                    self.aliases |= dict.fromkeys(sorted(statement.binds), self.aliases.get(name, name))
        self.statements.append(statement)

    def _take_class(self, statement: Statement, node: ast.ClassDef) -> None:
        bases = [self._base(base) for base in node.bases]
        if any(base and self._is_exception(base, node.name) for base in bases) or (
            None in bases and node.name.endswith(_ERROR_ENDINGS)
        ):
            lineages = [self.lineage(base or "builtins.Exception") for base in bases]
            margin = self._lines[node.body[0].lineno - 1][: node.body[0].col_offset]
            members = split(node.body, self._lines, node.lineno, margin if margin.isspace() else "    ")
            self.classes[node.name] = ExceptionClass(
                statement, node, members, bases, (node.name, *(linearise(lineages) or ()))
            )

    def _base(self, node: ast.expr) -> str | None:
        """What the base means at this point of the module."""
        head, dot, rest = ast.unparse(node).partition(".")
        if not all(part.isidentifier() for part in (head + dot + rest).split(".")):
            return None
        if not rest and self.aliases.get(head, head) in self.classes:
            return self.aliases.get(head, head)
        if any(head in statement.binds for statement in self.statements):
            return None if rest else self.sibling(f"{self.mixins_name}.{head}")
        if imported := self.imports.get(head):
            # `from a import b` with `b.C` is `a.b.C` only if b is a module.
            is_sure = not rest or isinstance(imported.node, ast.Import) or self._is_module(imported.target)
            return imported.target + dot + rest if is_sure else None
        return builtin_lineage(head)[0].full_name if head in BUILTIN_ERRORS and not rest else None

    def _is_module(self, dotted: str) -> bool:
        path = self.path.parents[self.name.count(".") + self.is_package].joinpath(*dotted.split("."))
        return path.is_dir() or path.with_suffix(".py").is_file() or isinstance(_standard_object(dotted), type(sys))

    def _is_exception(self, base: str, name: str) -> bool:
        if base in self.classes or base.startswith("builtins."):
            return True
        if known := _standard_object(base):
            return isinstance(known, type) and issubclass(known, BaseException)
        local = next(
            (
                item.node
                for item in self.statements
                if base == self.sibling(f"{self.mixins_name}.{getattr(item.node, 'name', '')}")
            ),
            None,
        )
        # A wrong guess here costs nothing: the class keeps its bases, in the catalog or out of it.
        return local is None and (base.endswith(_ERROR_ENDINGS) or name.endswith(_ERROR_ENDINGS))

    def lineage(self, base: str) -> tuple[str, ...]:
        if base in self.classes:
            return self.classes[base].lineage
        if base.startswith("builtins.") and base.removeprefix("builtins.") in BUILTIN_ERRORS:
            return tuple(ancestor.full_name for ancestor in builtin_lineage(base.removeprefix("builtins.")))
        return (base, *self.lineage("builtins.Exception")) if self._is_exception(base, "") else (base,)


def _standard_object(dotted: str) -> object:
    """The standard library is the one thing that may be loaded to see what a name is."""
    parts = dotted.split(".")
    if parts[0] not in sys.stdlib_module_names or parts[0] in _NOISY_STANDARD_MODULES or "__main__" in parts:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            owner = import_module(".".join(parts[:-1]) or dotted)
            return getattr(owner, parts[-1], None) or import_module(dotted)
    except ImportError:
        return None
