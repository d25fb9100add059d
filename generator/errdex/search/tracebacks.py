"""Cuts a pasted text into its errors, less the frames between them."""

import json
from typing import NamedTuple

from errdex.search import patterns
from errdex.search.thresholds import MOST_SEGMENTS


class Segment(NamedTuple):
    text: str
    # It holds the lines that a log marks as less than errors.
    is_warning: bool = False


def segments_of(text: str) -> list[Segment]:
    """The last comes first: in Python it is the error that was raised, and on the JVM the root cause."""
    lines, warnings = _apart_from_warnings(_lines(text))
    found: list[list[str]] = [[]]
    # Where the last Python frame started. The lines of code under it are indented further.
    margin = -1
    for line in lines:
        if frame := patterns.PYTHON_FRAME.search(line):
            found.append([])
            margin = frame.start()
        elif patterns.BOUNDARY.search(line):
            before, *rest = patterns.BOUNDARY.split(line)
            found[-1].append(before)
            found += ([after] for after in rest)
            margin = -1
        elif not patterns.JVM_FRAME.search(line) and (margin < 0 or line[max(0, margin - 2) : margin + 1].strip()):
            found[-1].append(line)
            margin = -1
    texts = [segment for part in found if (segment := "\n".join(part).strip())][::-1]
    kept = texts[: MOST_SEGMENTS - 1] + texts[MOST_SEGMENTS - 1 :][-1:]
    segments = [Segment(patterns.LABEL_OF_LONE_CODE.sub("", segment)) for segment in kept]
    return [*segments, Segment("\n".join(warnings), is_warning=True)] if warnings else segments or [Segment(text)]


def is_closing(line: str) -> bool:
    """A tally or a footer only speaks of the errors before it."""
    return bool(patterns.TALLY.search(line) or patterns.FOOTER.search(line))


def has_error(segment: Segment) -> bool:
    lines = [] if segment.is_warning else segment.text.split("\n")
    return any(patterns.ERROR_LINE.search(line) and not is_closing(line) for line in lines)


def _lines(text: str) -> list[str]:
    lines = [line for raw in patterns.LINE_BREAK.split(text) for line in patterns.LINE_BREAK.split(_unescaped(raw))]
    return [patterns.DECORATION.sub("", line) for line in lines if not patterns.RICH_SOURCE_LINE.search(line)]


def _unescaped(line: str) -> str:
    """A JSON log, or a `repr`, holds a whole traceback on one line."""
    if not patterns.ESCAPED_LINE.search(line):
        return line
    return patterns.ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), line)


def _apart_from_warnings(lines: list[str]) -> tuple[list[str], list[str]]:
    """An unmarked line after a warning may be its next line or an error, so it counts as both."""
    others, warnings, follows_warning = [], [], False
    for line in lines:
        is_warning = bool(patterns.WARNING_LINE.search(line))
        follows_warning = is_warning or (follows_warning and not patterns.ERROR_LINE.search(line))
        if follows_warning:
            warnings.append(line)
        if not is_warning:
            others.append(line)
    return others, warnings
