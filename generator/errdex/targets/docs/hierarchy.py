"""The orders in which the pages walk the hierarchy."""

from collections.abc import Iterator
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Reference

_MOST_CLAUSES, _LARGEST_SUBTREES = 30, 5


class TreeNode(NamedTuple):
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


def tree_nodes(catalog: Catalog, root: ErrorClass) -> Iterator[TreeNode]:
    """An error stands under each of its parents, and its descendants follow it under the first alone."""

    def walk(node: TreeNode) -> Iterator[TreeNode]:
        yield node
        children = [] if node.is_repeat else catalog.children[node.error.name]
        for child in children:
            yield from walk(TreeNode(child, (*node.is_last, child is children[-1]), node.error.name))

    return walk(TreeNode(root))


def lineage(catalog: Catalog, error: ErrorClass) -> list[str]:
    """The names from the root down to the error's first parent."""
    return [*lineage(catalog, catalog.errors[error.parents[0]]), error.parents[0]] if error.parents else []


def errors_to_catch(catalog: Catalog, root: ErrorClass) -> list[str]:
    """The root and all its descendants or, where nobody would read that, the root and its largest subtrees."""
    names = _children_first(catalog, root)
    if len(names) <= _MOST_CLAUSES:
        return names
    by_size = sorted(catalog.children[root.name], key=lambda child: -len(catalog.children[child.name]))
    shown = {root.name, *(child.name for child in by_size[:_LARGEST_SUBTREES])}
    return [name for name in names if name in shown]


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
