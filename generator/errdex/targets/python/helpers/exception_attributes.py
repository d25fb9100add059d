"""Reads what a client's exception knows, by attribute alone: no client is imported."""

from typing import Any

from .values import _attribute, _shown

_CODES_IN_BODY = "error.details.error_code error.code code error_code error.type error.status error"


def _status(exception: BaseException) -> int | None:
    import re

    # When urllib3 gives up retrying, only its text keeps the status.
    gave_up = _is_a(exception, "requests", "RetryError") or _is_a(exception, "urllib3", "HTTPError")
    retried = re.findall(r"too many ([0-9]{3}) error responses", _shown(exception) if gave_up else "")
    return _stated_status(exception) or _first_status(_stored(exception, "code"), *map(int, retried))


def _type_names(exception: BaseException) -> set[str]:
    """`Timeout`, `requests.Timeout` and `requests.exceptions.Timeout`: libraries re-export from above."""
    # urllib3 derives a refused connection from its timeouts, only to stay compatible.
    is_refused = _is_a(exception, "urllib3", "NewConnectionError")
    classes = [cls for cls in type(exception).__mro__ if not (is_refused and cls.__name__.endswith("TimeoutError"))]
    paths = [(str(cls.__module__).split("."), cls.__name__) for cls in classes]
    return {".".join([*packages[:depth], name]) for packages, name in paths for depth in range(len(packages) + 1)}


def _stated_status(exception: BaseException) -> int | None:
    response = _attribute(exception, "response")
    names = ("status_code", "status", "http_status")
    stated = [_attribute(owner, name) for owner in (exception, response) for name in names]
    return _first_status(*stated, _item(response, "ResponseMetadata.HTTPStatusCode"))


def _first_status(*candidates: object) -> int | None:
    return next((int(value) for value in candidates if isinstance(value, int) and 100 <= value <= 599), None)


def _provider_codes(exception: BaseException) -> list[str]:
    """Every code that the provider gave, the most specific first."""
    response = _attribute(exception, "response")
    body = _attribute(exception, "body") or _body_already_read(response)
    candidates = (
        *(_stored(exception, name) for name in ("provider_code", "error_code", "code")),
        *(_attribute(exception, name) for name in ("sqlstate", "pgcode", "sqlite_errorname")),
        _attribute(_grpc_status(exception), "name"),
        _item(response, "Error.Code"),
        *(_item(body, path) for path in _CODES_IN_BODY.split()),
        None if _item(body, "error") else _item(body, "type"),
        _errno_name(exception),
    )
    not_codes = ("", "about:blank", _stated_status(exception))
    given = [code for code in candidates if isinstance(code, str | int) and not isinstance(code, bool)]
    return [f"{code}" for code in given if code not in not_codes]


def _is_shaped_like_a_code(text: str) -> bool:
    """Providers put sentences, addresses and even the caller's key where a code belongs."""
    import re

    # A well-known prefix, or a long word with digits strewn through it or in a long run.
    key = r"(sk|pk|rk|gh[opsu]|xox[abp])[-_]|(?=.{16})((.*?[0-9][^0-9]){2}.*[0-9]|.*[0-9]{10})"
    return bool(re.fullmatch(r"-?[A-Za-z0-9][A-Za-z0-9_./-]{0,63}", text)) and not re.match(key, text)


def _grpc_status(exception: Any) -> object:
    if _is_a(exception, "grpc", "RpcError") and callable(_attribute(exception, "code")):
        return exception.code()
    return _attribute(exception, "grpc_status_code")


def _errno_name(exception: BaseException) -> str | None:
    import errno

    # These number their failures in their own ways.
    is_other = _is_a(exception, "ssl", "SSLError") or _is_a(exception, "socket", "gaierror", "herror")
    number = exception.errno if isinstance(exception, OSError) and not is_other else None
    return errno.errorcode.get(number) if isinstance(number, int) else None


def _retry_after(exception: BaseException) -> float | None:
    """Raises for a value that is neither a number nor a date."""
    from datetime import datetime, timezone
    from email.utils import parsedate_to_datetime

    if (milliseconds := _number(_header(exception, "retry-after-ms"))) is not None:
        return milliseconds / 1000
    if (seconds := _number(value := _header(exception, "retry-after"))) is not None or not value:
        return seconds
    moment = parsedate_to_datetime(value)
    # The asctime form names no zone, and HTTP dates are in GMT.
    moment = moment.replace(tzinfo=moment.tzinfo or timezone.utc)
    return max(0.0, (moment - datetime.now(timezone.utc)).total_seconds())


def _number(text: str) -> float | None:
    return float(text) if text.replace(".", "", 1).isdecimal() and float(text) < float("inf") else None


def _header(exception: BaseException, name: str) -> str:
    """Empty if there is none."""
    response = _attribute(exception, "response")
    places = [_attribute(exception, "headers"), _attribute(response, "headers")]
    for headers in (*places, _item(response, "ResponseMetadata.HTTPHeaders")):
        for key, value in headers.items() if hasattr(headers, "items") else ():
            if _shown(key).lower() == name:
                return _shown(value).strip()
    return ""


def _body_already_read(response: object) -> Any:
    # requests and httpx have no public way to the body that would not read it from the network.
    content = _attribute(response, "_content")
    if not isinstance(content, bytes) or len(content) > 100_000:
        return None
    import json

    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def _stored(exception: BaseException, name: str) -> object:
    """Read without running a property: aiohttp's `code` warns."""
    from inspect import getattr_static

    return getattr_static(exception, name, None)


def _is_a(exception: BaseException, package: str, *names: str) -> bool:
    return any(cls.__name__ in names and cls.__module__.split(".")[0] == package for cls in type(exception).__mro__)


def _item(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data
