"""Turns a tree of changes into the smallest replacements of text that make them."""

import re
from dataclasses import replace
from itertools import pairwise, repeat
from typing import Any, NamedTuple

from errdex.diagnostics import KeyPath
from errdex.editing.changes import ValueChange
from errdex.editing.yaml_spans import SPACE_OR_COMMENTS, EntrySpan, ValueSpan
from errdex.editing.yaml_writer import Style, is_spaced
from errdex.reading.tree import Node

_COMMA = re.compile(rf"{SPACE_OR_COMMENTS}(,)(?: *+(?![#\n]))?")
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#.*)?\n")
_COMMENT_LINE = re.compile(r"(?:[ \t]*\n)*( *)#.*\n")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class TextEdit(NamedTuple):
    start: int
    end: int
    text: str


class _EntryChange(NamedTuple):
    """An existing entry and the new ones that follow it."""

    entry: EntrySpan
    is_kept: bool
    added: list[tuple[str | int, Any]]


def text_edits(root: ValueSpan, change: ValueChange, old: Any) -> list[TextEdit]:
    """In the order of the text, which ends in a newline. Deletions may overlap."""
    text = root.node.source.text
    builder = _EditBuilder(text)
    is_json = root.is_flow and all(text[entry.start] == '"' for entry in root.entries)
    # A block scalar could swallow a comment that is indented below it.
    style = Style(is_json=is_json, allows_block_text=False)
    builder.collection(root, change, old, (), style)
    return sorted(builder.text_edits, key=lambda edit: edit.start)


