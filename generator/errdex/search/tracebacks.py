"""Cuts a pasted text into its errors, less the frames between them."""

import json

from errdex.search import patterns
from errdex.search.thresholds import MOST_SEGMENTS


def segments_of(text: str) -> list[str]:
    """The last comes first: in Python it is the error that was raised, and on the JVM the root cause."""
    # A closing count of errors says less than any of them, so it comes after them all.
    tallies: list[str] = []
    found: list[list[str]] = [tallies, []]
    # Where the last Python frame started. The lines of code under it are indented further.
    margin = -1
    for line in _without_warnings(_lines(text)):
        if frame := patterns.PYTHON_FRAME.search(line):
            found.append([])
            margin = frame.start()
        elif patterns.BOUNDARY.search(line):
            before, *rest = patterns.BOUNDARY.split(line)
            found[-1].append(before)
            found += ([after] for after in rest)
            margin = -1
        elif not patterns.JVM_FRAME.search(line) and (margin < 0 or line[max(0, margin - 2) : margin + 1].strip()):
            (tallies if patterns.TALLY.search(line) else found[-1]).append(line)
            margin = -1
    texts = [segment for lines in found if (segment := "\n".join(lines).strip())][::-1] or [text]
    kept = texts[: MOST_SEGMENTS - 1] + texts[MOST_SEGMENTS - 1 :][-1:]
    return [patterns.LABEL_OF_LONE_CODE.sub("", segment) for segment in kept]


def _lines(text: str) -> list[str]:
    lines = [line for raw in patterns.LINE_BREAK.split(text) for line in patterns.LINE_BREAK.split(_unescaped(raw))]
    return [patterns.DECORATION.sub("", line) for line in lines if not patterns.RICH_SOURCE_LINE.search(line)]


def _unescaped(line: str) -> str:
    """A JSON log, or a `repr`, holds a whole traceback on one line."""
    if not patterns.ESCAPED_LINE.search(line):
        return line
    return patterns.ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), line)


def _without_warnings(lines: list[str]) -> list[str]:
    """The warnings before an error are not what went wrong."""
    last_error = max((at for at, line in enumerate(lines) if patterns.ERROR_LINE.search(line)), default=0)
    return [line for at, line in enumerate(lines) if at >= last_error or not patterns.WARNING_LINE.search(line)]
