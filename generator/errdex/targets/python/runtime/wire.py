"""Errors as JSON and as RFC 9457 problems, and back."""

from __future__ import annotations

import math
from collections.abc import Mapping
from enum import Enum
from typing import Any

from .building import build
from .catalog import catalog, entry_of, fact, is_catalog_error
from .text import attribute, hint_of, message_of, safe_text

_DEEPEST = 50
# json.dumps refuses an integer of more than 4,300 digits.
_MOST_BITS = 14_000


def to_dict(error: BaseException, inside: tuple[int, ...] = ()) -> dict[str, Any]:
    entry = entry_of(error)
    data = {
        "name": entry.name,
        "code": fact(error, "code"),
        "message": message_of(error, public=True),
        "hint": hint_of(error, public=True),
        "category": fact(error, "category"),
        "retryable": fact(error, "retryable"),
        "docs_url": fact(error, "docs_url"),
        "fields": {field.name: attribute(error, field.attribute) for field in entry.fields if not field.private},
    }
    return {key: _json_safe(value, (*inside, id(error))) for key, value in data.items()}


def to_problem(error: BaseException) -> tuple[int, dict[str, str], dict[str, Any]]:
    data = to_dict(error)
    status = int(fact(error, "http_status") or 500)
    headers = {"Content-Type": "application/problem+json"}
    seconds = data["fields"].get("retry_after")
    if type(seconds) in (int, float) and seconds >= 0:
        headers["Retry-After"] = str(math.ceil(seconds))
    body = {"type": data["docs_url"]} if data["docs_url"] else {}
    body |= {"title": entry_of(error).summary, "status": status, "detail": data["message"]}
    return status, headers, body | {key: data[key] for key in ("name", "code", "hint", "fields")}


def from_dict(data: object) -> Any:
    received: Mapping[Any, Any] = data if isinstance(data, Mapping) else {}
    code, name, message, detail, hint = (
        value if isinstance(value := received.get(key), str) else None
        for key in ("code", "name", "message", "detail", "hint")
    )
    if type(received.get("code")) is int:
        code = safe_text(received["code"])
    known = catalog()
    cls = known.by_code.get(code or "") or known.by_name.get(name or "") or known.fallback
    if cls is None:
        raise KeyError(code or name)
    fields = received.get("fields")
    error = build(cls, fields if isinstance(fields, Mapping) else {}, detail if message is None else message)
    if not entry_of(cls).plain:
        if code and code != error.code:
            error.code = code
        if "hint" in received:
            error.hint = hint
            vars(error).pop("_hint_is_generated", None)
    return error


def _json_safe(value: Any, inside: tuple[int, ...]) -> Any:
    if id(value) in inside or len(inside) > _DEEPEST:
        return "..."
    try:
        return _converted(value, inside)
    except Exception:
        return f"<unprintable {type(value).__name__}>"


def _converted(value: Any, inside: tuple[int, ...]) -> Any:
    deeper = (*inside, id(value))
    match value:
        case Enum():
            return _json_safe(value.value, deeper)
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
        case BaseException() if is_catalog_error(value):
            return to_dict(value, inside)
        case BaseException():
            # Another library's text may hold a key or a user's data.
            return type(value).__name__
        case Mapping():
            return {safe_text(_json_safe(key, deeper)): _json_safe(item, deeper) for key, item in value.items()}
        case list() | tuple():
            return [_json_safe(item, deeper) for item in value]
        case set() | frozenset():
            return sorted((_json_safe(item, deeper) for item in value), key=repr)
    return _json_safe(value.isoformat() if hasattr(value, "isoformat") else safe_text(value), deeper)
