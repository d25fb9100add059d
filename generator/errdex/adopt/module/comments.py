"""Accounts for every comment and bare string of a module: what no new file holds becomes a comment in the catalog."""

import ast
import inspect
import io
import tokenize
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from errdex.adopt.module.entry_drafts import Draft
from errdex.adopt.module.partition import Partition
from errdex.adopt.module.statements import first_line


class Comment(NamedTuple):
    """A comment, or a string that stands as a statement."""

    line: int
    column: int
    text: str
    # As comment lines. A trailing comment has its code before it, without which it would say little.
    shown: tuple[str, ...]


class CatalogComments(NamedTuple):
    opening: list[str]
    by_error: dict[str, list[str]]
    closing: list[str]


def catalog_comments(partition: Partition, drafts: dict[str, Draft], written: Iterable[str]) -> CatalogComments:
    """`written` has the text of each new module."""
    module = partition.module
    comments = CatalogComments([], defaultdict(list), [])
    for comment in _left_over(partition, drafts, written):
        # An indented comment between two statements closes the first, and any other opens the second.
        if comment.column:
            node = next((node for node in reversed(module.tree.body) if first_line(node) <= comment.line), None)
        else:
            node = next((node for node in module.tree.body if (node.end_lineno or 0) >= comment.line), None)
        names = next((item.binds for item in module.statements if item.node is node), set())
        errors = sorted({partition.aliases.get(name, name) for name in names} & drafts.keys())
        if comment.line <= len(module.header):
            comments.opening.extend(comment.shown)
        else:
            place = comments.by_error[errors[0]] if errors else comments.opening if node else comments.closing
            place.extend(comment.shown)
    return comments


def _left_over(partition: Partition, drafts: dict[str, Draft], written: Iterable[str]) -> list[Comment]:
    module = partition.module
    # Each new module starts with a copy of the header, and a docstring of its own.
    kept = Counter(
        comment.text for text in written for comment in _comments_in(text) if comment.line > len(module.header) + 1
    )
    members = [member for draft in drafts.values() for member in draft.mixin_members]
    moved_lines = {line for item in (*partition.before, *partition.after, *members) for line in item.lines}
    documented: list[ast.Module | ast.ClassDef] = [module.tree, *(draft.cls.node for draft in drafts.values())]
    described = {(node.body[0].lineno, node.body[0].col_offset) for node in documented if ast.get_docstring(node)}
    left = []
    # Of two comments with one text, the one that was kept is the one in code that moved.
    for comment in sorted(_comments_in(module.text), key=lambda comment: comment.line not in moved_lines):
        if (comment.line, comment.column) in described:
            continue
        kept[comment.text] -= 1
        if kept[comment.text] < 0:
            left.append(comment)
    return sorted(left)


def _comments_in(source: str) -> list[Comment]:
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
