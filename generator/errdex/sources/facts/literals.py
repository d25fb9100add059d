"""The text of a string literal, less the indentation of the code."""

import ast
import re
from typing import Any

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
