"""Cuts a pasted text into its errors, less the frames between them."""

import re

from errdex.search import patterns
from errdex.search.thresholds import MOST_SEGMENTS


def segments_of(text: str) -> list[str]:
    """The last comes first: in Python it is the error that was raised, and on the JVM the root cause."""
    found: list[list[str]] = [[]]
    # Where the last Python frame started. The lines of code under it are indented further.
    margin = -1
    for line in _lines(text):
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
    texts = [segment for lines in found if (segment := "\n".join(lines).strip())][::-1] or [text]
    return texts[: MOST_SEGMENTS - 1] + texts[MOST_SEGMENTS - 1 :][-1:]


def _lines(text: str) -> list[str]:
    """A JSON log, or a `repr`, holds a whole traceback on one line."""
    lines: list[str] = []
    for line in re.split(r"\r\n?|\n", patterns.COLOUR.sub("", text)):
        is_escaped = "\\n" in line and patterns.ESCAPED_LINES.search(line)
        lines += line.replace('\\"', '"').replace("\\t", "\t").split("\\n") if is_escaped else [line]
    return lines
