"""What is written out in the code: a string's text, a call's arguments and a container's items."""

import ast
import re
from typing import Any

from errdex.sources.facts.error_calls import ArgumentKey

# The first line has a margin only after `"""\\`.
_MARGIN = re.compile(r"(?:\n|^(?=[ \t]{2}))([ \t]*)\S")


def written_form(node: Any) -> str:
    """The text of a string, with `{}` for each value if it is an f-string."""
    if type(node) is ast.Constant:
        return str(node.value)
    return "".join([str(part.value) if type(part) is ast.Constant else "{}" for part in node.values])


def dedent_if_triple_quoted(node: Any, lines: list[str]) -> None:
    """In place. Indentation in any other string is spelled out, and so is meant."""
    if not lines[node.end_lineno - 1].encode()[: node.end_col_offset].endswith((b'"""', b"'''")):
        return
    margin = min(_MARGIN.findall(written_form(node)), key=len, default="")
    for part in node.values if type(node) is ast.JoinedStr else [node]:
        if type(part) is ast.Constant and type(part.value) is str:
            part.value = part.value.replace(f"\n{margin}", "\n")


def arguments_of(call: ast.Call) -> dict[ArgumentKey, ast.expr]:
    arguments: dict[ArgumentKey, ast.expr] = dict(enumerate(call.args))
    return arguments | {keyword.arg or "**": keyword.value for keyword in call.keywords}


def items_of(node: ast.AST | None) -> list[tuple[ArgumentKey, ast.expr]]:
    """Those of a mapping or a sequence, each after its key or position."""
    if type(node) is ast.Dict:
        return [(str(getattr(key, "value", "")), value) for key, value in zip(node.keys, node.values, strict=True)]
    if type(node) is ast.Call and getattr(node.func, "id", "") in ("dict", "MappingProxyType"):
        return [*arguments_of(node).items()]
    return [*enumerate(node.elts)] if type(node) is ast.List or type(node) is ast.Tuple else []
