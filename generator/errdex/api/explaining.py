"""`explain`: finds what a pasted text is about."""

import re
from contextlib import suppress
from pathlib import Path

from errdex import errors
from errdex.api.catalogs import CatalogPath, load
from errdex.model import Catalog
from errdex.model.whole import whole
from errdex.search.finder import Answer, Finder
from errdex.search.index import topics

OWN_CATALOG = Path(errors.__file__).parent.with_name("catalog.yaml")


def look_up(text: str, path: CatalogPath) -> tuple[Catalog, Answer]:
    """The catalog that was searched, and what was found."""
    catalog = whole(_catalog_for(text, path))
    answer = Finder(catalog).find(text)
    if not answer.topics:
        raise errors.NothingFoundError
    return catalog, answer


def _catalog_for(text: str, path: CatalogPath) -> Catalog:
    """errdex's own catalog answers for its codes, unless the user's has such a code too."""
    mentioned = {_plain(code) for code in re.findall(r"\bEDX[- ]?\d{3}\b", text, re.IGNORECASE)}
    if not mentioned:
        return load(path)
    # One of errdex's codes is most often looked up because the user's catalog does not load.
    with suppress(errors.Failure):
        catalog, plain_text = load(path), _plain(text)
        labels = {_plain(label) for topic in topics(catalog) for label in (topic["code"], topic["name"])}
        if any(code in label and label in plain_text for label in labels for code in mentioned):
            return catalog
    return load(OWN_CATALOG)


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
