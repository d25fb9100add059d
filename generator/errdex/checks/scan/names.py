"""Follows a name in the user's code, through imports, aliases and re-exports, to the generated package."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from errdex.checks.scan.files import SourceFile
from errdex.model import Catalog
from errdex.system.layout import import_parts

# A folder without `__init__.py` may still be a namespace package, so a module may have a longer name.
_NAMESPACE_LEVELS = 3
_MOST_STEPS = 50


class ModuleAddress(NamedTuple):
    """A dotted name, or for a relative import a path less its suffix."""

    address: str | Path


class PackageName(NamedTuple):
    """A name in the generated package, as the code spells it."""

    name: str


class Imported(NamedTuple):
    module: ModuleAddress
    name: str


Binding = ModuleAddress | Imported | ast.expr | None
Meaning = ModuleAddress | PackageName | None


class Bindings(NamedTuple):
    """The names of one scope. None marks a name that is the user's own."""

    names: dict[str, Binding]
    stars: list[ModuleAddress]


def bindings_of(scope: ast.AST, path: Path) -> Bindings:
    bound = Bindings({}, [])
    for node in _in_scope(scope):
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    bound.names[alias.asname or top] = ModuleAddress(alias.name if alias.asname else top)
            case ast.ImportFrom(names=aliases):
                for alias in aliases:
                    if alias.name == "*":
                        bound.stars.append(origin_of(node, path))
                    else:
                        bound.names[alias.asname or alias.name] = Imported(origin_of(node, path), alias.name)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name() | ast.Attribute() as value):
                # A name that is assigned twice could be either.
                bound.names[name] = None if name in bound.names else value
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if not _is_placeholder(value):
                bound.names[name] = None
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                bound.names[name] = None
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                bound.names[name] = None
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.MatchMapping(rest=str(name)):
                bound.names.setdefault(name, None)
    return bound


def _is_placeholder(value: ast.expr) -> bool:
    """`Name = None` stands in for an import that failed, and the name still means what was imported."""
    return isinstance(value, ast.Constant)


def origin_of(node: ast.ImportFrom, path: Path) -> ModuleAddress:
    if not node.level:
        return ModuleAddress(node.module or "")
    folder = path.parents[min(node.level, len(path.parents)) - 1]
    return ModuleAddress(folder.joinpath(*(node.module or "").split(".")))


def _in_scope(scope: ast.AST) -> Iterator[ast.AST]:
    waiting = list(ast.iter_child_nodes(scope))[::-1]
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            waiting += list(ast.iter_child_nodes(node))[::-1]


class Resolver:
    def __init__(self, catalog: Catalog, files: list[SourceFile]) -> None:
        self._files = {_module_path(file.path): file for file in files if file.tree}
        package = catalog.outputs.python
        self._generated = {package / module for module in ("", *catalog.module_imports)} if package else set()
        self._starred = {*catalog.public_names, *catalog.retired, *catalog.by_any_name}
        self._paths: dict[str, Path] = {}
        for extra in (*range(_NAMESPACE_LEVELS + 1), *range(-1, -_NAMESPACE_LEVELS, -1)):
            for path in (*sorted(self._generated), *self._files):
                depth = len(import_parts(path if path.parent != package else package)) + (path.parent == package)
                if depth + extra > 0 and (extra >= 0 or path == package):
                    self._paths.setdefault(".".join(path.parts[-depth - extra :]), path)
        self.top_level = cache(lambda file: bindings_of(file.tree, file.path))

    def expression(self, node: ast.expr, scopes: Sequence[Bindings], steps: int = 0) -> Meaning:
        """`scopes` runs from the module inwards."""
        if isinstance(node, ast.Attribute):
            owner = self.expression(node.value, scopes, steps + 1) if steps < _MOST_STEPS else None
            return self.member(owner, node.attr, steps + 1) if isinstance(owner, ModuleAddress) else None
        return self._name(node.id, scopes, steps + 1) if isinstance(node, ast.Name) else None

    def member(self, module: ModuleAddress, name: str, steps: int = 0) -> Meaning:
        address = module.address
        path = self._paths.get(address) if isinstance(address, str) else address
        if path and path in self._generated and not _is_submodule(path, name):
            return PackageName(name)
        file = self._files.get(path) if path else None
        found = file and self._name(name, [self.top_level(file)], steps + 1)
        return found or ModuleAddress(path / name if path else f"{address}.{name}")

    def _name(self, name: str, scopes: Sequence[Bindings], steps: int) -> Meaning:
        # Modules may import each other's names in a circle.
        if steps > _MOST_STEPS:
            return None
        for depth in range(len(scopes), 0, -1):
            if name in scopes[depth - 1].names:
                binding = scopes[depth - 1].names[name]
                if isinstance(binding, Imported):
                    return self.member(*binding, steps + 1)
                return self.expression(binding, scopes[:depth], steps) if isinstance(binding, ast.expr) else binding
        # A star costs ten steps, which keeps a circle of them from branching for ever.
        starred = (self.member(module, name, steps + 10) for module in reversed(scopes[0].stars))
        return next((item for item in starred if isinstance(item, PackageName) and item.name in self._starred), None)


def _is_submodule(package: Path, name: str) -> bool:
    return (package / name).is_dir() or (package / f"{name}.py").exists()


def _module_path(file: Path) -> Path:
    return file.parent if file.name == "__init__.py" else file.with_suffix("")
