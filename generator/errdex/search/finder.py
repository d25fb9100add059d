"""Finds what a pasted text is about. The site's scripts take the same steps, and one set of cases tests both."""

from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue, Segment
from errdex.search.hint_values import filled
from errdex.search.index import Index, Topic
from errdex.search.match_identifiers import IdentifierMatcher
from errdex.search.match_messages import MessageMatcher
from errdex.search.match_words import WordMatcher
from errdex.search.several_errors import is_among, is_tied, is_wrapper, main_first, readings
from errdex.search.thresholds import Strength
from errdex.search.tokenizer import loose
from errdex.search.tracebacks import has_error, segments_of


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
    # The text surely shows it, though it may not be the main error.
    is_sure: bool


class Answer(NamedTuple):
    # Best first.
    results: list[Result]
    is_sure: bool
    unknown_code: str | None


class Finder:
    def __init__(self, index: Index) -> None:
        self._topics = index["topics"]
        self._identifiers = IdentifierMatcher(index)
        self._messages = MessageMatcher(self._topics)

    def sure(self, text: str, *, is_logged: bool = False) -> list[Result]:
        """The errors that the text surely shows, the main one first. `is_logged` says that a logger wrote it."""
        segments = [self._with_clues(segment, may_guess=False) for segment in segments_of(text)]
        segments = [*map(self._without_raised_twins, segments)] if is_logged else segments
        return [self._result(clue, segments, is_sure=True) for clue in self._shown(segments)]

    def find(self, text: str) -> Answer:
        """The sure errors and what else may fit, or else guesses."""
        segments = [self._with_clues(segment, may_guess=True) for segment in segments_of(text)]
        shown = self._shown(segments)
        if not shown:
            guesses = self._guesses(segments)[: thresholds.MOST_RESULTS]
            readers = (self._identifiers.unknown_code, self._identifiers.unknown_exit_code)
            unknown = next((code for read in readers for segment in segments if (code := read(segment.text))), None)
            return Answer([self._result(clue, segments) for clue in guesses], is_sure=False, unknown_code=unknown)
        ahead = _segments_ahead(shown, segments, text)
        unsure = (clue for clue in self._guesses(ahead) if not (clue.is_sure or clue.is_aside))
        guesses = [clue for clue in unsure if not is_among(clue, shown)][:1]
        listed = {clue.topic for clue in (*guesses, *shown)}
        others = [clue for segment in segments for clue in segment.clues if clue.strength >= Strength.HINT]
        results = [
            *(self._result(clue, segments) for clue in guesses),
            *(self._result(self._with_closest_message(clue), segments, is_sure=True) for clue in shown),
            *(self._result(clue, segments) for clue in _first_of_each(others) if clue.topic not in listed),
        ]
        is_sure = not (guesses or (shown[0].is_aside and ahead))
        return Answer(results[: max(thresholds.MOST_RESULTS, len(shown) + 1)], is_sure, None)

    @cached_property
    def _words(self) -> WordMatcher:
        return WordMatcher(self._topics)

    def _without_raised_twins(self, segment: Segment) -> Segment:
        """A program may log a text and then raise it. A record that names no class is the logged one."""
        logged = [clue for clue in segment.clues if "is_reported" in self._topics[clue.topic]]
        return segment._replace(clues=[clue for clue in segment.clues if clue in logged or not is_tied(clue, logged)])

    def _shown(self, segments: list[Segment]) -> list[Clue]:
        sure = []
        for segment in segments:
            best = readings(self._topics, segment.clues)
            if best and self._identifiers.unknown_code(segment.text):
                # Beside a code that the catalog lacks, only another code or a name can be trusted.
                best = [clue for clue in best if clue.strength >= Strength.CODE]
            sure.append([clue._replace(segment=segment.text) for clue in best])
        return main_first(self._topics, sure)

    def _guesses(self, segments: list[Segment]) -> list[Clue]:
        # Among the many messages of an application, some few words fit in the middle of any log.
        clues = [
            clue
            for segment in segments
            for clue in segment.clues
            if clue.strength > Strength.WORDS or "is_handwritten" not in self._topics[clue.topic]
        ]
        for segment in [*filter(self._may_guess, segments)][: thresholds.GUESSED_SEGMENTS]:
            by_words = [*self._words.clues(segment.text), *self._identifiers.usage_clues(segment.text)]
            clues += [self._levelled(clue, segment) for clue in by_words]
        ranked = _ranked(clues)
        quotable = ranked[: thresholds.MOST_READINGS]
        ranked.sort(key=lambda clue: clue.strength is Strength.WORDS or is_wrapper(self._topics, clue, quotable))
        return _first_of_each(sorted(ranked, key=lambda clue: clue.is_aside))

    def _may_guess(self, segment: Segment) -> bool:
        text = segment.text
        is_bare_code = loose(text) == loose(self._identifiers.unknown_code(text) or "") or patterns.EXIT.fullmatch(text)
        return not (is_bare_code or self._identifiers.is_standard_exception(text))

    def _with_closest_message(self, clue: Clue) -> Clue:
        """Once the class is sure, words may pick among its messages, unless two fit alike."""
        if clue.message or not (clue.names_class and self._topics[clue.topic].get("is_handwritten")):
            return clue
        alike = _ranked([item for item in self._words.clues(clue.segment) if item.topic == clue.topic and item.message])
        is_doubtful = any(item.weight == alike[0].weight and not is_among(item, alike[:1]) for item in alike)
        return clue._replace(message=alike[0].message, segment="") if alike and not is_doubtful else clue

    def _with_clues(self, segment: Segment, *, may_guess: bool) -> Segment:
        fitting = _ranked(self._messages.clues(segment.text, may_guess=may_guess))
        if fitting and self._identifiers.is_standard_exception(segment.text):
            # In one of Python's own exceptions, a short message fits by chance.
            fitting = [clue for clue in fitting if clue.is_sure and clue.weight > thresholds.MANY]
        best = {clue.topic: clue for clue in reversed(fitting)}
        clues = [_with_message(clue, best.get(clue.topic)) for clue in self._identifiers.clues(segment.text)]
        classes = {self._topics[clue.topic]["name"] for clue in clues if clue.names_class}
        for clue in (*fitting, *(clue for clue in clues if clue.strength is Strength.CODE)):
            if self._is_confirmed(clue, classes):
                weight = clue.weight + thresholds.CLASS_BONUS + (self._topics[clue.topic]["name"] in classes)
                clue = clue._replace(strength=Strength.NAME, weight=weight, is_sure=True)
            clues.append(clue)
        ranked = _ranked([self._levelled(clue, segment) for clue in clues])
        if ranked and is_tied(ranked[0], ranked) and not self._topics[ranked[0].topic].get("is_handwritten"):
            # Two errors say the same. If the text goes on in words rather than values, those words must decide.
            letters = sum(len(word) for word in segment.text.split() if word.isalpha())
            if thresholds.WORDY_RATIO * ranked[0].weight < letters:
                ranked = [clue._replace(strength=Strength.WORDS, is_sure=False) for clue in ranked]
        return segment._replace(clues=[clue._replace(segment=segment.text) for clue in ranked[:1]] + ranked[1:])

    def _levelled(self, clue: Clue, segment: Segment) -> Clue:
        """A program may have one text as a warning and as an error. The line's level tells which it is."""
        is_warning = "is_warning" in self._topics[clue.topic]
        weight = clue.weight - thresholds.TIE_PENALTY * (is_warning != segment.is_warning)
        return clue._replace(weight=weight, is_aside=clue.is_aside or is_warning or segment.is_warning)

    def _is_confirmed(self, clue: Clue, classes: set[str]) -> bool:
        """Whether the text names the class whose message or code it has."""
        topic, message = self._topics[clue.topic], clue.message or {"forms": []}
        if topic["name"] in classes:
            # Python itself has much to say under a builtin's name, and programs imitate it.
            is_pythons = patterns.PYTHONS_WORDS.search(message.get("text", ""))
            return not topic.get("is_builtin") or ((clue.is_sure or clue.place.is_exact) and not is_pythons)
        # `Base: message` is more exactly the descendant that has that message or code.
        is_firm = clue.is_sure or (clue.place.is_exact and "is_catch_all" not in message)
        return is_firm and not classes.isdisjoint(topic.get("ancestors", ()))

    def _result(self, clue: Clue, segments: list[Segment], *, is_sure: bool = False) -> Result:
        topic, message = self._topics[clue.topic], clue.message or {"forms": []}
        mentioned = (self._topics[other.topic] for segment in segments for other in segment.clues)
        reason = next((item for item in mentioned if item.get("anchor") in topic.get("reasons", ())), None)
        hint = message.get("fix", "")
        if "blanks" in message and clue.strength >= Strength.HINT:
            hint = filled(hint, message["blanks"], clue.segment)
        fix = (reason and reason.get("fix")) or hint or topic.get("fix", "")
        lacks_fix = not fix and "needs_no_fix" not in (message if "text" in message else topic)
        return Result(
            topic,
            page=message.get("page") or topic["page"],
            anchor=message.get("anchor") or topic.get("anchor", ""),
            fix=fix,
            message=message.get("text") or topic.get("message", ""),
            is_former=message.get("is_former", False),
            lacks_fix=lacks_fix,
            issue_search=(message.get("issue_search") or topic.get("issue_search", "")) if lacks_fix else "",
            is_sure=is_sure,
        )


def _with_message(clue: Clue, fitting: Clue | None) -> Clue:
    """A message picks among the errors that a code or a name leaves."""
    if fitting is None:
        return clue
    weight = clue.weight + fitting.weight / thresholds.TIE_BREAK
    return clue._replace(weight=weight, message=fitting.message, place=fitting.place)


def _segments_ahead(shown: list[Clue], segments: list[Segment], text: str) -> list[Segment]:
    """Those that may hold an error which is not sure, and matters more than the sure ones."""
    if shown[0].is_aside:
        return [*filter(has_error, segments)]
    answered = {clue.segment for clue in shown}
    # On the JVM, the last of a chain is a cause, which most often is another library's.
    return [] if "Caused by:" in text else [*takewhile(lambda segment: segment.text not in answered, segments)]


def _ranked(clues: list[Clue]) -> list[Clue]:
    return sorted(clues, key=lambda clue: (-clue.strength, -clue.weight, clue.topic))


def _first_of_each(clues: list[Clue]) -> list[Clue]:
    best: dict[int, Clue] = {}
    for clue in clues:
        best.setdefault(clue.topic, clue)
    return list(best.values())
