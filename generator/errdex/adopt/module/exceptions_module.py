"""A hand-written exceptions module, read without running it."""

import ast
import re
from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple, cast

from errdex.adopt.module.source_comments import comments_in
from errdex.adopt.module.statements import Statement, first_line, is_filler, is_type_checking, split
from errdex.editing.yaml_writer import catalog_text
from errdex.model.ancestry import linearise
from errdex.model.catalog import FORMAT_VERSION
from errdex.model.references import Kind, Reference
from errdex.model.standard_library import BUILTIN_ERRORS, builtin_lineage, standard_lineage
from errdex.reading import analyse
from errdex.sources import read_sources
from errdex.sources.facts.imports import imported_names
from errdex.sources.resolution.classes import ClassHierarchy
from errdex.sources.resolution.names import SourceIndex
from errdex.system.import_paths import import_parts
from errdex.system.python_syntax import syntax_tree
from errdex.targets import TARGETS

_ImportNode = ast.Import | ast.ImportFrom
_CODING_LINE = re.compile(r"\A((?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+", re.ASCII)


class Import(NamedTuple):
    local: str
    # What the local name stands for, as an absolute dotted name.
    target: str
    # A statement that imports this name alone.
    node: _ImportNode
    is_for_typing: bool


@dataclass(eq=False)
class ExceptionClass:
    statement: Statement
    node: ast.ClassDef
    members: list[Statement]
    # None where the catalog could not name one.
    bases: list[Reference | None]
    lineage: tuple[Reference, ...]

    @property
    def name(self) -> str:
        return self.node.name

    def method(self, name: str) -> Statement | None:
        return next((member for member in reversed(self.members) if name in member.binds), None)


def own_names(references: Iterable[Reference | None]) -> list[str]:
    """Those that are exception classes of the module itself."""
    return [item.name for item in references if item and item.kind is Kind.ERROR]


