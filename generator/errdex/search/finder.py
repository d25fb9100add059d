"""Finds what a pasted text is about. The site's scripts take the same steps, and one set of cases tests both."""

from functools import cached_property
from typing import NamedTuple

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue
from errdex.search.hint_values import filled
from errdex.search.index import Index, IndexedMessage, Topic
from errdex.search.match_identifiers import IdentifierMatcher
from errdex.search.match_messages import MessageMatcher
from errdex.search.match_words import WordMatcher
from errdex.search.several_errors import is_among, is_tied, is_wrapper, main_first, readings
from errdex.search.thresholds import Strength
from errdex.search.tokenizer import loose
from errdex.search.tracebacks import Segment, has_error, segments_of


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
        segments = segments_of(text)
        found = [self._clues(segment, may_guess=False) for segment in segments]
        found = [*map(self._without_raised_twins, found)] if is_logged else found
        return [self._result(clue, found, is_sure=True) for clue in self._shown(segments, found)]

    def find(self, text: str) -> Answer:
        """The sure errors and what else may fit, or else guesses."""
        segments = segments_of(text)
        found = [self._clues(segment, may_guess=True) for segment in segments]
        shown = self._shown(segments, found)
        if not shown:
            guesses = self._guesses(segments, found)[: thresholds.MOST_RESULTS]
            readers = (self._identifiers.unknown_code, self._identifiers.unknown_exit_code)
            unknown = next((code for read in readers for segment in segments if (code := read(segment.text))), None)
            return Answer([self._result(clue, found) for clue in guesses], is_sure=False, unknown_code=unknown)
        ahead = _segments_ahead(shown, segments, text)
        guesses = self._guesses([segments[at] for at in ahead], [found[at] for at in ahead])
        guesses = [clue for clue in guesses if not (clue.is_sure or clue.is_aside or is_among(clue, shown))][:1]
        listed = {clue.topic for clue in (*guesses, *shown)}
        others = [
            clue for clues in found for clue in clues if clue.strength > Strength.WORDS and clue.topic not in listed
        ]
        results = [
            *(self._result(clue, found) for clue in guesses),
            *(self._result(self._with_closest_message(clue), found, is_sure=True) for clue in shown),
            *(self._result(clue, found) for clue in _first_of_each(others)),
        ]
        is_sure = not (guesses or (shown[0].is_aside and ahead))
        return Answer(results[: max(thresholds.MOST_RESULTS, len(shown) + 1)], is_sure, None)

    @cached_property
    def _words(self) -> WordMatcher:
        return WordMatcher(self._topics)

    def _is_warning(self, clue: Clue) -> bool:
        return self._topics[clue.topic].get("is_warning", False)

    def _without_raised_twins(self, clues: list[Clue]) -> list[Clue]:
        """A program may log a text and then raise it. A record that names no class is the logged one."""
        reported = [clue for clue in clues if "is_reported" in self._topics[clue.topic]]
        return [clue for clue in clues if clue in reported or not is_tied(clue, reported)]

    def _shown(self, segments: list[Segment], found: list[list[Clue]]) -> list[Clue]:
        sure = []
        for segment, clues in zip(segments, found, strict=True):
            best = readings(self._topics, clues)
            if best and self._identifiers.unknown_code(segment.text):
                # Beside a code that the catalog lacks, only another code or a name can be trusted.
                best = [clue for clue in best if clue.strength >= Strength.CODE]
            sure.append([clue._replace(segment=segment.text) for clue in best])
        return main_first(self._topics, sure)

    def _guesses(self, segments: list[Segment], found: list[list[Clue]]) -> list[Clue]:
        guessable = [segment for segment in segments if self._may_guess(segment.text)][: thresholds.GUESSED_SEGMENTS]
        clues = [clue for clues in found for clue in clues if self._may_help(clue)]
        for text, is_warning in guessable:
            by_words = [*self._words.clues(text), *self._identifiers.usage_clues(text)]
            clues += [clue._replace(is_aside=is_warning or self._is_warning(clue)) for clue in by_words]
        ranked = _ranked(clues)
        quotable = ranked[: thresholds.MOST_READINGS]
        ranked.sort(key=lambda clue: self._only_shares_words(clue) or is_wrapper(self._topics, clue, quotable))
        return _first_of_each(sorted(ranked, key=lambda clue: clue.is_aside))

    def _may_guess(self, text: str) -> bool:
        is_bare_code = loose(text) == loose(self._identifiers.unknown_code(text) or "") or patterns.EXIT.fullmatch(text)
        return not (is_bare_code or self._identifiers.is_standard_exception(text))

    def _only_shares_words(self, clue: Clue) -> bool:
        """A message from the source that fits whole says more than that, however short it is."""
        is_exact = clue.place.is_exact and self._topics[clue.topic].get("is_handwritten", False)
        return clue.strength is Strength.WORDS and not is_exact

    def _may_help(self, clue: Clue) -> bool:
        """Among the many messages of an application, some few words fit in the middle of any log."""
        return not (self._only_shares_words(clue) and self._topics[clue.topic].get("is_handwritten"))

    def _with_closest_message(self, clue: Clue) -> Clue:
        """Once the class is sure, words may pick among its messages, unless two fit alike."""
        if clue.message or not (clue.names_class and self._topics[clue.topic].get("is_handwritten")):
            return clue
        said = clue.segment[head.start() if (head := patterns.HEAD.search(clue.segment)) else 0 :]
        alike = _ranked([item for item in self._words.clues(said) if item.topic == clue.topic and item.message])
        is_doubtful = any(item.weight == alike[0].weight and not is_among(item, alike[:1]) for item in alike)
        return clue._replace(message=alike[0].message, segment="") if alike and not is_doubtful else clue

    def _clues(self, segment: Segment, *, may_guess: bool) -> list[Clue]:
        """Best first."""
        fitting = _ranked(self._messages.clues(segment.text, may_guess=may_guess))
        if fitting and self._identifiers.is_standard_exception(segment.text):
            # In one of Python's own exceptions, a short message fits by chance.
            fitting = [clue for clue in fitting if clue.is_sure and clue.weight > thresholds.MANY]
        best = {clue.topic: clue for clue in reversed(fitting)}
        named = self._identifiers.clues(segment.text)
        clues = [_with_message(clue, best.get(clue.topic)) for clue in named]
        classes = {self._topics[clue.topic]["name"] for clue in named if clue.names_class}
        for clue in (*fitting, *(clue for clue in clues if clue.strength is Strength.CODE)):
            if (clue.is_sure or clue.place.is_exact or clue is best[clue.topic]) and self._is_confirmed(clue, classes):
                weight = clue.weight + thresholds.CLASS_BONUS + (self._topics[clue.topic]["name"] in classes)
                clue = clue._replace(strength=Strength.NAME, weight=weight, is_sure=True)
            clues.append(clue)
        ranked = _ranked([self._levelled(clue, segment) for clue in clues])
        if ranked and is_tied(ranked[0], ranked) and not self._topics[ranked[0].topic].get("is_handwritten"):
            # Two errors say the same. If the text goes on in words rather than values, those words must decide.
            letters = sum(len(word) for word in segment.text.split() if word.isalpha())
            if thresholds.WORDY_RATIO * ranked[0].weight < letters:
                return [clue._replace(strength=Strength.WORDS, is_sure=False) for clue in ranked]
        return [clue._replace(segment=segment.text) for clue in ranked[:1]] + ranked[1:]

    def _levelled(self, clue: Clue, segment: Segment) -> Clue:
        """A program may have one text as a warning and as an error. The line's level tells which it is."""
        is_warning = self._is_warning(clue)
        weight = clue.weight - thresholds.TIE_PENALTY * (is_warning != segment.is_warning)
        return clue._replace(weight=weight, is_aside=clue.is_aside or is_warning or segment.is_warning)

    def _is_confirmed(self, clue: Clue, classes: set[str]) -> bool:
        """Whether the text names the class whose message or code it has."""
        topic = self._topics[clue.topic]
        message = clue.message or {"forms": []}
        if topic["name"] in classes:
            # Python itself has much to say under a builtin's name, and programs imitate it.
            is_pythons = patterns.PYTHONS_WORDS.search(message.get("text", ""))
            return not topic.get("is_builtin") or ((clue.is_sure or clue.place.is_exact) and not is_pythons)
        # `Base: message` is more exactly the descendant that has that message or code.
        is_own = clue.place.is_exact and "is_catch_all" not in message
        is_firm = clue.is_sure or clue.strength is Strength.MESSAGE or is_own
        return is_firm and not classes.isdisjoint(topic.get("ancestors", ()))

    def _result(self, clue: Clue, found: list[list[Clue]], *, is_sure: bool = False) -> Result:
        topic = self._topics[clue.topic]
        message = clue.message or {"forms": []}
        mentioned = (self._topics[other.topic] for clues in found for other in clues)
        reason = next((item for item in mentioned if item.get("anchor") in topic.get("reasons", ())), None)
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
            is_sure=is_sure,
        )


