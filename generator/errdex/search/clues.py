"""Why a topic is taken for the answer."""

from typing import NamedTuple

from errdex.search.index import IndexedMessage
from errdex.search.thresholds import Strength


class Clue(NamedTuple):
    topic: int
    strength: Strength
    # Decides between clues of one strength.
    weight: float = 0
    is_sure: bool = False
    message: IndexedMessage | None = None
    names_class: bool = False
