"""Why a topic is taken for the answer."""

from enum import IntEnum
from typing import NamedTuple

from errdex.search.index import Saying


class Ground(IntEnum):
    """Weakest first. Within one error's text, a stronger ground always wins."""

    WORDS = 1
    # A name, a constant or a short text that may as well mean something else.
    HINT = 2
    # A message as far as the paste goes.
    CUT_MESSAGE = 3
    RULE = 4
    MESSAGE = 5
    CODE = 6
    NAME = 7
    MARKED_CODE = 8
    OPENING_CODE = 9
    # The paste is nothing but its code or name.
    WHOLE = 10


class Clue(NamedTuple):
    topic: int
    ground: Ground
    # Decides between clues of one ground.
    weight: float = 0
    is_sure: bool = False
    saying: Saying | None = None
    names_class: bool = False
