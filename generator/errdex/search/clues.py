"""Why a topic is taken for the answer."""

from collections.abc import Sequence
from typing import NamedTuple

from errdex.search.index import IndexedMessage
from errdex.search.thresholds import Strength


class MessageSpan(NamedTuple):
    """Where a message stands in the text of its error."""

    # The start and the end of each literal run.
    runs: tuple[tuple[int, int], ...] = ()
    start: int = 0
    # After its last value.
    end: int = 0
    # It is sure, or it starts where a message would.
    is_exact: bool = False


class Clue(NamedTuple):
    topic: int
    strength: Strength
    # Decides between clues of one strength.
    weight: float = 0
    is_sure: bool = False
    message: IndexedMessage | None = None
    names_class: bool = False
    place: MessageSpan = MessageSpan()
    # It is a warning, a tally, a footer, or a notice before an error.
    is_aside: bool = False
    # The error's text, on a best reading alone: a message that fits less well would take wrong values from it.
    segment: str = ""


class Segment(NamedTuple):
    """The text of one error of a paste."""

    text: str
    # It holds the lines that a log marks as less than errors.
    is_warning: bool = False
    # Best first.
    clues: Sequence[Clue] = ()
