"""Errors as JSON and as RFC 9457 problems, and back."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from .catalog import catalog, entry_of, fact
from .construction import build
from .formatting import safe_text
from .json_writer import JsonWriter


def to_dict(error: BaseException) -> dict[str, Any]:
    data: dict[str, Any] = JsonWriter().write(error)
    return data


def to_problem(error: BaseException) -> tuple[int, dict[str, str], dict[str, Any]]:
    data = to_dict(error)
    status = int(fact(error, "http_status") or 500)
    # The class may be of a used package that an earlier release made, whose entries have no headers.
    headers = {"Content-Type": "application/problem+json", **getattr(entry_of(error), "headers", {})}
    headers = with_retry_after(headers, data["fields"])
    body: dict[str, Any] = {"type": data["docs_url"]} if data["docs_url"] else {}
    body |= {"title": entry_of(error).summary, "status": status, "detail": data["message"]}
    return status, headers, body | {key: data[key] for key in ("name", "code", "hint", "fields", "retryable")}


def with_retry_after(headers: Mapping[str, str], fields: Mapping[str, Any]) -> dict[str, str]:
    """A field `retry_after` overrules a fixed header."""
    seconds: Any = fields.get("retry_after")
    if type(seconds) not in (int, float) or seconds < 0:
        return dict(headers)
    others = {name: value for name, value in headers.items() if name.lower() != "retry-after"}
    return others | {"Retry-After": str(math.ceil(seconds))}


def from_dict(data: object) -> Any:
    received = _mapping(data)
    code, name, message, detail, hint = (
        value if isinstance(value := received.get(key), str) else None
        for key in ("code", "name", "message", "detail", "hint")
    )
    if type(received.get("code")) is int:
        code = safe_text(received["code"])
    known = catalog()
    named = known.by_code.get(code or "") or known.by_name.get(name or "")
    cls = named or known.fallback
    if cls is None:
        raise KeyError(code or name)
    fields = _typed(cls, _mapping(received.get("fields")))
    error = build(cls, fields, message=detail if message is None else message, hint=hint)
    if entry_of(cls).plain:
        return error
    if named is None or (code and code != error.code):
        _keep_senders_facts(error, code, received)
    if "hint" in received:
        error.hint = hint
        if "_hint_is_generated" in vars(error):
            vars(error)["_hint_is_generated"] = False
    return error


def _mapping(value: Any) -> Mapping[Any, Any]:
    return value if issubclass(value.__class__, Mapping) else {}


def _typed(cls: type, values: Mapping[Any, Any]) -> Mapping[Any, Any]:
    # The class may be of a used package that the first release made, whose fields name no types.
    types = {field.name: field.parsed_as for field in entry_of(cls).fields if getattr(field, "parsed_as", ())}
    if not types:
        return values
    from .field_parsing import revived

    return {name: revived(value, types.get(name, ())) for name, value in values.items()}


def _keep_senders_facts(error: Any, code: str | None, received: Mapping[Any, Any]) -> None:
    """The sender knows an error that this catalog does not."""
    status, retryable = received.get("status"), received.get("retryable")
    if code:
        error.code = code
    if isinstance(status, int) and 400 <= status <= 599:
        error.http_status = status
    if isinstance(retryable, bool):
        error.retryable = retryable
