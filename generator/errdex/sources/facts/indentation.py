"""Takes the indentation of the code out of triple-quoted strings."""

import ast
import re
from typing import Any

# The first line has a margin only after `"""\\`.
_MARGIN = re.compile(r"(?:\n|^(?=[ \t]{2}))([ \t]*)\S")


def dedent_if_triple_quoted(node: Any, lines: list[str]) -> None:
    """In place. Indentation in any other string is spelled out, and so is meant."""
    if not lines[node.end_lineno - 1].encode()[: node.end_col_offset].endswith((b'"""', b"'''")):
        return
    parts = node.values if type(node) is ast.JoinedStr else [node]
    text = "".join(str(part.value) if type(part) is ast.Constant else "{}" for part in parts)
    margin = min(_MARGIN.findall(text), key=len, default="")
    for part in parts:
        if type(part) is ast.Constant and type(part.value) is str:
            part.value = part.value.replace(f"\n{margin}", "\n")
