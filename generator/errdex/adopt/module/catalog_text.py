"""Lays an adopted catalog out as YAML that a person would have typed."""

from typing import Any

from errdex.adopt.module.comments import CatalogComments
from errdex.adopt.module.entry_drafts import Draft
from errdex.editing.yaml_writer import SCHEMA_LINE, Style


def catalog_text(
    opening: dict[str, Any], drafts: dict[str, Draft], closing: dict[str, Any], comments: CatalogComments
) -> str:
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
