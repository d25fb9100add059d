"""The two orders in which the pages walk the hierarchy."""

from collections.abc import Iterator
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Reference


class Branch(NamedTuple):
    error: ErrorClass
    # For the error and each ancestor below the root: whether it is its parent's last child.
    is_last: tuple[bool, ...]

    @property
    def other_bases(self) -> list[Reference]:
        """Its bases, less the parent that it is listed under."""
        listed_under = [Reference.error(name) for name in self.error.parents[:1]]
        return [base for base in self.error.extends if base not in listed_under]


def branches(catalog: Catalog, error: ErrorClass, is_last: tuple[bool, ...] = ()) -> Iterator[Branch]:
    """The error and its descendants. One with several parents is listed under the first alone."""
    yield Branch(error, is_last)
    children = [child for child in catalog.children[error.name] if child.parents[0] == error.name]
    for child in children:
        yield from branches(catalog, child, (*is_last, child is children[-1]))


def children_first(catalog: Catalog, root: ErrorClass) -> list[str]:
    """The names of the root and its descendants, every child before its parents."""
    ordered: dict[str, None] = {}

    def visit(error: ErrorClass) -> None:
        for child in catalog.children[error.name]:
            if child.name not in ordered:
                visit(child)
        ordered[error.name] = None

    visit(root)
    return list(ordered)
