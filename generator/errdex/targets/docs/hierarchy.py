"""The orders in which the pages walk the hierarchy."""

from collections.abc import Iterator
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Reference

_MOST_CLAUSES, _LARGEST_SUBTREES = 30, 5


class TreeNode(NamedTuple):
    error: ErrorClass
    # The lines that lead to it in a drawing of the tree, four characters for each level.
    branch: str = ""
    parent: str | None = None

    @property
    def other_bases(self) -> list[Reference]:
        """Its bases, less the parent that it is listed under."""
        return [base for base in self.error.extends if base != Reference.error(self.parent or "")]

    @property
    def is_repeat(self) -> bool:
        return self.parent in self.error.parents[1:]


def tree_nodes(catalog: Catalog) -> Iterator[TreeNode]:
    """An error stands under each of its parents, and its descendants follow it under the first alone."""

    def walk(node: TreeNode) -> Iterator[TreeNode]:
        yield node
        children = [] if node.is_repeat else catalog.children[node.error.name]
        trunk = node.branch.replace("├── ", "│   ").replace("└── ", "    ")
        for child in children:
            yield from walk(TreeNode(child, trunk + ("└── " if child is children[-1] else "├── "), node.error.name))

    for root in catalog.roots:
        yield from walk(TreeNode(root))


def lineage(catalog: Catalog, error: ErrorClass) -> list[str]:
    """The names from the root down to the error's first parent."""
    return [*lineage(catalog, catalog.errors[error.parents[0]]), error.parents[0]] if error.parents else []


def errors_to_catch(catalog: Catalog, root: ErrorClass) -> list[ErrorClass]:
    """The root and all its descendants or, where nobody would read that, the root and its largest subtrees."""
    family: dict[str, ErrorClass] = {}

    def add_children_first(error: ErrorClass) -> None:
        for child in catalog.children[error.name]:
            if child.name not in family:
                add_children_first(child)
        family[error.name] = error

    add_children_first(root)
    by_size = sorted(catalog.children[root.name], key=lambda child: -len(catalog.children[child.name]))
    largest = {root.name, *(child.name for child in by_size[:_LARGEST_SUBTREES])}
    return [error for name, error in family.items() if len(family) <= _MOST_CLAUSES or name in largest]
