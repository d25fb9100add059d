"""Fills templates the slow, safe way: for values that will not format, and for text without private fields."""

from __future__ import annotations

from collections.abc import Callable
from string import Formatter
from typing import Any

from .catalog import entry_of, runtime_of
from .masking import MASK
from .table_rows import FieldEntry, TemplateSource

_formatter = Formatter()
# Writes a placeholder from its value, conversion and format spec.
Filler = Callable[[object, str | None, str], str]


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


def fields_in(error: BaseException, template: TemplateSource | None) -> list[FieldEntry]:
    names = {name for part in _parts(template) for _, name, _, _ in _formatter.parse(part)}
    return [field for field in entry_of(error).fields if field.name in names]


def render(error: BaseException, template: TemplateSource | None, *, public: Filler | None = None) -> str | None:
    """The template filled with the error's fields; None if no part of it is left.

    With `public`, that function writes the values, and the parts that show a private field are left out.
    """
    fill = public or formatted
    fields = {field.name: field for field in entry_of(error).fields}
    kept: list[str] = []
    for part in _parts(template):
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
                kept.append(MASK if fields[name].secret else fill(values[name], conversion, spec or ""))
    return "".join(kept) if kept else None


def _parts(template: TemplateSource | None) -> tuple[str, ...]:
    return (template,) if isinstance(template, str) else template or ()


def formatted(value: object, conversion: str | None, spec: str) -> str:
    try:
        return format(_formatter.convert_field(value, conversion), spec)
    except Exception:
        return safe_text(value)


def hint_of(error: BaseException, *, public: Filler | None = None) -> str | None:
    """The hint that the catalog gives for the error's fields."""
    entry = entry_of(error)
    values = [attribute(error, field.attribute) for field in entry.fields if not (public and field.private)]
    of_reason: str | None = runtime_of(error).reason_hint(*values)
    fixed = None if entry.plain or entry.hint else attribute(type(error), "hint")
    return of_reason or render(error, entry.hint, public=public) or fixed
