"""Clues from the templates whose literal text a paste has, in order."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from errdex.search.evidence import Clue, Ground
from errdex.search.index import Form, Saying, Topic
from errdex.search.vocabulary import flattened

# Literal characters: fewer than the first say nothing, and from the second on a fit is no accident.
_SOME, _MANY = 10, 24
# So long a start is the message itself, though another release may end it differently.
_LONG_START = 80
# A paste of a length between these may be a message that something cut short.
_CUT_LENGTH, _LONGEST_CUT = 60, 2000
_OPENING = re.compile(r"(?:^|[:\]] )\Z")


class Fit(NamedTuple):
    characters: int
    is_whole: bool
    # Whether it starts where a message would: at the start, or after a label.
    opens: bool
    # How much of the text is left where the template stops fitting.
    rest: int = 0


def message_clues(topics: list[Topic], segment: str) -> Iterator[Clue]:
    text = re.sub(r" ?(\.\.\.|…)\Z", "", flattened(segment))
    for at, topic in enumerate(topics):
        hinted = max(
            (fit.characters for form in topic.get("hints", ()) if (fit := _fit(form, text)).is_whole), default=0
        )
        hinted *= hinted >= _MANY
        clues = [
            clue
            for saying in topic.get("sayings", ())
            for form in saying["forms"]
            if (clue := _clue(at, saying, form, text))
        ]
        if clues:
            best = max(clues, key=lambda clue: (clue.ground, clue.weight))
            yield best._replace(weight=best.weight + hinted)
        elif hinted:
            yield Clue(at, Ground.MESSAGE, hinted, is_sure=True)


def _clue(at: int, saying: Saying, form: Form, text: str) -> Clue | None:
    characters, is_whole, opens, rest = _fit(form, text)
    weight = characters + 2 * is_whole + 3 * opens
    is_most_of_text = 2 * characters > len(text)
    # Such a template only adds to a sentence of the caller's, and that sentence says what went wrong.
    is_afterword = form[0].startswith(".") and not is_most_of_text
    if is_whole and not is_afterword and (characters >= _MANY or (opens and characters >= _SOME) or is_most_of_text):
        is_sure = characters >= _MANY or (len(form) == 1 and not form[0].endswith(" ")) or is_most_of_text
        return Clue(at, Ground.MESSAGE, weight, is_sure, saying)
    if is_whole:
        return (
            Clue(at, Ground.WORDS, weight, saying=saying)
            if characters >= _SOME or (opens and characters >= 4)
            else None
        )
    is_all_of_text = characters >= 0.8 * len(text)
    if characters >= _LONG_START:
        return Clue(at, Ground.MESSAGE, weight, is_all_of_text, saying)
    is_likely = text.startswith(form[0][: len(text)]) or characters >= _MANY
    if characters < _SOME or not is_likely or not (is_all_of_text or rest < _CUT_LENGTH <= len(text) <= _LONGEST_CUT):
        return None
    ground = Ground.MESSAGE if is_most_of_text and characters >= _MANY else Ground.CUT_MESSAGE
    return Clue(at, ground, weight, characters >= _MANY and is_all_of_text, saying)


def _fit(form: Form, text: str) -> Fit:
    position = characters = 0
    opens = False
    for run in form:
        at = text.find(run, position)
        is_cut = at < 0
        if is_cut:
            # The text may end inside this run.
            at = text.find(run[0], max(position, len(text) - len(run)))
            while at >= 0 and not run.startswith(text[at:]):
                at = text.find(run[0], at + 1)
        if at >= 0:
            opens = opens or (not characters and bool(_OPENING.search(text[max(0, at - 2) : at] if at else "")))
            characters += min(len(run), len(text) - at)
        if is_cut:
            # A few letters at the end may fit by chance.
            return Fit(characters, False, opens, len(text) - position if at < 0 or len(text) - at < 4 else 0)
        # An empty value leaves one space for two runs.
        position = at + len(run) - run.endswith(" ")
    return Fit(characters, True, opens)
