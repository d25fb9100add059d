"""Turns any exception into a catalog error, by the catalog's match rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from .catalog import catalog, entry_of, fact, find_class, is_generated, is_generated_class
from .construction import build
from .exception_attributes import is_shaped_like_a_code, provider_codes_of, retry_after_of, status_of, types_of
from .formatting import attribute, safe_text
from .groups import members_of
from .table_rows import Rule


def classify(exception: BaseException, default: Any = None) -> Any:
    error = _matched(exception)
    if error is not None:
        return error
    if isinstance(default, str):
        default = quietly(find_class, default)
    if isinstance(default, BaseException):
        return default
    cls = default if is_generated_class(default) else catalog().fallback
    evidence = next(filter(_facts_of, causes(exception)), exception)
    return cls and _caused_by(exception, cls, evidence)


def format_error(exception: BaseException, action: str | None) -> str:
    error = classify(exception)
    opening = f"Failed to {action}: " if action else ""
    if error is None:
        return opening + type(exception).__name__
    if not action or entry_of(error).plain:
        return opening + safe_text(error)
    from .pickling import duplicate

    reworded = duplicate(error, None)
    reworded.message = opening + safe_text(attribute(error, "message"))
    return safe_text(reworded)


def is_retryable(exception: BaseException) -> bool:
    error = _matched(exception)
    return error is not None and bool(fact(error, "retryable"))


def _matched(exception: BaseException) -> Any:
    chain = list(causes(exception))
    wrapped = next(filter(is_generated, chain), None)
    for link in chain:
        if link is wrapped:
            return wrapped
        rule = strongest_rule(link, catalog().rules)
        # A wrapper's text often quotes the error that it wraps, so words alone do not overrule that error.
        if rule and (wrapped is None or rule.provider_code or rule.status or rule.type):
            return _caused_by(exception, catalog().by_name[rule.error], link)
    return None


def causes(exception: object) -> Iterator[BaseException]:
    """The exception, then what it groups or wraps, depth first."""
    seen: set[int] = set()
    waiting = [exception]
    while waiting:
        link = waiting.pop()
        if isinstance(link, BaseException) and id(link) not in seen:
            seen.add(id(link))
            yield link
            waiting += reversed(quietly(_wrapped_by, link) or ())


def _wrapped_by(exception: BaseException) -> list[object]:
    cause = exception.__cause__
    # urllib keeps the cause in `reason`, and requests in its first argument.
    inner = [attribute(exception, "reason"), *exception.args[:1]] if cause is None else [cause]
    return [*members_of(exception), *inner]


def strongest_rule(exception: BaseException, rules: list[Rule]) -> Rule | None:
    rule: Rule | None = quietly(partial(_first_to_hold, rules), exception) if rules else None
    return rule


def _first_to_hold(rules: list[Rule], exception: BaseException) -> Rule | None:
    codes = set(quietly(provider_codes_of, exception) or ())
    status = status_of(exception)
    types = {name for ancestor in types_of(exception) for name in _names_of(ancestor)}
    text = safe_text(exception)
    for rule in rules:
        if (
            (not rule.provider_code or codes.intersection(rule.provider_code))
            and (not rule.status or status in rule.status)
            and (not rule.type or types.intersection(rule.type))
            and (not rule.text or any(_has_words(text, words) for words in rule.text))
        ):
            return rule
    return None


def _names_of(cls: type) -> Iterator[str]:
    """`Timeout`, `requests.Timeout` and `requests.exceptions.Timeout`: libraries re-export from above."""
    yield cls.__name__
    packages = str(cls.__module__).split(".")
    for depth in range(1, len(packages) + 1):
        yield ".".join([*packages[:depth], cls.__name__])


def _has_words(text: str, words: str) -> bool:
    pattern = r"\s+".join(map(re.escape, words.split()))
    return re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE) is not None


def _caused_by(exception: BaseException, cls: type, evidence: BaseException) -> BaseException:
    """None of the exception's text is copied: it may hold a key or a user's data."""
    error: BaseException = build(cls, _facts_of(evidence), cause=exception)
    error.__cause__ = exception
    return error


def _facts_of(exception: BaseException) -> dict[str, object]:
    readers = {"status": status_of, "provider_code": _public_code, "retry_after": retry_after_of}
    return {name: value for name, read in readers.items() if (value := quietly(read, exception)) is not None}


def _public_code(exception: BaseException) -> str | None:
    in_catalog = {code for rule in catalog().rules for code in rule.provider_code}
    status = str(status_of(exception))
    codes = provider_codes_of(exception)
    return next(
        (code for code in codes if code in in_catalog or (code != status and is_shaped_like_a_code(code))), None
    )


def quietly(function: Callable[[Any], Any], argument: object) -> Any:
    """Classifying runs while another failure is being handled, and must not replace it."""
    try:
        return function(argument)
    except Exception:
        return None
