"""The catalog's text as TypeScript source. Nothing reaches generated code except through here."""

import json
import re
from collections.abc import Mapping
from textwrap import wrap

from errdex.model import Scalar
from errdex.targets.characters import INVISIBLE

_WIDTH = 110
_IN_STRING = re.compile(f'[\\\\"{INVISIBLE}]')
_IN_TEMPLATE = re.compile(f"[\\\\`{INVISIBLE}]|\\$(?={{)")
_IN_COMMENT = re.compile(f"(?<=\\*)/|(?<!\\w)@|(?![\\n\\t])[{INVISIBLE}]")
_SHORT_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r"}


def _escape(match: re.Match[str]) -> str:
    sign = match[0]
    return f"\\{sign}" if sign in '\\"`$/@' else _SHORT_ESCAPES.get(sign, f"\\u{ord(sign):04x}")


def literal(value: Scalar) -> str:
    return f'"{_IN_STRING.sub(_escape, value)}"' if isinstance(value, str) else json.dumps(value)


def template_text(text: str) -> str:
    return _IN_TEMPLATE.sub(_escape, text)


def key(name: str) -> str:
    """A key of an object literal, in which a plain `__proto__` would set the prototype."""
    if name == "__proto__":
        return f"[{literal(name)}]"
    return name if name.isidentifier() and name.isascii() else literal(name)


def object_literal(texts: Mapping[str, str]) -> str:
    entries = ", ".join(f"{key(name)}: {literal(text)}" for name, text in texts.items())
    return f"{{ {entries} }}" if entries else "{}"


def braced(lines: str, before: str, separator: str, after: str) -> str:
    """Items between braces, on one line if they fit. An indented line continues its item."""
    items = [item for item in re.split("\n(?! )", lines) if item]
    one_line = f"{before}{{ {f'{separator} '.join(items)} }}{after}" if items else f"{before}{{}}{after}"
    if len(one_line) <= _WIDTH and "\n" not in one_line:
        return one_line
    return f"{before}{{" + "".join(f"\n{item}{separator}" for item in items).replace("\n", "\n  ") + f"\n}}{after}"


def doc_comment(text: str, **tags: str | None) -> str:
    """A tag that is None is left out. The text can neither end the comment nor start a tag."""
    lines = _wrapped(text)
    tagged = [line for name, value in tags.items() if value is not None for line in _wrapped(value, f"@{name} ")]
    if len(lines + tagged) == 1:
        return f"/** {(lines + tagged)[0]} */"
    body = [*lines, *([""] if lines and tagged else []), *tagged]
    return "\n".join(["/**", *(f" * {line}".rstrip() for line in body), " */"])


def _wrapped(text: str, opening: str = "") -> list[str]:
    paragraphs = (opening + _IN_COMMENT.sub(_escape, text.strip())).splitlines()
    return [
        line
        for paragraph in paragraphs
        for line in wrap(paragraph, _WIDTH, break_long_words=False, break_on_hyphens=False) or [""]
    ]
