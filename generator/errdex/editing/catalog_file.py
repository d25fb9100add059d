"""One file of a catalog: its bytes as read, the changes that wait, and the bytes that they give."""

import json
import re
from bisect import bisect_left
from pathlib import Path
from typing import Any

from errdex import errors
from errdex.diagnostics import KeyPath, short_path
from errdex.editing.changes import ImpossibleEdit, ValueChange, as_read, data_of
from errdex.editing.item_comments import ItemComments
from errdex.editing.text_edits import TextEdit, text_edits
from errdex.editing.yaml_spans import ValueSpan, parse_spans
from errdex.reading.source import Source, Unreadable
from errdex.reading.syntax import parse
from errdex.system.decoding import decoded

_ALIAS_REASON = "the edit would not give the intended data; an anchor or a << merge may share the value"


class CatalogFile:
    def __init__(self, path: Path, original: bytes) -> None:
        self.path = path
        self.original = original
        self._start_from(original, self._read(original, "it is not a well-formed YAML mapping"))

    def _start_from(self, content: bytes, data: Any) -> None:
        """Later changes are made to this content."""
        self._content = content
        self.change = ValueChange()
        # They are made first, since a change keeps the comments of what it removes.
        self.comment_edits: set[TextEdit] = set()
        self.data = data
        self._spans: tuple[str, ValueSpan] | None = None

    def comments_of(self, key_path: KeyPath) -> ItemComments:
        if self._spans is None:
            text = Source(self.path, self._typed()).text
            self._spans = text, parse_spans(text)
        return ItemComments(*self._spans, key_path)

    def has(self, key_path: KeyPath) -> bool:
        """Whether the file has a section or an entry of one."""
        data: Any = self.data
        for key in key_path:
            if not isinstance(data, dict) or key not in data:
                return False
            data = data[key]
        return True

    def apply(self) -> None:
        self._start_from(*self._result())

    def edited(self) -> bytes:
        return self._result()[0]

    def _result(self) -> tuple[bytes, Any]:
        """The content that the changes give, and its data."""
        if not (self.change.within or self.comment_edits):
            return self._content, self.data
        try:
            expected = as_read(self.change.applied(self.data))
        except ImpossibleEdit as reason:
            raise self.refusal(str(reason)) from None
        has_final_newline = decoded(self._content).endswith(("\n", "\r"))
        typed = _with_edits(self._typed(), sorted(self.comment_edits))
        text = _with_edits(typed, text_edits(Source(self.path, typed).text, self.change, self.data))
        result = self._encoded(text if has_final_newline else text.removesuffix("\n").removesuffix("\r"))
        if as_read(data := self._read(result, _ALIAS_REASON)) != expected:
            raise self.refusal(_ALIAS_REASON)
        return result, data

    def refusal(self, reason: str) -> errors.CannotEditError:
        return errors.CannotEditError(path=short_path(self.path), reason=reason)

    def _typed(self) -> str:
        """The text with its own line ends, and with one at its end."""
        typed = decoded(self._content)
        if typed.endswith(("\n", "\r")):
            return typed
        return typed + next(iter(re.findall(r"\r\n?|\n", typed)[-1:]), "\n")

    def _read(self, content: bytes, reason: str) -> Any:
        try:
            root, findings = parse(Source.decode(self.path, content))
        except Unreadable:
            raise self.refusal(reason) from None
        if root is None or not isinstance(root.value, dict) or any(finding.is_error for finding in findings):
            raise self.refusal(reason)
        return data_of(root)

    def _encoded(self, text: str) -> bytes:
        encoding = json.detect_encoding(self.original)
        if encoding in ("utf-16", "utf-32"):
            # These names mean that there is a BOM, and would write it in this machine's byte order.
            return f"\ufeff{text}".encode(encoding + ("-le" if self.original[0] == 0xFF else "-be"))
        return text.encode(encoding)


def _with_edits(typed: str, replacements: list[TextEdit]) -> str:
    """Edits count each line end as one character. New lines end as the line before them does."""
    pairs = [match.start() - count for count, match in enumerate(re.finditer("\r\n", typed))]
    ends = [(match.end(), match[0]) for match in re.finditer(r"\r\n?|\n", typed)]
    pieces, done = [], 0
    for edit in replacements:
        start, end = (offset + bisect_left(pairs, offset) for offset in (edit.start, edit.end))
        line_end = ends[bisect_left(ends, (start, ""))][1]
        pieces += [typed[done:start], edit.text.replace("\n", line_end)]
        done = max(done, end)
    return "".join(pieces) + typed[done:]
