"""Places in the user's files. A file is read again only if there is something to say about it."""

import io
import re
import tokenize
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

from errdex.diagnostics import Place
from errdex.sources.facts.records import Span
from errdex.system.decoding import decoded

IGNORE_MARK = re.compile(r"errdex: *ignore\b")


def text_of(path: Path) -> str:
    data = path.read_bytes()
    return decode_source(data) if path.suffix == ".py" else decoded(data, "replace").replace("\r\n", "\n")


def place_in(path: Path, lines: list[str], span: Span) -> Place:
    line = lines[span.line - 1].encode()
    end = span.end_column if span.last_line == span.line else None
    before, marked = (part.decode(errors="ignore") for part in (line[: span.column], line[span.column : end]))
    return Place(path, span.line, len(before) + 1, len(marked), lines[span.line - 1])


class SourceText:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = text_of(path)
        self._lines = self._text.split("\n")

    def place(self, span: Span) -> Place:
        return place_in(self._path, self._lines, span)

    @cached_property
    def ignored_lines(self) -> set[int]:
        marked = {number for number, line in enumerate(self._lines, 1) if IGNORE_MARK.search(line)}
        if self._path.suffix != ".py" or not marked:
            return marked
        tokens = tokenize.generate_tokens(io.StringIO(self._text).readline)
        try:
            comments = [token for token in tokens if token.type == tokenize.COMMENT]
        except (SyntaxError, tokenize.TokenError):
            return marked
        return {token.start[0] for token in comments if IGNORE_MARK.search(token.string)}
