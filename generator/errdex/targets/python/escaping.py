"""The catalog's text as Python source. Nothing reaches generated code except through here."""

import re
from collections.abc import Sequence
from inspect import cleandoc

from errdex.model import Scalar

LINE_WIDTH = 100
INDENT = "    "

# Control, invisible and direction-changing characters. A fixed set, since `isprintable` follows the Python version.
_INVISIBLE = "\x00-\x1f\x7f-\xa0\xad\u061c\u200b-\u200f\u2028-\u202f\u2060-\u2069\ufeff\ud800-\udfff\ufffe\uffff"
_TO_ESCAPE = re.compile(f'[\\\\"{_INVISIBLE}]')
_TO_ESCAPE_IN_DOCSTRING = re.compile(f'"(?="|\\Z)|\\\\|(?!\n)[{_INVISIBLE}]| (?=\n)')
_SHORT_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}


class Expression(str):
    """Code that goes between the braces of an f-string, as opposed to text."""


def _escape(match: re.Match[str]) -> str:
    point = ord(match[0])
    return _SHORT_ESCAPES.get(match[0]) or (f"\\x{point:02x}" if point < 0x100 else f"\\u{point:04x}")


def literal(value: Scalar) -> str:
    return f'"{_TO_ESCAPE.sub(_escape, value)}"' if isinstance(value, str) else repr(value)


def sequence(items: Sequence[str]) -> str:
    """A tuple of pieces of code."""
    return f"({', '.join(items)}{',' if len(items) == 1 else ''})"


def assignment(opening: str, pieces: Sequence[str], depth: int) -> list[str]:
    """The lines of `opening` and a string, which breaks between words if it is long.

    Indentation up to `depth` is the caller's to add.
    """
    is_formatted = any(isinstance(piece, Expression) for piece in pieces)
    prefix = 'f"' if is_formatted else '"'
    code = []
    for piece in pieces:
        if isinstance(piece, Expression):
            code.append(f"{{{piece}}}")
        else:
            text = _TO_ESCAPE.sub(_escape, piece)
            code.append(text.replace("{", "{{").replace("}", "}}") if is_formatted else text)
    line = f'{opening}{prefix}{"".join(code)}"'
    room = LINE_WIDTH - len(INDENT) * depth
    if len(line) <= room:
        return [line]
    chunks = [""]
    for piece, text in zip(pieces, code, strict=True):
        for word in [text] if isinstance(piece, Expression) else re.findall("[^ ]* +|[^ ]+", text):
            if chunks[-1].endswith(" ") and len(chunks[-1]) + len(word) > room - 10:
                chunks.append("")
            chunks[-1] += word
    return [
        f"{opening}(",
        *(f'{INDENT}{prefix if "{" in chunk or "}" in chunk else prefix[-1]}{chunk}"' for chunk in chunks),
        ")",
    ]


def docstring(text: str) -> list[str]:
    """The lines of a docstring that `inspect.getdoc` gives back as `text`."""
    rest = text.partition("\n")[2]
    # Python's compiler and `getdoc` both expand tabs and strip margins; an assignment escapes the former.
    if not text or "\t" in text or text != text.strip() or (rest and not (rest[0] == "\n" and cleandoc(text) == text)):
        return assignment("__doc__ = ", [text], 1)
    return quoted_block(text)


def quoted_block(text: str) -> list[str]:
    """A triple-quoted string. A module's docstring is always one, since nothing else may precede its imports."""
    lines = _TO_ESCAPE_IN_DOCSTRING.sub(_escape, text).split("\n")
    if len(lines) == 1:
        return [f'"""{lines[0]}"""']
    return [f'"""{lines[0]}', *lines[1:], '"""']


def call(opening: str, arguments: Sequence[str], closing: str, depth: int) -> list[str]:
    """`opening(arguments)closing` on one line if it fits, else with one argument a line."""
    line = f"{opening}({', '.join(arguments)}){closing}"
    if len(line) <= LINE_WIDTH - len(INDENT) * depth:
        return [line]
    return [f"{opening}(", *(f"{INDENT}{argument}," for argument in arguments), f"){closing}"]


def indented(lines: Sequence[str], depth: int = 1) -> list[str]:
    margin = INDENT * depth
    return [margin + line if line else line for line in lines]
