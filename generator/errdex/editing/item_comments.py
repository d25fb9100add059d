"""The comments that belong to an item of a list: those right above it, beside it and within it."""

import re

from errdex.diagnostics import KeyPath
from errdex.editing.text_edits import TextEdit
from errdex.editing.yaml_spans import EntrySpan, ValueSpan

_AFTER_ITEM = re.compile(r"[ \t]*,?[ \t]*(?:#.*)?(?:\n|\Z)")


class ItemComments:
    def __init__(self, root: ValueSpan, key_path: KeyPath) -> None:
        self._text = text = root.node.source.text
        self._entry = _entry_at(root, key_path)
        start = self._entry.start if self._entry else 0
        self._line_start = text.rfind("\n", 0, start) + 1
        self._lead = text[self._line_start : start]

    def texts(self) -> list[str]:
        return [self._text[start:end] for start, end in self._ranges()]

    def removal(self) -> list[TextEdit]:
        edits = []
        for start, end in self._ranges():
            line_start = self._text.rfind("\n", 0, start) + 1
            code = self._text[line_start:start].rstrip()
            edits.append(TextEdit(line_start + len(code), end if code else end + 1, ""))
        return edits

    def addition(self, comments: list[str]) -> TextEdit:
        indent = " " * (len(self._lead) - len(self._lead.lstrip()))
        return TextEdit(self._line_start, self._line_start, "".join(f"{indent}{text}\n" for text in comments))

    def _ranges(self) -> list[tuple[int, int]]:
        """An item that shares its line has none of its own."""
        entry, text, column = self._entry, self._text, len(self._lead)
        rest = entry and _AFTER_ITEM.match(text, entry.value.end)
        if not entry or not rest or self._lead.strip():
            return []
        # A comment that is indented further belongs to the item above it.
        above, below = re.compile(rf" {{0,{column}}}#"), re.compile(rf" {{{column + 1},}}#.*\n")
        start, end = self._line_start, rest.end()
        while start and above.match(text, previous := text.rfind("\n", 0, start - 1) + 1):
            start = previous
        while comment := below.match(text, end):
            end = comment.end()
        return entry.value.comment_ranges(start, end)


def _entry_at(root: ValueSpan, key_path: KeyPath) -> EntrySpan | None:
    """None for what only an alias or a merge gives."""
    entry, span = None, root
    for key in key_path:
        entry = span.by_key.get(key)
        if entry is None:
            return None
        span = entry.value
    return entry
