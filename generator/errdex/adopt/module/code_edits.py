"""The few edits that code needs when it moves out of its module. All else stays as it was typed."""

import ast
from collections.abc import Collection, Mapping
from typing import NamedTuple

from errdex.adopt.module.statements import first_line, functions, globals_of


class _Edit(NamedTuple):
    line: int
    start: int
    end: int
    text: str


def with_module_name(source: str, name: str) -> str:
    """`__name__` must go on meaning the original module, as in a logger's name."""
    nodes = list(ast.walk(ast.parse(source)))
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == "__name__"]
    # Before Python 3.12 an f-string cannot hold its own kind of quotes, and its inner places are unsure.
    f_strings = [node for node in nodes if isinstance(node, ast.JoinedStr)]
    inside_text = {line for node in f_strings for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    return _edited(source, [_replacing(node, f'"{name}"') for node in uses if node.lineno not in inside_text])


def with_mixin_supers(source: str, mixins: Mapping[str, str]) -> str:
    """`super(Foo, self)` would now start at Foo's mixin, and never end."""
    edits = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("super"), [ast.Name(name) as owner, *_]) if name in mixins:
                edits.append(_replacing(owner, mixins[name]))
    return _edited(source, edits)


def with_local_imports(source: str, names: Collection[str], module: str) -> str:
    """Functions import the generated classes when they run, since those are defined after this code."""
    lines = source.split("\n")
    edits = []
    for function in functions(ast.parse(source)):
        if needed := sorted(globals_of(function).intersection(names)):
            statement = f"from {module} import {', '.join(needed)}"
            first = function.body[ast.get_docstring(function) is not None]
            before = lines[first_line(first) - 1].encode()[: first.col_offset].decode()
            text = f"{statement}\n\n{before}" if before.isspace() else f"{statement}; "
            edits.append(_Edit(first_line(first), first.col_offset, first.col_offset, text))
    return _edited(source, edits)


def _replacing(node: ast.Name, text: str) -> _Edit:
    return _Edit(node.lineno, node.col_offset, node.col_offset + len(node.id.encode()), text)


def _edited(source: str, edits: list[_Edit]) -> str:
    lines = source.encode().split(b"\n")
    for line, start, end, text in sorted(edits, reverse=True):
        lines[line - 1] = lines[line - 1][:start] + text.encode() + lines[line - 1][end:]
    return b"\n".join(lines).decode()
