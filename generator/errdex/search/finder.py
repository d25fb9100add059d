"""Finds what a pasted text is about. The site's scripts take the same steps, and one set of cases tests both."""

from functools import cached_property
from typing import NamedTuple

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue
from errdex.search.hint_values import filled
from errdex.search.index import Index, IndexedMessage, Topic
from errdex.search.match_identifiers import IdentifierMatcher
from errdex.search.match_messages import message_clues
from errdex.search.match_words import WordMatcher
from errdex.search.thresholds import Strength
from errdex.search.tokenizer import loose
from errdex.search.tracebacks import segments_of


class Result(NamedTuple):
    """A topic, with the place and the advice of the message, symptom or reason that was found."""

    topic: Topic
    page: str
    anchor: str
    fix: str
    message: str
    is_former: bool
    lacks_fix: bool
    # Its words are the catalog's, never the pasted text's.
    issue_search: str


class Answer(NamedTuple):
    # Best first.
    results: list[Result]
    is_sure: bool
    unknown_code: str | None


class Finder:
    def __init__(self, index: Index) -> None:
        self._topics = index["topics"]
        self._identifiers = IdentifierMatcher(index)

    def sure(self, text: str) -> list[Result]:
        """The errors that the text surely shows, the main one first."""
        found = [self._clues(segment) for segment in segments_of(text)]
        return [self._result(clues[0], []) for clues in found if clues and clues[0].is_sure]

    def find(self, text: str) -> Answer:
        segments = segments_of(text)
        found = [self._clues(segment) for segment in segments]
        unknown = [self._identifiers.unknown_code(segment) for segment in segments]
        # Beside a code that the catalog lacks, only another code or a name can be trusted.
        sure = [
            clues
            for clues, code in zip(found, unknown, strict=True)
            if clues and clues[0].is_sure and (code is None or clues[0].strength >= Strength.CODE)
        ]
        if sure:
            # A class that has no message of its own only passes on another error.
            bests = sorted((clues[0] for clues in sure), key=self._is_wrapper)
            last = [] if found[0] in sure else self._guesses(segments[:1], found[:1], unknown)[:1]
            others = [clue for clues in sure for clue in clues if clue.strength > Strength.WORDS]
            ordered = [*bests, *last, *others]
        else:
            ordered = self._guesses(segments, found, unknown)
        best = _first_of_each(ordered)
        reasons = [
            self._topics[clue.topic]
            for clues in found
            for clue in clues
            if self._topics[clue.topic]["kind"] == "reason"
        ]
        results = [self._result(clue, reasons) for clue in best[: thresholds.MOST_RESULTS]]
        missing = [] if sure else [*unknown, *map(self._identifiers.unknown_exit_code, segments)]
        return Answer(results, bool(sure), next(filter(None, missing), None))

    @cached_property
    def _words(self) -> WordMatcher:
        return WordMatcher(self._topics)

    def _is_wrapper(self, clue: Clue) -> bool:
        return clue.names_class and not self._topics[clue.topic].get("messages")

    def _guesses(self, segments: list[str], found: list[list[Clue]], unknown: list[str | None]) -> list[Clue]:
        bare_codes = [loose(code) for code in unknown if code]
        guessable = [
            item
            for item in segments
            if not (self._identifiers.is_standard_exception(item) or loose(item) in bare_codes)
            and not patterns.EXIT.fullmatch(item)
        ]
        by_words = [clue for item in guessable[: thresholds.GUESSED_SEGMENTS] for clue in self._words.clues(item)]
        return _ranked([*(clue for clues in found for clue in clues if self._may_help(clue)), *by_words])

    def _may_help(self, clue: Clue) -> bool:
        """Among the many messages of an application, some few words fit in the middle of any log."""
        is_chance = clue.strength is Strength.WORDS and not (clue.opens and clue.weight >= thresholds.HELPFUL_WEIGHT)
        return not (is_chance and self._topics[clue.topic].get("is_handwritten"))

    def _clues(self, segment: str) -> list[Clue]:
        """The best clue for each topic, best first."""
        by_message = {clue.topic: clue for clue in message_clues(self._topics, segment)}
        if self._identifiers.is_standard_exception(segment):
            # In one of Python's own exceptions, a short message fits by chance.
            by_message = {at: clue for at, clue in by_message.items() if clue.is_sure and clue.weight > thresholds.MANY}
        named = self._identifiers.clues(segment)
        clues = [_with_message(clue, by_message.get(clue.topic)) for clue in named]
        classes = {self._topics[clue.topic]["name"] for clue in named if clue.names_class}
        has_sure_name = any(clue.strength is Strength.NAME for clue in named)
        for clue in (*by_message.values(), *(clue for clue in clues if clue.strength is Strength.CODE)):
            if self._is_confirmed(clue, classes):
                weight = clue.weight + thresholds.CLASS_BONUS + (self._topics[clue.topic]["name"] in classes)
                clue = clue._replace(strength=Strength.NAME, weight=weight, is_sure=True)
            elif has_sure_name and clue.is_sure and clue.is_whole and clue.weight >= thresholds.MANY:
                # The class that is named only wraps this message.
                clue = clue._replace(strength=Strength.NAME)
            clues.append(clue)
        ranked = _ranked(clues)
        if len(ranked) > 1 and ranked[0][1:3] == ranked[1][1:3] and ranked[0].strength is Strength.MESSAGE:
            # Two errors say the same. If the text goes on in words rather than values, those words must decide.
            if thresholds.WORDY_RATIO * ranked[0].weight < sum(len(word) for word in segment.split() if word.isalpha()):
                return [clue._replace(strength=Strength.WORDS, is_sure=False) for clue in ranked]
            ranked[0] = ranked[0]._replace(is_sure=False)
        return [clue._replace(segment=segment) for clue in ranked[:1]] + ranked[1:]

    def _is_confirmed(self, clue: Clue, classes: set[str]) -> bool:
        """Whether the text names the class whose message or code it has."""
        topic = self._topics[clue.topic]
        if topic["name"] in classes:
            # Python itself has much to say under a builtin's name.
            return not topic.get("is_builtin") or clue.is_sure or (clue.is_whole and clue.opens)
        # `Base: message` is more exactly the descendant that has that message or code.
        is_firm = clue.is_sure or clue.strength is Strength.MESSAGE
        return is_firm and not classes.isdisjoint(topic.get("ancestors", ()))

    def _result(self, clue: Clue, reasons: list[Topic]) -> Result:
        topic = self._topics[clue.topic]
        message = clue.message or {"forms": []}
        reason = next((item for item in reasons if item.get("anchor") in topic.get("reasons", ())), None)
        hint = message.get("fix", "")
        if "blanks" in message and clue.strength > Strength.WORDS:
            hint = filled(hint, message["blanks"], clue.segment)
        fix = (reason and reason.get("fix")) or hint or topic.get("fix", "")
        lacks_fix = not fix and _needs_fix(topic, message)
        return Result(
            topic,
            page=message.get("page") or topic["page"],
            anchor=message.get("anchor") or topic.get("anchor", ""),
            fix=fix,
            message=message.get("text") or topic.get("message", ""),
            is_former=message.get("is_former", False),
            lacks_fix=lacks_fix,
            issue_search=(message.get("issue_search") or topic.get("issue_search", "")) if lacks_fix else "",
        )


def _needs_fix(topic: Topic, message: IndexedMessage) -> bool:
    """An error that is found without its message may have its fixes with its messages."""
    has_other_fixes = "text" not in message and any(other.get("fix") for other in topic.get("messages", ()))
    return topic["kind"] not in ("exit", "retired") and not has_other_fixes


def _with_message(clue: Clue, fitting: Clue | None) -> Clue:
    """A message picks among the errors that a code or a name leaves."""
    if fitting is None:
        return clue
    return clue._replace(weight=clue.weight + fitting.weight / thresholds.TIE_BREAK, message=fitting.message)


def _ranked(clues: list[Clue]) -> list[Clue]:
    return _first_of_each(sorted(clues, key=lambda clue: (-clue.strength, -clue.weight, clue.topic)))


def _first_of_each(clues: list[Clue]) -> list[Clue]:
    best: dict[int, Clue] = {}
    for clue in clues:
        best.setdefault(clue.topic, clue)
    return list(best.values())
