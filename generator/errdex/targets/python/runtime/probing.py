"""Reads what an HTTP client's exception knows, by attribute alone: no client is imported."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import Any

from .text import attribute, safe_text

_LONGEST_BODY = 100_000


def status_of(exception: BaseException) -> int | None:
    response = attribute(exception, "response")
    candidates = (
        *(
            attribute(owner, name)
            for owner in (exception, response)
            for name in ("status_code", "status", "http_status")
        ),
        _item(response, "ResponseMetadata", "HTTPStatusCode"),
    )
    return next((int(value) for value in candidates if isinstance(value, int) and 100 <= value <= 599), None)


def provider_codes_of(exception: BaseException) -> list[str]:
    """Every code that the provider gave, the most specific first."""
    response = attribute(exception, "response")
    body = attribute(exception, "body") or _body_already_read(response)
    # `code` is read without running a property: aiohttp's warns, and holds the status.
    stored = {**vars(type(exception)), **vars(exception)}
    candidates = (
        stored.get("provider_code"),
        stored.get("code"),
        _item(response, "Error", "Code"),
        *(
            _item(body, *keys)
            for keys in (("error", "code"), ("code",), ("error", "type"), ("error", "status"), ("error",))
        ),
        None if _item(body, "error") else _item(body, "type"),
    )
    status = status_of(exception)
    return [f"{code}" for code in candidates if isinstance(code, str | int) and code not in ("", status)]


def retry_after_of(exception: BaseException) -> float | None:
    for value in _header(exception, "retry-after"):
        return seconds_from_now(value)
    return None


def seconds_from_now(retry_after: str) -> float | None:
    """A Retry-After value, in seconds or as an HTTP date; None if it is neither."""
    if re.fullmatch(r"[0-9]+(\.[0-9]*)?|\.[0-9]+", retry_after.strip()):
        seconds = float(retry_after)
        return seconds if math.isfinite(seconds) else None
    from datetime import datetime, timezone
    from email.utils import parsedate_to_datetime

    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, TypeError, OverflowError):
        return None
    # The asctime form names no zone, and HTTP dates are in GMT.
    moment = moment.replace(tzinfo=moment.tzinfo or timezone.utc)
    return max(0.0, (moment - datetime.now(timezone.utc)).total_seconds())


def _header(exception: BaseException, name: str) -> Iterator[str]:
    response = attribute(exception, "response")
    for headers in (
        attribute(exception, "headers"),
        attribute(response, "headers"),
        _item(response, "ResponseMetadata", "HTTPHeaders"),
    ):
        try:
            values = [value for key, value in headers.items() if safe_text(key).lower() == name]
        except Exception:
            continue
        yield from map(safe_text, values)


def _body_already_read(response: object) -> Any:
    # Asking requests or httpx for the body would read it from the network.
    content = attribute(response, "_content")
    if not isinstance(content, bytes) or len(content) > _LONGEST_BODY:
        return None
    import json

    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def _item(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
