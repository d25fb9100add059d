"""Reads what a client's exception knows, by attribute alone: no client is imported."""

from __future__ import annotations

import errno
import math
import re
from collections.abc import Iterator
from inspect import getattr_static
from typing import Any

from .formatting import attribute, safe_text

_LONGEST_BODY = 100_000
_CODE = re.compile(r"-?[A-Za-z0-9][A-Za-z0-9_./-]{0,63}")
# A well-known prefix, or a long word with digits strewn through it or in a long run.
_KEY = re.compile(r"(sk|pk|rk|gh[opsu]|xox[abp])[-_]|(?=.{16})((.*?[0-9][^0-9]){2}.*[0-9]|.*[0-9]{10})")
_CODES_IN_BODY = (
    ("error", "details", "error_code"),
    ("error", "code"),
    ("code",),
    ("error_code",),
    ("error", "type"),
    ("error", "status"),
    ("error",),
)


def status_of(exception: BaseException) -> int | None:
    return _stated_status(exception) or _first_status(_stored(exception, "code"), _retried_status(exception))


def types_of(exception: BaseException) -> list[type]:
    ancestors = list(type(exception).__mro__)
    if _is_a(exception, "urllib3", "NewConnectionError"):
        # urllib3 derives a refused connection from its timeouts, only to stay compatible.
        return [ancestor for ancestor in ancestors if not ancestor.__name__.endswith("TimeoutError")]
    return ancestors


def _stated_status(exception: BaseException) -> int | None:
    response = attribute(exception, "response")
    return _first_status(
        *(
            attribute(owner, name)
            for owner in (exception, response)
            for name in ("status_code", "status", "http_status")
        ),
        _item(response, "ResponseMetadata", "HTTPStatusCode"),
    )


def _retried_status(exception: BaseException) -> int | None:
    """When urllib3 gives up retrying, only its text keeps the status."""
    if not (_is_a(exception, "requests", "RetryError") or _is_a(exception, "urllib3", "HTTPError")):
        return None
    found = re.search(r"too many ([0-9]{3}) error responses", safe_text(exception))
    return int(found[1]) if found else None


def _first_status(*candidates: object) -> int | None:
    return next((int(value) for value in candidates if isinstance(value, int) and 100 <= value <= 599), None)


def provider_codes_of(exception: BaseException) -> list[str]:
    """Every code that the provider gave, the most specific first."""
    response = attribute(exception, "response")
    body = attribute(exception, "body") or _body_already_read(response)
    candidates = (
        *(_stored(exception, name) for name in ("provider_code", "error_code", "code")),
        *(attribute(exception, name) for name in ("sqlstate", "pgcode", "sqlite_errorname")),
        attribute(_grpc_status(exception), "name"),
        _item(response, "Error", "Code"),
        *(_item(body, *keys) for keys in _CODES_IN_BODY),
        None if _item(body, "error") else _item(body, "type"),
        _errno_name(exception),
    )
    not_codes = ("", "about:blank", _stated_status(exception))
    given = [code for code in candidates if isinstance(code, str | int) and not isinstance(code, bool)]
    return [f"{code}" for code in given if code not in not_codes]


def is_shaped_like_a_code(text: str) -> bool:
    """Providers put sentences, addresses and even the caller's key where a code belongs."""
    return bool(_CODE.fullmatch(text)) and not _KEY.match(text)


def _grpc_status(exception: Any) -> object:
    if _is_a(exception, "grpc", "RpcError") and callable(attribute(exception, "code")):
        return exception.code()
    return attribute(exception, "grpc_status_code")


def _errno_name(exception: BaseException) -> str | None:
    # These number their failures in their own ways.
    is_other = _is_a(exception, "ssl", "SSLError") or _is_a(exception, "socket", "gaierror", "herror")
    number = exception.errno if isinstance(exception, OSError) and not is_other else None
    return errno.errorcode.get(number) if isinstance(number, int) else None


def retry_after_of(exception: BaseException) -> float | None:
    for value in _header(exception, "retry-after-ms"):
        if (milliseconds := _number(value)) is not None:
            return milliseconds / 1000
    for value in _header(exception, "retry-after"):
        return seconds_from_now(value)
    return None


def _number(text: str) -> float | None:
    is_number = re.fullmatch(r"[0-9]+(\.[0-9]*)?|\.[0-9]+", text.strip())
    return float(text) if is_number and math.isfinite(float(text)) else None


def seconds_from_now(retry_after: str) -> float | None:
    """A Retry-After value, in seconds or as an HTTP date; None if it is neither."""
    if (seconds := _number(retry_after)) is not None:
        return seconds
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


def _stored(exception: BaseException, name: str) -> object:
    """Read without running a property: aiohttp's `code` warns."""
    return getattr_static(exception, name, None)


def _is_a(exception: BaseException, package: str, *names: str) -> bool:
    return any(cls.__name__ in names and cls.__module__.split(".")[0] == package for cls in type(exception).__mro__)


def _item(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if issubclass(data.__class__, dict) else None
    return data
