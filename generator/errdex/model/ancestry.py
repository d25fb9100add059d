"""Python's rule for ordering a class's ancestors."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

_Class = TypeVar("_Class", bound=Hashable)


def linearise(lineages: Sequence[Sequence[_Class]]) -> tuple[_Class, ...] | None:
    """The C3 order of a class whose bases have these lineages, or None where Python would refuse them."""
    if len(lineages) == 1:
        return tuple(lineages[0])
    bases = [lineage[0] for lineage in lineages]
    waiting = [*map(list, lineages), bases] if bases else []
    order: list[_Class] = []
    while waiting:
        blocked = {name for names in waiting for name in names[1:]}
        head = next((names[0] for names in waiting if names[0] not in blocked), None)
        if head is None:
            return None
        order.append(head)
        waiting = [rest for names in waiting if (rest := names[1:] if names[0] == head else names)]
    return tuple(order)
