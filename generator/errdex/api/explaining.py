"""`explain`: finds what a pasted text is about."""

import re
from pathlib import Path

from errdex import errors
from errdex.api.catalogs import CatalogPath, load
from errdex.model import Catalog
from errdex.search.finder import Answer, Finder

OWN_CATALOG = Path(errors.__file__).parent.with_name("catalog.yaml")


def look_up(text: str, path: CatalogPath) -> tuple[Catalog, Answer]:
    """The catalog that was searched, which is errdex's own for one of its codes, and what was found."""
    catalog = load(OWN_CATALOG if re.search(r"\bEDX[- ]?\d{3}\b", text, re.IGNORECASE) else path)
    answer = Finder(catalog).find(text)
    if not answer.topics:
        raise errors.NothingFoundError
    return catalog, answer
