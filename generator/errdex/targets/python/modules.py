"""The generated modules that hold errors: their classes, imports and exports."""

from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass
from errdex.model.names import FIXED_ENUMS, member_name
from errdex.targets.python.classes import ClassPlanner, ClassView
from errdex.targets.python.scope import Origin, Scope, import_statement

PACKAGE = ""


class ModuleView(NamedTuple):
    name: str
    absolute_imports: list[str]
    relative_imports: list[str]
    typing_imports: list[str]
    classes: list[ClassView]
    # UsedCatalogs that need this module's classes, and so follow them.
    late_imports: list[str]
    exports: list[str]
    renames: dict[str, str]


def plan_modules(catalog: Catalog) -> dict[str, ModuleView]:
    members: dict[str, list[ErrorClass]] = {PACKAGE: []}
    generated = [error for error in catalog.parents_first if error.name in catalog.generated]
    for error in generated:
        members.setdefault(error.module, []).append(error)
    scopes = {module: _scope(catalog, module, errors) for module, errors in members.items()}
    planner = ClassPlanner(catalog)
    classes = {error.name: planner.plan(error, scopes[error.module]) for error in generated}
    views = {}
    for module, errors in members.items():
        absolute, relative = scopes[module].imports(at_run_time=True)
        view = ModuleView(
            name=module,
            absolute_imports=absolute,
            relative_imports=relative,
            typing_imports=[line for group in scopes[module].imports(at_run_time=False) for line in group],
            classes=[classes[error.name] for error in errors],
            late_imports=[],
            exports=_names(errors),
            renames=_renames(errors),
        )
        views[module] = _as_package(catalog, view, members) if module == PACKAGE else view
    return views


def enum_names(catalog: Catalog) -> list[str]:
    fixed = [name for name in FIXED_ENUMS if not any(name in names for names in catalog.reexports.values())]
    return [*fixed, *catalog.reasons, *map(member_name, catalog.exit_codes)]


def _names(errors: Iterable[ErrorClass]) -> list[str]:
    return [name for error in errors for name in (error.name, *error.aliases)]


def _renames(errors: Iterable[ErrorClass]) -> dict[str, str]:
    return {old: error.name for error in errors for old in error.renamed_from}


def _scope(catalog: Catalog, module: str, errors: list[ErrorClass]) -> Scope:
    held = list(catalog.generated.values()) if module == PACKAGE else errors
    provided: dict[str, Origin] = {name: (f".{error.module}", name) for error in held for name in error.names}
    if module != PACKAGE:
        return Scope(catalog, provided)
    provided |= {name: ("._enums", name) for name in enum_names(catalog)}
    # A re-export arrives after the classes, so a base of the same name must be imported under another.
    return Scope(catalog, provided, [*catalog.public_names, *catalog.module_imports])


def _as_package(catalog: Catalog, view: ModuleView, members: Mapping[str, list[ErrorClass]]) -> ModuleView:
    """The package also gathers every public name of its submodules."""
    unlisted = set(catalog.unlisted)

    def gather(module: str, names: Mapping[str, str]) -> list[str]:
        # Type checkers take `name as name` for an export even when `__all__` lacks it.
        items = [
            name if name == original and name not in unlisted else f"{original} as {name}"
            for name, original in names.items()
        ]
        return import_statement(module, items) if items else []

    def same(names: Iterable[str]) -> dict[str, str]:
        return {name: name for name in sorted(names)}

    reexported = {name for names in catalog.reexports.values() for name in names}
    early = [
        *gather("._enums", same(enum_names(catalog))),
        *gather("._helpers", same(set(catalog.helpers) - reexported)),
    ]
    late: list[str] = []
    needs_package = {PACKAGE} if view.classes else set()
    for module in TopologicalSorter(catalog.module_imports).static_order():
        if needs_package.intersection(catalog.module_imports[module]):
            needs_package.add(module)
        if module != PACKAGE:
            (late if module in needs_package else early).extend(gather(f".{module}", same(_names(members[module]))))
    for module, names in catalog.reexports.items():
        late += gather(module, names) or [f'__import__("{module}")']
    return view._replace(
        relative_imports=early + view.relative_imports,
        late_imports=late,
        exports=sorted(name for name in catalog.public_names if name not in unlisted),
        renames=_renames(catalog.generated.values()),
    )
