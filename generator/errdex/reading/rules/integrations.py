"""What an integration needs of the catalog."""

from errdex import errors
from errdex.model import Catalog
from errdex.reading.document import Document
from errdex.reading.short_forms import Data


def check_integrations(document: Document, data: Data, catalog: Catalog) -> None:
    if catalog.integrations and "python" not in catalog.output_paths and not document.is_damaged("outputs"):
        hint = "An integration is a submodule of the package, so name that package's folder."
        document.report(errors.MissingKey(owner="`outputs`", key="python", hint=hint), ("integrations",), "key")
