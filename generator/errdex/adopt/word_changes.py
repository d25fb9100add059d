"""How the words of two messages differ. Any word that replaces another may be its opposite."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from errdex.model import Message
from errdex.search.markup import without_markup

# So many words in common are no coincidence.
_MANY_WORDS = 8
_OPENING_WORDS = 4
_FEWEST_KEPT = 3
# An opposite needs no more, as in "read from" and "write to".
_LONGEST_SWAP = 2
_VALUE = "\0"
_SAME_MEANING = (
    (r"(?i)\b(can ?not|can't|could not|couldn't|unable to|not able to|failed to)\b", "cannot"),
    (r"n't\b", " not"),
    (r"(?i)(?<!-)\b(an?|the|this|your|please|is|are|was|were|be|been|do|does|did)\b", ""),
    (r"\w+://\S*\w", "url"),
    (r"\b\d+(\.\d+)+", "version"),
)
# A flag, a negative number and a sign such as `>` are words too.
_WORD = re.compile(r"""((?<!\w)-+\w[\w-]*|[^\W_]+|!=|[^\w\s\0.,:;!?'"`()\[\]-])""")
_CLAUSE_BREAK = re.compile(r"[.,:;!?()\n]| - ")
_SENTENCE_END = re.compile(r"[.!?]\s")
_PHRASE_OPENERS = frozenset(
    {"after", "and", "as", "at", "because", "by", "due", "for", "from", "in", "of", "on", "or", "to", "when", "with"}
)
_NEGATION = re.compile(r"no|non|none|nor|not|nobody|nothing|never|neither|cannot|without|unless|except|than|\W+")
_ENGLISH = re.compile(r"\b(the|is|are|be|to|of|for|and|not|cannot)\b", re.IGNORECASE)


class Words(NamedTuple):
    words: list[str]
    # What stands before each word, and after the last.
    gaps: list[str]
    is_english: bool

    @classmethod
    def of(cls, message: Message) -> "Words":
        text = "".join(piece if isinstance(piece, str) else _VALUE for piece in without_markup(message.template))
        for pattern, replacement in _SAME_MEANING:
            text = re.sub(pattern, replacement, text)
        parts = _WORD.split(text)
        return cls([*map(_spelled_alike, parts[1::2])], parts[::2], bool(_ENGLISH.search(message.wording)))

    @property
    def first_sentence(self) -> tuple[str, ...]:
        ends = (at for at, gap in enumerate(self.gaps) if at and _SENTENCE_END.search(gap))
        return tuple(self.words[: next(ends, None)])

    def breaks_at(self, position: int) -> bool:
        return position in (0, len(self.words)) or bool(_CLAUSE_BREAK.search(self.gaps[position]))


class WordChange:
    def __init__(self, old: Words, new: Words) -> None:
        self._short, self._long = short, long = sorted((old, new), key=lambda text: len(text.words))
        opcodes = SequenceMatcher(None, short.words, long.words, autojunk=False).get_opcodes()
        # Each is a run of the shorter's words, and the run that the longer has in its place.
        self._edits = [(range(*ends[:2]), range(*ends[2:])) for kind, *ends in opcodes if kind != "equal"]
        self._lost = [short.words[at] for run, _ in self._edits for at in run]
        self._gained = [long.words[at] for _, run in self._edits for at in run]
        shared = {*old.words} & {*new.words}
        self.shares_words = len(shared) > 1
        self.shares_many_words = len(shared) >= _MANY_WORDS
        self.keeps_words = bool(shared) and not self._edits
        self.keeps_opening = old.words[:_OPENING_WORDS] == new.words[:_OPENING_WORDS]
        self.keeps_first_sentence = old.first_sentence == new.first_sentence

    @property
    def is_swap(self) -> bool:
        """Whether it is the same sentence, with words replaced one for one or with a negation."""
        if self._lost:
            return len(self._lost) == len(self._gained)
        return 0 < len(self._gained) <= _LONGEST_SWAP and (_negates(self._gained) or not self._long.is_english)

    @property
    def may_be_opposite(self) -> bool:
        return self.is_swap or len(self._lost) <= 1 or len(self._gained) <= _LONGEST_SWAP

    def only_adds(self, is_same_function: bool) -> bool:
        """Whether the longer says all that the shorter does, and takes none of it back."""
        short, long = self._short, self._long
        if self._lost or (self._edits and len(short.words) < _FEWEST_KEPT and not is_same_function):
            return False
        is_detail = long.is_english and (is_same_function or self.shares_many_words)
        for place, run in self._edits:
            added, ends_clause = long.words[run.start : run.stop], long.breaks_at(run.stop)
            is_clause = ends_clause and long.breaks_at(run.start)
            is_last_phrase = ends_clause and added[0] in _PHRASE_OPENERS
            fills_value = _VALUE in short.gaps[place.start] and _VALUE not in long.gaps[run.start] + long.gaps[run.stop]
            if not (is_clause or ((is_last_phrase or fills_value or is_detail) and not _negates(added))):
                return False
        return bool(short.words)


def _negates(words: list[str]) -> bool:
    return any(map(_NEGATION.fullmatch, words))


def _spelled_alike(word: str) -> str:
    """The same in the plural, and for a longer word with a letter doubled or out of place."""
    if not word.isalpha() or _NEGATION.fullmatch(word.casefold()):
        return word if word.startswith("-") else word.casefold()
    word = re.sub(r"(?<=\w\w[^ps])s$", "", word.casefold())
    letters = re.sub(r"(.)\1", r"\1", word)
    return word if len(letters) < 6 or word in _PHRASE_OPENERS else letters[0] + "".join(sorted(letters))
