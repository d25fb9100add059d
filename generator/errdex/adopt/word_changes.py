"""How the words of two messages differ. Any word that replaces another may be its opposite."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from errdex.model import Message
from errdex.model.template import as_read
from errdex.search.markup import without_markup

# So many words in common are no coincidence: several if one text has all of the other's, and else many.
_SEVERAL_WORDS = 5
_MANY_WORDS = 8
_FEWEST_KEPT = 3
# An opposite needs no more, as in "read from" and "write to".
_LONGEST_SWAP = 2
_VALUE = "\0"
_SAME_MEANING = (
    (r"(?i)\b(can ?not|can't|could not|couldn't|unable to|not able to|failed to)\b", "cannot"),
    (r"(?i)n't\b|\bno\b(?!-)", " not"),
    (r"(?i)(?<!-)\b(an?|the|this|your|please|is|are|was|were|be|been|do|does|did)\b", ""),
    (r"\bha(ve|d)\b", "has"),
    (r"\w+://\S*\w", "url"),
    (r"\b\d+(\.\d+)+", "version"),
)
# A flag, a negative number and a sign such as `>` are words too.
_WORD = re.compile(r"""((?<!\w)-+\w[\w-]*|[^\W_]+|!=|[^\w\s\0.,:;!?'"`()\[\]/-])""")
_CLAUSE_BREAK = re.compile(r"[.,:;!?()\n]| - ")
_SENTENCE_END = re.compile(r"[.!?]\s")
_PHRASE_OPENERS = frozenset(
    {"after", "and", "as", "at", "because", "by", "due", "for", "from", "in", "of", "on", "or", "to", "when", "with"}
)
_NEGATION = re.compile(r"non|none|nor|not|nobody|nothing|never|neither|cannot|without|unless|except|than|\W+")
_ENGLISH = re.compile(r"\b(the|is|are|be|to|of|for|and|not|cannot)\b", re.IGNORECASE)


class Words(NamedTuple):
    words: list[str]
    # What stands before each word, and after the last.
    gaps: list[str]
    # The same where only the spacing differs, as in "log in" and "login".
    letters: str

    @classmethod
    def of(cls, message: Message) -> "Words":
        text = as_read(without_markup(message.template), _VALUE)
        letters = "".join(_WORD.findall(text)).casefold()
        for pattern, replacement in _SAME_MEANING:
            text = re.sub(pattern, replacement, text)
        parts = _WORD.split(text)
        return cls([*map(_spelled_alike, parts[1::2])], parts[::2], letters)

    @property
    def first_sentence(self) -> tuple[str, ...]:
        ends = (at for at, gap in enumerate(self.gaps) if at and _SENTENCE_END.search(gap))
        return tuple(self.words[: next(ends, None)])

    def breaks_at(self, position: int) -> bool:
        return position in (0, len(self.words)) or bool(_CLAUSE_BREAK.search(self.gaps[position]))


class WordChange:
    def __init__(self, old: Words, new: Words, is_english: bool) -> None:
        self._short, self._long = short, long = sorted((old, new), key=lambda text: len(text.words))
        self._is_english = is_english
        opcodes = SequenceMatcher(None, short.words, long.words, autojunk=False).get_opcodes()
        # Each is a run of the shorter's words, and the run that the longer has in its place.
        self._edits = [(range(*ends[:2]), range(*ends[2:])) for kind, *ends in opcodes if kind != "equal"]
        self._lost = [short.words[at] for run, _ in self._edits for at in run]
        self._gained = [long.words[at] for _, run in self._edits for at in run]
        shared = len({*old.words} & {*new.words})
        self.shares_most_words = shared >= _FEWEST_KEPT and 2 * shared > len({*short.words})
        self.shares_several_words = shared >= _SEVERAL_WORDS
        self.shares_many_words = shared >= _MANY_WORDS
        self.keeps_words = bool(old.words) and (not self._edits or old.letters == new.letters)
        self.keeps_first_sentence = old.first_sentence == new.first_sentence

    @property
    def is_swap(self) -> bool:
        """Whether it is the same sentence, with a few words replaced one for one, exchanged or negated."""
        lost, gained = self._lost, self._gained
        if lost and (sorted(lost) == sorted(gained) or all(len(ours) == len(theirs) for ours, theirs in self._edits)):
            return True
        may_negate = _negates(lost) != _negates(gained) or not self._is_english
        return 0 < len(gained) <= _LONGEST_SWAP and may_negate

    def only_adds(self, is_same_function: bool) -> bool:
        """Whether the longer says all that the shorter does, and takes none of it back."""
        short, long = self._short, self._long
        is_telling = len(short.words) >= _FEWEST_KEPT or (is_same_function and short.words[:1] == long.words[:1])
        if self._lost or not is_telling:
            return False
        is_detail = self._is_english and (is_same_function or self.shares_several_words)
        for place, run in self._edits:
            added, ends_clause = long.words[run.start : run.stop], long.breaks_at(run.stop)
            is_clause = ends_clause and long.breaks_at(run.start)
            is_last_phrase = ends_clause and added[0] in _PHRASE_OPENERS
            fills_value = _VALUE in short.gaps[place.start] and _VALUE not in long.gaps[run.start] + long.gaps[run.stop]
            if not (is_clause or ((is_last_phrase or fills_value or is_detail) and not _negates(added))):
                return False
        return True


def are_english(messages: Sequence[Message]) -> bool:
    """Only in English does errdex know which words negate. One short message could not tell."""
    return 4 * sum(bool(_ENGLISH.search(message.wording)) for message in messages) >= len(messages)


def _negates(words: list[str]) -> bool:
    return any(map(_NEGATION.fullmatch, words))


def _spelled_alike(word: str) -> str:
    """The same in the plural, and for a longer word with a letter doubled or out of place."""
    if not word.isalpha() or _NEGATION.fullmatch(word.casefold()):
        return word if word.startswith("-") else word.casefold()
    word = re.sub(r"(?<=\w\w[^ps])s$", "", word.casefold())
    letters = re.sub(r"(.)\1", r"\1", word)
    return word if len(letters) < 6 or word in _PHRASE_OPENERS else letters[0] + "".join(sorted(letters))
