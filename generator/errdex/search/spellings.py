"""Scores a text by the codes and names in it. Ordinary words are names too, so how one stands decides its tier."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from errdex.search.index import Topic

# Any tier outranks any template; a mention ranks below them all.
TIER = 1_000_000
EXACT_CODE, NAMED, MARKED_CODE, OPENING_CODE, WHOLE, WHOLE_EXACT = (rank * TIER for rank in range(1, 7))
MENTION = 8

_TOKEN = re.compile(r"\w+(?:(?:\.<locals>)?[.-]\w+)*")
_BRACKETED = re.compile(r"\[([^\[\]]{1,200})\]")
_HEAD = re.compile(r"^(?:E )?[ \t]*([\w.-]{1,200}):", re.MULTILINE)
_EXIT = re.compile(r"\bexit(?:ed)?(?: with)?(?: (?:exit )?(?:code|status))?[ :=]*(\d{1,3})\b", re.IGNORECASE)

Signal = tuple[Iterable[int], int]


class Spellings:
    def __init__(self, topics: list[Topic]) -> None:
        self._topics = topics
        self._codes: dict[str, list[int]] = defaultdict(list)
        self._loose_codes: dict[str, list[int]] = defaultdict(list)
        self._names: dict[str, list[int]] = defaultdict(list)
        self._loose_names: dict[str, list[int]] = defaultdict(list)
        self._exits: dict[str, list[int]] = defaultdict(list)
        for at, topic in enumerate(topics):
            if topic["kind"] == "exit":
                self._exits[topic["code"]].append(at)
            elif topic["code"]:
                self._codes[topic["code"]].append(at)
                self._loose_codes[_loose(topic["code"])].append(at)
            for name in (topic["name"], *topic["other_names"]):
                self._names[name].append(at)
                self._loose_names[_loose(name)].append(at)
        self._odd_codes = [code for code in self._codes if not _TOKEN.fullmatch(code)]

    def scores(self, segment: str, text: str, fitting: Container[int]) -> dict[int, int]:
        """`text` is the segment with its white space collapsed. A common class is named only if it is `fitting` too."""
        scores: dict[int, int] = {}
        for found, score in (*self._in_tokens(text), *self._marked(segment, text), *self._as_a_whole(text)):
            for at in found:
                if at in fitting or not self._topics[at]["is_common"] or score not in (NAMED, MENTION):
                    scores[at] = max(score, scores.get(at, 0))
        return scores

    def _in_tokens(self, text: str) -> Iterator[Signal]:
        for token in set(_TOKEN.findall(text)):
            last = token.rpartition(".")[2]
            is_sure = _is_distinctive(token)
            yield self._codes.get(token, ()), EXACT_CODE if is_sure else 1
            yield self._names.get(token, ()), MENTION if is_sure else 1
            if is_sure:
                yield self._loose_codes.get(_loose(token), ()), MENTION
            if last != token and token not in self._codes:
                yield self._errors(token) or self._errors(last), NAMED
                members = [at for at in self._loose_names.get(_loose(last), ()) if self._topics[at]["kind"] != "error"]
                yield members, WHOLE if token == text else 1
                yield self._codes.get(token.partition(".")[0], ()), MENTION
        for code in self._odd_codes:
            if code in text:
                yield self._codes[code], EXACT_CODE

    def _marked(self, segment: str, text: str) -> Iterator[Signal]:
        for match in _BRACKETED.finditer(text):
            yield self._codes_for(match[1]), MARKED_CODE if match.start() else OPENING_CODE
            yield self._errors(match[1]), NAMED
        for head in _HEAD.findall(segment):
            yield self._codes_for(head), MARKED_CODE
            # `Error:` opens many lines that have nothing to do with an alias of that name.
            yield (
                [at for at in self._errors(head) if self._topics[at]["name"] == head or _is_distinctive(head)],
                NAMED,
            )
        for match in _EXIT.finditer(text):
            yield self._exits.get(match[1], ()), WHOLE if match[0] == text else MENTION

    def _as_a_whole(self, text: str) -> Iterator[Signal]:
        if len(text) < 300 and _loose(text):
            yield self._loose_codes.get(_loose(text), ()), WHOLE + 1
            yield self._loose_names.get(_loose(text), ()), WHOLE
            yield self._exits.get(text, ()), WHOLE
        yield self._codes.get(text, ()), WHOLE_EXACT + 1
        yield self._names.get(text, ()), WHOLE_EXACT

    def _errors(self, name: str) -> list[int]:
        return [at for at in self._names.get(name, ()) if self._topics[at]["kind"] == "error"]

    def _codes_for(self, spelling: str) -> Iterable[int]:
        return self._codes.get(spelling) or (self._loose_codes.get(_loose(spelling), ()) if _loose(spelling) else ())


def _loose(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _is_distinctive(token: str) -> bool:
    return bool(re.search(r"[0-9_.-]|[A-Za-z][A-Z][a-z]", token)) and not re.fullmatch(r"[0-9]{1,4}", token)
