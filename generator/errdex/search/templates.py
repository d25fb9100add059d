"""Scores a text by the literal characters of each template that it has, in order."""

import re
from typing import NamedTuple

from errdex.search.index import Topic, Wording

# Only the end of a text can be a cut message.
TAIL = 2000
_ENOUGH_CHARACTERS = 10
# Hand-written messages often begin alike, so a part of one must be longer to count.
_ENOUGH_OF_A_WORDING = 20
_CLASS_NAME = re.compile(r"^[\w.<>]+: ")


class Fits(NamedTuple):
    scores: dict[int, float]
    # For a topic that fits best by one of its wordings, that one.
    wordings: dict[int, Wording]


def template_scores(topics: list[Topic], text: str) -> Fits:
    tail = re.sub(r" ?(\.\.\.|…)$", "", text[-TAIL:])
    after_name = _CLASS_NAME.sub("", text)

    def score(runs: list[str], may_be_cut: bool, is_wording: bool = False) -> int:
        characters, is_whole = _fit(runs, text)
        if not is_whole:
            characters = _fit(runs, tail)[0] if may_be_cut else 0
        opens = text.startswith(runs[0][: len(text)]) or (is_wording and after_name.startswith(runs[0]))
        enough = _ENOUGH_OF_A_WORDING if is_wording and not is_whole else _ENOUGH_CHARACTERS
        if characters < enough and not (is_whole and opens and characters >= 4):
            return 0
        return characters + 2 * is_whole + 3 * opens

    fits = Fits({}, {})
    for at, topic in enumerate(topics):
        message: float = max((score(runs, True) for runs in topic["messages"]), default=0)
        for wording in topic["wordings"]:
            best = max((score(runs, True, True) for runs in wording["forms"]), default=0)
            # Of two that fit alike, today's message wins over a former one and over the error's own.
            if best and (ranked := best + (0.25 if wording["is_former"] else 0.5)) > message:
                message, fits.wordings[at] = ranked, wording
        if total := message + max((score(runs, False) for runs in topic["hints"]), default=0):
            fits.scores[at] = total
    return fits


def _fit(runs: list[str], text: str) -> tuple[int, bool]:
    """How many literal characters the text has in order, and whether that is all of them."""
    position = characters = 0
    for run in runs:
        at = text.find(run, position)
        if at < 0:
            # The text may be cut inside this run.
            start = text.find(run[0], max(position, len(text) - len(run)))
            while start >= 0 and not run.startswith(text[start:]):
                start = text.find(run[0], start + 1)
            return characters + (0 if start < 0 else len(text) - start), False
        characters += len(run)
        # An empty value leaves one space for two runs.
        position = at + len(run) - run.endswith(" ")
    return characters, True
