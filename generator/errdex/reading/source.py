"""A catalog's text, and where each offset in it lies."""

import re
from bisect import bisect_right
from functools import cached_property
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Finding, Place
from errdex.system.decoding import decoded


class Unreadable(Exception):
    """Reading cannot go on past this finding."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Source:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text.replace("\r\n", "\n").replace("\r", "\n")
        # Spans that a repair has overwritten. Their real text is unknown, so nothing more should be said about them.
        self.overwritten: list[tuple[int, int]] = []

    @classmethod
    def decode(cls, path: Path, data: bytes) -> "Source":
        try:
            return cls(path, decoded(data))
        except UnicodeDecodeError as error:
            readable = cls(path, error.object.decode(error.encoding, "replace"))
            offset = len(cls(path, error.object[: error.start].decode(error.encoding, "replace")).text)
            fault = errors.BadEncoding(byte=error.object[error.start], encoding=error.encoding.upper())
            raise Unreadable(Finding.of(fault, readable.place(offset, offset + 1))) from None

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_span(self, line: int) -> tuple[int, int]:
        start = self._line_starts[line - 1]
        return start, self._line_starts[line] - 1 if line < len(self._line_starts) else len(self.text)

    def place(self, start: int, end: int) -> Place:
        line = self.line_number(start)
        line_start, line_end = self.line_span(line)
        width = max(1, min(end, line_end) - start)
        return Place(self.path, line, start - line_start + 1, width, self.text[line_start:line_end])
