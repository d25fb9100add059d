"""Reads a module's comments and bare strings, and finds those that document an attribute in Sphinx's forms."""

import ast
import inspect
import io
import tokenize
import warnings
from itertools import count, takewhile, zip_longest
from typing import NamedTuple


class Comment(NamedTuple):
    """A comment, or a string that stands as a statement."""

    line: int
    column: int
    text: str
    # As comment lines. A trailing comment has its code before it, without which it would say little.
    shown: tuple[str, ...]


class AttributeDoc(NamedTuple):
    name: str
    text: str
    written_as: list[Comment]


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
                text = value if isinstance(value, str) else repr(value)
                shown = tuple(f"# {line}".rstrip() for line in inspect.cleandoc(text).split("\n"))
                comments.append(Comment(node.lineno, node.col_offset, repr(value), shown))
                string_ends.add(node.end_lineno)
    for token in tokens:
        if token.type == tokenize.COMMENT:
            line, column = token.start
            code = "" if line in string_ends else lines[line - 1][:column].lstrip()
            comments.append(Comment(line, column, token.string, (f"# {code}{token.string}" if code else token.string,)))
    return comments


def attribute_docs(block: list[ast.stmt], owner: str, comments: list[Comment]) -> list[AttributeDoc]:
    """`owner` is what stands before an attribute's name: "self." in a method, and nothing in a class."""
    marked = {comment.line: comment for comment in comments if comment.text.startswith("#:")}
    docs = []
    for node, following in zip_longest(block, block[1:]):
        match node:
            case ast.Assign([target]) | ast.AnnAssign(target) if ast.unparse(target).startswith(owner):
                text, written_as = _doc_of(node, following, marked, comments)
                if text.strip():
                    docs.append(AttributeDoc(ast.unparse(target).removeprefix(owner), text.strip(), written_as))
    return docs


def _doc_of(
    node: ast.stmt, following: ast.stmt | None, marked: dict[int, Comment], comments: list[Comment]
) -> tuple[str, list[Comment]]:
    """A string below the assignment, else a `#:` comment beside it, else those above it."""
    match following:
        case ast.Expr(ast.Constant(str() as text), lineno=line, col_offset=column):
            return inspect.cleandoc(text), [item for item in comments if (item.line, item.column) == (line, column)]
    if node.end_lineno in marked and not (following and following.lineno == node.end_lineno):
        found = [marked[node.end_lineno]]
    else:
        above = takewhile(lambda at: at in marked and marked[at].column == node.col_offset, count(node.lineno - 1, -1))
        found = sorted(marked[at] for at in above)
    return "\n".join(comment.text[2:].removeprefix(" ").rstrip() for comment in found), found
