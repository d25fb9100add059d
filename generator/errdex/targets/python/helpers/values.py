"""Reads, shows and prints a value that may be anything."""

import os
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
    return hasattr(cls, "exceptions") and any(base.__name__ == "BaseExceptionGroup" for base in cls.__mro__)


def _members(exception: Any) -> tuple[BaseException, ...]:
    return tuple(exception.exceptions) if _is_group(exception.__class__) else ()


def _unwrapped(exception: BaseException) -> BaseException:
    """A task group's only failure is what happened, unless the group is an error of the catalog."""
    members = () if hasattr(exception, "_catalog_entry") else _members(exception)
    return _unwrapped(members[0]) if len(members) == 1 else exception


def _headline(exception: BaseException) -> str:
    first_line = _shown(exception).strip().partition("\n")[0]
    return f"{type(exception).__name__}{first_line and ': '}{first_line}"


def _masked(value: Any, *secrets: object) -> Any:
    """The value or, if its text quotes one of the secrets, that text without them."""
    import re

    text = original = "" if value is None else _shown(value)
    for quote in sorted({quote for secret in secrets if text for quote in _quotes(secret)}, key=len, reverse=True):
        if quote and quote in text:
            # A short one is part of many words by chance.
            text = re.sub(re.escape(quote) if len(quote) > 3 else rf"(?<!\w){re.escape(quote)}(?!\w)", "***", text)
    return value if text == original else text


def _quotes(secret: Any) -> list[str]:
    """The ways in which a text or an address may quote the value, or a part of it."""
    from urllib.parse import quote, quote_plus

    secret = secret.get_secret_value() if hasattr(type(secret), "get_secret_value") else secret
    parts = [secret, *(part for part in _items_in(secret) if len(_shown(part)) > 3)]
    texts = [_shown(part) for part in parts if part is not None and not isinstance(part, bool)]
    texts += [part.decode(errors="replace") for part in parts if isinstance(part, bytes | bytearray)]
    addresses = [escape(text, safe="", errors="replace") for text in texts for escape in (quote, quote_plus)]
    return [*texts, *(repr(text)[1:-1] for text in texts), *addresses]


def _items_in(value: Any, depth: int = 5) -> list[Any]:
    if value is None or isinstance(value, str):
        return [value]
    from collections.abc import Mapping

    if not depth or not isinstance(value, Mapping | list | tuple | set | frozenset):
        return [value]
    items = value.values() if isinstance(value, Mapping) else value
    return [inner for item in items for inner in _items_in(item, depth - 1)]


def _write(stream: Any, text: str) -> None:
    """Write and flush, whatever the stream's encoding and whether or not anyone still reads it."""
    if stream is None or getattr(stream, "closed", False):
        return
    encoding = getattr(stream, "encoding", None) or "utf-8"
    if not "→".encode(encoding, "ignore"):
        text = text.replace("→", "->")
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except BrokenPipeError:
        # Python flushes again at exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
