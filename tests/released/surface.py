"""The parts of a release, other than its package, that programs and links rely on."""

import re
from collections.abc import Mapping
from pathlib import Path


def model(value, root, depth=0):
    """A loaded catalog as JSON: every public attribute, with its type."""
    if isinstance(value, Path):
        return value.relative_to(root).as_posix()
    if value is None or isinstance(value, str | int | float):
        return value
    if type(value) in (list, tuple):
        return {type(value).__name__: [model(item, root, depth) for item in value]}
    if isinstance(value, frozenset):
        return dict.fromkeys(sorted(map(str, value)), True)
    if isinstance(value, Mapping):
        return {key: model(item, root, depth) for key, item in value.items()}
    if type(value).__name__ == "ErrorClass" and depth:
        return value.name
    names = [name for name in dir(value) if name[0] != "_" and not callable(getattr(value, name))]
    is_catalog = type(value).__name__ == "Catalog"
    return {name: model(getattr(value, name), root, 0 if is_catalog and name == "errors" else 1) for name in names}


def addresses(built_site):
    """Each page of a built site, with the anchors in its text."""
    return {
        page.parent.relative_to(built_site).as_posix(): dict.fromkeys(
            re.findall(r' id="([^"_][^"]*)"', re.search("<article.*</article>", page.read_text("utf-8"), re.DOTALL)[0]),
            True,
        )
        for page in sorted(built_site.rglob("index.html"))
    }
