"""Pickles and copies an error without calling its constructor, so its text is never formatted twice."""

from __future__ import annotations

import copy
import pickle
import sys
import threading
from types import MemberDescriptorType
from typing import Any, TypeVar

from .text import safe_repr

_Error = TypeVar("_Error", bound=BaseException)
_HEAP_TYPE = 1 << 9
_trials = threading.local()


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
    attributes = {}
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


def reduce(error: BaseException, protocol: int) -> str | tuple[Any, ...]:
    if _has_own_reduce(error):
        return error.__reduce__()
    return (
        rebuild,
        (type(error), *_required_by_builtin(error)),
        _portable_state(error, protocol),
        None,
        None,
        restore,
    )


def duplicate(error: _Error, memo: dict[int, Any] | None) -> _Error:
    """A shallow copy, or with a memo a deep one, in which a value that cannot be copied is shared."""
    if _has_own_reduce(error):
        return copy._reconstruct(error, memo, *error.__reduce__())  # type: ignore[attr-defined, no-any-return]
    twin = rebuild(type(error), *_required_by_builtin(error))
    state = _state(error)
    if memo is not None:
        memo[id(error)] = twin
        state = {name: _deep_copy(value, memo) for name, value in state.items()}
    elif "__notes__" in state:
        state["__notes__"] = copy.copy(state["__notes__"])
    restore(twin, state)
    return twin


def _has_own_reduce(error: BaseException) -> bool:
    """A hand-written `__reduce__` knows the constructor beside it, but not one that a subclass adds."""
    for ancestor in type(error).__mro__:
        if ancestor.__module__ != "builtins":
            if "__reduce__" in vars(ancestor):
                return True
            if "__init__" in vars(ancestor):
                return False
    return False


def _required_by_builtin(error: BaseException) -> tuple[object, ...]:
    if sys.version_info >= (3, 11) and isinstance(error, BaseExceptionGroup):  # noqa: F821
        return error.message, error.exceptions
    return ()


def _slots(cls: type) -> dict[str, MemberDescriptorType]:
    """Attributes that live outside `__dict__`, such as `errno`."""
    return {
        name: slot
        for ancestor in reversed(cls.__mro__)
        if ancestor.__name__ not in ("BaseException", "BaseExceptionGroup") or ancestor.__module__ != "builtins"
        for name, slot in vars(ancestor).items()
        if isinstance(slot, MemberDescriptorType) and name != "__weakref__" and getattr(cls, name) is slot
    }


def _state(error: BaseException) -> dict[str, Any]:
    state = {**vars(error), "args": vars(BaseException)["args"].__get__(error)}
    for name, slot in _slots(type(error)).items():
        # An unset builtin slot reads as None, and setting it to None would change the error's text.
        is_builtin = slot.__objclass__.__module__ == "builtins"
        if hasattr(error, name) and not (is_builtin and getattr(error, name) is None):
            state[name] = getattr(error, name)
    if isinstance(error, OSError) and ("errno" in state or "strerror" in state):
        # These two are set together, so None in one of them was given.
        state = {"errno": None, "strerror": None, **state}
    return state


def _portable_state(error: BaseException, protocol: int) -> dict[str, Any]:
    # Trying a value pickles the errors inside it, which may lead back to this one.
    is_outermost = not hasattr(_trials, "states")
    if is_outermost:
        _trials.states = {}
    try:
        if id(error) not in _trials.states:
            state = _state(error)
            _trials.states[id(error)] = (error, {})
            portable = {name: _portable(value, protocol) for name, value in state.items() if name != "args"}
            portable["args"] = tuple(_portable(value, protocol) for value in state["args"])
            _trials.states[id(error)] = (error, portable)
        found: dict[str, Any] = _trials.states[id(error)][1]
        return found
    finally:
        if is_outermost:
            del _trials.states


def _portable(value: object, protocol: int) -> object:
    """The value, or its repr if it would fail on either side: that would take a process pool down."""
    if value is None or type(value) in (str, int, float, bool, bytes):
        return value
    try:
        pickle.loads(pickle.dumps(value, protocol))
    except Exception:
        return safe_repr(value)
    return value


def _deep_copy(value: object, memo: dict[int, Any]) -> object:
    known = set(memo)
    try:
        return copy.deepcopy(value, memo)
    except Exception:
        # Half-made copies must not be handed out for another attribute that holds the same value.
        for key in memo.keys() - known:
            del memo[key]
        return value
