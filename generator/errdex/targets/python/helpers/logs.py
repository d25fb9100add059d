"""The operator's view of an error, for logs."""

import functools
import sys
from typing import Any

from .catalog import _DESCRIPTIONS, WITH
from .describing import _by_own_code, _description
from .entries import _entry, _fact, _name, _without_secrets
from .matching import _quietly
from .messages import _by_word, _sure_fit, _values_in, _with_message
from .values import _attribute, _headline, _shown, _unwrapped


def to_log(exc: BaseException) -> dict[str, Any] | None:
    """The error as JSON-safe data, with its private fields and without its secrets. None if it is unknown."""
    exc = _unwrapped(exc)
    entry, found = _entry(exc), None
    if "summary" in entry:
        found = {"name": _name(exc), **{key: _fact(exc, key) for key in ("code", "hint", "docs_url", "retryable")}}
    if WITH.handwritten:
        found = _quietly(_description, exc) or found
    if found is None:
        return None
    fields = {
        entry.get("names", {}).get(name, name): "***" if name in entry.get("secret", ()) else _attribute(exc, name)
        for name in entry.get("fields", ())
    }
    message = _attribute(exc, "message") if entry and "plain" not in entry else exc
    cause = None if exc.__cause__ is None else _headline(exc.__cause__)
    details = {
        "message": _shown(message),
        "fields": fields,
        "notes": list(getattr(exc, "__notes__", ())),
        "cause": cause,
    }
    return _log_data(found, {key: _without_secrets(exc, _loggable(value, set())) for key, value in details.items()})


def _log_data(found: dict[str, Any], details: dict[str, Any]) -> dict[str, Any]:
    return {key: _loggable(found[key], set()) for key in ("name", "code", "hint", "docs_url", "retryable")} | details


def _loggable(value: Any, seen: set[int], depth: int = 0) -> Any:
    """A container that comes a second time, or lies very deep, is written as `...`."""
    if isinstance(value, dict | list | tuple | set | frozenset):
        if value and (id(value) in seen or depth > 20):
            return "..."
        seen.add(id(value))
        if isinstance(value, dict):
            return {_shown(key): _loggable(item, seen, depth + 1) for key, item in value.items()}
        return [_loggable(item, seen, depth + 1) for item in value]
    is_number = type(value) in (bool, int, float) and abs(value) < 1e300
    return value if value is None or is_number else _shown(value)


def log_filter(record: Any) -> bool:
    """For `handler.addFilter`: sets `error` and `error_code` on each record, from its exception or else its text."""
    try:
        may_fit = record.exc_info or _may_fit(record.msg % record.args if record.args else record.msg)
    except Exception:
        may_fit = True  # Its message is no text, or is formatted in another way.
    error = _quietly(_logged_error, record) if may_fit else None
    if not hasattr(record, "error_code"):
        record.error_code = error and error["code"]
    if not hasattr(record, "error"):
        record.error = error
    return True


def _may_fit(text: str) -> bool:
    """Every record passes through here, and few fit."""
    words, by_first_word = text.split(), _clues()
    clues = by_first_word.get(words[0]) or by_first_word[""]
    for word in (*words, "") if "" in clues else words:
        if word in clues:
            text = " ".join(words)
            for longest, runs in clues[word]:
                if longest in text and _values_in(text, runs) is not None:
                    return True
    return False


@functools.cache
def _clues() -> dict[str, dict[str, list[Any]]]:
    """Each message's longest run and its runs, by its first word unless a value touches it, and by its rarest."""
    tags = [f"[{entry['code']}]{colon}" for entry in _DESCRIPTIONS if "code" in entry for colon in ("", ":")]
    index: dict[str, Any] = {tag: {tag: [(tag, (tag, ""))]} for tag in tags} | {"": {}}
    for rarest, pairs in _by_word().items():
        for _, (runs, *_) in pairs:
            first = "" if "\0" in (word := "\0".join(runs).split()[0]) else word
            index.setdefault(first, {}).setdefault(rarest, []).append((max(runs, key=len).strip(), runs))
    loose = index[""]
    return {first: loose | {word: own[word] + loose.get(word, []) for word in own} for first, own in index.items()}


def _logged_error(record: Any) -> dict[str, Any] | None:
    text: Any = record.getMessage() if record.args else record.msg
    failure = record.exc_info
    if isinstance(text, dict):
        # structlog hands its event on whole.
        text, failure = text.get("event"), failure or text.get("exc_info")
    failure = sys.exc_info() if failure is True else failure
    for exception in (failure[1] if isinstance(failure, tuple) else failure, text):
        if isinstance(exception, BaseException) and (error := to_log(exception)):
            return error
    if isinstance(text, BaseException):
        return None
    fit = _sure_fit([" ".join(str(text).split())])
    if fit and "warning" in fit[0] and record.levelname in ("ERROR", "CRITICAL"):
        return None
    found = _with_message(fit[0], fit) if fit else _by_own_code(text) if str(text)[:1] == "[" else None
    return found and _log_data(found, {"message": str(text), "fields": {}, "notes": [], "cause": None})
