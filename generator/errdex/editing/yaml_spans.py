"""Where each value stands in a YAML text. The reader's tree resolves aliases and merges, and so forgets that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

SPACE_OR_COMMENTS = r"(?:\s|#.*)*+"
_COLON = re.compile(rf"{SPACE_OR_COMMENTS}:")
_DASH = re.compile(r"(?:\s|#.*|[&!]\S*)*+-")
_COMMENT = re.compile(r"(?<![^\s,\[{])#.*")
_BLOCK_HEADER = re.compile(r"[^|>]*[|>](\S*)")


@dataclass(slots=True)
class ValueSpan:
    """A value's text, without the comments and blank lines that follow it."""

    start: int
    end: int
    is_flow: bool = False
    # None for a scalar or an alias.
    entries: "list[EntrySpan] | None" = None
    # The ranges in which a # is text, in order, at any depth.
    literal: list[tuple[int, int]] = field(default_factory=list)
    _by_key: "dict[str | int, EntrySpan] | None" = None

    def entry(self, key: str | int) -> "EntrySpan | None":
        self._by_key = self._by_key or {entry.key: entry for entry in reversed(self.entries or ())}
        return self._by_key.get(key)


@dataclass(slots=True)
class EntrySpan:
    key: str | int
    start: int
    # Just after the colon or dash.
    lead_end: int
    value: ValueSpan


def parse_spans(text: str) -> ValueSpan:
    """The first document of a text that is known to parse."""
    events: Iterator[Any] = iter(yaml.CBaseLoader(text).get_event, None)
    return _span(text, next(event for event in events if isinstance(event, yaml.NodeEvent)), events)


def comments(text: str, start: int, end: int, value: ValueSpan) -> list[str]:
    """The comments between two offsets, where `value` is the only value."""
    return [text[low:high] for low, high in comment_ranges(text, start, end, value)]


def comment_ranges(text: str, start: int, end: int, value: ValueSpan) -> list[tuple[int, int]]:
    found = []
    for low, high in [*value.literal, (end, end)]:
        found += [(start + match.start(), start + match.end()) for match in _COMMENT.finditer(text[start:low])]
        start = max(start, high)
    return found


def _span(text: str, event: Any, events: Iterator[Any]) -> ValueSpan:
    start, end = event.start_mark.index, event.end_mark.index
    if not isinstance(event, yaml.CollectionStartEvent):
        if getattr(event, "style", "") in ("|", ">") and (header := _BLOCK_HEADER.match(text, start)):
            last = end - 1 if "+" in header[1] else start + len(text[start:end].rstrip(" \n"))
            end = text.index("\n", last)
            return ValueSpan(start, end, literal=[(text.index("\n", header.end()), end)])
        return ValueSpan(start, end, literal=[(start, end)])
    entries: list[EntrySpan] = []
    span = ValueSpan(start, start, bool(event.flow_style), entries)
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        first = _span(text, inner, events)
        if isinstance(event, yaml.MappingStartEvent):
            colon = _COLON.match(text, first.end)
            name = getattr(inner, "value", text[first.start : first.end])
            entry = EntrySpan(name, first.start, colon.end() if colon else first.end, _span(text, next(events), events))
            span.literal.append((first.start, first.end))
        elif not span.is_flow and (dash := _DASH.match(text, span.end)):
            entry = EntrySpan(len(entries), dash.end() - 1, dash.end(), first)
        else:
            entry = EntrySpan(len(entries), first.start, first.start, first)
        if entry.value.start == entry.value.end:
            entry.value = ValueSpan(entry.lead_end, entry.lead_end)
        entries.append(entry)
        span.literal += entry.value.literal
        span.end = entry.value.end
    if span.is_flow:
        span.end = inner.end_mark.index  # type: ignore[union-attr]
    return span