class ExceptionsModule:
    def __init__(self, path: Path, name: str) -> None:
        self.path = path
        # The new files are UTF-8, and a coding line that goes into them must say so.
        text = _CODING_LINE.sub(r"\1utf-8", decode_source(path.read_bytes()))
        self.tree = syntax_tree(text)
        self._lines = text.split("\n")
        self.comments = comments_in(text)
        self.doc_comments = {comment.line: comment for comment in self.comments if comment.text.startswith("#:")}
        self.name = name
        self.is_package = path.name == "__init__.py"
        # What its relative imports start from; empty for a module outside any package.
        self.package = self.name if self.is_package else self.name.rpartition(".")[0]
        prefix = "" if self.is_package else f"_{path.stem.strip('_')}"
        self.mixins_name, self.extras_name = f"{prefix}_mixins", f"{prefix}_extras"
        self.mixins_module = f"{self.package}.{self.mixins_name}".lstrip(".")
        self.extras_module = f"{self.package}.{self.extras_name}".lstrip(".")
        self.imports: dict[str, Import] = {}
        # With `import *`, and those whose name a later one takes, as `import a.c` takes that of `import a.b`.
        self.all_imports: list[Import] = []
        self.exported: list[str] | None = None
        self.has_lazy_annotations = False
        self._exception_names = exception_names(path)
        self.classes: dict[str, ExceptionClass] = {}
        # A second name, and the class that it stands for.
        self.aliases: dict[str, str] = {}
        # Everything but the docstring, the imports and `__all__`, in order.
        self.statements: list[Statement] = []
        self._defined: set[str] = set()
        # The lines above the first statement, such as a licence.
        self.header = self._lines[: first_line(self.tree.body[0]) - 1] if self.tree.body else []
        everything = split(self.tree.body, self._lines, len(self.header))
        self.times_bound = Counter(name for statement in everything for name in statement.binds)
        for statement in everything:
            self._take(statement)
        self.star_imports = [item.node for item in self.all_imports if item.local == "*"]

    def _take(self, statement: Statement) -> None:
        match node := statement.node:
            case ast.ImportFrom(module="__future__", names=names):
                self.has_lazy_annotations |= any(alias.name == "annotations" for alias in names)
            case ast.Import() | ast.ImportFrom():
                self._take_imports([node], is_for_typing=False)
            case ast.If(_, body, []) if is_type_checking(node) and all(isinstance(item, _ImportNode) for item in body):
                self._take_imports(cast(list[_ImportNode], body), is_for_typing=True)
            case ast.Assign(value=value) | ast.AnnAssign(value=value) if (
                statement.binds == {"__all__"}
                and self.times_bound["__all__"] == 1
                and isinstance(value, ast.List | ast.Tuple)
                and all(isinstance(item, ast.Constant) for item in value.elts)
            ):
                self.exported = list(ast.literal_eval(value))
            case _ if not is_filler(node):
                self._take_code(statement)

    def _take_imports(self, nodes: list[_ImportNode], *, is_for_typing: bool) -> None:
        for node in nodes:
            for alias, local, target in imported_names(node, self.path, self.name):
                alone = copy(node)
                alone.names = [alias]
                self.imports[local] = Import(local, target, alone, is_for_typing)
                self.all_imports.append(self.imports[local])

    def _take_code(self, statement: Statement) -> None:
        match statement.node:
            case ast.ClassDef(name) as node if name in self._exception_names:
                self._take_class(statement, node)
            case ast.Assign(targets=targets, value=ast.Name(id=name)) if self.aliases.get(name, name) in self.classes:
                if all(isinstance(target, ast.Name) and self.times_bound[target.id] == 1 for target in targets):
                    self.aliases |= dict.fromkeys(sorted(statement.binds), self.aliases.get(name, name))
        self.statements.append(statement)
        self._defined |= statement.binds

    def _take_class(self, statement: Statement, node: ast.ClassDef) -> None:
        bases = [self._base(base) for base in node.bases]
        margin = self._lines[node.body[0].lineno - 1][: node.body[0].col_offset]
        members = split(node.body, self._lines, node.lineno, margin if margin.isspace() else "    ")
        lineage = (Reference.error(node.name), *self._ancestors(bases))
        self.classes[node.name] = ExceptionClass(statement, node, members, bases, lineage)

    def _base(self, node: ast.expr) -> Reference | None:
        """What the base means at this point of the module."""
        head, dot, rest = ast.unparse(node).partition(".")
        if not all(part.isidentifier() for part in (head + dot + rest).split(".")):
            return None
        if not rest and self.aliases.get(head, head) in self.classes:
            return Reference.error(self.aliases.get(head, head))
        # A base that is defined here but is no exception moves to the mixins' module.
        if head in self._defined:
            return None if rest else Reference(Kind.IMPORTED, head, self.mixins_module)
        imported = self.imports.get(head)
        if imported is None:
            return None if rest else _builtin_error(head)
        base = Reference.imported(imported.target + dot + rest)
        if base.kind is Kind.BUILTIN:
            return _builtin_error(base.name)
        # `from a import b` with `b.C` is `a.b.C` only if b is a module.
        is_sure = not rest or isinstance(imported.node, ast.Import) or self._is_module(imported.target)
        return base if is_sure or standard_lineage(base) else None

    def _is_module(self, dotted: str) -> bool:
        path = self.path.parents[self.name.count(".") + self.is_package].joinpath(*dotted.split("."))
        return path.is_dir() or path.with_suffix(".py").is_file()

    def _ancestors(self, bases: list[Reference | None]) -> tuple[Reference, ...]:
        """Where none is known to be an exception, the last is taken for a child of `Exception`."""
        lineages = [self._lineage(base) for base in bases]
        if lineages and not any(Reference.builtin("BaseException") in lineage for lineage in lineages):
            lineages[-1] += builtin_lineage("Exception")
        return linearise(lineages) or ()

    def _lineage(self, base: Reference | None) -> tuple[Reference, ...]:
        if base is None:
            return builtin_lineage("Exception")
        return self.classes[base.name].lineage if base.kind is Kind.ERROR else standard_lineage(base) or (base,)


def exception_names(module: Path) -> set[str]:
    """As the import of its folder finds them: a base, or a `raise` that gives a class away, may be in another file."""
    depth = len(import_parts(module)) - (module.name != "__init__.py")
    around = [module.parents[depth - 1]] if depth else sorted(module.parent.glob("*.py"))
    seed = catalog_text({"errdex": FORMAT_VERSION, "project": {"name": "seed"}, "errors": {"A": {"summary": "s"}}})
    catalog = analyse(module.with_suffix(".yaml"), seed.encode(), TARGETS).or_raise().catalog
    # The module is named too, since git may ignore it.
    sources = read_sources(replace(catalog, source_paths=(module, *around)))
    hierarchy = ClassHierarchy(catalog, sources, SourceIndex(catalog, sources.files))
    return {
        fact.address.removeprefix(f"{file.module}.")
        for file in sources.files
        for fact in file.classes
        if file.path == module and hierarchy.is_exception(fact.address)
    }


def _builtin_error(name: str) -> Reference | None:
    return builtin_lineage(name)[0] if name in BUILTIN_ERRORS else None
