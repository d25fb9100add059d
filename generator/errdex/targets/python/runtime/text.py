"""Fills templates the slow, safe way: for values that will not format, and for text without private fields."""

from __future__ import annotations

from string import Formatter
from typing import Any

from .catalog import entry_of
from .entries import TemplateSource
from .enums import reason_hint
from .masking import MASK

_formatter = Formatter()


def attribute(owner: object, name: str) -> Any:
    """The attribute, or None if it is missing or is a property that raises."""
    try:
        return getattr(owner, name)
    except Exception:
        return None


def safe_text(value: object) -> str:
    try:
        return str(value)
    except Exception:
        return safe_repr(value)


def safe_repr(value: object) -> str:
    try:
        return repr(value)
    except Exception:
        return f"<unprintable {type(value).__name__}>"


def render(error: BaseException, template: TemplateSource | None, *, public: bool = False) -> str | None:
    """The template filled with the error's fields; None if no part of it is left."""
    fields = {field.name: field for field in entry_of(error).fields}
    kept = []
    for part in (template,) if isinstance(template, str) else template or ():
        pieces = list(_formatter.parse(part))
        values = {name: attribute(error, fields[name].attribute) for _, name, _, _ in pieces if name}
        if public and any(fields[name].private for name in values):
            continue
        if not isinstance(template, str) and any(value is None for value in values.values()):
            continue
        kept.append("")
        for text, name, spec, conversion in pieces:
            kept.append(text)
            if name:
                kept.append(MASK if fields[name].secret else _formatted(values[name], conversion, spec or ""))
    return "".join(kept) if kept else None


def _formatted(value: object, conversion: str | None, spec: str) -> str:
    try:
        return format(_formatter.convert_field(value, conversion), spec)
    except Exception:
        return safe_text(value)


def message_of(error: BaseException, *, public: bool) -> str:
    entry = entry_of(error)
    if public and vars(error).get("_message_is_generated"):
        message = render(error, entry.message, public=True)
        return entry.summary if message is None else message
    return safe_text(error if entry.plain else attribute(error, "message"))


def hint_of(error: BaseException, *, public: bool) -> str | None:
    entry = entry_of(error)
    if entry.plain or (public and vars(error).get("_hint_is_generated")):
        values = [attribute(error, field.attribute) for field in entry.fields if not (public and field.private)]
        fixed = None if entry.plain or entry.hint else attribute(type(error), "hint")
        return reason_hint(*values) or render(error, entry.hint, public=public) or fixed
    hint = attribute(error, "hint")
    return None if hint is None else safe_text(hint)
