"""The orders in which the pages walk the hierarchy."""

from collections.abc import Iterator
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Reference

_MOST_HANDLERS, _BIGGEST_BRANCHES = 30, 5


class Branch(NamedTuple):
    error: ErrorClass
    # For the error and each ancestor below the root: whether it is its parent's last child.
    is_last: tuple[bool, ...] = ()
    parent: str | None = None

    @property
    def other_bases(self) -> list[Reference]:
        """Its bases, less the parent that it is listed under."""
        return [base for base in self.error.extends if base != Reference.error(self.parent or "")]

    @property
    def is_repeat(self) -> bool:
        return self.parent in self.error.parents[1:]


def branches(catalog: Catalog, root: ErrorClass) -> Iterator[Branch]:
    """An error stands under each of its parents, and its descendants follow it under the first alone."""

    def grown(branch: Branch) -> Iterator[Branch]:
        yield branch
        children = [] if branch.is_repeat else catalog.children[branch.error.name]
        for child in children:
            yield from grown(Branch(child, (*branch.is_last, child is children[-1]), branch.error.name))

    return grown(Branch(root))


def lineage(catalog: Catalog, error: ErrorClass) -> list[str]:
    """The names from the root down to the error's first parent."""
    return [*lineage(catalog, catalog.errors[error.parents[0]]), error.parents[0]] if error.parents else []


def worth_catching(catalog: Catalog, root: ErrorClass) -> list[str]:
    """The whole family or, where nobody would read that, the root and its biggest branches."""
    family = _children_first(catalog, root)
    if len(family) <= _MOST_HANDLERS:
        return family
    by_size = sorted(catalog.children[root.name], key=lambda child: -len(catalog.children[child.name]))
    shown = {root.name, *(child.name for child in by_size[:_BIGGEST_BRANCHES])}
    return [name for name in family if name in shown]


def _children_first(catalog: Catalog, root: ErrorClass) -> list[str]:
    """The names of the root and its descendants, every child before its parents."""
    ordered: dict[str, None] = {}

    def visit(error: ErrorClass) -> None:
        for child in catalog.children[error.name]:
            if child.name not in ordered:
                visit(child)
        ordered[error.name] = None

    visit(root)
    return list(ordered)
