"""The generated modules that hold errors: their classes, imports and exports."""

from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass
from errdex.model.names import member_name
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
    scopes = {module: scope_of(catalog, module, errors) for module, errors in members.items()}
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
            renames=renames_of(errors),
        )
        views[module] = _as_package(catalog, view, members) if module == PACKAGE else view
    return views


def enum_names(catalog: Catalog) -> list[str]:
    fixed = [name for name in catalog.fixed_enums if not any(name in names for names in catalog.reexports.values())]
    return [*fixed, *catalog.reasons, *map(member_name, catalog.exit_codes)]


def exports_of(catalog: Catalog) -> list[str]:
    return sorted(set(catalog.public_names).difference(catalog.unlisted))


def reexport_lines(catalog: Catalog) -> list[str]:
    return [
        line
        for module, names in catalog.reexports.items()
        for line in _gathered(catalog, module, names) or [f'__import__("{module}")']
    ]


def _gathered(catalog: Catalog, module: str, names: Mapping[str, str]) -> list[str]:
    # Type checkers take `name as name` for an export even when `__all__` lacks it.
    items = [
        name if name == original and name not in catalog.unlisted else f"{original} as {name}"
        for name, original in names.items()
    ]
    return import_statement(module, items) if items else []


def _names(errors: Iterable[ErrorClass]) -> list[str]:
    return [name for error in errors for name in (error.name, *error.aliases)]


def renames_of(errors: Iterable[ErrorClass]) -> dict[str, str]:
    return {old: error.name for error in errors for old in error.renamed_from}


def scope_of(catalog: Catalog, module: str, errors: list[ErrorClass], reserved: Iterable[str] = ()) -> Scope:
    held = list(catalog.generated.values()) if module == PACKAGE else errors
    provided: dict[str, Origin] = {name: (f".{error.module}", name) for error in held for name in error.names}
    if module != PACKAGE:
        return Scope(catalog, provided)
    provided |= {name: ("._enums", name) for name in enum_names(catalog)}
    # A re-export arrives after the classes, so a base of the same name must be imported under another.
    return Scope(catalog, provided, [*catalog.public_names, *catalog.module_imports, *reserved])


def _as_package(catalog: Catalog, view: ModuleView, members: Mapping[str, list[ErrorClass]]) -> ModuleView:
    """The package also gathers every public name of its submodules."""

    def same(names: Iterable[str]) -> dict[str, str]:
        return {name: name for name in sorted(names)}

    reexported = {name for names in catalog.reexports.values() for name in names}
    early = [
        *_gathered(catalog, "._enums", same(enum_names(catalog))),
        *_gathered(catalog, "._helpers", same(set(catalog.helpers) - reexported)),
    ]
    late: list[str] = []
    needs_package = {PACKAGE} if view.classes else set()
    for module in TopologicalSorter(catalog.module_imports).static_order():
        if needs_package.intersection(catalog.module_imports[module]):
            needs_package.add(module)
        if module != PACKAGE:
            (late if module in needs_package else early).extend(
                _gathered(catalog, f".{module}", same(_names(members[module])))
            )
    return view._replace(
        relative_imports=early + view.relative_imports,
        late_imports=late + reexport_lines(catalog),
        exports=exports_of(catalog),
        renames=renames_of(catalog.generated.values()),
    )
