"""A text often shows several errors. Tells them from rival readings of one error, and puts the main one first."""

from collections.abc import Sequence

from errdex.search.clues import Clue
from errdex.search.index import Topic
from errdex.search.thresholds import MOST_READINGS, PLENTY, Strength


def readings(topics: list[Topic], ranked: Sequence[Clue]) -> list[Clue]:
    """The sure clues of one segment that rest on text which no better clue has taken."""
    taken: list[Clue] = []
    for clue in ranked[:MOST_READINGS]:
        # After the best clue, only a message or a code that stands by itself is a further error.
        is_further = clue.place.is_exact or clue.strength is Strength.MARKED_CODE
        if not taken or (is_further and not any(_is_rival(clue, other) for other in taken)):
            taken.append(clue)
    sure = [clue for clue in taken if clue.is_sure and not is_tied(clue, ranked)]
    quoted = (clue for clue in taken if not clue.is_sure)
    return sure + [clue for clue in quoted if any(_vouches_for(topics[frame.topic], frame, clue) for frame in sure)]


def _vouches_for(topic: Topic, frame: Clue, clue: Clue) -> bool:
    """A class may put one frame around all its messages. Any other frame vouches only for a long one."""
    is_of_class = frame.topic == clue.topic and not {"is_reported", "is_builtin"} & topic.keys()
    is_long = "is_handwritten" in topic and clue.weight >= PLENTY and clue.strength >= Strength.HINT
    return (is_of_class or is_long) and _quotes(frame, clue)


def is_tied(clue: Clue, ranked: Sequence[Clue]) -> bool:
    """Whether another error has the same message."""
    return clue.strength is Strength.MESSAGE and any(
        other.topic != clue.topic and other[1:3] == clue[1:3] and other.place.start == clue.place.start
        for other in ranked
    )


def main_first(topics: list[Topic], by_segment: list[list[Clue]]) -> list[Clue]:
    """Within a segment, a program says first what went wrong, and then what came of it."""
    ranks = []
    for number, clues in enumerate(by_segment):
        for clue in clues:
            start = clue.place.start if clue.strength <= Strength.NAME else 0
            ranks.append(((clue.is_aside, is_wrapper(topics, clue, clues), number, start), clue))
    listed: list[Clue] = []
    for _, clue in sorted(ranks, key=lambda item: item[0]):
        listed += [] if is_among(clue, listed) else [clue]
    return listed


def is_wrapper(topics: list[Topic], clue: Clue, others: list[Clue]) -> bool:
    # A class that has no message of its own only passes on another error, and a builtin's name says as little.
    topic = topics[clue.topic]
    is_bare = clue.names_class and not (clue.message if "is_builtin" in topic else topic.get("messages"))
    return is_bare or any(_quotes(clue, other) for other in others)


def is_among(clue: Clue, others: list[Clue]) -> bool:
    """An error that is found without a message is the same as that error with any."""
    text = clue.message and clue.message.get("text")
    texts = [other.message and other.message.get("text") for other in others if other.topic == clue.topic]
    return bool(texts) and (text is None or text in texts)


def _is_rival(clue: Clue, other: Clue) -> bool:
    # Two runs may share the space between them.
    return any(start + 1 < to and at + 1 < end for start, end in clue.place.runs for at, to in other.place.runs)


def _quotes(clue: Clue, other: Clue) -> bool:
    """Whether the other is one of its values, or is all that its class says. A code is never a mere wrapper."""
    if clue.strength > Strength.NAME or not other.place.runs or other.is_aside or _is_rival(clue, other):
        return False
    return clue.place.start < other.place.start < clue.place.end if clue.place.runs else clue.names_class
