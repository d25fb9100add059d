"""The last resort, for older or misremembered wording: the words that a line shares with a topic."""

import math
from collections import defaultdict
from collections.abc import Iterator

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue
from errdex.search.index import IndexedMessage, Topic
from errdex.search.thresholds import LINE_LENGTH, LINES, PAIR_WEIGHT, WORD_WEIGHT, Strength
from errdex.search.tokenizer import terms_of, words_of


class WordMatcher:
    def __init__(self, topics: list[Topic]) -> None:
        self._topics = topics
        self._name_terms = [[] if topic.get("is_handwritten") else terms_of([topic["name"]]) for topic in topics]
        # The terms of each text of a topic, with whether it is one that the program prints.
        self._texts: list[tuple[list[str], int, IndexedMessage | None, bool]] = []
        for at, topic in enumerate(topics):
            about = terms_of([str(topic.get(key, "")) for key in ("name", "code", "summary", "fix", "words")])
            self._texts += [(terms_of(message["forms"][0]), at, message, True) for message in topic.get("messages", ())]
            self._texts += [(self._name_terms[at], at, None, True), (about, at, None, False)]
        self._postings: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(self._texts):
            for term in text[0]:
                self._postings[term].append(number)
        self._rarity = {
            term: round((PAIR_WEIGHT if " " in term else WORD_WEIGHT) * math.log(1 + len(self._texts) / len(found)))
            for term, found in self._postings.items()
        }

    def clues(self, segment: str) -> Iterator[Clue]:
        """The summed rarity of what a line shares with a text, by the share that it covers, plus the name's part."""
        lines = [line for line in patterns.DATABASE_DETAILS.split(segment, maxsplit=1)[0].split("\n") if line.strip()]
        is_search = len(words_of(segment[:LINE_LENGTH])) <= thresholds.SEARCH_WORDS
        for line in lines[:LINES] + lines[LINES:][-LINES:]:
            terms = terms_of([patterns.VARIABLE_PART.sub(" ", line[:LINE_LENGTH])])
            asked = sum(" " not in term for term in terms)
            shared: dict[int, list[str]] = defaultdict(list)
            for term in terms:
                for number in self._postings.get(term, ()):
                    shared[number].append(term)
            for number, found in shared.items():
                held, at, message, is_printed = self._texts[number]
                rarity, count = self._rarity_of(found), sum(" " not in term for term in found)
                share = rarity / self._rarity_of(held)
                most = max(share, count / max(asked, 1))
                is_much_of_name = count > 0 and not message and share >= thresholds.NAME_SHARE
                if is_from_source := self._topics[at].get("is_handwritten") and not is_search:
                    is_alike = most >= thresholds.REWORDED_SHARE and count >= thresholds.REWORDED_WORDS
                else:
                    is_alike = is_much_of_name or (count >= 2 and share >= thresholds.MESSAGE_SHARE)
                if is_printed and is_alike:
                    weight = rarity * math.sqrt(math.sqrt(share)) + self._name_part(at, terms)
                    is_nearly_all = most >= thresholds.NEARLY_ALL and count > max(thresholds.REWORDED_WORDS, asked / 3)
                    strength = Strength.PARTIAL_MESSAGE if is_from_source and is_nearly_all else Strength.WORDS
                    yield Clue(at, strength, math.floor(weight), message=message)
                elif is_search and count and count >= min(thresholds.ENOUGH_SEARCH_WORDS, asked / 2):
                    yield Clue(at, Strength.WORDS, math.floor(rarity / 2))

    def _name_part(self, at: int, terms: list[str]) -> float:
        """The words of a topic's name speak for it where the line has them, and against it where it has not."""
        found = [term for term in self._name_terms[at] if term in terms]
        missing = [term for term in self._name_terms[at] if term not in terms and " " not in term]
        return (self._rarity_of(found) - self._rarity_of(missing)) / 2

    def _rarity_of(self, terms: list[str]) -> int:
        return sum(map(self._rarity.__getitem__, terms))
