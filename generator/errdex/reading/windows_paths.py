"""Warns of generated paths that Windows cannot check out."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from errdex import errors
from errdex.diagnostics import KeyPath, Side, short_path
from errdex.model import Catalog
from errdex.model.names import slug
from errdex.reading.document import Document

_REFUSED = {
    "{0} is the name of a device there": re.compile(
        r"\A(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³])(?= *(\.|\Z))", re.IGNORECASE
    ),
    "no name may hold {0} there": re.compile(r'[<>:"|?*]'),
    "no name may end in a dot or a space there": re.compile(r"[. ]\Z"),
}


def report_unportable(document: Document, catalog: Catalog, paths: Iterable[tuple[str, Path]]) -> None:
    """`paths` holds each output's path, after its key under `outputs`."""
    # The folders above the catalog are not the catalog's doing.
    seen = set(catalog.path.parents)
    for key, path in paths:
        while path not in seen and path.name:
            seen.add(path)
            if reason := _why_refused(path.name):
                problem = errors.UnportablePath(path=short_path(path), reason=reason)
                document.report(problem, *_origin(document, catalog, key, path))
            path = path.parent


def _why_refused(name: str) -> str | None:
    return next((reason.format(found[0]) for reason, rule in _REFUSED.items() if (found := rule.search(name))), None)


def _origin(document: Document, catalog: Catalog, key: str, path: Path) -> tuple[KeyPath, Side]:
    """The key that gave the path its last name."""
    if key in catalog.output_paths and not catalog.output_paths[key].is_relative_to(path):
        for key_path, side in _naming_keys(catalog, is_page=path.suffix == ".md"):
            key_node, value_node = document.nodes(key_path)
            written = (key_node if side == "key" else value_node).value
            if isinstance(written, str) and slug(path.stem) in (slug(written), *map(slug, written.split("."))):
                return key_path, side
    return ("outputs", key), "value"


def _naming_keys(catalog: Catalog, *, is_page: bool) -> Iterator[tuple[KeyPath, Side]]:
    for name, error in catalog.errors.items():
        if not is_page:
            yield ("errors", name, "module"), "value"
            continue
        yield (("errors", name, "code"), "value") if error.code else (("errors", name), "key")
        for at in range(len(error.redirects)):
            yield from ((("errors", name, key, at), "value") for key in ("redirects", "renamed_from"))
    yield from ((("retired", code), "key") for code in catalog.retired)
