"""Finds the tables from which code picks an error's text by a key, such as `default_error_messages`."""

import ast
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from errdex.sources.facts.error_calls import compiled
from errdex.sources.facts.literals import items_of
from errdex.sources.facts.scopes import StatementContext, last_name
from errdex.sources.facts.visitor import Visitor


class MessageTable(NamedTuple):
    # What `reported_by` lists for it.
    counts_as: str
    # A pattern for the variable, attribute or keyword.
    name: str
    # A pattern for the class that has it, one of its bases, or the call that is given it.
    holder: str = ".*"


MESSAGE_TABLES = (
    MessageTable("error_messages", r"(?i)\w*(error|err)_?(messages|msgs)|_?errors"),
    MessageTable("error_messages", r"[A-Z]\w*", holder=r"\w*ErrorMessages"),
    MessageTable("Validator.message", r"(\w+_)?messages?(_\w+)?", holder=r"\w*Validator"),
)


def table_texts(visitor: Visitor, further: tuple[str, ...]) -> Iterator[tuple[str, ast.expr, StatementContext]]:
    """Each value that may be a text, after what its table counts as. `further` is `sources.message_tables`."""
    for target, context in visitor.assignments:
        cls = context.scope.node
        holders = (cls.name, *map(last_name, cls.bases)) if type(cls) is ast.ClassDef else ("",)
        if table := _table_of(last_name(target), holders, further):
            yield from ((table, value, context) for value in _values(context.node.value))
    for call, context in visitor.calls:
        callee = last_name(call.func)
        # A validator may take its message by position, and only prose counts.
        given = [ast.keyword("message", value) for value in call.args] if callee.endswith("Validator") else []
        for keyword in given + call.keywords:
            if table := _table_of(keyword.arg or "", (callee,), further):
                yield from ((table, value, context) for value in _values(keyword.value))


def _table_of(name: str, holders: tuple[str, ...], further: tuple[str, ...]) -> str | None:
    for item in further:
        if item in (name, holders[0]) and not name.startswith("__"):
            return item
    for row in _rows_named(name):
        if any(map(compiled(row.holder).fullmatch, holders)):
            return row.counts_as
    return None


@cache
def _rows_named(name: str) -> tuple[MessageTable, ...]:
    return tuple(row for row in MESSAGE_TABLES if compiled(row.name).fullmatch(name))


def _values(node: ast.expr) -> list[ast.expr]:
    if type(node) is ast.BinOp and type(node.op) is ast.BitOr:
        return _values(node.left) + _values(node.right)
    return [value for _, item in items_of(node) for value in _values(item)] or [node]
