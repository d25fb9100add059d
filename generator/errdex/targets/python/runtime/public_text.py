"""The text that may go out: no private field and no other library's exception, however deep it lies."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from string import Formatter
from typing import Any

from .catalog import entry_of, is_generated, runtime_of
from .formatting import attribute, fields_in, formatted, hint_of, render, safe_repr, safe_text
from .groups import members_of
from .masking import masked
from .private_values import PrivacyCheck, dumped, is_model, parts_of
from .table_rows import TemplateSource

DEEPEST = 50
CUT = "..."
_COLLECTIONS: tuple[Any, ...] = (list, tuple, set, frozenset, deque)


class _Verbatim(str):
    """Stands in for a value, with or without `!r`."""

    def __repr__(self) -> str:
        return str(self)


class PublicText:
    """A value that holds nothing private keeps its own text."""

    def __init__(self) -> None:
        self._finds_private = PrivacyCheck().finds_private
        self._inside: list[int] = []

    def message(self, error: BaseException) -> str:
        entry = entry_of(error)
        if entry.plain:
            # A group's text only counts its members.
            if members_of(error) or not self._finds_private(*parts_of(error)):
                return safe_text(error)
            return self.text(error.args[0] if len(error.args) == 1 else error.args or entry.summary)
        if not self._must_refill(error, "message", entry.message):
            message = self._given(error, "message")
        else:
            message = render(error, entry.message, public=self._placeholder)
        return entry.summary if message is None else message

    def hint(self, error: BaseException) -> str | None:
        entry = entry_of(error)
        reason_hint = runtime_of(error).reason_hint
        values = {field: attribute(error, field.attribute) for field in entry.fields}
        tells_private_reason = vars(error).get("_hint_is_generated") and reason_hint(
            *(value for field, value in values.items() if field.private)
        )
        if entry.plain or tells_private_reason or self._must_refill(error, "hint", entry.hint):
            return hint_of(error, public=self._placeholder)
        return None if attribute(error, "hint") is None else self._given(error, "hint")

    def _given(self, error: BaseException, name: str) -> str | None:
        """The caller's text may quote a field, or be the template as another process filled it."""
        text = self.text(attribute(error, name))
        if text in (attribute(type(error), name), render(error, getattr(entry_of(error), name))):
            return text
        start = _start_of_private_part(error, getattr(entry_of(error), name), text)
        if text and not start:
            return None
        text = text[:start]
        for field in entry_of(error).fields:
            value = attribute(error, field.attribute)
            if field.private:
                text = masked(text, value)
            elif self._finds_private(value):
                for quote in filter(None, (safe_repr(value), safe_text(value))):
                    text = text.replace(quote, self.text(value))
        return text

    def text(self, value: object) -> str:
        return self._shown(value, safe_text)

    def _must_refill(self, error: BaseException, name: str, template: TemplateSource | None) -> bool:
        """Whether the constructor made the message or hint, from something that may be private."""
        fields = fields_in(error, template)
        values = [attribute(error, field.attribute) for field in fields]
        is_private = any(field.private for field in fields) or self._finds_private(*values)
        is_generated_text = vars(error).get(f"_{name}_is_generated")
        if is_generated_text is None:
            # The field's type promised a scalar, or the error comes from an older pickle.
            return is_private and safe_text(attribute(error, name)) == render(error, template)
        # A list may have lost, since then, the exception that the text shows.
        return is_generated_text and (is_private or not all(isinstance(value, Hashable) for value in values))

    def _placeholder(self, value: object, conversion: str | None, spec: str) -> str:
        if self._finds_private(value):
            value = _Verbatim(self._shown(value, safe_repr if conversion in ("r", "a") else safe_text))
        return formatted(value, conversion, spec)

    def _shown(self, value: object, show: Callable[[object], str]) -> str:
        if not self._finds_private(value):
            return show(value)
        if id(value) in self._inside or len(self._inside) > DEEPEST:
            return CUT
        self._inside.append(id(value))
        try:
            return self._redacted(value, show)
        except Exception:
            return type(value).__name__
        finally:
            self._inside.pop()

    def _redacted(self, value: Any, show: Callable[[object], str]) -> str:
        cls: Any = value.__class__
        name: str = cls.__name__
        if is_generated(value):
            return self.message(value) if show is safe_text else f"{name}({self.message(value)!r})"
        if issubclass(cls, BaseException):
            return name
        if is_model(value):
            return str(dumped(value))
        if cls in _COLLECTIONS:
            return repr(cls(map(self._stand_in, value)))
        if cls.__repr__ is vars(dict)["__repr__"]:
            return repr({self._stand_in(key): self._stand_in(item) for key, item in value.items()})
        own_text = show(value)
        if own_text == object.__repr__(value):
            return own_text
        # As a dataclass would be written, with only the attributes that the object's own text names.
        shown = [
            f"{key}={self._stand_in(item)}"
            for key, item in _attributes(value).items()
            if f"{key}={safe_repr(item)}" in own_text
        ]
        return f"{name}({', '.join(shown)})" if shown else name

    def _stand_in(self, value: object) -> str:
        return _Verbatim(self._shown(value, safe_repr))


def _start_of_private_part(error: BaseException, template: TemplateSource | None, text: str) -> int:
    parts = (template,) if isinstance(template, str) else template or ()
    words = {part: [literal for literal, *_ in Formatter().parse(part)] or [""] for part in parts}
    if any(text.startswith(literals[0]) for literals in words.values()):
        for part, literals in words.items():
            if any(field.private for field in fields_in(error, part)) and all(item in text for item in literals):
                return text.find(literals[0])
    return len(text)


def _attributes(value: object) -> dict[str, object]:
    listings = ("_fields", "__dataclass_fields__", "__slots__", "__dict__")
    return {name: attribute(value, name) for listing in listings for name in attribute(value, listing) or ()}
