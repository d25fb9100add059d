"""Builds an error of any class from whatever values are at hand."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .catalog import entry_of
from .formatting import attribute
from .groups import is_group

_MOST_MEMBERS = 100


def build(
    cls: Any,
    values: Mapping[Any, object],
    *,
    message: str | None = None,
    hint: str | None = None,
    cause: BaseException | None = None,
) -> Any:
    """`values` is keyed by the fields' names as typed. A field without one gets its default, or None."""
    entry = entry_of(cls)
    fields = {
        field.attribute: values.get(field.name) for field in entry.fields if field.required or field.name in values
    }
    text = entry.summary if message is None else message
    arguments = _group_arguments(text, cause) if is_group(cls) else (text,)
    texts = {"message": message} if hint is None else {"message": message, "hint": hint}
    error: Any
    try:
        if not entry.plain:
            return cls(**texts, **fields)
        error = cls(*arguments)
    except Exception:
        # The constructor is hand-written, and wants something else.
        from .pickling import rebuild

        error = rebuild(cls, *arguments)
        error.args = arguments
        fields["message"] = text
    error.__dict__.update(
        {field.attribute: None for field in entry.fields if attribute(error, field.attribute) is None}
    )
    error.__dict__.update(fields)
    return error


def _group_arguments(text: str, cause: BaseException | None) -> tuple[str, list[Exception]]:
    """A group cannot be empty. Its members are not sent, but their count is, at the end of its text."""
    if isinstance(cause, Exception):
        return text, [cause]
    counted = re.search(r" \(([1-9][0-9]{0,8}) sub-exceptions?\)\Z", text)
    message, count = (text[: counted.start()], int(counted[1])) if counted else (text, 1)
    return message, [Exception(message) for _ in range(min(count, _MOST_MEMBERS))]
