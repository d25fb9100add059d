"""Warns of generated paths that Windows cannot check out."""

import re
from collections.abc import Iterable
from pathlib import Path

from errdex import errors
from errdex.diagnostics import KeyPath, Side, short_path
from errdex.model import Catalog
from errdex.model.names import slug
from errdex.reading.document import Document
from errdex.reading.short_forms import values_at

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
            for reason, rule in _REFUSED.items():
                if found := rule.search(path.name):
                    problem = errors.UnportablePath(path=short_path(path), reason=reason.format(found[0]))
                    document.report(problem, *_origin(document, catalog, key, path))
                    break
            path = path.parent


def _origin(document: Document, catalog: Catalog, key: str, path: Path) -> tuple[KeyPath, Side]:
    """The key that gave the path its last name."""
    if key in catalog.output_paths and not catalog.output_paths[key].is_relative_to(path):
        # An error's name is its page only if it has no code, so the names come last.
        keys = ("code", "redirects", "renamed_from") if path.suffix == ".md" else ("module",)
        values = (item for naming in keys for item in values_at(document.data, f"errors.*.{naming}"))
        names: list[tuple[str, KeyPath, Side]] = [(*item, "value") for item in values]
        names += [(name, ("retired", name), "key") for name in catalog.retired]
        names += [(name, ("errors", name), "key") for name in catalog.errors]
        for name, key_path, side in names:
            if slug(path.stem) in (slug(name), *map(slug, name.split("."))):
                return key_path, side
    return ("outputs", key), "value"
