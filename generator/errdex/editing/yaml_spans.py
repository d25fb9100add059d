"""Where each value stands in a YAML text, as it is written there. Only the values that are asked for are measured."""

import re
from functools import cached_property
from typing import NamedTuple

from errdex.reading.tree import Node

SPACE_OR_COMMENTS = r"(?:\s|#.*)*+"
_COLON = re.compile(rf"{SPACE_OR_COMMENTS}:")
_DASH = re.compile(r"(?:\s|#.*|[&!]\S*)*+-")
_COMMENT = re.compile(r"(?<![^\s,\[{])#.*")
_BLOCK_HEADER = re.compile(r"[^|>]*[|>](\S*)")


class EntrySpan(NamedTuple):
    key: str | int
    start: int
    # Just after the colon or dash.
    lead_end: int
    value: "ValueSpan"


class ValueSpan:
    """A value's text, without the comments and blank lines that follow it."""

    def __init__(self, node: Node, lead_end: int = 0) -> None:
        node = node.written or node
        self.node = node._replace(start=lead_end, end=lead_end) if node.start == node.end else node
        self.start, self.end = self.node.start, _end(self.node)
        self.is_flow = node.style in ("{", "[")

    @cached_property
    def entries(self) -> list[EntrySpan]:
        """A scalar and an alias have none."""
        value, text = self.node.value, self.node.source.text
        entries: list[EntrySpan] = []
        for name, (key, item) in value.items() if isinstance(value, dict) else ():
            key = key.written or key
            lead_end = colon.end() if (colon := _COLON.match(text, key.end)) else key.end
            entries.append(EntrySpan(name, key.start, lead_end, ValueSpan(item, lead_end)))
        for index, item in enumerate(value) if isinstance(value, list) else ():
            start = lead_end = (item.written or item).start
            if not self.is_flow and (dash := _DASH.match(text, entries[-1].value.end if entries else self.start)):
                start, lead_end = dash.end() - 1, dash.end()
            entries.append(EntrySpan(index, start, lead_end, ValueSpan(item, lead_end)))
        return entries

    @cached_property
    def by_key(self) -> dict[str | int, EntrySpan]:
        return {entry.key: entry for entry in self.entries}

    def comment_ranges(self, start: int, end: int) -> list[tuple[int, int]]:
        """Between two offsets, where this is the only value."""
        text, found = self.node.source.text, []
        for low, high in [*_literal_ranges(self.node), (end, end)]:
            found += [(start + match.start(), start + match.end()) for match in _COMMENT.finditer(text[start:low])]
            start = max(start, high)
        return found

    def comments(self, start: int, end: int) -> list[str]:
        return [self.node.source.text[low:high] for low, high in self.comment_ranges(start, end)]


def _end(node: Node) -> int:
    node = node.written or node
    if not node.style and not isinstance(node.value, str):
        return _end(node.value[-1] if isinstance(node.value, list) else next(reversed(node.value.values()))[1])
    if node.style in ("|", ">") and (header := _BLOCK_HEADER.match(node.typed)):
        last = node.end - 1 if "+" in header[1] else node.start + len(node.typed.rstrip(" \n"))
        return node.source.text.index("\n", last)
    return node.end


def _literal_ranges(node: Node) -> list[tuple[int, int]]:
    """Those in which a # is text, in order, at any depth."""
    node = node.written or node
    if not isinstance(node.value, str):
        items = node.value if isinstance(node.value, list) else [item for pair in node.value.values() for item in pair]
        return [span for item in items for span in _literal_ranges(item)]
    if node.style in ("|", ">") and (header := _BLOCK_HEADER.match(node.source.text, node.start)):
        return [(node.source.text.index("\n", header.end()), _end(node))]
    return [(node.start, node.end)]
