"""The fields that a new entry's placeholders need."""

import re
from collections.abc import Iterable

from errdex.model.template import Placeholder

# What in a format calls for each type, the narrowest first. A `str` takes any other format.
_TYPES = (
    (r"%[A-Za-z]", "datetime.datetime"),
    (r"[bcdoxX]$", "int"),
    (r"[eEfFgG%]$|^[-+ #0=].*\.|[,_]\.|\.\d+n", "float"),
    (r"^[-+ #0=]|[,_n]", "int"),
)


def fields_for(pieces: Iterable[str | Placeholder]) -> dict[str, str]:
    """Each field's type is one that its formats accept: `{n:,}` needs an `int`, and `{n:.2f}` a `float`."""
    formats: dict[str, list[str]] = {}
    for piece in pieces:
        if isinstance(piece, Placeholder):
            # A conversion makes text of any value, and any character may be the padding.
            spec = "" if piece.conversion else re.sub(r"^.?[<>^]|^.(?==)", "", piece.spec)
            formats.setdefault(piece.name, []).append(spec)
    return {
        name: next((kind for sign, kind in _TYPES if any(re.search(sign, spec) for spec in specs)), "str")
        for name, specs in formats.items()
    }
