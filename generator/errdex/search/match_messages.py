"""Clues from the templates whose literal text a paste has, in order."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue, MessageSpan
from errdex.search.form_index import FormIndex
from errdex.search.forms import Form
from errdex.search.index import IndexedMessage, Topic
from errdex.search.thresholds import FEW, MANY, PLENTY, SOME, WORD_COST, Strength
from errdex.search.tokenizer import size_of
from errdex.search.tracebacks import is_closing

# A clue's strength, and whether it is sure.
Grade = tuple[Strength, bool]


class Fit(NamedTuple):
    characters: int
    is_whole: bool
    # The start and the end of each run that was found.
    runs: tuple[tuple[int, int], ...]


class Setting(NamedTuple):
    """What stands around a fit."""

    # On its line: what a program or a log puts before a message, and what is left between that and the first run.
    prefix: str
    lead: str
    # It starts where a message would. It is the rest of its line, and no part of another error.
    opens: bool
    is_rest: bool
    end: int


class MessageMatcher:
    def __init__(self, topics: list[Topic]) -> None:
        # Each with its topic and its message. A hint has no message.
        self._forms: list[tuple[int, IndexedMessage | None, Form]] = []
        for at, topic in enumerate(topics):
            self._forms += [(at, message, form) for message in topic.get("messages", ()) for form in message["forms"]]
            self._forms += [(at, None, form) for form in topic.get("hints", ())]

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
        for at, message, form in self._forms if may_guess else [self._forms[n] for n in self._index.candidates(text)]:
            fit = _fit([*filter(None, form)], text)
            if message is None:
                if fit.is_whole and fit.characters >= MANY:
                    hinted[at] = max(fit.characters, hinted.get(at, 0))
            elif fit.characters >= (FEW if fit.is_whole else SOME) and (clue := _clue(at, message, form, fit, lines)):
                clues.append(clue)
        found = {clue.topic for clue in clues}
        return [
            *(
                clue._replace(weight=clue.weight + hinted[clue.topic]) if clue.topic in hinted else clue
                for clue in clues
            ),
            *(Clue(at, Strength.MESSAGE, weight, is_sure=True) for at, weight in hinted.items() if at not in found),
        ]


def _clue(at: int, message: IndexedMessage, form: Form, fit: Fit, lines: str) -> Clue | None:
    start, setting = fit.runs[0][0], _setting(form, fit, lines)
    grade = _grade_whole(message, form, fit, setting, lines) if fit.is_whole else _grade_start(fit, setting, lines)
    if grade is None:
        return None
    if start > SOME and (
        patterns.AFTER_SENTENCE.search(setting.lead) or patterns.CONTINUATION.search(form[0] or form[1])
    ):
        # It only adds to another sentence, and that sentence says what went wrong.
        grade = Strength.WORDS, False
    weight: float = fit.characters + thresholds.WHOLE_BONUS * fit.is_whole
    weight += thresholds.OPENING_BONUS * (not setting.lead)
    weight -= thresholds.TIE_PENALTY * message.get("is_internal", False)
    line = lines[start - len(setting.lead) - len(setting.prefix) : setting.end].partition("\n")[0]
    is_exact = fit.is_whole and (grade[1] or (setting.opens and not patterns.PLAIN_WORD.search(setting.lead)))
    place = MessageSpan(fit.runs, start, setting.end, is_exact)
    return Clue(at, grade[0], weight, grade[1], message, place=place, is_aside=is_closing(line))


def _setting(form: Form, fit: Fit, lines: str) -> Setting:
    start, end = fit.runs[0][0], fit.runs[-1][1]
    before = lines[max(0, start - thresholds.LONGEST_VALUE) : start].rpartition("\n")[2]
    found = patterns.PREFIX.search(f"{before}{lines[start]}")
    prefix = found[0] if found else ""
    lead = before[len(prefix) :]
    opens = not (lead and form[0])
    if not form[-1]:
        end = line_end if (line_end := lines.find("\n", end)) >= 0 else len(lines)
    is_rest = opens and not (lines.startswith(": ", end) or patterns.QUOTING.search(patterns.BRACKETED.sub("", prefix)))
    return Setting(prefix, lead, opens, is_rest, end)


def _grade_whole(message: IndexedMessage, form: Form, fit: Fit, setting: Setting, lines: str) -> Grade | None:
    """The less a template says, the more exactly the text must be that template and nothing else."""
    characters, is_catch_all = fit.characters, message.get("is_catch_all", False)
    is_apart = setting.opens and not patterns.GOES_ON.search(lines[setting.end : setting.end + MANY])
    doubt = WORD_COST * _words_in_values(fit, setting, lines)
    if not is_apart:
        needed = PLENTY
    elif setting.is_rest and len(form) == 1:
        needed = FEW
    else:
        needed = min(max(SOME + doubt, SOME if setting.is_rest else MANY), PLENTY)
    # What any program could say is ours only where our own log or command says it.
    is_ours = not is_catch_all or (is_apart and setting.is_rest and patterns.LEVEL.search(setting.prefix))
    if characters >= needed and is_ours:
        return Strength.MESSAGE, True
    is_likely = is_apart and setting.is_rest and (len(fit.runs) > 1 or characters > doubt)
    if (
        (characters >= SOME and is_likely)
        or (characters >= MANY and not is_catch_all)
        or 2 * characters > size_of(lines)
    ):
        return Strength.MESSAGE, False
    return (Strength.WORDS, False) if characters >= SOME or setting.opens else None


def _words_in_values(fit: Fit, setting: Setting, lines: str) -> int:
    """Plain words where values should be speak of another message. After a colon, they quote an error."""
    gaps = [(before[1], after[0]) for before, after in pairwise([*fit.runs, (setting.end, 0)])]
    values = [setting.lead, *(lines[start:end] for start, end in gaps if lines[start - 2 : start] not in (": ", ":\n"))]
    return sum(
        len(patterns.PLAIN_WORD.findall(patterns.QUOTED.sub("", value[: thresholds.LONGEST_VALUE]))) for value in values
    )


def _grade_start(fit: Fit, setting: Setting, lines: str) -> Grade | None:
    characters, size, rest = fit.characters, size_of(lines), len(lines) - fit.runs[-1][1]
    is_all_of_text = characters >= thresholds.NEARLY_ALL * size
    if characters >= thresholds.LONG_START:
        return Strength.MESSAGE, is_all_of_text or (setting.is_rest and not rest)
    is_likely = characters >= MANY or fit.runs[0][0] == 0 or not (rest or setting.lead)
    may_be_cut = not rest or rest < thresholds.SHORTEST_CUT <= len(lines) <= thresholds.LONGEST_CUT
    if not (is_likely and (is_all_of_text or may_be_cut)):
        return None
    strength = Strength.MESSAGE if 2 * characters > size and characters >= MANY else Strength.CUT_MESSAGE
    return strength, characters >= MANY and is_all_of_text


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
    """The text may end inside the first run that it lacks."""
    run = runs[len(places)]
    at = text.find(run[0], max(position, len(text) - len(run)))
    while at >= 0 and not run.startswith(text[at:]):
        at = text.find(run[0], at + 1)
    if at < 0:
        return _measured(runs, places, is_whole=False)
    fit = _measured([*runs[: len(places)], text[at:]], [*places, at], is_whole=False)
    # A few letters at the end may fit by chance.
    return fit if size_of(text[at:]) >= FEW else fit._replace(runs=fit.runs[:-1])


def _measured(runs: list[str], places: list[int], *, is_whole: bool) -> Fit:
    total, found = 0, list[tuple[int, int]]()
    for run, at in zip(runs, places, strict=False):
        if not found or len(run) >= MANY or at - found[-1][1] <= thresholds.LONGEST_VALUE:
            # With an empty value, it fits less well than a template that has none there.
            total += size_of(run) - 2 * bool(found and at < found[-1][1])
        found.append((at, at + len(run)))
    return Fit(total, is_whole, tuple(found))
