"""Which attributes and arguments state an error's code, hint or status, and which values can be one."""

import re
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

# None where only the running program knows it.
Value = int | str | None

_CODE = re.compile(r"(default_|error_?|err_?)?code|(error_)?(id|reference)")
_HINT = re.compile(r"(default_)?(hint|suggestion|remedy)(_stmt|_text)?")
_HTTP_STATUS = re.compile(r"(default_|http_)?(status(_code|_int)?|code)")
_EXIT_STATUS = re.compile(r"(default_)?exit_?(m?code|status)|return_code")
_CODE_VALUE = re.compile(r"[A-Za-z0-9][\w.:-]{1,63}", re.ASCII)
_STATUS_CONSTANT = re.compile(r"\bHTTP_(\d{3})_\w+$|^(?:http\.HTTPStatus|http\.client|\w+\.codes)\.(\w+)$")
_HTTP_ERRORS = range(400, 600)
_EXIT_STATUSES = range(1, 256)


class StatedDetails(NamedTuple):
    """What the code says of an error, beside its message."""

    code: str | None = None
    hint: str | None = None
    http_status: int | None = None
    exit_status: int | None = None


@cache
def may_state_fact(name: str) -> bool:
    return any(pattern.fullmatch(name.lower().lstrip("_")) for pattern in (_CODE, _HINT, _HTTP_STATUS, _EXIT_STATUS))


def stated_by(values: Mapping[str, Value]) -> StatedDetails:
    """Of two names for one fact, the later counts."""
    stated = StatedDetails()
    for spelled, value in values.items():
        name = spelled.lower().lstrip("_")
        if isinstance(value, str):
            if _HINT.fullmatch(name) and value.strip():
                stated = stated._replace(hint=value.strip())
            # An `id` that is a plain word is more likely that of a thing that was not found.
            elif _CODE.fullmatch(name) and _CODE_VALUE.fullmatch(value) and not (name == "id" and value.isalpha()):
                stated = stated._replace(code=value)
        elif _EXIT_STATUS.fullmatch(name):
            stated = stated._replace(exit_status=value if value in _EXIT_STATUSES else None)
        elif value and value >= _HTTP_ERRORS.stop and name.endswith("code") and _CODE.fullmatch(name):
            stated = stated._replace(code=str(value))
        elif _HTTP_STATUS.fullmatch(name) and (value or "status" in name):
            stated = stated._replace(http_status=value if value in _HTTP_ERRORS else None)
    return stated


def library_status(address: str) -> int | None:
    """As in `status.HTTP_404_NOT_FOUND` or `HTTPStatus.NOT_FOUND`, whose files are not among the sources."""
    if not (match := _STATUS_CONSTANT.search(address)):
        return None
    member = HTTPStatus.__members__.get((match[2] or "").upper())
    return int(match[1]) if match[1] else member and member.value
