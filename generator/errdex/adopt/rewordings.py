"""Which new message is a rewording of one that is gone. A wrong pair is worse than none."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from errdex.diagnostics import KeyPath
from errdex.model.message import Message
from errdex.model.template import Placeholder

_LEAST_OVERLAP = 0.6
# A message that has changed both its entry and its words needs more in common.
_LEAST_OVERLAP_ACROSS_ENTRIES = 0.8
# So many words are telling where a message keeps them all, and only gains or loses others.
_TELLING_WORDS = 4
_LEAST_LEAD = 0.05
_LABEL_WEIGHT = 0.06


class Listed(NamedTuple):
    """A message where the catalog lists it."""

    entry: str
    position: int
    message: Message

    @property
    def path(self) -> KeyPath:
        return ("errors", self.entry, "messages", self.position)


def rewordings(gone: Sequence[Listed], new: Sequence[Listed]) -> dict[Listed, Listed]:
    """One to one, and the best first. A pair with a close rival is left out, and so are its two messages."""
    scored = [(score, old, fresh) for old in gone for fresh in new if (score := _likeness(old, fresh))]
    scored.sort(key=lambda item: -item[0])
    pairs = {}
    while scored:
        best, old, fresh = scored[0]
        close = [pair for score, *pair in scored if best - score < _LEAST_LEAD and (old in pair or fresh in pair)]
        if len(close) == 1:
            pairs[old] = fresh
        settled = [item for pair in close for item in pair]
        scored = [item for item in scored if item[1] not in settled and item[2] not in settled]
    return pairs


def _likeness(old: Listed, new: Listed) -> float:
    """Zero for two that are not to be paired. Any pair within an entry ranks above those across entries."""
    before, after = _words(old.message), _words(new.message)
    shared = before & after
    overlap = len(shared) / len(before | after) if shared else 0
    if old.entry != new.entry:
        return overlap if overlap >= _LEAST_OVERLAP_ACROSS_ENTRIES and len(shared) >= _TELLING_WORDS else 0
    if any(Message(earlier).wording == new.message.wording for earlier in old.message.was):
        return 3
    is_contained = shared in (before, after) and len(shared) >= _TELLING_WORDS
    if overlap < _LEAST_OVERLAP and not is_contained:
        return 0
    # Labels come from the code's variables, so they tell apart two messages of the same words.
    return 1 + overlap + (_LABEL_WEIGHT if _labels(old.message) & _labels(new.message) else 0)


def _labels(message: Message) -> set[str]:
    return {piece.name for piece in message.template.pieces if isinstance(piece, Placeholder)} - {"value"}


def _words(message: Message) -> set[str]:
    return set(re.findall(r"\w+", message.wording.casefold()))
