"""Finds error codes in text and in Python's strings, with the strings that stand beside them."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from errdex.diagnostics import Place
from errdex.sources.facts.error_calls import ADVICE_NAME
from errdex.sources.facts.literals import arguments_of, items_of
from errdex.sources.facts.records import CodeFact, Query, Span
from errdex.sources.facts.scopes import StatementContext, last_name
from errdex.sources.facts.strings import strings_of
from errdex.sources.files.places import place_in

# Without `code_pattern`, only the catalog's own codes can be recognised.
_TOKEN = re.compile(r"\w+(?:[.-]\w+)*")


def codes_in_text(query: Query, path: Path, text: str) -> Iterator[CodeFact]:
    for number, line in enumerate(text.split("\n"), 1):
        for match in _matches(query, line):
            yield CodeFact(match[0], Place(path, number, match.start() + 1, len(match[0]), line), number, True)


class StringSearch:
    """Searches the strings of one Python file."""

    def __init__(self, query: Query, path: Path, lines: list[str]) -> None:
        self._query = query
        self._path = path
        self._lines = lines
        self._statement: ast.AST | None = None
        self._parents: dict[ast.AST, ast.AST] = {}

    def codes_in(
        self, node: ast.Constant | ast.JoinedStr, context: StatementContext, is_handled: bool
    ) -> Iterator[CodeFact]:
        pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
        found = [
            match[0]
            for piece in pieces
            if isinstance(piece, ast.Constant) and isinstance(piece.value, str)
            for match in _matches(self._query, piece.value)
            # In f"AC-4{n}", the code is not known until run time.
            if match.end() < len(piece.value) or piece is pieces[-1] or match[0] in self._query.codes
        ]
        seen: Counter[str] = Counter()
        for code in found:
            fact = CodeFact(code, self._place(node, code, seen[code]), node.end_lineno or node.lineno, is_handled)
            seen[code] += 1
            if not is_handled and len(found) == 1:
                receiver, beside = self._neighbours(node, code, context)
                strings = [string for other in beside for string in strings_of(other, context.scope)]
                fact = fact._replace(strings=tuple(strings), receiver=receiver)
            yield fact

    def _neighbours(self, node: ast.expr, code: str, context: StatementContext) -> tuple[str | None, list[ast.expr]]:
        """What is given the code, and the other values of its call, row or class."""
        if getattr(node, "value", "") != code:
            return None, [node]
        if self._statement is not context.node:
            self._statement = context.node
            self._parents = {
                child: parent for parent in ast.walk(context.node) for child in ast.iter_child_nodes(parent)
            }
        parent = self._parents.get(node)
        parent = self._parents[parent] if isinstance(parent, ast.keyword) else parent
        if isinstance(parent, ast.Dict) and node in parent.keys:
            row = parent.values[parent.keys.index(node)]
            return _callee(row, context), _cells(row) or [row]
        is_member = isinstance(parent, ast.Assign | ast.AnnAssign) and isinstance(context.scope.node, ast.ClassDef)
        cells = [cell for cell in _cells(context.scope.node if is_member else parent) if cell is not node]
        # An enum's members, or a list of codes, are not one code with its texts.
        is_table = any(self._is_other_code(cell, code) for cell in cells)
        return context.scope.address if is_member else _callee(parent, context), [] if is_table else cells

    def _is_other_code(self, node: ast.expr, code: str) -> bool:
        text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
        return text != code and any(match[0] == text for match in _matches(self._query, text))

    def _place(self, node: ast.expr, code: str, earlier: int) -> Place:
        """Where the code stands in the string's source; the string itself if escapes hide it."""
        span = Span.of(node)
        start = place_in(self._path, self._lines, span)
        places = [
            Place(self._path, number, match.start() + 1, len(code), self._lines[number - 1])
            for number in range(span.line, span.last_line + 1)
            for match in re.finditer(rf"{re.escape(code)}(?![^\W_]|-\w)", self._lines[number - 1])
        ]
        places = [place for place in places if place[1:3] >= start[1:3]]
        return places[earlier] if earlier < len(places) else start


def may_hold_code(query: Query, text: str) -> bool:
    if query.code_pattern:
        return bool(query.code_pattern.search(text))
    return text in query.codes if text.isalnum() else not query.codes.isdisjoint(_TOKEN.findall(text))


def _matches(query: Query, text: str) -> list[re.Match[str]]:
    def stands_alone(match: re.Match[str]) -> bool:
        neighbours = text[max(0, match.start() - 1) : match.start()] + text[match.end() : match.end() + 1]
        return not any(sign.isalnum() for sign in neighbours)

    if query.code_pattern:
        return [match for match in query.code_pattern.finditer(text) if match[0] and stands_alone(match)]
    return [match for match in _TOKEN.finditer(text) if match[0] in query.codes]


def _cells(row: ast.AST | None) -> list[ast.expr]:
    """Less those that are named as advice."""
    cells = arguments_of(row).items() if isinstance(row, ast.Call) else items_of(row)
    if isinstance(row, ast.ClassDef):
        statements = (item for item in row.body if isinstance(item, ast.Assign | ast.AnnAssign))
        cells = [(last_name(next(ast.iter_child_nodes(item))), item.value) for item in statements if item.value]
    return [value for name, value in cells if not ADVICE_NAME.search(str(name))]


def _callee(node: ast.AST | None, context: StatementContext) -> str | None:
    return context.scope.address_of(node.func) if isinstance(node, ast.Call) else None
