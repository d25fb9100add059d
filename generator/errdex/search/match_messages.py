"""Clues from the templates whose literal text a paste has, in order."""

from collections.abc import Iterator
from typing import NamedTuple

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue
from errdex.search.index import Form, IndexedMessage, Topic
from errdex.search.thresholds import FEW, MANY, SOME, Strength
from errdex.search.tokenizer import flattened


class Fit(NamedTuple):
    characters: int
    is_whole: bool
    # Whether it starts where a message would: at the start, or after a label.
    opens: bool
    # How much of the text is left where the template stops fitting.
    rest: int = 0


def message_clues(topics: list[Topic], segment: str) -> Iterator[Clue]:
    text = patterns.ELLIPSIS.sub("", flattened(segment))
    for at, topic in enumerate(topics):
        hinted = max(
            (fit.characters for form in topic.get("hints", ()) if (fit := _fit(form, text)).is_whole), default=0
        )
        hinted *= hinted >= MANY
        clues = [
            clue
            for message in topic.get("messages", ())
            for form in message["forms"]
            if (clue := _clue(at, message, form, text))
        ]
        if clues:
            best = max(clues, key=lambda clue: (clue.strength, clue.weight))
            yield best._replace(weight=best.weight + hinted)
        elif hinted:
            yield Clue(at, Strength.MESSAGE, hinted, is_sure=True)


def _clue(at: int, message: IndexedMessage, form: Form, text: str) -> Clue | None:
    characters, is_whole, opens, rest = _fit(form, text)
    weight = characters + thresholds.WHOLE_BONUS * is_whole + thresholds.OPENING_BONUS * opens
    is_most_of_text = 2 * characters > len(text)
    # Such a template only adds to a sentence of the caller's, and that sentence says what went wrong.
    is_suffix = form[0].startswith(".") and not is_most_of_text
    if is_whole and not is_suffix and (characters >= MANY or (opens and characters >= SOME) or is_most_of_text):
        is_sure = characters >= MANY or (len(form) == 1 and not form[0].endswith(" ")) or is_most_of_text
        return Clue(at, Strength.MESSAGE, weight, is_sure, message)
    if is_whole:
        is_enough = characters >= SOME or (opens and characters >= FEW)
        return Clue(at, Strength.WORDS, weight, message=message) if is_enough else None
    is_all_of_text = characters >= thresholds.NEARLY_ALL * len(text)
    if characters >= thresholds.LONG_START:
        return Clue(at, Strength.MESSAGE, weight, is_all_of_text, message)
    is_likely = text.startswith(form[0][: len(text)]) or characters >= MANY
    may_be_cut = rest < thresholds.SHORTEST_CUT <= len(text) <= thresholds.LONGEST_CUT
    if characters < SOME or not is_likely or not (is_all_of_text or may_be_cut):
        return None
    strength = Strength.MESSAGE if is_most_of_text and characters >= MANY else Strength.CUT_MESSAGE
    return Clue(at, strength, weight, characters >= MANY and is_all_of_text, message)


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
            opens = opens or (not characters and bool(patterns.BEFORE_MESSAGE.search(text[max(0, at - 2) : at])))
            characters += min(len(run), len(text) - at)
        if is_cut:
            # A few letters at the end may fit by chance.
            return Fit(characters, False, opens, len(text) - position if at < 0 or len(text) - at < FEW else 0)
        # An empty value leaves one space for two runs.
        position = at + len(run) - run.endswith(" ")
    return Fit(characters, True, opens)
