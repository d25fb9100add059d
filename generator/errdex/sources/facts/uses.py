"""The imported names that a file uses, and whether it is prepared for one to be missing."""

import ast
import sys
from collections.abc import Iterator
from typing import Any

from errdex.sources.facts.records import CallShape, Role, Span, UseFact
from errdex.sources.facts.scopes import NameScope, last_name
from errdex.sources.facts.visitor import Visitor

_IMPORT_FAILURES = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
# A broad `except` around a whole function is no sign that an attribute in it is optional.
_ATTRIBUTE_FAILURES = {"AttributeError"}


def use_facts(visitor: Visitor) -> Iterator[UseFact]:
    optional_imports, optional_attributes = set[int](), set[int]()
    for guard in visitor.guards:
        # A handler counts too, since what it falls back on is another release's name.
        last: Any = (getattr(guard, "handlers", None) or [guard])[-1]
        failures, lines = {*_expected_failures(guard)}, range(guard.lineno, last.end_lineno + 1)
        optional_imports.update(lines if failures & _IMPORT_FAILURES else ())
        optional_attributes.update(lines if failures & _ATTRIBUTE_FAILURES else ())
    for address, alias in visitor.imported:
        yield UseFact(address, Span.of(alias), Role.HANDLED, None, alias.lineno in optional_imports)
    for node, scope, role, call in visitor.uses:
        if (found := _imported_address(node, scope, visitor.top)) and not found.startswith("builtins."):
            is_guarded = node.lineno in optional_attributes
            yield UseFact(found, Span.of(node), role, _shape(call) if call else None, is_guarded)


def _imported_address(node: Any, scope: NameScope, top: NameScope) -> str | None:
    """None for the module's own names too, since none of those is the generated package's."""
    head = node
    while type(head) is ast.Attribute:
        head = head.value
    owner = scope.owner_of(head.id)
    is_imported = owner.names[head.id] is not None if owner else bool(top.stars)
    return scope.address_of(node) if is_imported else None


def _shape(call: ast.Call) -> CallShape:
    positional = sum(type(argument) is not ast.Starred for argument in call.args)
    keywords = tuple(sys.intern(keyword.arg) for keyword in call.keywords if keyword.arg)
    last_line = call.end_lineno or call.lineno
    return CallShape(positional, keywords, positional < len(call.args), len(keywords) < len(call.keywords), last_line)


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


def _names_in(node: ast.expr) -> list[str]:
    return [*map(last_name, ast.walk(node))]
