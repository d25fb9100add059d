"""One YAML catalog becomes typed Python exceptions, a Markdown reference and a searchable site."""

from importlib import import_module
from typing import TYPE_CHECKING

from errdex.errors import ErrdexError, InvalidCatalogError

# Each command imports this file first, and needs few of the public names. So they are imported on first use.
_NAMES_BY_MODULE = {
    "errdex.api.catalogs": ["load"],
    "errdex.api.checking": ["Report", "check"],
    "errdex.api.comparing": ["diff"],
    "errdex.api.explaining": ["Explanation", "Match", "explain"],
    "errdex.api.generating": ["Generated", "generate"],
    "errdex.diagnostics": ["Finding", "Place"],
    "errdex.model": ["Catalog"],
}

if TYPE_CHECKING:
    from errdex.api.catalogs import load
    from errdex.api.checking import Report, check
    from errdex.api.comparing import diff
    from errdex.api.explaining import Explanation, Match, explain
    from errdex.api.generating import Generated, generate
    from errdex.diagnostics import Finding, Place
    from errdex.model import Catalog
else:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'errdex' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
