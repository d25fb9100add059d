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
        # Each text of a topic, with whether it is one that the program prints.
        self._texts: list[tuple[int, IndexedMessage | None, bool]] = []
        self._postings: dict[str, list[int]] = defaultdict(list)
        self._name_terms = [[] if topic.get("is_handwritten") else terms_of([topic["name"]]) for topic in topics]
        self._topics = topics
        terms = []
        for at, topic in enumerate(topics):
            messages = topic.get("messages", [])
            about = [topic.get(key, "") for key in ("name", "code", "summary", "fix", "words")]
            self._texts += [*((at, message, True) for message in messages), (at, None, True), (at, None, False)]
            terms += [
                *(terms_of(message["forms"][0]) for message in messages),
                self._name_terms[at],
                terms_of([*map(str, about)]),
            ]
        for number, held in enumerate(terms):
            for term in held:
                self._postings[term].append(number)
        self._rarity = {
            term: round((PAIR_WEIGHT if " " in term else WORD_WEIGHT) * math.log(1 + len(terms) / len(found)))
            for term, found in self._postings.items()
        }
        self._totals = [sum(self._rarity[term] for term in held) for held in terms]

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
                at, message, is_printed = self._texts[number]
                rarity, count = sum(self._rarity[term] for term in found), sum(" " not in term for term in found)
                share = rarity / self._totals[number]
                most = max(share, count / max(asked, 1))
                is_much_of_name = count > 0 and not message and share >= thresholds.NAME_SHARE
                if is_from_source := self._topics[at].get("is_handwritten") and not is_search:
                    is_alike = most >= thresholds.REWORDED_SHARE and count >= thresholds.REWORDED_WORDS
                else:
                    is_alike = is_much_of_name or (count >= 2 and share >= thresholds.MESSAGE_SHARE)
                if is_printed and is_alike:
                    weight = rarity * math.sqrt(math.sqrt(share)) + self._name_part(at, terms)
                    penalty = thresholds.TIE_PENALTY if message and message.get("is_internal") else 0
                    is_nearly_all = most >= thresholds.NEARLY_ALL and count > max(thresholds.REWORDED_WORDS, asked / 3)
                    strength = Strength.PARTIAL_MESSAGE if is_from_source and is_nearly_all else Strength.WORDS
                    yield Clue(at, strength, math.floor(weight) - penalty, message=message)
                elif is_search and count and count >= min(thresholds.ENOUGH_SEARCH_WORDS, asked / 2):
                    yield Clue(at, Strength.WORDS, math.floor(rarity / 2))

    def _name_part(self, at: int, terms: list[str]) -> float:
        """The words of a topic's name speak for it where the line has them, and against it where it has not."""
        found = [term for term in self._name_terms[at] if term in terms]
        missing = [term for term in self._name_terms[at] if term not in terms and " " not in term]
        return (sum(self._rarity[term] for term in found) - sum(self._rarity[term] for term in missing)) / 2
