"""One YAML catalog becomes typed Python exceptions, a Markdown reference and a searchable site."""

from errdex.api import Generated, Report, check, generate, load
from errdex.diagnostics import Finding, Place
from errdex.errors import ErrdexError, InvalidCatalogError
from errdex.model import Catalog

__all__ = [
    "Catalog",
    "ErrdexError",
    "Finding",
    "Generated",
    "InvalidCatalogError",
    "Place",
    "Report",
    "check",
    "generate",
    "load",
]
