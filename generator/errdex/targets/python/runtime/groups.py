"""Exception groups. They are known by name, because Python 3.10 has only a backport of them."""

from __future__ import annotations

from typing import Any


def is_group(cls: type) -> bool:
    return any(ancestor.__name__ == "BaseExceptionGroup" for ancestor in cls.__mro__)


def members_of(exception: Any) -> tuple[BaseException, ...]:
    """Empty for anything but a group."""
    return tuple(exception.exceptions) if is_group(exception.__class__) else ()
