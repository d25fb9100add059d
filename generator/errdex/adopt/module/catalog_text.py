"""Lays an adopted catalog out as YAML that a person would have typed."""

import textwrap
from typing import Any

import yaml

from errdex.adopt.module.drafts import Draft
from errdex.adopt.module.remarks import CatalogComments


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    list, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, len(", ".join(items)) < 105)
)
_Dumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, _style(text)))


def _style(text: str) -> str | None:
    # Reading drops a block's final newline, so text that ends in one is quoted.
    return (
        '"'
        if text.endswith("\n") or any(sign in text for sign in "\x85\u2028\u2029")
        else "|"
        if "\n" in text
        else None
    )


def _dump(data: dict[str, Any]) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)


def catalog_text(
    opening: dict[str, Any], drafts: dict[str, Draft], closing: dict[str, Any], comments: CatalogComments
) -> str:
    blocks = [
        textwrap.indent(_comment(comments.by_error.get(name, [])) + _dump({name: draft.keys}), "  ")
        for name, draft in drafts.items()
    ]
    sections = [
        _comment(comments.opening),
        *(_dump({key: value}) for key, value in opening.items()),
        "errors:\n" + "\n".join(blocks),
        *(_dump({key: value}) for key, value in closing.items() if value),
        _comment(comments.closing),
    ]
    return "\n".join(filter(None, sections))


def _comment(lines: list[str]) -> str:
    """YAML refuses some characters and ends a line at others, so those are escaped."""
    return "".join(
        "".join(sign if sign.isprintable() or sign in "\t\xa0" else ascii(sign)[1:-1] for sign in line) + "\n"
        for line in lines
    )
