"""The hierarchy, drawn as a tree and as the code that catches it."""

from collections.abc import Iterator
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass
from errdex.targets.docs.escaping import fenced

_LONGEST_IMPORT = 88


class Branch(NamedTuple):
    error: ErrorClass
    # For the error and each ancestor below the root: whether it is its parent's last child.
    is_last: tuple[bool, ...]


def branches(catalog: Catalog, error: ErrorClass, is_last: tuple[bool, ...] = ()) -> Iterator[Branch]:
    """The error and its descendants. One with several parents is listed under the first alone."""
    yield Branch(error, is_last)
    children = [child for child in catalog.children[error.name] if child.parents[0] == error.name]
    for child in children:
        yield from branches(catalog, child, (*is_last, child is children[-1]))


def drawn_tree(catalog: Catalog) -> str:
    lines = []
    for root in catalog.roots:
        for error, is_last in branches(catalog, root):
            margin = "".join("    " if last else "│   " for last in is_last[:-1])
            twig = "" if not is_last else "└── " if is_last[-1] else "├── "
            others = ", ".join(base.removeprefix("builtins.") for base in error.bases if base not in error.parents[:1])
            lines.append(f"{margin}{twig}{error.name}" + (f" ({'also ' if is_last else ''}{others})" if others else ""))
    return fenced("\n".join(lines), "text")


def catch_family(catalog: Catalog, root: ErrorClass) -> str:
    """A handler for the root and each descendant, every child before its parents."""
    ordered: dict[str, None] = {}

    def visit(error: ErrorClass) -> None:
        for child in catalog.children[error.name]:
            if child.name not in ordered:
                visit(child)
        ordered[error.name] = None

    visit(root)
    handlers = [line for name in ordered for line in (f"except {name}:", "    ...")]
    return _snippet(catalog, list(ordered), handlers)


def catch_one(catalog: Catalog, error: ErrorClass) -> str:
    shown = [field.attribute for field in error.fields.values() if not field.private][:3]
    values = ", ".join(["error", *(f"error.{name}" for name in shown)])
    return _snippet(catalog, [error.name], [f"except {error.name} as error:", f"    print({values})"])


def _snippet(catalog: Catalog, names: list[str], handlers: list[str]) -> str:
    lines = []
    if catalog.import_name:
        opening = f"from {catalog.import_name} import "
        line = opening + ", ".join(sorted(names))
        lines = (
            [line, ""]
            if len(line) <= _LONGEST_IMPORT
            else [f"{opening}(", *(f"    {name}," for name in sorted(names)), ")", ""]
        )
    return fenced("\n".join([*lines, "try:", "    ...", *handlers]), "python")
