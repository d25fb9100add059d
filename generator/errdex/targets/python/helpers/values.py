"""Reads and shows a value that may be anything."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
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


def _quotes(secret: Any, depth: int = 5) -> list[str]:
    """The ways in which a text may quote the value, or a part of it."""
    if secret is None or isinstance(secret, bool):
        return []
    quotes = [_shown(secret), repr(_shown(secret))[1:-1]]
    if depth and isinstance(secret, dict | list | tuple | set):
        items = secret.values() if isinstance(secret, dict) else secret
        quotes += [quote for item in items for quote in _quotes(item, depth - 1)]
    return [*quotes, secret.decode(errors="replace")] if isinstance(secret, bytes) else quotes
