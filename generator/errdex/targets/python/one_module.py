"""The source of the one-file module. It has the package's classes, and no runtime."""

from errdex.model import Catalog, Reference
from errdex.targets.python import modules, tables
from errdex.targets.python.classes import ClassPlanner
from errdex.targets.python.descriptions import module_descriptions, own_packages
from errdex.targets.python.handwritten_bases import with_imported_bases
from errdex.targets.python.rendering import render
from errdex.targets.python.runtime.description_rows import CODE_ATTRIBUTES

_WHOLE_MODULES = ("os", "re", "sys", "warnings")


def one_module_source(as_written: Catalog) -> str:
    catalog = with_imported_bases(as_written)
    errors = [error for error in catalog.parents_first if error.is_generated]
    scope = modules.scope_of(catalog, modules.PACKAGE, errors, _WHOLE_MODULES)
    planner = ClassPlanner(catalog)
    return render(
        "one_module/module.py.j2",
        catalog=catalog,
        scope=scope,
        name_of=lambda dotted: scope.name(Reference.imported(dotted if "." in dotted else f"builtins.{dotted}")),
        enums=tables.enums(catalog),
        classes=[planner.plan(error, scope) for error in errors],
        descriptions=module_descriptions(catalog) if catalog.has_handwritten else [],
        own_packages=own_packages(catalog),
        code_attributes=CODE_ATTRIBUTES,
        exports=modules.exports_of(catalog),
        reexports=modules.reexport_lines(catalog),
        renames=modules.renames_of(errors),
    )
