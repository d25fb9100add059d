"""Finds the lines on which code is prepared for a name to be missing, as when it supports several releases."""

import ast
from collections.abc import Iterable, Iterator

IMPORT_FAILURES = frozenset({"ImportError", "ModuleNotFoundError", "Exception", "BaseException"})
# A broad `except` around a whole function is no sign that an attribute in it is optional.
ATTRIBUTE_FAILURES = frozenset({"AttributeError"})


def guarded_lines(statements: Iterable[ast.stmt], failures: frozenset[str]) -> set[int]:
    return {
        line
        for node in statements
        if not failures.isdisjoint(_expected_failures(node))
        for line in range(node.lineno, _last_guarded_line(node) + 1)
    }


def _expected_failures(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.Try(handlers=handlers) | ast.TryStar(handlers=handlers):
            for handler in handlers:
                yield from _names_in(handler.type) if handler.type else ["BaseException"]
        case ast.With(items):
            for item in items:
                names = _names_in(item.context_expr)
                yield from names if "suppress" in names else ()
        case ast.If(test) if "hasattr" in _names_in(test):
            yield "AttributeError"


def _last_guarded_line(node: ast.stmt) -> int:
    """A handler counts too, since what it falls back on is another release's name."""
    last = node.handlers[-1] if isinstance(node, ast.Try | ast.TryStar) else node
    return last.end_lineno or last.lineno


def _names_in(node: ast.expr) -> list[str]:
    return [getattr(part, "id", None) or getattr(part, "attr", "") for part in ast.walk(node)]
