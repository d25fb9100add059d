"""Clues from the templates whose literal text a paste has, in order."""

from collections.abc import Iterator
from typing import NamedTuple

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue
from errdex.search.forms import Form
from errdex.search.index import IndexedMessage, Topic
from errdex.search.thresholds import FEW, MANY, SOME, Strength
from errdex.search.tokenizer import flattened, size_of

# A clue's strength, and whether it is sure.
Grade = tuple[Strength, bool]


class Fit(NamedTuple):
    characters: int
    is_whole: bool
    # Where it starts.
    start: int
    # How much of the text is left where the template stops fitting.
    rest: int = 0


def message_clues(topics: list[Topic], segment: str) -> Iterator[Clue]:
    lines = patterns.ELLIPSIS.sub("", "\n".join(filter(None, map(flattened, segment.split("\n")))))
    # A message may be wrapped anywhere.
    text = lines.replace("\n", " ")
    size = size_of(text)
    for at, topic in enumerate(topics):
        hinted = max(
            (fit.characters for form in topic.get("hints", ()) if (fit := _fit(form, text)).is_whole), default=0
        )
        hinted *= hinted >= MANY
        clues = [
            clue
            for message in topic.get("messages", ())
            for form in message["forms"]
            if (fit := _fit(form, text)).characters >= FEW and (clue := _clue(at, message, form, fit, lines, size))
        ]
        if clues:
            best = max(clues, key=lambda clue: (clue.strength, clue.weight))
            yield best._replace(weight=best.weight + hinted)
        elif hinted:
            yield Clue(at, Strength.MESSAGE, hinted, is_sure=True)


def _clue(at: int, message: IndexedMessage, form: Form, fit: Fit, lines: str, size: int) -> Clue | None:
    before = lines[max(0, fit.start - thresholds.LOOK_BEHIND) : fit.start]
    opens = bool(patterns.BEFORE_MESSAGE.search(before))
    weight: float = fit.characters + thresholds.WHOLE_BONUS * fit.is_whole + thresholds.OPENING_BONUS * opens
    grade = _grade_whole(message, form, fit, size, opens) if fit.is_whole else _grade_start(form, fit, lines, size)
    if grade is None:
        return None
    strength, is_sure = grade
    is_tail = patterns.CONTINUATION.search(form[0]) or patterns.AFTER_SENTENCE.search(before)
    if is_tail and fit.start > SOME:
        # It only adds to another sentence, and that sentence says what went wrong.
        strength, is_sure = Strength.WORDS, False
    weight -= thresholds.INTERNAL_PENALTY * message.get("is_internal", False)
    return Clue(at, strength, weight, is_sure, message, is_whole=fit.is_whole, opens=opens)


def _grade_whole(message: IndexedMessage, form: Form, fit: Fit, size: int, opens: bool) -> Grade | None:
    characters = fit.characters
    is_most_of_text = 2 * characters > size
    if message.get("is_catch_all"):
        if is_most_of_text:
            return Strength.MESSAGE, False
    elif characters >= MANY or is_most_of_text:
        return Strength.MESSAGE, True
    elif opens and characters >= SOME:
        return Strength.MESSAGE, len(form) == 1 and not form[0].endswith(" ")
    return (Strength.WORDS, False) if characters >= (FEW if opens else SOME) else None


def _grade_start(form: Form, fit: Fit, text: str, size: int) -> Grade | None:
    characters = fit.characters
    is_all_of_text = characters >= thresholds.NEARLY_ALL * size
    if characters >= thresholds.LONG_START:
        return Strength.MESSAGE, is_all_of_text
    is_likely = text.startswith(form[0][: len(text)]) or characters >= MANY
    may_be_cut = fit.rest < thresholds.SHORTEST_CUT <= len(text) <= thresholds.LONGEST_CUT
    if characters < SOME or not is_likely or not (is_all_of_text or may_be_cut):
        return None
    strength = Strength.MESSAGE if 2 * characters > size and characters >= MANY else Strength.CUT_MESSAGE
    return strength, characters >= MANY and is_all_of_text


def _fit(form: Form, text: str) -> Fit:
    position = 0
    places: list[int] = []
    for run in form:
        at = text.find(run, position)
        if at < 0:
            return _cut_fit(form, text, places, position)
        places.append(at)
        # An empty value leaves one space for two runs.
        position = at + len(run.removesuffix(" "))
    # A run may also stand earlier in a log, so each moves up to the next.
    for number in reversed(range(len(form) - 1)):
        run = form[number]
        places[number] = text.rfind(run, 0, places[number + 1] + run.endswith(" "))
    return Fit(_characters(form, places), True, places[0])


def _cut_fit(form: Form, text: str, places: list[int], position: int) -> Fit:
    """The text may end inside the first run that it lacks."""
    run = form[len(places)]
    at = text.find(run[0], max(position, len(text) - len(run)))
    while at >= 0 and not run.startswith(text[at:]):
        at = text.find(run[0], at + 1)
    ending = size_of(text[at:]) if at >= 0 else 0
    # A few letters at the end may fit by chance.
    rest = len(text) - position if ending < FEW else 0
    return Fit(_characters(form, places) + ending, False, places[0] if places else at, rest)


def _characters(form: Form, places: list[int]) -> int:
    total = end = 0
    for run, at in zip(form, places, strict=False):
        if not total or len(run) >= MANY or at - end <= thresholds.LONGEST_VALUE:
            total += size_of(run)
        end = at + len(run)
    return total
