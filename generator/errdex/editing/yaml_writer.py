"""Writes values as YAML that errdex and any other parser read back alike."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import yaml

from errdex.diagnostics import KeyPath
from errdex.model import Scalar
from errdex.reading.values import FLAGS

# The first line of a new catalog. It leads editors to the schema that `init` writes.
SCHEMA_LINE = "# yaml-language-server: $schema=errdex.schema.json\n"

Value: TypeAlias = "Scalar | Sequence[Value] | Mapping[str, Value]"

_NAME_LISTS = ("extends", "aliases", "redirects", "positional", "reexports", "unlisted", "paths", "complete")
_SHORT_LIST = 106
_RESERVED = {*FLAGS, "y", "n", "null", "none"}
_SYNTAX = re.compile(r"""^(?:[-?:,\[\]{}#&*!|>'"%@` ]|\.\.\.)|: | #|[: ]$""")
_FLOW_SYNTAX = re.compile(r"[,\[\]{}?:]")
# YAML 1.2 has numbers that PyYAML's resolver does not know.
_NUMBER = re.compile(r"\+?(?:[\d_.]+(?:e[-+]?\d+)?|0[ox][\da-f]+)", re.IGNORECASE)
_DRIVE_COLON = re.compile(r"(?<=\b[A-Za-z]):(?=\\[bfnrt])")
_SURROGATE = re.compile("[\ud800-\udfff]")
_IMPLICIT_TYPES = yaml.resolver.Resolver.yaml_implicit_resolvers


class PlainScalar(str):
    """A scalar that the user left unquoted. A copy of it stays so, since it may be a number or a flag."""


def scalar_text(value: Scalar) -> str:
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value)
    return json.dumps(value)


def is_spaced(path: KeyPath) -> bool:
    """Whether blank lines separate a mapping's entries, where no neighbour says otherwise."""
    return path in ((), ("errors",))


def catalog_text(data: Mapping[str, Value]) -> str:
    return "".join(f"{line}\n" for line in Style().block((), data, 0))


@dataclass(frozen=True)
class Style:
    mapping_indent: int = 2
    list_indent: int = 2
    is_json: bool = False
    allows_block_text: bool = True

    def inline(self, value: Value, *, in_flow: bool = True) -> str:
        if isinstance(value, str):
            text = scalar_text(value)
            if isinstance(value, PlainScalar) and re.fullmatch(r"-?[\w.+~][-\w.+]*", text):
                return text
            return text if not self.is_json and _can_be_plain(text, in_flow) else self._quoted(text)
        if isinstance(value, Scalar):
            return scalar_text(value)
        if isinstance(value, Mapping):
            return "{" + ", ".join(self.flow_entry(key, item) for key, item in value.items()) + "}"
        return "[" + ", ".join(map(self.inline, value)) + "]"

    def flow_entry(self, key: str | int, value: Value) -> str:
        return self.inline(value) if isinstance(key, int) else f"{self.inline(key)}: {self.inline(value)}"

    def block(self, path: KeyPath, value: Mapping[str, Value] | Sequence[Value], column: int) -> list[str]:
        lines: list[str] = []
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            if lines and is_spaced(path):
                lines.append("")
            lines += self.block_entry((*path, key), item, column)
        return lines

    def block_entry(self, path: KeyPath, value: Value, column: int) -> list[str]:
        head, body = self.block_value(path, value, column)
        key = path[-1]
        if isinstance(key, int) and not head:
            head, *body = body
        lead = "-" if isinstance(key, int) else f"{self.inline(key, in_flow=False)}:"
        return [" " * column + f"{lead} {head.lstrip(' ')}".rstrip(" "), *body]

    def block_value(self, path: KeyPath, value: Value, column: int) -> tuple[str, list[str]]:
        """What stands beside the key or dash at `column`, and the lines below it."""
        key = path[-1]
        if isinstance(value, str) and key == "description" and self.allows_block_text and _can_be_block(value):
            indent = " " * (column + self.mapping_indent)
            return "|-", [line and indent + line for line in value.split("\n")]
        if isinstance(value, Scalar) or not value:
            return self.inline(value, in_flow=False), []
        if isinstance(key, int):
            return (self.inline(value), []) if path[-2] == "messages" else ("", self.block(path, value, column + 2))
        if isinstance(value, Mapping):
            return "", self.block(path, value, column + self.mapping_indent)
        holds_names = key in _NAME_LISTS or path[0] in _NAME_LISTS
        if holds_names and len(flow := self.inline(value)) <= _SHORT_LIST:
            return flow, []
        return "", self.block(path, value, column + self.list_indent)

    def _quoted(self, text: str) -> str:
        if not self.is_json and text.isprintable() and ('"' in text or "\\" in text):
            return "'" + text.replace("'", "''") + "'"
        escaped = "".join(
            character if character.isprintable() or character > "\uffff" else f"\\u{ord(character):04x}"
            for character in json.dumps(text, ensure_ascii=False)
        )
        # A letter, a colon and an escape would draw the warning about Windows paths.
        return _DRIVE_COLON.sub(r"\\u003a", escaped)


def _can_be_plain(text: str, in_flow: bool) -> bool:
    return (
        bool(text)
        and text.isprintable()
        and text.lower() not in _RESERVED
        and not _SYNTAX.search(text)
        and not (in_flow and _FLOW_SYNTAX.search(text))
        and not _NUMBER.fullmatch(text)
        and not any(pattern.match(text) for _, pattern in _IMPLICIT_TYPES.get(text[0], ()))
    )


def _can_be_block(text: str) -> bool:
    return "\n" in text and text == text.strip() and " \n" not in text and text.replace("\n", "").isprintable()
