"""The last resort, for older or misremembered wording: the words that a line shares with a topic."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from errdex.search.evidence import Clue, Ground
from errdex.search.index import Saying, Topic
from errdex.search.vocabulary import terms_of, words_of

_LINES, _LINE_LENGTH = 6, 400
# Class paths, quoted values, file names and positions differ each time that a message is given.
_INCIDENTAL = re.compile(
    r"(?:[a-z_][a-z0-9_]*\.){2,}[A-Za-z0-9_$]+:?|^[A-Za-z0-9_.]+(?:Error|Exception):"
    r"""|(?<![A-Za-z0-9_])(["'`]).*?\1|\S*[/#]\S*|line [0-9]+,? pos [0-9]+"""
)
# What a database prints under its message: details, the query, or its plan.
_APPENDIX = re.compile(r"\n(?:== |LINE [0-9]|DETAIL:|HINT:|CONTEXT:|.*\n[+:]- )")
# A pair of words says little that its two words have not said.
_WORD_WEIGHT, _PAIR_WEIGHT = 100, 30
# A few typed words are a search, and a longer text is a message.
_SEARCH_WORDS = 6


class Words:
    def __init__(self, topics: list[Topic]) -> None:
        # Each text of a topic, with whether it is one that the program prints.
        self._texts: list[tuple[int, Saying | None, bool]] = []
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._name_terms = [terms_of([topic["name"]]) for topic in topics]
        terms = []
        for at, topic in enumerate(topics):
            sayings = topic.get("sayings", [])
            about = [topic.get(key, "") for key in ("name", "code", "summary", "fix", "words")]
            self._texts += [*((at, saying, True) for saying in sayings), (at, None, True), (at, None, False)]
            terms += [
                *(terms_of(saying["forms"][0]) for saying in sayings),
                self._name_terms[at],
                terms_of([*map(str, about)]),
            ]
        for number, held in enumerate(terms):
            for term in held:
                self._holders[term].append(number)
        self._rarity = {
            term: round((_PAIR_WEIGHT if " " in term else _WORD_WEIGHT) * math.log(1 + len(terms) / len(found)))
            for term, found in self._holders.items()
        }
        self._totals = [sum(self._rarity[term] for term in held) for held in terms]

    def clues(self, segment: str) -> Iterator[Clue]:
        """The summed rarity of what a line shares with a text, by the share that it covers, plus the name's part."""
        lines = [line for line in _APPENDIX.split(segment, maxsplit=1)[0].split("\n") if line.strip()]
        is_search = len(words_of(segment[:_LINE_LENGTH])) <= _SEARCH_WORDS
        for line in lines[:_LINES] + lines[_LINES:][-_LINES:]:
            terms = terms_of([_INCIDENTAL.sub(" ", line[:_LINE_LENGTH])])
            asked = sum(" " not in term for term in terms)
            shared: dict[int, list[str]] = defaultdict(list)
            for term in terms:
                for number in self._holders.get(term, ()):
                    shared[number].append(term)
            for number, found in shared.items():
                at, saying, is_printed = self._texts[number]
                rarity, count = sum(self._rarity[term] for term in found), sum(" " not in term for term in found)
                share = rarity / self._totals[number]
                is_much_of_name = count and not saying and share >= 0.25
                if is_printed and (is_much_of_name or (count >= 2 and share >= 0.15)):
                    weight = rarity * math.sqrt(math.sqrt(share)) + self._name_part(at, terms)
                    yield Clue(at, Ground.WORDS, math.floor(weight), saying=saying)
                elif is_search and count and count >= min(3, asked / 2):
                    yield Clue(at, Ground.WORDS, math.floor(rarity / 2), saying=None)

    def _name_part(self, at: int, terms: list[str]) -> float:
        """The words of a topic's name speak for it where the line has them, and against it where it has not."""
        found = [term for term in self._name_terms[at] if term in terms]
        missing = [term for term in self._name_terms[at] if term not in terms and " " not in term]
        return (sum(self._rarity[term] for term in found) - sum(self._rarity[term] for term in missing)) / 2
