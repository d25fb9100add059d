"""From a catalog's bytes to the resolved `Catalog`, with a finding for every fault on the way."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import Finding, Place, in_file_order, short_path
from errdex.model import Catalog
from errdex.reading import limits, rules
from errdex.reading.document import Document, KeyPath
from errdex.reading.resolve import resolve
from errdex.reading.schema import catalog_schema, conforms
from errdex.reading.source import Source, Unreadable
from errdex.reading.syntax import parse
from errdex.reading.values import to_data

_USUAL_PLACES = ("catalog/errors.yaml", "errors.yaml")


class Reading(NamedTuple):
    catalog: Catalog
    warnings: list[Finding]
    # The place of a key in the file, or of the nearest key above it.
    place_of: Callable[[KeyPath], Place]


def find_catalog(given: Path | None) -> Path:
    if given is None:
        here = Path.cwd()
        candidates = [folder / name for folder in (here, *here.parents) for name in _USUAL_PLACES]
        where = f"at {' or '.join(_USUAL_PLACES)}, here or in a folder above"
    else:
        candidates = [given / name for name in _USUAL_PLACES] if given.is_dir() else [given]
        where = f"at {given}"
    for candidate in candidates:
        if candidate.exists():
            return candidate.parent.resolve() / candidate.name
    raise errors.CatalogNotFoundError(where=where)


def read_catalog(given: Path | None = None) -> Reading:
    path = find_catalog(given)
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise errors.FileAccessError(action="read", path=short_path(path), reason=str(error.strerror)) from None
    return parse_catalog(path, data)


def parse_catalog(path: Path, content: bytes) -> Reading:
    """Raises `InvalidCatalogError` with all the findings if any of them is an error."""
    try:
        source = Source.decode(path, content)
    except Unreadable as stop:
        raise _invalid([stop.finding]) from None
    document = _parsed(source)
    data = to_data(document, document.root, catalog_schema())
    if not conforms(data):
        from errdex.reading.shape import mend

        data = mend(document, data)
    catalog = resolve(document, data)
    rules.check(document, data, catalog)
    if document.strays:
        # They have changed the structure, so the other findings are about a catalog that nobody wrote.
        raise _invalid(document.strays)
    if any(finding.is_error for finding in document.findings):
        raise _invalid(document.findings)
    return Reading(catalog, in_file_order(document.findings), _locator(source))


def _locator(source: Source) -> Callable[[KeyPath], Place]:
    """The tree is larger than the catalog itself and seldom needed again, so it is parsed anew if it is."""
    document = cache(lambda: _parsed(source))
    return lambda key_path: document().place(key_path, "key")


def _parsed(source: Source) -> Document:
    parsed = parse(source)
    if parsed.root is None:
        raise _invalid(parsed.findings)
    return Document(source, parsed.root, parsed)


def _invalid(findings: list[Finding]) -> errors.InvalidCatalogError:
    ordered = in_file_order(findings)
    return errors.InvalidCatalogError(
        first=str(next(finding for finding in ordered if finding.is_error)), findings=ordered
    )
