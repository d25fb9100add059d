"""What a catalog needs of `outputs.python`, which is a package or one module."""

from errdex import errors
from errdex.diagnostics import KeyPath, short_path
from errdex.model import Catalog
from errdex.reading.document import Document
from errdex.reading.short_forms import Data


def check_integrations(document: Document, data: Data, catalog: Catalog) -> None:
    if catalog.integrations and "python" not in catalog.output_paths and not document.is_damaged("outputs"):
        hint = "An integration is a submodule of the package, so name that package's folder."
        document.report(errors.MissingKey(owner="`outputs`", key="python", hint=hint), ("integrations",), "key")


def check_one_module(document: Document, data: Data, catalog: Catalog) -> None:
    if not catalog.is_one_module:
        return
    needs: list[tuple[str, KeyPath]] = [("`integrations`", ("integrations",))] if catalog.integrations else []
    needs += [("`module`", ("errors", name, "module")) for name, entry in data["errors"].items() if entry.get("module")]
    for module, names in catalog.reexports.items():
        # The enum would have no other place to stay.
        needs += [(f"re-exporting a {name}", ("reexports", module)) for name in catalog.fixed_enums if name in names]
    for what, path in needs:
        document.report(errors.NeedsPackage(what=what, module=_output_of(catalog)), path, "key")


def check_same_form(document: Document, data: Data, catalog: Catalog) -> None:
    for alias, used in catalog.uses.items() if catalog.import_name else ():
        if used.is_one_module != catalog.is_one_module:
            module, package = (used, catalog) if used.is_one_module else (catalog, used)
            hint = f"Drop `.py` from `outputs.python` in {short_path(module.path)}, or make both one module."
            what = f"sharing errors with the package {package.import_name}"
            document.report(errors.NeedsPackage(what=what, module=_output_of(module), hint=hint), ("uses", alias))


def _output_of(catalog: Catalog) -> str:
    return short_path(catalog.output_paths["python"])
