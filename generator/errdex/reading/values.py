"""Turns the tree into plain data. The schema says where a scalar is a number or a flag; all else is text."""

import math
import re
from collections.abc import Collection
from typing import Any

from errdex import errors
from errdex.diagnostics import Finding, KeyPath, shown
from errdex.model import Scalar
from errdex.reading.document import Document, describe
from errdex.reading.schema import Schema, allowed_types
from errdex.reading.tree import Entries, Node

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_CONSTANTS: dict[str, Scalar] = {"true": True, "false": False, "null": None}
_LOOKS_LIKE = {word: str(value).lower() for word, value in FLAGS.items()} | dict.fromkeys(
    ("~", "null", "none", ""), "null"
)
_TIGHT_COMMENT = re.compile(r"[ \t]+(#[^\s#!][^\n]*)")
_WINDOWS_PATH = re.compile(r'(?<![\w\\])[A-Za-z]:\\[0abtnvfreNLP_]\w+(?:\\|\.\w|"$)')


def to_data(document: Document, node: Node, schema: Schema | None, path: KeyPath = ()) -> Any:
    value = node.value
    if schema is None:
        # What holds it should be no mapping or no list, and the schema check reports that.
        return None
    if type(value) is str:
        return _scalar(document, node, schema, path)
    if type(value) is dict:
        known, other = schema.get("properties", {}), schema.get("additionalProperties") or None
        entries = _without_fragments(document, node, path) if node.style else value
        if (value and not entries) or (known and "x-text" in schema and known.keys().isdisjoint(entries)):
            document.report_unquoted(path, f"YAML reads {'it' if entries else 'its braces'} as a mapping")
            document.mark_damaged(path)
            return None
        if known and not entries.keys() <= known.keys():
            entries = _with_known_keys(document, entries, known, path)
        return {key: to_data(document, pair[1], known.get(key, other), (*path, key)) for key, pair in entries.items()}
    if node.style and len(value) == 1 and not value[0].style and schema.get("x-text") == "template":
        document.report_unquoted(path, "YAML reads its brackets as a list")
    return [to_data(document, item, schema.get("items"), (*path, index)) for index, item in enumerate(value)]


def _with_known_keys(document: Document, entries: Entries, known: Collection[str], path: KeyPath) -> Entries:
    """The user's own keys are set aside. A misspelled key is respelled, so that it is not also reported as missing."""
    kept = {key: pair for key, pair in entries.items() if key in known}
    for key, pair in [*entries.items()]:
        if key.startswith("x-"):
            document.extras.setdefault(path, {})[key] = _own_data(pair[1])
        elif key not in known:
            nearest = document.nearest(key, known)
            hint = f"Did you mean {nearest}?" if nearest else f"The keys here are: {', '.join(known)}."
            problem = errors.UnknownKey(owner=describe(path), key=shown(key), hint=hint)
            document.report_unless_stray(problem, (*path, key), "key")
            if nearest:
                kept.setdefault(nearest, pair)
                document.nodes(path)[1].value.setdefault(nearest, pair)
            elif isinstance(pair[1].value, dict) or not key.isprintable():
                # It may be a misplaced block that others rely on.
                document.mark_damaged(path)
    return kept


def _own_data(node: Node) -> object:
    """A scalar has a type where it would have one in `constants`."""
    if isinstance(node.value, dict):
        return {key: _own_data(value) for key, (_, value) in node.value.items()}
    if isinstance(node.value, list):
        return [*map(_own_data, node.value)]
    return node.value if node.style else None if node.is_blank else _constant(node.value)


def _without_fragments(document: Document, node: Node, path: KeyPath) -> Entries:
    """Between braces, a key with no colon is really text: `{path}`, or what follows a comma."""
    entries = {
        name: (key, value)
        for name, (key, value) in node.value.items()
        if not value.is_blank or ":" in key.source.text[key.end : value.start + 1]
    }
    for name in node.value.keys() - entries.keys() if entries else ():
        reason = f"inside {{...}} a comma ends the value, and {shown(name)} is read as a key"
        problem = errors.NeedsQuotes(value=f"the text in {shown(node.typed)}", reason=reason)
        document.report(problem, (*path, name), "key")
    return entries


def _scalar(document: Document, node: Node, schema: Schema, path: KeyPath) -> Any:
    text: str = node.value
    types, kind = allowed_types(schema), schema.get("x-text")
    if not text and not node.style:
        # A section with nothing under it is an empty one.
        return {"object": {}, "array": []}.get(types[0]) if kind != "constant" else ""
    if "string" not in types:
        if "boolean" in types:
            return FLAGS.get(text.lower(), text)
        return int(text) if "integer" in types and re.fullmatch(r"[-+]?[0-9]{1,18}", text) else text
    if kind:
        _check_free_text(document, node, path, is_constant=kind == "constant")
    return _constant(text) if kind == "constant" and not node.style else text


def _constant(text: str) -> Scalar:
    for number in (int, float):
        try:
            value = number(text)
        except ValueError:
            continue
        if repr(value) == text and (number is int or math.isfinite(value)):
            return value
    return _CONSTANTS.get(text, text)


def check_constant(document: Document, path: KeyPath) -> bool:
    """Warn, and return true, if a constant is read as text though it looks like a flag or like nothing."""
    node = document.nodes(path)[1]
    if node.style or not isinstance(node.value, str) or node.value in _CONSTANTS:
        return False
    meant = _LOOKS_LIKE.get(node.value.lower())
    if meant:
        fix = f"Write `{meant}` for that value, or quote it to keep the text."
        document.report_doubt(path, f"is read as the text {node.value!r}", fix)
    return bool(meant)


def _check_free_text(document: Document, node: Node, path: KeyPath, *, is_constant: bool) -> None:
    """Warn where YAML quietly reads something other than what was typed or meant."""
    source = node.source
    if node.style == '"':
        if _WINDOWS_PATH.search(source.text, node.start, node.end):
            reading = "has a Windows path in double quotes, where a backslash starts an escape such as a tab"
            document.report_doubt(path, reading, "Use single quotes.")
    elif not node.style:
        if (comment := _TIGHT_COMMENT.match(source.text, node.end)) and "errdex: ignore" not in comment[1]:
            problem = errors.CommentInText(rest=shown(comment[1]), key=describe(path))
            document.findings.append(Finding.of(problem, source.place(*comment.span(1)), key_path=path))
        elif node.value in ("null", "~") and not is_constant:
            fix = "Leave the key out to have no value, or quote the text."
            document.report_doubt(path, f"is read as the text {node.value!r}", fix)
