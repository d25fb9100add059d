"""The catalog's text as Python source. Nothing reaches generated code except through here."""

import re
from collections.abc import Sequence
from inspect import cleandoc
from typing import cast

from errdex.model import Scalar
from errdex.targets.characters import INVISIBLE
from errdex.targets.python.line_wrapping import LINE_WIDTH, breakable_string

_TO_ESCAPE = re.compile(f'[\\\\"{INVISIBLE}]')
_TO_ESCAPE_IN_DOCSTRING = re.compile(f'"(?="|\\Z)|\\\\|(?!\n)[{INVISIBLE}]| (?=\n)')
_TO_ESCAPE_IN_COMMENT = f"(?!\t)[{INVISIBLE}]"
_WORD = re.compile("[^ ]* +|[^ ]+")
_SHORT_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}


class Expression(str):
    """Code, as opposed to text."""


def _escape(match: re.Match[str]) -> str:
    point = ord(match[0])
    return _SHORT_ESCAPES.get(match[0]) or (f"\\x{point:02x}" if point < 0x100 else f"\\u{point:04x}")


def literal(value: Scalar) -> str:
    return f'"{_TO_ESCAPE.sub(_escape, value)}"' if isinstance(value, str) else repr(value)


def data(value: object, before: str = "", indent: int = 0) -> str:
    """Lists, tuples and dicts of scalars and `Expression`s, on the line that starts with `before` if they fit."""
    if not isinstance(value, dict | list | tuple):
        return value if isinstance(value, Expression) else literal(cast(Scalar, value))
    pairs = [("", item) for item in value]
    if isinstance(value, dict):
        pairs = [(f"{data(key)}: ", item) for key, item in value.items()]
    items = [key + data(item, key, indent + 4) for key, item in pairs]
    opening, closing = {dict: ("{", "}"), list: ("[", "]"), tuple: ("(", ")")}[type(value)]
    line = opening + ", ".join(items) + ("," if opening == "(" and len(items) == 1 else "") + closing
    # A table keeps one row a line, so that a new row changes no other.
    is_table = not indent and opening != "("
    if not items or not (is_table or "\n" in line or indent + len(before) + len(line) >= LINE_WIDTH):
        return line
    lines = _packed(items, LINE_WIDTH - indent - 4) if indent > 4 and not line.startswith(("[(", "[{")) else items
    return opening + "".join(f"\n{line}," for line in lines).replace("\n", "\n    ") + f"\n{closing}"


def _packed(items: list[str], room: int) -> list[str]:
    """Deep within a row, neighbours share a line."""
    lines = items[:1]
    for item in items[1:]:
        if "\n" in (joined := f"{lines[-1]}, {item}") or len(joined) >= room:
            lines.append(item)
        else:
            lines[-1] = joined
    return lines


def string(pieces: Sequence[str]) -> str:
    """A string or an f-string, which breaks between words if it is long. A lone call gives text."""
    if len(pieces) == 1 and isinstance(pieces[0], Expression) and pieces[0].endswith(")"):
        return pieces[0]
    is_formatted = any(isinstance(piece, Expression) for piece in pieces)
    words = []
    for piece in pieces:
        if isinstance(piece, Expression):
            words.append(f"{{{piece}}}")
        else:
            text = _TO_ESCAPE.sub(_escape, piece)
            words += _WORD.findall(text.replace("{", "{{").replace("}", "}}") if is_formatted else text)
    return breakable_string(words, is_formatted=is_formatted)


def docstring(text: str) -> str:
    """A docstring that `inspect.getdoc` gives back as `text`."""
    rest = text.partition("\n")[2]
    # Python's compiler and `getdoc` both expand tabs and strip margins; an assignment escapes the former.
    if not text or "\t" in text or text != text.strip() or (rest and not (rest[0] == "\n" and cleandoc(text) == text)):
        return f"__doc__ = {string([text])}"
    return quoted_block(text)


def comments(texts: Sequence[str]) -> str:
    lines = [line for text in texts for line in text.splitlines() or [""]]
    return "".join(f"# {re.sub(_TO_ESCAPE_IN_COMMENT, _escape, line)}".rstrip() + "\n" for line in lines)


def quoted_block(text: str) -> str:
    """A triple-quoted string. A module's docstring is always one, since nothing else may precede its imports."""
    escaped = _TO_ESCAPE_IN_DOCSTRING.sub(_escape, text)
    return f'"""{escaped}\n"""' if "\n" in escaped else f'"""{escaped}"""'
