"""Scores a text by the literal characters of each template that it has, in order."""

import re

from errdex.search.index import Topic

# Only the end of a text can be a cut message.
TAIL = 2000
_ENOUGH_CHARACTERS = 10


def template_scores(topics: list[Topic], text: str) -> dict[int, float]:
    tail = re.sub(r" ?(\.\.\.|…)$", "", text[-TAIL:])

    def score(runs: list[str], may_be_cut: bool) -> int:
        characters, is_whole = _fit(runs, text)
        if not is_whole:
            characters = _fit(runs, tail)[0] if may_be_cut else 0
        opens = text.startswith(runs[0][: len(text)])
        if characters < _ENOUGH_CHARACTERS and not (is_whole and opens and characters >= 4):
            return 0
        return characters + 2 * is_whole + 3 * opens

    scores: dict[int, float] = {}
    for at, topic in enumerate(topics):
        message = max((score(runs, True) for runs in topic["messages"]), default=0)
        if total := message + max((score(runs, False) for runs in topic["hints"]), default=0):
            scores[at] = total
    return scores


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
