"""Finds out whether a value's text could show a private field or another library's exception."""

from __future__ import annotations

import gc
from types import FrameType, FunctionType, ModuleType
from typing import Any

from .catalog import entry_of, is_generated
from .formatting import attribute

# These lead to the whole program, and their text shows none of it.
_DEAD_ENDS = (type, ModuleType, FunctionType, FrameType)


class PrivacyCheck:
    """Remembers what it has cleared, so that values which share their parts are searched once."""

    def __init__(self) -> None:
        self._cleared: dict[int, object] = {}

    def finds_private(self, *values: object) -> bool:
        seen: dict[int, object] = {}
        waiting = list(values)
        while waiting:
            value = waiting.pop()
            if id(value) in seen or id(value) in self._cleared or issubclass(type(value), _DEAD_ENDS):
                continue
            seen[id(value)] = value
            if is_model(value):
                return True
            if not isinstance(value, BaseException):
                # Any `__repr__` may show anything that its object holds.
                waiting += gc.get_referents(value)
            elif is_generated(value) and not any(field.private for field in entry_of(value).fields):
                waiting += parts_of(value)
            else:
                return True
        self._cleared |= seen
        return False


def is_model(value: object) -> bool:
    """The text of a pydantic model shows the members that it excludes."""
    return hasattr(type(value), "__pydantic_serializer__") or hasattr(type(value), "__exclude_fields__")


def dumped(model: Any) -> object:
    try:
        if hasattr(model, "model_dump"):
            return model.model_dump(mode="json", by_alias=True)
        return model.__pydantic_serializer__.to_python(model, mode="json", by_alias=True)
    except Exception:
        return type(model).__name__


def parts_of(error: BaseException) -> list[object]:
    """What a generated error's text can be made from."""
    fields = [attribute(error, field.attribute) for field in entry_of(error).fields]
    # OSError keeps its file names out of `args`.
    files = [error.filename, error.filename2] if isinstance(error, OSError) else []
    return [*error.args, *vars(error).values(), *fields, *files]
