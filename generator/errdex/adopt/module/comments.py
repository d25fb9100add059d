"""Accounts for every comment and bare string of a module: what no new file holds becomes a comment in the catalog."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from errdex.adopt.module.entry_drafts import Draft
from errdex.adopt.module.partition import Partition
from errdex.adopt.module.source_comments import Comment, comments_in
from errdex.adopt.module.statements import first_line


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
        comment.text for text in written for comment in comments_in(text) if comment.line > len(module.header) + 1
    )
    members = [member for draft in drafts.values() for member in draft.mixin_members]
    moved_lines = {line for item in (*partition.before, *partition.after, *members) for line in item.lines}
    documented: list[ast.Module | ast.ClassDef] = [module.tree, *(draft.cls.node for draft in drafts.values())]
    described = {(node.body[0].lineno, node.body[0].col_offset) for node in documented if ast.get_docstring(node)}
    docs = [doc for draft in drafts.values() for doc in draft.attribute_docs]
    described |= {(comment.line, comment.column) for doc in docs for comment in doc.written_as}
    left = [
        doc.written_as[0]._replace(
            shown=tuple(f"# {line}".rstrip() for line in (f"{doc.name}:", *doc.text.split("\n")))
        )
        for doc in docs
        if doc.text
    ]
    # Of two comments with one text, the one that was kept is the one in code that moved.
    for comment in sorted(module.comments, key=lambda comment: comment.line not in moved_lines):
        if (comment.line, comment.column) in described:
            continue
        kept[comment.text] -= 1
        if kept[comment.text] < 0:
            left.append(comment)
    return sorted(left)