class _EditBuilder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.text_edits: list[TextEdit] = []

    def style_of(self, span: ValueSpan, outer: Style) -> Style:
        """The indentation that is nearest to the top of a collection."""
        indents: dict[type, int] = {}
        nodes = [span.node]
        for parent in nodes:
            pairs = parent.value.values() if isinstance(parent.value, dict) else zip(repeat(None), parent.value)
            for key, node in pairs:
                node = node.written or node
                if not node.style and not isinstance(node.value, str):
                    nodes.append(node)
                    if key and type(node.value) not in indents:
                        first = ValueSpan(node).entries[0]
                        indents[type(node.value)] = self._column(first) - self._column(key.written or key)
        mapping_indent, list_indent = indents.get(dict, outer.mapping_indent), indents.get(list, outer.list_indent)
        return replace(outer, mapping_indent=mapping_indent, list_indent=list_indent)

    def collection(self, span: ValueSpan, change: ValueChange, old: Any, path: KeyPath, style: Style) -> None:
        entries = span.entries
        style = self.style_of(span, style)
        additions = change.additions([entry.key for entry in entries])

        def added(sibling: str | int | None) -> list[tuple[str | int, Any]]:
            # A key that is new here may have an old value from a merge.
            pairs = ((key, change.within[key].applied(old.get(key))) for key in additions[sibling])
            return [(key, value) for key, value in pairs if value is not None]

        last = [*added(None), *enumerate(change.appended, len(entries))]
        if not entries:
            self._put(span.end - 1, span.end - 1, ", ".join(style.flow_entry(*pair) for pair in last))
            return
        slots = []
        for entry in entries:
            inner = change.within.get(entry.key)
            is_kept = not inner or self._value(entry, inner, old[entry.key], (*path, entry.key), style, span.is_flow)
            slots.append(_EntryChange(entry, is_kept, added(entry.key)))
        slots[-1].added.extend(last)
        if span.is_flow:
            self._flow_entries(slots, style)
        else:
            self._block_entries(slots, path, style)

    def _value(
        self, entry: EntrySpan, change: ValueChange, old: Any, path: KeyPath, style: Style, in_flow: bool
    ) -> bool:
        """Change an entry's value. False if the entry is to go instead."""
        new, span = change.applied(old), entry.value
        if new is None:
            return False
        if new == old:
            return True
        if change.replacement is None and span.entries and type(new) is type(old) and (new or span.is_flow):
            self.collection(span, change, old, path, style)
            return True
        column = self._column(entry)
        if in_flow or (span.is_flow and span.entries):
            head, body = style.inline(new, in_flow=in_flow), list[str]()
        else:
            head, body = style.block_value(path, new, column)
        if kept := span.comments(entry.lead_end, span.end):
            self._put_lines(self._line_start(entry.start), [" " * column + comment for comment in kept])
        lead = self.text[entry.lead_end : span.start]
        if entry.lead_end > entry.start and (not lead or "\n" in lead):
            lead = " "
        self._put(entry.lead_end, span.end, head and lead + head)
        if body:
            self._put_lines(self._below(entry), body)
        return True

    def _block_entries(self, slots: list[_EntryChange], path: KeyPath, style: Style) -> None:
        gaps = [
            bool(_BLANK_LINE.search(self.text, above.entry.value.end, below.entry.start))
            for above, below in pairwise(slots)
        ]
        has_blank_lines = 2 * sum(gaps) > len(gaps) if gaps else is_spaced(path)
        column = self._column(slots[0].entry)
        is_first = True
        for entry, is_kept, added in slots:
            if not is_kept:
                self._remove_lines(entry)
                self._close_gap(entry, is_first=is_first and not added and entry is not slots[-1].entry)
            is_first = is_first and not is_kept
            for key, value in added:
                lines = style.block_entry((*path, key), value, column)
                self._put_lines(self._below(entry), ["", *lines] if has_blank_lines and not is_first else lines)
                is_first = False

    def _flow_entries(self, slots: list[_EntryChange], style: Style) -> None:
        final = max((index for index, slot in enumerate(slots) if slot.is_kept or slot.added), default=-1)
        has_trailing_comma = bool(_COMMA.match(self.text, slots[-1].entry.value.end))
        for index, (entry, is_kept, added) in enumerate(slots):
            if is_kept and not added and index != final:
                continue
            end = entry.value.end
            comma = _COMMA.match(self.text, end)
            new = [style.flow_entry(*pair) for pair in added]
            is_followed = index < final or has_trailing_comma
            if self._has_own_lines(entry):
                if not is_kept:
                    self._remove_lines(entry)
                elif new and not comma:
                    self._put(end, end, ",")
                elif comma and not new and not is_followed:
                    self._put(*comma.span(1), "")
                if new:
                    lines = ",\n".join(" " * self._column(entry) + text for text in new)
                    self._put_lines(self._line_end(end), [lines + "," * is_followed])
                continue
            if is_kept:
                self._put(end, end, "".join(f", {text}" for text in new))
            else:
                kept = entry.value.comments(entry.lead_end, end)
                indent = " " * self._column(entry)
                self._put(entry.start, end, "".join(f" {comment}\n{indent}" for comment in kept) + ", ".join(new))
            if comma and not (is_followed and (is_kept or new)):
                self._put(comma.start(1), comma.end(), "")

    def _remove_lines(self, entry: EntrySpan) -> None:
        start, end = self._line_start(entry.start), self._line_end(entry.value.end)
        kept = entry.value.comments(entry.lead_end, end)
        lines = "".join(f"{' ' * self._column(entry)}{comment}\n" for comment in kept)
        self._put(start, end, lines)

    def _close_gap(self, entry: EntrySpan, *, is_first: bool) -> None:
        """Take one of the blank lines around an entry that is removed."""
        start, end = self._line_start(entry.start), self._line_end(entry.value.end)
        below = self.text[end : end + 1]
        if is_first and below == "\n":
            self._put(end, end + 1, "")
        elif self.text.endswith("\n\n", 0, start) and below in ("\n", ""):
            self._put(start - 1, start, "")

    def _has_own_lines(self, entry: EntrySpan) -> bool:
        rest, comma = _REST_OF_LINE.match(self.text, entry.value.end), _COMMA.match(self.text, entry.value.end)
        if not rest or (comma and comma.start(1) >= rest.end()):
            return False
        return not self.text[self._line_start(entry.start) : entry.start].strip()

    def _below(self, entry: EntrySpan) -> int:
        """The line after an entry and after the comments that are indented under it."""
        offset = self._line_end(entry.value.end)
        while (comment := _COMMENT_LINE.match(self.text, offset)) and len(comment[1]) > self._column(entry):
            offset = comment.end()
        return offset

    def _column(self, entry: EntrySpan | Node) -> int:
        return entry.start - self._line_start(entry.start)

    def _line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _line_end(self, offset: int) -> int:
        return self.text.index("\n", offset) + 1

    def _put_lines(self, offset: int, lines: list[str]) -> None:
        self._put(offset, offset, "".join(f"{line}\n" for line in lines))

    def _put(self, start: int, end: int, text: str) -> None:
        self.text_edits.append(TextEdit(start, end, text))
