"""One file of a catalog: its bytes as read, the changes that wait, and the bytes that they give."""

import json
import re
from bisect import bisect_left
from functools import cache, partial
from pathlib import Path
from typing import Any

from errdex import errors
from errdex.diagnostics import KeyPath, short_path
from errdex.editing.changes import ImpossibleEdit, ValueChange, data_of, holds
from errdex.editing.text_edits import TextEdit, text_edits
from errdex.editing.yaml_spans import ValueSpan
from errdex.reading.files import Files
from errdex.reading.source import Source
from errdex.reading.tree import Budget, Node
from errdex.system.decoding import decoded

_LINE_END = re.compile(r"\r\n?|\n")
_MALFORMED = "it is not a well-formed YAML mapping"
_ALIAS_REASON = "the edit would not give the intended data; an anchor or a << merge may share the value"


class CatalogFile:
    def __init__(self, path: Path, original: bytes, files: Files) -> None:
        self.path = path
        self.original = original
        self._files = files
        self._start_from(original)

    def _start_from(self, content: bytes) -> None:
        """Later changes are made to this content."""
        self._content = content
        self.change = ValueChange()
        # They are made first, since a change keeps the comments of what it removes.
        self.comment_edits: set[TextEdit] = set()
        self.spans = ValueSpan(root := self._tree(self._typed(), _MALFORMED))
        self.data = cache(partial(data_of, root))

    def has(self, key_path: KeyPath) -> bool:
        """Whether the file has a section or an entry of one."""
        data: Any = self.data()
        for key in key_path:
            if not isinstance(data, dict) or key not in data:
                return False
            data = data[key]
        return True

    def apply(self) -> None:
        if (content := self.edited()) is not self._content:
            self._start_from(content)

    def edited(self) -> bytes:
        """The content that the changes give."""
        if not (self.change.within or self.comment_edits):
            return self._content
        try:
            expected = self.change.applied(self.data())
        except ImpossibleEdit as reason:
            raise self.refusal(str(reason)) from None
        typed = _with_edits(self._typed(), sorted(self.comment_edits))
        spans = ValueSpan(self._tree(typed, _ALIAS_REASON)) if self.comment_edits else self.spans
        text = _with_edits(typed, text_edits(spans, self.change, self.data()))
        if not decoded(self._content).endswith(("\n", "\r")):
            text = text.removesuffix("\n").removesuffix("\r")
        if not holds(self._tree(text, _ALIAS_REASON), expected):
            raise self.refusal(_ALIAS_REASON)
        return self._encoded(text)

    def refusal(self, reason: str) -> errors.CannotEditError:
        return errors.CannotEditError(path=short_path(self.path), reason=reason)

    def _typed(self) -> str:
        """The text with its own line ends, and with one at its end."""
        try:
            typed = decoded(self._content)
        except UnicodeDecodeError:
            raise self.refusal(_MALFORMED) from None
        if typed.endswith(("\n", "\r")):
            return typed
        return typed + next(iter(_LINE_END.findall(typed)[-1:]), "\n")

    def _tree(self, text: str, reason: str) -> Node:
        root, findings = self._files.parsed(Source(self.path, text), Budget())
        if root is None or not isinstance(root.value, dict) or any(finding.is_error for finding in findings):
            raise self.refusal(reason)
        return root

    def _encoded(self, text: str) -> bytes:
        encoding = json.detect_encoding(self.original)
        if encoding in ("utf-16", "utf-32"):
            # These names mean that there is a BOM, and would write it in this machine's byte order.
            return f"\ufeff{text}".encode(encoding + ("-le" if self.original[0] == 0xFF else "-be"))
        return text.encode(encoding)


def _with_edits(typed: str, replacements: list[TextEdit]) -> str:
    """Edits count each line end as one character. New lines end as the line before them does."""
    pairs = [match.start() - count for count, match in enumerate(re.finditer("\r\n", typed))]
    pieces, done = [], 0
    for edit in replacements:
        start, end = (offset + bisect_left(pairs, offset) for offset in (edit.start, edit.end))
        line_end = next(found[0] for found in _LINE_END.finditer(typed, start - 2) if found.end() >= start)
        pieces += [typed[done:start], edit.text.replace("\n", line_end)]
        done = max(done, end)
    return "".join(pieces) + typed[done:]
