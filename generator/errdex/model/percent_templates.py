"""The syntax of templates that are filled with `%`."""

import re
from typing import NamedTuple

_START = r"%(?:\((?P<key>[^)]*)\))?"
_TYPE = r"(?:[hlL](?P<after_length>[a-zA-Z])|[a-zA-Z])"
_IN_TEMPLATE = re.compile(rf"%%|{_START}[-#0+ ]*[\d*]*(?:\.[\d*]*)?{_TYPE}")
# For a text that may be no template, such as "100% sure". Messages' anchors depend on it, so it must not change.
IN_ANY_TEXT = rf"{_START}[-#0+]*[\d*]*(?:\.[\d*]+)?{_TYPE}"
_PYTHON_TYPES = "diouxXeEfFgGcrsa"


class Conversion(NamedTuple):
    """Where a value goes, as in `%(name)s` or `%08X`."""

    source: str
    key: str | None

    @property
    def type(self) -> str:
        return self.source[-1]

    @property
    def values_taken(self) -> int:
        """Of those given by position. Each `*` takes one too."""
        return 1 + self.source.count("*")


def percent_pieces(template: str) -> list[str | Conversion]:
    pieces: list[str | Conversion] = []
    end = 0
    for match in _IN_TEMPLATE.finditer(template):
        pieces += [template[end : match.start()], "%" if match[0] == "%%" else Conversion(match[0], match["key"])]
        end = match.end()
    return [*pieces, template[end:]]


def likely_conversions(text: str) -> list[Conversion]:
    """Of a text that may be no template. "100% sure" has none, nor has "%Y-%m-%d", which `%` would refuse."""
    found = [piece for piece in percent_pieces(text) if isinstance(piece, Conversion) and " " not in piece.source]
    return found if all(item.key or item.type in _PYTHON_TYPES for item in found) else []
