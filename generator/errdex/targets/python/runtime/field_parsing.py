"""Gives a received field the type that JSON turned into text."""

from __future__ import annotations

import datetime
import pathlib
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any
from uuid import UUID

# Of a union's types, the first here that takes the text wins.
PARSERS: dict[str, Callable[[str], object]] = {
    "decimal.Decimal": Decimal,
    "uuid.UUID": UUID,
    "datetime.date": datetime.date.fromisoformat,
    # Python 3.10 does not know `Z`.
    "datetime.datetime": lambda text: datetime.datetime.fromisoformat(text.replace("Z", "+00:00")),
    "datetime.time": lambda text: datetime.time.fromisoformat(text.replace("Z", "+00:00")),
    "pathlib.Path": pathlib.Path,
    "pathlib.PurePath": pathlib.PurePath,
    "pathlib.PurePosixPath": pathlib.PurePosixPath,
    "pathlib.PureWindowsPath": pathlib.PureWindowsPath,
}


def revived(value: Any, types: Sequence[str]) -> Any:
    """`types` is a field's `parsed_as`. What does not parse stays as it was sent."""
    if not types:
        return value
    if value.__class__ is list:
        return [revived(item, _under(types, "item") + _under(types, str(at))) for at, item in enumerate(value)]
    if value.__class__ is dict:
        keys, values = _under(types, "key"), _under(types, "value")
        return {revived(key, keys): revived(item, values) for key, item in value.items()}
    return _parsed(value, types) if isinstance(value, str) else value


def _under(types: Sequence[str], step: str) -> list[str]:
    return [rest for first, _, rest in (path.partition("/") for path in types) if first == step]


def _parsed(text: str, types: Sequence[str]) -> object:
    for name, parse in PARSERS.items():
        if name in types:
            try:
                value = parse(text)
                # A signalling NaN raises when it is hashed or compared.
                hash(value)
            except (ValueError, ArithmeticError, TypeError):
                continue
            return value
    return text
