"""What only a class with private fields, or with objects in its texts, needs. Its entry names these functions."""

from collections.abc import Callable
from typing import Any

from .entries import _entry, _parts, _values, _wording
from .values import _attribute, _masked, _shown


def _reworded(error: object, name: str, text: str, public: Callable[..., str]) -> Any:
    """The error's message or hint without what is private. None if nothing of it is left."""
    # Since the text was made, a value may have changed, and a list may have lost an exception.
    is_stale = any(not value.__class__.__hash__ or public(value) != _shown(value) for value in _values(error, "fields"))
    was_generated = _attribute(error, f"_{name}_is_generated") and (is_stale or "private" in _entry(error))
    if was_generated or text == _wording(error, name):
        return _wording(error, name, public)
    if text == _attribute(type(error), name):
        return text
    start = _start_of_private_part(error, text) if name == "message" else None
    return None if start == 0 else _masked(text[:start], *_values(error, "private"))


def _start_of_private_part(error: object, text: str) -> int | None:
    """Celery rebuilds an error from its message alone. Then only the template tells where the private values are."""
    entry = _entry(error)
    parts = [part for part in _parts(entry.get("message")) if part]
    given = {name for part in parts for _, name, _, _ in part if name and _attribute(error, name) is not None}
    longest = max((words for part in parts for words, *_ in part), key=len, default="")
    follows = longest in text or any(part[0][0].strip() and text.startswith(part[0][0]) for part in parts)
    for part in parts if follows and given <= {*entry.get("defaulted", ())} else ():
        if any(name in entry.get("private", ()) for _, name, _, _ in part) and all(words in text for words, *_ in part):
            return text.find(part[0][0])
    return None


def _masked_data(data: Any, secrets: list[Any]) -> Any:
    if isinstance(data, dict):
        return {_masked(key, *secrets): _masked_data(item, secrets) for key, item in data.items()}
    return [_masked_data(item, secrets) for item in data] if isinstance(data, list) else _masked(data, *secrets)
