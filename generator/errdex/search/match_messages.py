"""Clues from the templates whose literal text a paste has, in order."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue, MessageSpan
from errdex.search.form_index import FormIndex
from errdex.search.forms import Form
from errdex.search.index import IndexedMessage, Topic
from errdex.search.thresholds import FEW, MANY, PLENTY, SOME, TIE_PENALTY, WORD_COST, Strength
from errdex.search.tokenizer import size_of

# A clue's strength, and whether it is sure.
Grade = tuple[Strength, bool]


class Fit(NamedTuple):
    characters: int
    is_whole: bool
    # The start and the end of each run that was found.
    runs: tuple[tuple[int, int], ...]


class MessageMatcher:
    def __init__(self, topics: list[Topic]) -> None:
        self._topics = topics
        # Each with its topic and its message. A hint has no message, and comes first.
        self._forms: list[tuple[int, IndexedMessage | None, Form]] = []
        for at, topic in enumerate(topics):
            self._forms += [(at, None, form) for form in topic.get("hints", ())]
            self._forms += [(at, message, form) for message in topic.get("messages", ()) for form in message["forms"]]

    @cached_property
    def _index(self) -> FormIndex:
        return FormIndex([form for _, _, form in self._forms])

    def clues(self, segment: str, *, may_guess: bool) -> list[Clue]:
        """Only a guess can rest on less of a template than the index goes by."""
        lines = "\n".join([" ".join(words) for line in segment.replace("`", "").split("\n") if (words := line.split())])
        lines = patterns.ELLIPSIS.sub("", lines) if lines.endswith((".", "…")) else lines
        # A message may be wrapped anywhere.
        text = lines.lower().replace("\n", " ")
        # In lower case a few letters get longer, which would shift every place.
        lines = lines if len(lines) == len(text) else lines.lower()
        clues, hinted = [], dict[int, int]()
        tries_all = may_guess and len(text) <= thresholds.LONGEST_UNINDEXED
        for at, message, form in self._forms if tries_all else [self._forms[n] for n in self._index.candidates(text)]:
            fit = _fit([*filter(None, form)], text)
            if message is None:
                if fit.is_whole and fit.characters >= MANY:
                    hinted[at] = max(fit.characters, hinted.get(at, 0))
            elif fit.characters >= (FEW if fit.is_whole else SOME) and (clue := _clue(at, message, form, fit, lines)):
                is_exact = clue.place.is_exact and "is_handwritten" in self._topics[at]
                strength = max(clue.strength, Strength.SHORT_MESSAGE) if is_exact else clue.strength
                clues.append(clue._replace(strength=strength, weight=clue.weight + hinted.get(at, 0)))
        hints_alone = hinted.keys() - {clue.topic for clue in clues}
        return clues + [Clue(at, Strength.MESSAGE, hinted[at], is_sure=True) for at in hints_alone]


class Setting:
    """What stands around a fit."""

    def __init__(self, form: Form, fit: Fit, lines: str) -> None:
        start, end = fit.runs[0][0], fit.runs[-1][1]
        before = lines[max(0, start - thresholds.LONGEST_VALUE) : start].rpartition("\n")[2]
        # On its line: what a program or a log puts before a message, and what is left between that and the first run.
        self.prefix = found[0] if (found := patterns.PREFIX.search(before + lines[start])) else ""
        self.lead = before[len(self.prefix) :]
        # After a closing colon, the next line belongs to it.
        if not form[-1] or lines.startswith(":\n", end - 1):
            end = line_end if (line_end := lines.find("\n", end + bool(form[-1]))) >= 0 else len(lines)
        self.end = end
        # It starts where a message would. It is the rest of its line, and no part of another error.
        self.opens = not (self.lead and form[0])
        is_part = lines.startswith(": ", end) or patterns.QUOTING.search(patterns.BRACKETED.sub("", self.prefix))
        self.is_rest = self.opens and not is_part


def _clue(at: int, message: IndexedMessage, form: Form, fit: Fit, lines: str) -> Clue | None:
    start, setting = fit.runs[0][0], Setting(form, fit, lines)
    grade = _grade_whole(message, form, fit, setting, lines) if fit.is_whole else _grade_start(fit, setting, lines)
    if grade is None:
        return None
    # A tail only adds to another sentence, and that sentence says what went wrong.
    is_tail = start > SOME and patterns.CONTINUATION.search(form[0] or form[1])
    strength, is_sure = (Strength.WORDS, False) if is_tail else grade
    weight = fit.characters + thresholds.WHOLE_BONUS * fit.is_whole - TIE_PENALTY * ("is_internal" in message)
    line = lines[start - len(setting.lead) - len(setting.prefix) : setting.end].partition("\n")[0]
    is_exact = is_sure or (setting.opens and not patterns.PLAIN_WORD.search(setting.lead))
    is_notice = "is_untraced" in message and patterns.ERROR_LINE.search(lines, setting.end)
    is_aside = bool(is_notice or patterns.CLOSING.search(line))
    place = MessageSpan(fit.runs, start, setting.end, is_exact)
    return Clue(at, strength, weight, is_sure, message, place=place, is_aside=is_aside)


def _grade_whole(message: IndexedMessage, form: Form, fit: Fit, setting: Setting, lines: str) -> Grade | None:
    """The less a template says, the more exactly the text must be that template and nothing else."""
    characters, is_catch_all = fit.characters, message.get("is_catch_all", False)
    is_apart = setting.opens and not patterns.GOES_ON.search(lines[setting.end : setting.end + MANY])
    doubt = WORD_COST * _words_in_values(fit, setting, lines)
    needed = PLENTY
    if is_apart and setting.is_rest:
        needed = FEW if len(form) == 1 else SOME + doubt
    elif is_apart:
        needed = max(SOME + doubt, MANY)
    # What any program could say is ours only where our own log or command says it.
    is_ours = not is_catch_all or (is_apart and setting.is_rest and patterns.LEVEL.search(setting.prefix))
    if characters >= min(needed, PLENTY) and is_ours:
        return Strength.MESSAGE, True
    is_likely = is_apart and setting.is_rest and (len(fit.runs) > 1 or characters > doubt)
    if (characters >= SOME and is_likely) or (characters >= MANY and not is_catch_all):
        return Strength.MESSAGE, False
    return (Strength.WORDS, False) if characters >= SOME or setting.opens else None


def _words_in_values(fit: Fit, setting: Setting, lines: str) -> int:
    """Plain words where values should be speak of another message. After a colon, they quote an error."""
    gaps = [(before[1], after[0]) for before, after in pairwise([*fit.runs, (setting.end, 0)])]
    values = [setting.lead, *(lines[start:end] for start, end in gaps if lines[start - 2 : start] not in (": ", ":\n"))]
    unquoted = (patterns.QUOTED.sub("", value[: thresholds.LONGEST_VALUE]) for value in values)
    return sum(len(patterns.PLAIN_WORD.findall(value)) for value in unquoted)


def _grade_start(fit: Fit, setting: Setting, lines: str) -> Grade | None:
    """A log may cut a message, a user may paste only its first sentence, and another release may end it otherwise."""
    characters, size, end = fit.characters, size_of(lines), fit.runs[-1][1]
    is_all_of_text, is_cut = characters >= thresholds.NEARLY_ALL * size, end == len(lines)
    if characters >= thresholds.LONG_START:
        return Strength.MESSAGE, is_all_of_text or (setting.is_rest and is_cut)
    is_cut_in_value = len(lines) - end < thresholds.SHORTEST_CUT <= len(lines) <= thresholds.LONGEST_CUT
    if characters >= MANY:
        is_sentence = setting.opens and patterns.SENTENCE_END.search(lines[end - 2 : end + 1])
        strength = Strength.MESSAGE if 2 * characters > size else Strength.PARTIAL_MESSAGE
        return (strength, is_all_of_text) if is_all_of_text or is_cut or is_cut_in_value or is_sentence else None
    is_likely = not setting.lead if is_cut else is_cut_in_value and not fit.runs[0][0]
    return (Strength.PARTIAL_MESSAGE, False) if is_likely else None


def _fit(runs: list[str], text: str) -> Fit:
    position = 0
    places: list[int] = []
    for run in runs:
        at = text.find(run, position)
        if at < 0:
            return _cut_fit(runs, text, places, position)
        places.append(at)
        # An empty value leaves one space for two runs.
        position = at + len(run.removesuffix(" "))
    # A run may also stand earlier in a log, so each moves up to the next.
    for number in reversed(range(len(runs) - 1)):
        run = runs[number]
        places[number] = text.rfind(run, 0, places[number + 1] + run.endswith(" "))
    return _measured(runs, places, is_whole=True)


def _cut_fit(runs: list[str], text: str, places: list[int], position: int) -> Fit:
    """The text may end inside the first run that it lacks, or have only that run's first sentence."""
    run = runs[len(places)]
    at = text.find(run[0], max(position, len(text) - len(run)))
    while at >= 0 and not run.startswith(text[at:]):
        at = text.find(run[0], at + 1)
    part, sentence = text[at:] if at >= 0 else "", run.partition(". ")[0]
    if len(part) < len(sentence) < len(run) and (found := text.find(sentence, position)) >= 0:
        part, at = sentence, found
    fit = _measured([*runs[: len(places)], part], [*places, at] if part else places, is_whole=False)
    # A few letters at the end may fit by chance.
    return fit._replace(runs=fit.runs[:-1]) if 0 < size_of(part) < FEW else fit


def _measured(runs: list[str], places: list[int], *, is_whole: bool) -> Fit:
    found = tuple([(at, at + len(run)) for run, at in zip(runs, places, strict=False)])
    # With an empty value, it fits less well than a template that has none there.
    empty_values = sum(after[0] < before[1] for before, after in pairwise(found))
    return Fit(size_of("".join(runs[: len(found)])) - 2 * empty_values, is_whole, found)
