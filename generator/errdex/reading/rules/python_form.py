"""What a catalog needs of its own `outputs.python`, and of those of the catalogs that it uses."""

from errdex import errors
from errdex.diagnostics import KeyPath, short_path
from errdex.model import Catalog
from errdex.model.names import LIGHT_HELPERS
from errdex.reading.document import Document
from errdex.reading.short_forms import Data


def check_integrations(document: Document, data: Data, catalog: Catalog) -> None:
    if catalog.integrations and "python" not in catalog.output_paths and not document.is_damaged("outputs"):
        hint = "An integration is a submodule, so name a folder for the generated Python."
        document.report(errors.MissingKey(owner="`outputs`", key="python", hint=hint), ("integrations",), "key")


def check_one_module(document: Document, data: Data, catalog: Catalog) -> None:
    if not catalog.is_one_module:
        return
    needs: list[tuple[str, KeyPath]] = [("`integrations`", ("integrations",))] if catalog.integrations else []
    needs += [("`module`", ("errors", name, "module")) for name, entry in data["errors"].items() if entry.get("module")]
    for what, path in needs:
        document.report(errors.NeedsPackage(what=what, module=short_path(catalog.output_paths["python"])), path, "key")


def check_used_helpers(document: Document, data: Data, catalog: Catalog) -> None:
    """Most helpers read what the same helper puts into a used catalog's classes."""
    needed = [name for name in catalog.helpers if name not in LIGHT_HELPERS]
    for alias, used in catalog.uses.items() if catalog.import_name else ():
        if lacking := [name for name in needed if name not in used.helpers]:
            problem = errors.MissingHelper(
                helpers=", ".join(lacking), catalog=short_path(used.path), line=used.helpers_line(*lacking)
            )
            document.report(problem, ("uses", alias))
