"""Reads a module's comments and bare strings, and finds those that document an attribute in Sphinx's forms."""

import ast
import inspect
import io
import tokenize
import warnings
from collections.abc import Iterator
from itertools import count, takewhile, zip_longest
from typing import NamedTuple


class Comment(NamedTuple):
    """A comment, or a string that stands as a statement."""

    line: int
    column: int
    text: str
    # What the catalog would say. A trailing comment has its code before it, without which it would say little.
    shown: str


class AttributeDoc(NamedTuple):
    name: str
    text: str
    # The line and column of each comment or string that it is made of.
    places: list[tuple[int, int]]


def comments_in(source: str) -> list[Comment]:
    lines = source.split("\n")
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
        tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    comments = []
    string_ends = set()
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant(str() | bytes() as value)):
                text = inspect.cleandoc(value if isinstance(value, str) else repr(value))
                comments.append(Comment(node.lineno, node.col_offset, repr(value), as_comment(text)))
                string_ends.add(node.end_lineno)
    for token in tokens:
        if token.type == tokenize.COMMENT:
            line, column = token.start
            code = "" if line in string_ends else lines[line - 1][:column].lstrip()
            comments.append(Comment(line, column, token.string, f"# {code}{token.string}" if code else token.string))
    return comments


def as_comment(text: str) -> str:
    return "\n".join(f"# {line}".rstrip() for line in text.split("\n"))


def attribute_docs(block: list[ast.stmt], owner: str, marked: dict[int, Comment]) -> Iterator[AttributeDoc]:
    """`owner` stands before a name, as "self." does in a method. `marked` has the `#:` comments, by line."""
    for node, following in zip_longest(block, block[1:]):
        match node:
            case ast.Assign([target]) | ast.AnnAssign(target) if ast.unparse(target).startswith(owner):
                text, places = _doc_of(node, following, marked)
                if text.strip():
                    yield AttributeDoc(ast.unparse(target).removeprefix(owner), text.strip(), places)


def _doc_of(
    node: ast.stmt, following: ast.stmt | None, marked: dict[int, Comment]
) -> tuple[str, list[tuple[int, int]]]:
    """A string below the assignment, else a `#:` comment beside it, else those above it."""
    match following:
        case ast.Expr(ast.Constant(str() as text), lineno=line, col_offset=column):
            return inspect.cleandoc(text), [(line, column)]
    if node.end_lineno in marked and not (following and following.lineno == node.end_lineno):
        found = [marked[node.end_lineno]]
    else:
        above = takewhile(lambda at: at in marked and marked[at].column == node.col_offset, count(node.lineno - 1, -1))
        found = sorted(marked[at] for at in above)
    return "\n".join(item.text[2:].removeprefix(" ").rstrip() for item in found), [item[:2] for item in found]
