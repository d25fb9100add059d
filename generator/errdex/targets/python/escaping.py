"""The catalog's text as Python source. Nothing reaches generated code except through here."""

import re
from collections.abc import Mapping, Sequence
from inspect import cleandoc

from errdex.model import Scalar
from errdex.targets.characters import INVISIBLE
from errdex.targets.python.line_wrapping import breakable_string

_TO_ESCAPE = re.compile(f'[\\\\"{INVISIBLE}]')
_TO_ESCAPE_IN_DOCSTRING = re.compile(f'"(?="|\\Z)|\\\\|(?!\n)[{INVISIBLE}]| (?=\n)')
_TO_ESCAPE_IN_COMMENT = re.compile(f"(?!\t)[{INVISIBLE}]")
_WORD = re.compile("[^ ]* +|[^ ]+")
_SHORT_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}


class Expression(str):
    """Code that goes between the braces of an f-string, as opposed to text."""


def _escape(match: re.Match[str]) -> str:
    point = ord(match[0])
    return _SHORT_ESCAPES.get(match[0]) or (f"\\x{point:02x}" if point < 0x100 else f"\\u{point:04x}")


def literal(value: Scalar) -> str:
    return f'"{_TO_ESCAPE.sub(_escape, value)}"' if isinstance(value, str) else repr(value)


def _value(data: Scalar | tuple[Scalar, ...]) -> str:
    if not isinstance(data, tuple):
        return literal(data)
    return f"({', '.join(map(literal, data))}{',' if len(data) == 1 else ''})"


def dict_literal(texts: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{literal(key)}: {literal(text)}" for key, text in texts.items()) + "}"


def keywords(values: Mapping[str, Scalar | tuple[Scalar, ...]]) -> str:
    """Keyword arguments, one a line."""
    return "\n".join([f"{name}={_value(data)}" for name, data in values.items()])


def string(pieces: Sequence[str]) -> str:
    """A string, or with an `Expression` an f-string, that breaks between words if it is long."""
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
    return "".join(f"# {_TO_ESCAPE_IN_COMMENT.sub(_escape, line)}".rstrip() + "\n" for line in lines)


def quoted_block(text: str) -> str:
    """A triple-quoted string. A module's docstring is always one, since nothing else may precede its imports."""
    escaped = _TO_ESCAPE_IN_DOCSTRING.sub(_escape, text)
    return f'"""{escaped}\n"""' if "\n" in escaped else f'"""{escaped}"""'
