"""Builds an error of any class from whatever values are at hand."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .catalog import entry_of
from .text import attribute


def build(cls: Any, values: Mapping[Any, object], message: str | None = None) -> Any:
    """`values` is keyed by the fields' names as typed. A field without one gets its default, or None."""
    entry = entry_of(cls)
    fields = {
        field.attribute: values.get(field.name) for field in entry.fields if field.required or field.name in values
    }
    text = entry.summary if message is None else message
    try:
        if not entry.plain:
            return cls(message=message, **fields)
        error = cls(text)
    except Exception:
        # The constructor is hand-written, and wants something else.
        from .pickling import rebuild

        error = rebuild(cls)
        error.args = (text,)
        fields["message"] = text
    vars(error).update({field.attribute: None for field in entry.fields if attribute(error, field.attribute) is None})
    vars(error).update(fields)
    return error
