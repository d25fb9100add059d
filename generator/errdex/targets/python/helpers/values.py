"""Reads and shows a value that may be anything."""

from typing import Any


def _shown(value: object, form: str = "") -> str:
    """The value as text. One that does not suit its format must not raise another error."""
    try:
        return form.format(value) if form else f"{value}"
    except Exception:
        return f"<unprintable {type(value).__name__}>" if form == "{!s}" else _shown(value, "{!s}")


def _attribute(owner: object, name: str) -> Any:
    """None if it is missing, or is a property that raises."""
    try:
        return getattr(owner, name)
    except Exception:
        return None


def _is_group(cls: type) -> bool:
    # Python 3.10 has only a backport of the class.
    return any(base.__name__ == "BaseExceptionGroup" for base in cls.__mro__)


def _members(exception: Any) -> tuple[BaseException, ...]:
    return tuple(exception.exceptions) if _is_group(exception.__class__) else ()


def _masked(value: Any, *secrets: object, mask: str = "***") -> Any:
    """The value or, if its text quotes one of the secrets, that text without them."""
    text = original = _shown(value)
    for quote in sorted({quote for secret in secrets for quote in _quotes(secret)}, key=len, reverse=True):
        if len(quote) > 3:
            text = text.replace(quote, mask)
        elif quote and quote in text:
            import re

            # Such a short one is part of many words by chance.
            text = mask.join(re.split(rf"(?<!\w){re.escape(quote)}(?!\w)", text))
    return value if text == original else text


def _quotes(secret: object) -> list[str]:
    """The ways in which a text may quote the value, or a part of it."""
    parts = [part for part in (secret, *_items_in(secret)) if part is not None and not isinstance(part, bool)]
    texts = [*map(_shown, parts), *(part.decode(errors="replace") for part in parts if isinstance(part, bytes))]
    return [*texts, *(repr(text)[1:-1] for text in texts)]


def _items_in(value: object, depth: int = 5) -> list[object]:
    if not depth or not isinstance(value, dict | list | tuple | set):
        return [value]
    items = value.values() if isinstance(value, dict) else value
    return [inner for item in items for inner in _items_in(item, depth - 1)]
