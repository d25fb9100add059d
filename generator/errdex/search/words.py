"""The last resort, for older or misremembered wording: the words that a line shares with a topic."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from errdex.search.evidence import Clue, Ground
from errdex.search.index import Saying, Topic
from errdex.search.vocabulary import SYNONYMS, flattened, terms_of, words_of

_LINES, _LINE_LENGTH = 6, 400
_PATH = re.compile(r"(?:[a-z_][a-z0-9_]*\.){2,}[A-Za-z0-9_$]+:?|^[A-Za-z0-9_.]+(?:Error|Exception):")
# What a database prints under its message.
_DETAIL = re.compile(r"(?:DETAIL|HINT|CONTEXT|LINE [0-9]+):")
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
            term: round(100 * math.log(1 + len(terms) / len(found))) for term, found in self._holders.items()
        }
        self._totals = [sum(self._rarity[term] for term in held) for held in terms]

    def clues(self, segment: str) -> Iterator[Clue]:
        """The summed rarity of what a line shares with a text, by the share that it covers, plus that of the name."""
        lines = [line for line in segment.split("\n") if line.strip()]
        lines[1:] = [line for line in lines[1:] if not _DETAIL.match(line)]
        is_search = len(words_of(segment[:_LINE_LENGTH])) <= _SEARCH_WORDS
        for line in lines[:_LINES] + lines[_LINES:][-_LINES:]:
            said = _PATH.sub(" ", line[:_LINE_LENGTH])
            asked = sum(" " not in term for term in terms_of([said]))
            terms = terms_of([said, *_synonyms_in(flattened(said))])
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
                    in_name = sum(self._rarity[term] for term in self._name_terms[at] if term in terms)
                    yield Clue(at, Ground.WORDS, math.floor(rarity * math.sqrt(share) + in_name / 2), saying=saying)
                elif is_search and count and count >= min(3, asked / 2):
                    yield Clue(at, Ground.WORDS, math.floor(rarity / 4), saying=None)


def _synonyms_in(text: str) -> list[str]:
    return [phrase for phrases in SYNONYMS if any(phrase in text for phrase in phrases) for phrase in phrases]
