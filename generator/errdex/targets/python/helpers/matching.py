"""Tries match rules on an exception, and walks what it wraps."""

from collections.abc import Callable, Iterator
from typing import Any

from .exception_attributes import _provider_codes, _status, _type_names
from .values import _attribute, _members, _shown


def _quietly(read: Callable[..., Any], *arguments: object) -> Any:
    """This runs while another failure is being handled, and must not replace it."""
    try:
        return read(*arguments)
    except Exception:
        return None


def _causes(exception: object) -> Iterator[BaseException]:
    """The exception, then what it groups or wraps, depth first."""
    seen: set[int] = set()
    waiting = [exception]
    while waiting:
        link = waiting.pop()
        if isinstance(link, BaseException) and id(link) not in seen:
            seen.add(id(link))
            yield link
            waiting += reversed(_quietly(_wrapped_by, link) or ())


def _wrapped_by(exception: BaseException) -> list[object]:
    # urllib keeps the cause in `reason`, and requests in its first argument.
    hidden = [_attribute(exception, "reason"), *exception.args[:1]]
    return [*_members(exception), *(hidden if exception.__cause__ is None else [exception.__cause__])]


def _strongest_rule(exception: BaseException, rules: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The rules come strongest first."""
    import re

    facts: dict[str, Any] = {
        "provider_code": _quietly(_provider_codes, exception) or (),
        "status": [_quietly(_status, exception)],
        "type": _quietly(_type_names, exception) or (),
    }
    text = _shown(exception)

    def holds(key: str, wanted: Any) -> bool:
        if key != "text":
            return wanted in facts[key]
        words = r"\s+".join(map(re.escape, wanted.split()))
        return re.search(rf"(?<!\w){words}(?!\w)", text, re.IGNORECASE) is not None

    for rule in rules:
        if all(any(holds(key, wanted) for wanted in rule[key]) for key in rule if key != "error"):
            return rule
    return None
