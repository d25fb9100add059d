"""What stands in for the value of a secret field."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MASK = "***"


def masked(value: Any, *secrets: object) -> Any:
    """The value or, if its text quotes one of the secrets, that text without them."""
    import re

    try:
        text = str(value)
        quotes = sorted({quote for secret in secrets for quote in _quotes_of(secret)} - {""}, key=len, reverse=True)
    except Exception:
        return value
    # A short one is part of many words by chance.
    pattern = "|".join(re.escape(quote) if len(quote) > 3 else rf"(?<!\w){re.escape(quote)}(?!\w)" for quote in quotes)
    hidden, count = re.subn(pattern, MASK, text) if quotes and value is not None else (text, 0)
    return hidden if count else value


def _quotes_of(secret: Any) -> list[str]:
    if issubclass(secret.__class__, (dict, list, tuple, set)):
        items = secret.values() if hasattr(secret, "values") else secret
        return [quote for item in items for quote in _quotes_of(item)]
    text = secret.decode(errors="replace") if isinstance(secret, bytes) else str(secret)
    return [] if secret is None or isinstance(secret, bool) else [text, repr(text)[1:-1]]
