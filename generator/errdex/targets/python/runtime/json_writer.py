"""An error and its public fields as JSON-safe data."""

from __future__ import annotations

import math
from collections.abc import Mapping
from enum import Enum
from typing import Any

from .catalog import entry_of, fact, is_generated
from .formatting import attribute, safe_text
from .masking import masked
from .private_values import dumped, is_model
from .public_text import CUT, DEEPEST, PublicText

# json.dumps refuses an integer of more than 4,300 digits.
_MOST_BITS = 14_000
_MOST_REPEATED = 100
_CONTAINERS: tuple[type, ...] = (Mapping, list, tuple, set, frozenset)


class JsonWriter:
    """Writes a shared value wherever it stands, unless that would make the output outgrow the data."""

    def __init__(self) -> None:
        self._public = PublicText()
        # The values are kept so that their ids are not used again.
        self._seen: dict[int, object] = {}
        self._barred: set[int] = set()
        self._written = self._repeats = self._cuts = 0

    def write(self, value: Any, depth: int = 0) -> Any:
        self._written += 1
        if id(value) in self._barred or depth > DEEPEST:
            self._cuts += 1
            return CUT
        try:
            if is_generated(value) or isinstance(value, _CONTAINERS):
                return self._container(value, depth + 1)
            return self._single(value, depth + 1)
        except Exception:
            return f"<unprintable {type(value).__name__}>"

    def _container(self, value: Any, depth: int) -> Any:
        self._repeats += id(value) in self._seen
        self._seen[id(value)] = value
        written, repeats, cuts = self._written, self._repeats, self._cuts
        self._barred.add(id(value))
        data = self._contents(value, depth)
        # Circles, and repeats of repeats, are what multiply.
        multiplies = self._cuts > cuts or (self._repeats > repeats and self._written - written > _MOST_REPEATED)
        if not multiplies:
            self._barred.remove(id(value))
        return data

    def _contents(self, value: Any, depth: int) -> Any:
        if is_generated(value):
            return {key: self.write(item, depth) for key, item in self._facts(value).items()}
        if issubclass(value.__class__, Mapping):
            return {safe_text(self.write(key, depth)): self.write(item, depth) for key, item in value.items()}
        items = [self.write(item, depth) for item in value]
        return sorted(items, key=repr) if isinstance(value, set | frozenset) else items

    def _facts(self, error: BaseException) -> dict[str, object]:
        entry = entry_of(error)
        values = {field: attribute(error, field.attribute) for field in entry.fields}
        secrets = [value for field, value in values.items() if field.secret]
        return {
            "name": entry.name,
            "code": fact(error, "code"),
            "message": self._public.message(error),
            "hint": self._public.hint(error),
            "category": fact(error, "category"),
            "retryable": fact(error, "retryable"),
            "docs_url": fact(error, "docs_url"),
            "fields": {
                field.name: masked(value, *secrets) if isinstance(value, str) else value
                for field, value in values.items()
                if not field.private
            },
        }

    def _single(self, value: Any, depth: int) -> Any:
        match value:
            case Enum():
                return self.write(value.value, depth)
            case None | bool():
                return value
            case str():
                # A lone surrogate, as in a file name that is not UTF-8, cannot be sent.
                return value.encode("utf-8", "backslashreplace").decode()
            case int():
                return int(value) if value.bit_length() < _MOST_BITS else hex(value)
            case float():
                return float(value) if math.isfinite(value) else None
            case bytes() | bytearray():
                return value.decode("utf-8", "backslashreplace")
            case _ if is_model(value):
                return self.write(dumped(value), depth)
            case _:
                return self.write(value.isoformat() if hasattr(value, "isoformat") else self._public.text(value), depth)
