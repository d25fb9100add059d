"""Lays an adopted catalog out as YAML that a person would have typed."""

import ast
from pathlib import Path
from typing import Any

from errdex.adopt.module import exports
from errdex.adopt.module.comments import CatalogComments
from errdex.adopt.module.entry_drafts import Draft
from errdex.adopt.module.partition import Partition
from errdex.editing.yaml_writer import SCHEMA_LINE, Style
from errdex.model.catalog import FORMAT_VERSION
from errdex.model.names import SUPPLIED_NAMES
from errdex.system.import_paths import import_parts
from errdex.system.paths import relative


def catalog_text(
    partition: Partition, drafts: dict[str, Draft], path: Path, comments: CatalogComments, *, as_folder: bool
) -> str:
    module = partition.module
    package = module.path.parent if module.is_package else module.path.with_suffix("")
    project = {
        "name": module.name.partition(".")[0],
        "description": ast.get_docstring(module.tree),
        "package": None if module.name == ".".join(import_parts(package)) else module.name,
    }
    opening: dict[str, Any] = {
        "errdex": FORMAT_VERSION,
        "project": {key: value for key, value in project.items() if value},
        "outputs": {"python": relative(package if as_folder or module.is_package else module.path, path.parent)},
        **({"helpers": []} if module.is_package and not as_folder else {}),
    }
    # `import *` must give no more than it did, also once `harvest` has brought `describe`.
    unlisted = exports.unlisted(partition, SUPPLIED_NAMES if as_folder else ["describe"])
    closing: dict[str, Any] = {"reexports": exports.reexports(partition), "unlisted": unlisted}
    style = Style()
    entries = [
        _comment(comments.by_error.get(name, []), indent=2) + style.block_entry(("errors", name), draft.keys, 2)
        for name, draft in drafts.items()
    ]
    paragraphs = [
        _comment(comments.opening),
        style.block((), opening, 0),
        ["errors:", *entries[0]],
        *entries[1:],
        style.block((), {key: value for key, value in closing.items() if value}, 0),
        _comment(comments.closing),
    ]
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return f"{SCHEMA_LINE}{text}\n"


def _comment(lines: list[str], indent: int = 0) -> list[str]:
    return [" " * indent + "".join(map(_printable, line)) for line in lines]


def _printable(character: str) -> str:
    """YAML refuses some characters and ends a line at others, so those are escaped."""
    return character if character.isprintable() or character in "\t\xa0" else ascii(character)[1:-1]
