"""Lays an adopted catalog out as YAML that a person would have typed, with every comment that no new module holds."""

import ast
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from errdex.adopt.module.entry_drafts import Draft
from errdex.adopt.module.partition import Partition
from errdex.adopt.module.source_comments import Comment, as_comment, comments_in
from errdex.adopt.module.statements import first_line
from errdex.editing.yaml_writer import SCHEMA_LINE, Style
from errdex.model.catalog import FORMAT_VERSION
from errdex.model.names import SUPPLIED_NAMES
from errdex.system.import_paths import import_parts
from errdex.system.paths import relative

# The places of the comments that belong to no error.
_OPENING, _CLOSING = "(opening)", "(closing)"


def catalog_text(
    partition: Partition, drafts: dict[str, Draft], path: Path, written: Iterable[str], *, as_folder: bool
) -> str:
    """`written` has the text of each new module."""
    module = partition.module
    package = module.path.parent if module.is_package else module.path.with_suffix("")
    project = {
        "name": module.name.partition(".")[0],
        "description": ast.get_docstring(module.tree),
        "package": None if module.name == ".".join(import_parts(package)) else module.name,
    }
    opening: dict[str, Any] = {
        "errdex": FORMAT_VERSION,
        "project": {key: value for key, value in project.items() if value},
        "outputs": {"python": relative(package if as_folder or module.is_package else module.path, path.parent)},
        **({"helpers": []} if module.is_package and not as_folder else {}),
    }
    closing: dict[str, Any] = {"reexports": partition.reexports, "unlisted": _unlisted(partition, as_folder=as_folder)}
    comments, style = _placed(partition, _left_over(partition, drafts, written)), Style()
    entries = [
        [f"  {line}" for line in comments[name]] + style.block_entry(("errors", name), draft.keys, 2)
        for name, draft in drafts.items()
    ]
    paragraphs = [
        comments[_OPENING],
        style.block((), opening, 0),
        ["errors:", *entries[0]],
        *entries[1:],
        style.block((), {key: value for key, value in closing.items() if value}, 0),
        comments[_CLOSING],
    ]
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return f"{SCHEMA_LINE}{text}\n"


def _unlisted(partition: Partition, *, as_folder: bool) -> list[str]:
    """`import *` must give no more than it did, also once `harvest` has brought `describe`."""
    own, exported = partition.given_names, partition.module.exported
    listed = {name for name in own if not name.startswith("_")} if exported is None else set(exported)
    supplied = [name for name in (SUPPLIED_NAMES if as_folder else ["describe"]) if name not in own]
    return [name for name in own if name not in listed] + supplied


def _left_over(partition: Partition, drafts: dict[str, Draft], written: Iterable[str]) -> list[Comment]:
    module = partition.module
    # Each new module starts with a copy of the header, and a docstring of its own.
    kept = Counter(
        comment.text for text in written for comment in comments_in(text) if comment.line > len(module.header) + 1
    )
    members = [member for draft in drafts.values() for member in draft.mixin_members]
    moved_lines = {line for item in (*partition.others, *members) for line in item.lines}
    documented: list[ast.Module | ast.ClassDef] = [module.tree, *(draft.cls.node for draft in drafts.values())]
    described = {(node.body[0].lineno, node.body[0].col_offset) for node in documented if ast.get_docstring(node)}
    docs = [doc for draft in drafts.values() for doc in draft.attribute_docs]
    described.update(*(doc.places for doc in docs))
    left = [Comment(*doc.places[0], "", as_comment(f"{doc.name}:\n{doc.text}")) for doc in docs if doc.text]
    # Of two comments with one text, the one that was kept is the one in code that moved.
    for comment in sorted(module.comments, key=lambda comment: comment.line not in moved_lines):
        if (comment.line, comment.column) not in described:
            kept[comment.text] -= 1
            if kept[comment.text] < 0:
                left.append(comment)
    return sorted(left)


def _placed(partition: Partition, comments: list[Comment]) -> dict[str, list[str]]:
    """Their lines, by the error that they stand above."""
    module, nodes = partition.module, partition.module.tree.body
    starts, ends = [first_line(node) for node in nodes], [node.end_lineno or 0 for node in nodes]
    errors = {**partition.aliases, **{name: name for name in partition.adopted}}
    owners = {item.node: errors[name] for item in module.statements for name in item.binds if name in errors}
    places = [*(owners.get(node, _OPENING) for node in nodes), _CLOSING]
    lines: dict[str, list[str]] = defaultdict(list)
    for comment in comments:
        # An indented comment between two statements closes the first, and any other opens the second.
        at = bisect_right(starts, comment.line) - 1 if comment.column else bisect_left(ends, comment.line)
        place = _OPENING if comment.line <= len(module.header) else places[at]
        lines[place] += ["".join(map(_printable, line)) for line in comment.shown.split("\n")]
    return lines


def _printable(character: str) -> str:
    """YAML refuses some characters and ends a line at others, so those are escaped."""
    return character if character.isprintable() or character in "\t\xa0" else ascii(character)[1:-1]
