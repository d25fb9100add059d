"""The generated modules: the top one, which has the enums and the helpers, and a folder's submodules."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass
from errdex.model.names import member_name
from errdex.targets.python.classes import ClassPlanner, ClassView
from errdex.targets.python.handwritten_bases import with_imported_bases
from errdex.targets.python.helper_code import INTEGRATIONS, integration_code, top_code
from errdex.targets.python.linker import HelperName
from errdex.targets.python.rendering import render
from errdex.targets.python.scope import TOP, Origin, Scope, free_name, import_statement


class ModuleView(NamedTuple):
    """A module's parts, in the order in which they stand."""

    name: str
    scope: Scope
    docstring: str
    exports: list[str]
    enums: Mapping[str, str] = {}
    # What must be defined before a class is.
    support: str = ""
    # The submodules that may hold parents of the classes.
    early_imports: Sequence[str] = ()
    classes: str = ""
    late_imports: Sequence[str] = ()
    helpers: str = ""
    reexports: Sequence[str] = ()
    renames: Mapping[str, str] = {}
    # The function that gives out the renamed classes.
    former_name: str = ""


def module_sources(as_written: Catalog) -> dict[str, str]:
    """By name; the top module's is empty. They are made together, as a class says only what its parents do not."""
    catalog = with_imported_bases(as_written)
    generated = [error for error in catalog.parents_first if error.is_generated]
    members: dict[str, list[ErrorClass]] = {"": []}
    for error in generated:
        members.setdefault(error.module, []).append(error)
    scopes = {name: Scope(catalog, _origins(errors)) for name, errors in members.items()} | {"": _top_scope(catalog)}
    planner = ClassPlanner(catalog)
    classes = {error.name: planner.plan(error, scopes[error.module]) for error in generated}
    views = {
        name: _module(name, scopes[name], [classes[error.name] for error in errors], errors if name else generated)
        for name, errors in members.items()
    }
    integrations = {name: _integration(as_written, name) for name in catalog.integrations}
    submodules = [scope for name, scope in scopes.items() if name]
    support, helpers = top_code(as_written, scopes[""], submodules, [view.scope for view in integrations.values()])
    early_imports, late_imports = _gathering(catalog, members)
    views[""] = views[""]._replace(
        docstring=catalog.project.description or f"The errors of {catalog.project.name}.",
        exports=sorted(set(catalog.public_names).difference(catalog.unlisted)),
        enums=_enum_names(catalog),
        support=support,
        early_imports=early_imports,
        late_imports=late_imports,
        helpers=helpers,
        reexports=_reexports(catalog),
    )
    return {name: render("module.py.j2", catalog=catalog, module=view) for name, view in (views | integrations).items()}


def stored_enums(catalog: Catalog) -> str:
    names = [f"{own} as {name}" for name, own in _enum_names(catalog).items()]
    lines = ['"""Opens the pickles that name an enum here."""', "", *(import_statement(TOP, names) if names else ())]
    return "\n".join(lines).strip() + "\n"


def _enum_names(catalog: Catalog) -> dict[str, str]:
    """What each enum is called in the top module."""
    return {name: free_name(catalog, name) for name in catalog.fixed_enums} | {name: name for name in catalog.reasons}


def _top_scope(catalog: Catalog) -> Scope:
    own = [*_enum_names(catalog).values(), *map(member_name, catalog.exit_codes)]
    provided = _origins(catalog.generated.values()) | {name: (TOP, name) for name in own}
    # A re-export arrives after the classes, so a base of the same name must be imported under another.
    return Scope(catalog, provided, [*catalog.public_names, *catalog.module_imports], is_top=True)


def _origins(errors: Iterable[ErrorClass]) -> dict[str, Origin]:
    return {name: (f".{error.module}", name) for error in errors for name in error.names}


def _names(errors: Iterable[ErrorClass]) -> list[str]:
    return [name for error in errors for name in (error.name, *error.aliases)]


def _module(name: str, scope: Scope, classes: list[ClassView], exported: list[ErrorClass]) -> ModuleView:
    renames = {old: error.name for error in exported for old in error.renamed_from}
    former_name = scope.helper(HelperName("classes", "_former_name")) if renames else ""
    view = ModuleView(name, scope, f"The errors of the `{name}` module.", _names(exported))
    return view._replace(classes=render("class/class.py.j2", classes=classes), renames=renames, former_name=former_name)


def _integration(catalog: Catalog, name: str) -> ModuleView:
    scope, exports = Scope(catalog, {}), INTEGRATIONS[name]
    docstring = f"How the errors of {catalog.project.name} are answered over HTTP."
    return ModuleView(name, scope, docstring, exports, helpers=integration_code(catalog, scope, name))


def _reexports(catalog: Catalog) -> list[str]:
    imports = (
        _gathered(catalog, module, names) or [f'__import__("{module}")'] for module, names in catalog.reexports.items()
    )
    return [line for lines in imports for line in lines]


def _gathering(catalog: Catalog, members: Mapping[str, list[ErrorClass]]) -> tuple[list[str], list[str]]:
    """The imports of the submodules' errors: those that come before the top module's classes, and the others."""
    early: list[str] = []
    late: list[str] = []
    needs_top = {""} if members[""] else set()
    for module in TopologicalSorter(catalog.module_imports).static_order():
        if needs_top.intersection(catalog.module_imports[module]):
            needs_top.add(module)
        if module:
            names = {name: name for name in sorted(_names(members[module]))}
            (late if module in needs_top else early).extend(_gathered(catalog, f".{module}", names))
    return early, late


def _gathered(catalog: Catalog, module: str, names: Mapping[str, str]) -> list[str]:
    # Type checkers take `name as name` for an export even when `__all__` lacks it.
    items = [
        name if name == original and name not in catalog.unlisted else f"{original} as {name}"
        for name, original in names.items()
    ]
    return import_statement(module, items) if items else []
