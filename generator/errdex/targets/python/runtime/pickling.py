"""Pickles and copies an error without calling its constructor, so its text is never formatted twice."""

from __future__ import annotations

import copy
from types import FrameType, MemberDescriptorType
from typing import Any, TypeVar

from .catalog import is_generated
from .formatting import safe_repr
from .groups import members_of
from .picklability import PickleCheck, cloudpickler_in

_Error = TypeVar("_Error", bound=BaseException)
_HEAP_TYPE = 1 << 9


def rebuild(cls: type[_Error], *required: object) -> _Error:
    """An instance that no hand-written code has touched. Pickles refer to this function by name."""
    builtin: Any = cls
    while builtin.__flags__ & _HEAP_TYPE:
        builtin = builtin.__base__
    error: _Error = builtin.__new__(cls, *required)
    return error


def restore(error: BaseException, state: dict[str, Any]) -> None:
    """The other half of `rebuild`; pickles refer to it too."""
    slots = _slots(type(error))
    attributes: dict[str, Any] = {}
    for name, value in state.items():
        if name == "args":
            vars(BaseException)["args"].__set__(error, value)
        elif name in slots:
            slots[name].__set__(error, value)
        else:
            attributes[name] = value
    if type(error).__setstate__ is BaseException.__setstate__:
        vars(error).update(attributes)
    else:
        error.__setstate__(attributes)


def reduce(error: BaseException, protocol: int, caller: FrameType | None) -> str | tuple[Any, ...]:
    """A value that would fail on either side travels as its repr."""
    if _has_own_reduce(error):
        return error.__reduce__()
    passes = PickleCheck(protocol, cloudpickler_in(caller), _is_reduced_here).passes
    state = _state(error)
    members = [member if passes(member) else Exception(safe_repr(member)) for member in members_of(error)]
    required = _required_by_builtin(error, members)
    args = required if required and not passes(state["args"]) else state["args"]
    state = {name: value if name == "args" or passes(value) else safe_repr(value) for name, value in state.items()}
    state["args"] = tuple(value if passes(value) else safe_repr(value) for value in args)
    return rebuild, (type(error), *required), state, None, None, restore


def duplicate(error: _Error, memo: dict[int, Any] | None) -> _Error:
    """A shallow copy, or with a memo a deep one, in which a value that cannot be copied is shared."""
    if _has_own_reduce(error):
        return copy._reconstruct(error, memo, *error.__reduce__())  # type: ignore[attr-defined, no-any-return]
    twin = rebuild(type(error), *_required_by_builtin(error, list(members_of(error))))
    state = _state(error)
    if memo is not None:
        memo[id(error)] = twin
        state = {name: _deep_copy(value, memo) for name, value in state.items()}
    elif "__notes__" in state:
        state["__notes__"] = copy.copy(state["__notes__"])
    restore(twin, state)
    return twin


def _is_reduced_here(value: Any) -> bool:
    if not is_generated(value) or _has_own_reduce(value):
        return False
    return bool(value.__reduce_ex__.__qualname__ == "CatalogError.__reduce_ex__")


def _has_own_reduce(error: BaseException) -> bool:
    """A hand-written `__reduce__` knows the constructor beside it, but not one that a subclass adds."""
    for ancestor in type(error).__mro__:
        if ancestor.__module__ != "builtins":
            if "__reduce__" in vars(ancestor):
                return True
            if "__init__" in vars(ancestor):
                return False
    return False


def _required_by_builtin(error: Any, members: list[BaseException]) -> tuple[object, ...]:
    return (error.message, members) if members else ()


def _slots(cls: type) -> dict[str, Any]:
    """Attributes that live outside `__dict__`, such as `errno`."""
    return {
        name: slot
        for ancestor in reversed(cls.__mro__)
        if ancestor.__name__ not in ("BaseException", "BaseExceptionGroup") or ancestor.__module__ != "builtins"
        for name, slot in vars(ancestor).items()
        if (isinstance(slot, MemberDescriptorType) or (ancestor, name) == (OSError, "characters_written"))
        and name != "__weakref__"
        and getattr(cls, name) is slot
    }


def _state(error: BaseException) -> dict[str, Any]:
    state: dict[str, Any] = {**vars(error), "args": vars(BaseException)["args"].__get__(error)}
    for name, slot in _slots(type(error)).items():
        # An unset builtin slot reads as None, and setting it to None would change the error's text.
        is_builtin = slot.__objclass__.__module__ == "builtins"
        if hasattr(error, name) and not (is_builtin and getattr(error, name) is None):
            state[name] = getattr(error, name)
    if isinstance(error, OSError) and ("errno" in state or "strerror" in state):
        # These two are set together, so None in one of them was given.
        state = {"errno": None, "strerror": None, **state}
    return state


def _deep_copy(value: object, memo: dict[int, Any]) -> object:
    known = len(memo)
    try:
        return copy.deepcopy(value, memo)
    except Exception:
        # Half-made copies must not be handed out for another attribute that holds the same value.
        while len(memo) > known:
            memo.popitem()
        return value
