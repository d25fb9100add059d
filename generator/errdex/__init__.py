"""One YAML catalog becomes typed Python exceptions, a Markdown reference and a searchable site."""

from errdex.api.catalogs import load
from errdex.api.checking import Report, check
from errdex.api.comparing import diff
from errdex.api.explaining import Explanation, Match, explain
from errdex.api.generating import Generated, generate
from errdex.diagnostics import Finding, Place
from errdex.errors import ErrdexError, InvalidCatalogError
from errdex.model import Catalog

__all__ = [
    "Catalog",
    "ErrdexError",
    "Explanation",
    "Finding",
    "Generated",
    "InvalidCatalogError",
    "Match",
    "Place",
    "Report",
    "check",
    "diff",
    "explain",
    "generate",
    "load",
]