def _needs_fix(topic: Topic, message: IndexedMessage) -> bool:
    """An error that is found without its message may have its fixes with its messages."""
    has_other_fixes = "text" not in message and any(other.get("fix") for other in topic.get("messages", ()))
    return topic["kind"] not in ("exit", "retired") and not (has_other_fixes or "needs_no_fix" in message)


def _with_message(clue: Clue, fitting: Clue | None) -> Clue:
    """A message picks among the errors that a code or a name leaves."""
    if fitting is None:
        return clue
    weight = clue.weight + fitting.weight / thresholds.TIE_BREAK
    return clue._replace(weight=weight, message=fitting.message, place=fitting.place)


def _segments_ahead(shown: list[Clue], segments: list[Segment], text: str) -> list[int]:
    """Those that may hold an error which is not sure, and matters more than the sure ones."""
    if shown[0].is_aside:
        return [at for at, segment in enumerate(segments) if has_error(segment)]
    # On the JVM, the last of a chain is a cause, which most often is another library's.
    answered = [at for at, segment in enumerate(segments) if any(clue.segment == segment.text for clue in shown)]
    return [] if "Caused by:" in text else [*range(answered[0])]


def _ranked(clues: list[Clue]) -> list[Clue]:
    return sorted(clues, key=lambda clue: (-clue.strength, -clue.weight, clue.topic))


def _first_of_each(clues: list[Clue]) -> list[Clue]:
    best: dict[int, Clue] = {}
    for clue in clues:
        best.setdefault(clue.topic, clue)
    return list(best.values())
