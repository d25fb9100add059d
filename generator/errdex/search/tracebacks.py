"""Cuts a pasted text into its errors, less the frames between them."""

import json
from collections.abc import Iterator

from errdex.search import patterns
from errdex.search.clues import Segment
from errdex.search.thresholds import MOST_SEGMENTS


def segments_of(text: str) -> list[Segment]:
    """The last comes first: in Python it is the error that was raised, and on the JVM the root cause."""
    warnings, follows_warning = [], False
    found: list[list[str]] = [[]]
    # Where the last Python frame started. The lines of code under it are indented further.
    margin = -1
    for line in _lines(text):
        is_warning = bool(patterns.WARNING_LINE.search(line))
        # An unmarked line after a warning may be its next line or an error, so it counts as both.
        if follows_warning := is_warning or (follows_warning and not patterns.ERROR_LINE.search(line)):
            warnings.append(line)
        if is_warning:
            continue
        is_source_line = margin >= 0 and not line[max(0, margin - 2) : margin + 1].strip()
        if frame := patterns.PYTHON_FRAME.search(line):
            found.append([])
            margin = frame.start()
        elif patterns.BOUNDARY.search(line) or not (is_source_line or patterns.JVM_FRAME.search(line)):
            before, *rest = patterns.BOUNDARY.split(line)
            found[-1].append(before)
            found += ([after] for after in rest)
            margin = -1
    texts = [segment for part in found if (segment := "\n".join(part).strip())][::-1]
    kept = texts[: MOST_SEGMENTS - 1] + texts[MOST_SEGMENTS - 1 :][-1:]
    segments = [Segment(patterns.LABEL_OF_LONE_CODE.sub("", segment)) for segment in kept]
    return [*segments, Segment("\n".join(warnings), is_warning=True)] if warnings else segments or [Segment(text)]


def has_error(segment: Segment) -> bool:
    lines = [] if segment.is_warning else segment.text.split("\n")
    return any(patterns.ERROR_LINE.search(line) and not patterns.CLOSING.search(line) for line in lines)


def _lines(text: str) -> Iterator[str]:
    for line in patterns.LINE_BREAK.split(text):
        if patterns.ESCAPED_LINE.search(line):
            # A JSON log, or a `repr`, holds a whole traceback on one line.
            line = patterns.ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), line)
        yield from (patterns.DECORATION.sub("", part) for part in patterns.LINE_BREAK.split(line))
