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
    # Whether the text has all of the message, and whether that starts where a message would.
    is_whole: bool = False
    opens: bool = False
    # The error's text, on its best clue alone: a message that fits less well would take wrong values from it.
    segment: str = ""
