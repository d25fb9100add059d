"""Bases of the generated enums. A member prints as its value on every Python version."""

from __future__ import annotations

from enum import Enum, IntEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    _Member = TypeVar("_Member", bound="_TextEnum")
    _Reason = TypeVar("_Reason", bound=Enum)
    _Exit = TypeVar("_Exit", bound="ExitCodeEnum")
    _Other = TypeVar("_Other")


class _TextEnum(str, Enum):
    _value_: str
    summary: str

    def __new__(cls: type[_Member], value: str, summary: str = "", *details: object) -> _Member:
        created = str.__new__(cls, value)
        created._value_ = value
        created.summary = summary
        return created

    def __str__(self) -> str:
        return self._value_

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec)


class CategoryEnum(_TextEnum):
    def __init__(self, value: str, summary: str = "", retryable: bool | None = None) -> None:
        self.retryable = retryable


class ReasonEnum(_TextEnum):
    def __init__(self, value: str, summary: str = "", hint: str | None = None) -> None:
        self.hint = hint


class ExitCodeEnum(IntEnum):
    summary: str

    def __new__(cls: type[_Exit], value: int, summary: str = "") -> _Exit:
        created = int.__new__(cls, value)
        created._value_ = value
        created.summary = summary
        return created

    def __str__(self) -> str:
        return str(int(self))


# An enum hands a member's tuple to its constructor. These three let a member's definition name the items.


def category(value: str, *, summary: str, retryable: bool | None = None) -> tuple[str, str, bool | None]:
    return value, summary, retryable


def exit_code(value: int, *, summary: str) -> tuple[int, str]:
    return value, summary


def reason(value: str, *, summary: str, hint: str | None = None) -> tuple[str, str, str | None]:
    return value, summary, hint


def member(reasons: type[_Reason], value: _Other) -> _Reason | _Other:
    """The member that has this value; anything else as it is, since a newer peer may know more codes."""
    if isinstance(value, str):
        try:
            return reasons(value)
        except (ValueError, TypeError):
            pass
    return value


def reason_hint(*values: object) -> str | None:
    for value in values:
        hint: str | None = vars(value).get("hint") if _is_reason(value) else None
        if hint is not None:
            return hint
    return None


def _is_reason(value: object) -> bool:
    """Each generated package has its own copy of `ReasonEnum`."""
    return isinstance(value, Enum) and type(value).__bases__[0].__name__ == "ReasonEnum"
