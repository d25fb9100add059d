"""Breaks long lines once a file is rendered, when each line's indentation is known.

The filters here mark where code may break with control characters. The catalog's text cannot hold one by then,
since `escaping` writes them all as escapes.
"""

from collections.abc import Iterable, Sequence

LINE_WIDTH = 100
_INDENT = "    "

_OPEN, _COMMA, _LONE_COMMA, _CLOSE, _STRING, _WORD_END = map(chr, range(1, 7))
_ON_ONE_LINE = {_OPEN: "(", _COMMA: ", ", _LONE_COMMA: ",", _CLOSE: ")", _STRING: "", _WORD_END: ""}


def arguments(items: Iterable[str]) -> str:
    """The items in brackets. They share a line if they fit."""
    return f"{_OPEN}{_COMMA.join(items)}{_CLOSE}"


def tuple_of(items: Sequence[str]) -> str:
    return f"{_OPEN}{_COMMA.join(items)}{_LONE_COMMA if len(items) == 1 else ''}{_CLOSE}"


def breakable_string(words: Sequence[str], *, is_formatted: bool) -> str:
    """The words are escaped already. The string must end its line."""
    return f'{_STRING}{"f" if is_formatted else ""}"{_WORD_END.join(words)}"'


def wrapped(source: str) -> str:
    return "\n".join([_fitted(line) if _OPEN in line or _STRING in line else line for line in source.split("\n")])


def _fitted(line: str) -> str:
    whole = line
    for mark, code in _ON_ONE_LINE.items():
        whole = whole.replace(mark, code)
    if len(whole) <= LINE_WIDTH:
        return whole
    margin = line.removesuffix(line.lstrip(" "))
    if _STRING in line:
        opening, _, string = line.partition(_STRING)
        inner, closing = _chunks(string, LINE_WIDTH - len(margin) - 10), ""
    else:
        opening, _, rest = line.partition(_OPEN)
        items, _, closing = rest.rpartition(_CLOSE)
        inner = [f"{item}," for item in items.removesuffix(_LONE_COMMA).split(_COMMA)]
    return "\n".join([f"{opening}(", *(margin + _INDENT + code for code in inner), f"{margin}){closing}"])


def _chunks(string: str, room: int) -> list[str]:
    prefix, _, words = string.removesuffix('"').partition('"')
    chunks = [""]
    for word in words.split(_WORD_END):
        if chunks[-1].endswith(" ") and len(chunks[-1]) + len(word) > room:
            chunks.append("")
        chunks[-1] += word
    return [f'{prefix if "{" in chunk or "}" in chunk else ""}"{chunk}"' for chunk in chunks]
