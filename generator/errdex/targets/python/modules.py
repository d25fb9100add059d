"""The generated modules: the top one, which has the enums and the helpers, and a folder's submodules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from jinja2 import Environment

from errdex.model import Catalog, ErrorClass
from errdex.model.names import member_name
from errdex.targets.jinja import environment
from errdex.targets.python import escaping, line_wrapping
from errdex.targets.python.classes import class_views
from errdex.targets.python.handwritten_bases import with_imported_bases
from errdex.targets.python.linker import integration_code, top_code
from errdex.targets.python.scope import TOP, Origin, Scope, free_name, import_statement


def module_sources(as_written: Catalog) -> dict[str, str]:
    """By file name. They are made together, as a class says only what its parents do not."""
    catalog = with_imported_bases(as_written)
    members: dict[str, list[ErrorClass]] = {"": []}
    for error in _generated(catalog):
        members.setdefault(error.module, []).append(error)
    top = _top_scope(catalog)
    scopes = {name: Scope(catalog, _origins(errors)) for name, errors in members.items()} | {"": top}
    classes = {name: _render("class/class", classes=views) for name, views in class_views(catalog, scopes).items()}
    sources = {"_enums": _stored_enums(catalog)}
    for name in filter(None, members):
        docstring, errors = f"The errors of the `{name}` module.", members[name]
        sources[name] = _module(scopes[name], docstring, _names(errors), [classes[name]], errors)
        for helper in scopes[name].helpers:
            top.helper(*helper, on_import=True)
    for name in catalog.integrations:
        scope, docstring = Scope(catalog, {}), f"How the errors of {catalog.project.name} are answered over HTTP."
        exports, code = integration_code(as_written, scope, name)
        sources[name] = _module(scope, docstring, exports, [code])
        for helper in scope.helpers:
            top.helper(*helper)
    return sources | {"__init__": _top_module(as_written, top, members, classes[""])}


def _top_module(catalog: Catalog, scope: Scope, members: Mapping[str, list[ErrorClass]], classes: str) -> str:
    if any(error.renamed_from for error in catalog.generated.values()):
        scope.helper("classes", "_former_name")
    support, helpers = top_code(catalog, scope)
    enums = _render("enums", catalog=catalog, names=_enum_names(catalog), scope=scope)
    early_imports, late_imports = _gathering(catalog, members)
    parts = [
        enums,
        _second_names(catalog, scope, of_classes=False),
        support,
        "\n".join([*early_imports, *scope.imports(at_run_time=True)[2]]),
        classes,
        _second_names(catalog, scope, of_classes=True),
        "\n".join(late_imports),
        helpers,
        "\n".join(_reexports(catalog)),
    ]
    docstring = catalog.project.description or f"The errors of {catalog.project.name}."
    exports = sorted(set(catalog.public_names).difference(catalog.unlisted))
    return _module(scope, docstring, exports, parts, _generated(catalog))


def _module(
    scope: Scope, docstring: str, exports: list[str], parts: list[str], errors: Sequence[ErrorClass] = ()
) -> str:
    """The parts are written first, since that is what tells the scope which imports are needed."""
    renames = {old: error.name for error in errors for old in error.renamed_from}
    views = {"scope": scope, "docstring": docstring, "exports": exports, "parts": parts, "renames": renames}
    source = _render("module", **views, names_type_checking=any("TYPE_CHECKING" in part for part in parts))
    return line_wrapping.wrapped(source)


def _generated(catalog: Catalog) -> list[ErrorClass]:
    return [error for error in catalog.parents_first if error.is_generated]


def _stored_enums(catalog: Catalog) -> str:
    names = [f"{own} as {name}" for name, own in _enum_names(catalog).items()]
    lines = ['"""Opens the pickles that name an enum here."""', "", *import_statement(TOP, names)]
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


def _second_names(catalog: Catalog, scope: Scope, *, of_classes: bool) -> str:
    lines = [f"{second} = {name}" for second, name in scope.second_names() if (name in catalog.generated) == of_classes]
    return "\n".join(["# For the classes in which an attribute hides the usual name.", *lines]) if lines else ""


def _reexports(catalog: Catalog) -> Iterator[str]:
    for module, names in catalog.reexports.items():
        yield from _gathered(catalog, module, names) or [f'__import__("{module}")']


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
    return import_statement(module, items)


def _render(template: str, **views: object) -> str:
    return _jinja().get_template(f"{template}.py.j2").render(views)


@cache
def _jinja() -> Environment:
    return environment(
        Path(__file__).parent / "templates",
        literal=escaping.literal,
        prose=escaping.string,
        docstring=escaping.docstring,
        quoted_block=escaping.quoted_block,
        arguments=line_wrapping.arguments,
        tuple_of=line_wrapping.tuple_of,
        member_name=member_name,
    )
