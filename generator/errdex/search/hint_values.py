"""Fills the placeholders of a message's hint from the pasted text, where their values are sure."""

from typing import TypedDict

from errdex.model import Placeholder
from errdex.search import patterns

# Stands before and after a paste, so that a value at either end has a run beside it too.
_EDGE = "\0"


class Blanks(TypedDict):
    # The literal text around the values, in lower case. The last run ends a line.
    runs: list[str]
    # The label of each value between them, or "" where no paste can make it sure.
    labels: list[str]


def blanks_of(pieces: list[str | Placeholder], hint: str) -> Blanks | None:
    """None if there is nothing to fill."""
    runs, labels = [""], list[str]()
    names = [piece.name for piece in pieces if not isinstance(piece, str)]
    for piece in pieces:
        if isinstance(piece, str):
            runs[-1] = "\n".join(line.strip() for line in f"x{piece}x".lower().split("\n"))[1:-1]
        elif labels and not runs[-1]:
            # Nothing says where one of two touching values ends.
            labels[-1] = ""
        else:
            # A log may put anything before each line.
            is_sure = names.count(piece.name) == 1 and not runs[-1].endswith("\n")
            labels.append(piece.name if is_sure else "")
            runs.append("")
    if not any(label in labels for label in patterns.HINT_LABEL.findall(hint) if label):
        return None
    return Blanks(runs=[runs[0] or _EDGE, *runs[1:-1], f"{runs[-1]}\n{'' if runs[-1] else _EDGE}"], labels=labels)


def filled(hint: str, blanks: Blanks, segment: str) -> str:
    text = _EDGE + "".join(f"{line.strip()}\n" for line in segment.split("\n")) + _EDGE
    runs, values = blanks["runs"], {}
    # In lower case a few letters get longer, which would shift every place.
    places = _places(runs, text.lower()) if len(text.lower()) == len(text) else []
    for label, before, after, start, end in zip(blanks["labels"], runs, runs[1:], places, places[1:], strict=False):
        if label and min(start, end) >= 0 and _is_sure(value := text[start + len(before) : end], before, after):
            values[label] = value
    return patterns.HINT_LABEL.sub(lambda found: values.get(found[1], found[0]), hint)


def _places(runs: list[str], text: str) -> list[int]:
    """Where each run stands, or -1 if the template also fits with it elsewhere. Empty if it does not fit."""
    places, position = [], 0
    for run in runs:
        if (at := text.find(run, position)) < 0:
            return []
        places.append(at)
        position = at + len(run)
    position = len(text)
    for number in reversed(range(len(runs))):
        position = text.rfind(runs[number], 0, position)
        if position != places[number]:
            places[number] = -1
    return places


def _is_sure(value: str, before: str, after: str) -> bool:
    if not (value.isprintable() and patterns.HINT_VALUE.search(value)) or patterns.HINT_DOUBT.search(value):
        return False
    if before == _EDGE:
        return bool(patterns.HINT_LONE_WORD.search(value))
    if after.endswith(_EDGE):
        return not patterns.HINT_SUFFIX.search(value)
    # A closing full stop separates nothing, and file names hold one.
    return after == ".\n" or after.removesuffix("\n") not in value.lower()
