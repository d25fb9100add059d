"""Pickles and copies an error without calling its constructor."""

from types import FrameType
from typing import Any

from .values import _members, _shown


def _reduce(error: Any, protocol: object) -> Any:
    """For a class whose constructor is hand-written, and so may not take its own `args`."""
    methods = (vars(cls).get("__reduce_ex__") for cls in type(error).__mro__[:-1])
    if own := next((method for method in methods if method not in (None, _reduce)), None):
        return own(error, protocol)
    return _reduction(error, _state(error), _members(error))


def _has_own_reduce(error: object) -> bool:
    """A hand-written `__reduce__` knows the constructor beside it, but not one that a subclass adds."""
    for cls in type(error).__mro__:
        if cls.__module__ != "builtins" and vars(cls).keys() & {"__reduce__", "__init__"}:
            return "__reduce__" in vars(cls)
    return False


def _reduction(error: Any, state: dict[str, Any], members: Any) -> Any:
    if _has_own_reduce(error):
        return error.__reduce__()
    cls, arguments = error.__class__, (error.message, list(members)) if members else ()
    is_ordinary = (cls.__setstate__, cls.__setattr__) == (BaseException.__setstate__, BaseException.__setattr__)
    if is_ordinary and not any(isinstance(getattr(cls, name, None), property) for name in state):
        return _builtin_base(cls).__new__, (cls, *arguments), state
    return _rebuilt, (cls, arguments, state)


def _rebuilt(cls: Any, arguments: tuple[Any, ...], state: dict[str, Any]) -> Any:
    """For a class whose own code would get in the way of `setattr`. Its pickles name this function."""
    import inspect

    error, attributes = _builtin_base(cls).__new__(cls, *arguments), dict(state)
    for name in state:
        slot: Any = vars(BaseException)[name] if name == "args" else getattr(cls, name, None)
        if inspect.ismemberdescriptor(slot) or inspect.isgetsetdescriptor(slot):
            slot.__set__(error, attributes.pop(name))
    (vars(error).update if cls.__setstate__ is BaseException.__setstate__ else error.__setstate__)(attributes)
    return error


def _builtin_base(cls: Any) -> Any:
    """The base that makes the instance, with no hand-written code. Classes written in Python are heap types."""
    return _builtin_base(cls.__base__) if cls.__flags__ & (1 << 9) else cls


def _state(error: BaseException) -> dict[str, Any]:
    """Its attributes, with those that live outside `vars`, such as `errno`."""
    from types import MemberDescriptorType

    state = {**vars(error), "args": vars(BaseException)["args"].__get__(error)}
    for cls in type(error).__mro__:
        for name, slot in vars(cls).items() if cls.__name__ not in ("BaseException", "BaseExceptionGroup") else ():
            is_slot = isinstance(slot, MemberDescriptorType) or (cls, name) == (OSError, "characters_written")
            # An unset builtin slot reads as None, and setting it to None would change the error's text.
            is_set = is_slot and hasattr(error, name) and (getattr(error, name), cls.__module__) != (None, "builtins")
            if is_set and name != "__weakref__" and getattr(type(error), name) is slot:
                state[name] = getattr(error, name)
    if isinstance(error, OSError) and state.keys() & {"errno", "strerror"}:
        # These two are set together, so None in one of them was given.
        return {"errno": None, "strerror": None, **state}
    return state


def _reduce_safely(error: Any, protocol: int, caller: FrameType | None) -> Any:
    """A value that would fail on either side, and so take a process pool down, travels as its repr."""
    import pickle

    is_cloudpickle = caller is not None and "cloudpickle" in caller.f_globals.get("__name__", "")
    pickler = caller.f_locals.get("self") if caller and is_cloudpickle else None
    picklers: list[Any] = [pickle.Pickler, type(pickler)] if isinstance(pickler, pickle.Pickler) else [pickle.Pickler]

    def survives(value: object) -> bool:
        return type(value) in (str, int, type(None)) or any(_survives(value, cls, protocol) for cls in picklers)

    def carried(value: object) -> object:
        return value if survives(value) else _shown(value, "{!r}")

    members = [item if survives(item) else Exception(_shown(item, "{!r}")) for item in _members(error)]
    state = _state(error)
    args = state.pop("args")
    args = (error.message, members) if members and not survives(args) else tuple(map(carried, args))
    return _reduction(error, {name: carried(value) for name, value in state.items()} | {"args": args}, members)


def _survives(value: object, pickler: type, protocol: int) -> bool:
    """It passes over the errors that try their own values, so that each value is tried once."""
    import io
    import pickle

    passed_over: list[object] = []

    def persistent_id(_: object, item: object) -> tuple[int, type] | None:
        if type(item).__reduce_ex__.__qualname__ != "_CatalogError.__reduce_ex__" or _has_own_reduce(item):
            return None
        passed_over.append(item)
        return len(passed_over) - 1, type(item)  # Its class must still pickle.

    def persistent_load(_: object, key: tuple[int, type]) -> object:
        return passed_over[key[0]]

    dumper: Any = type("Dumper", (pickler,), {"persistent_id": persistent_id})
    loader: Any = type("Loader", (pickle.Unpickler,), {"persistent_load": persistent_load})
    stream = io.BytesIO()
    try:
        # Protocol 0 takes only text as a persistent id.
        dumper(stream, max(protocol, 1)).dump(value)
        # Loading what cloudpickle wrote would redefine this process's local classes.
        if pickler is pickle.Pickler:
            loader(io.BytesIO(stream.getvalue())).load()
    except Exception:
        return False
    return True


def _duplicate(error: Any, memo: dict[int, Any] | None) -> Any:
    """A shallow copy, or with a memo a deep one."""
    make, arguments, *rest = _reduction(error, _state(error), _members(error))
    twin = make(*(_copied(value, memo) for value in arguments))
    if memo is not None:
        memo[id(error)] = twin
    if rest and isinstance(state := rest[0], dict):
        twin.__setstate__({name: _copied(value, memo) for name, value in state.items()})
    elif rest and rest[0] is not None:
        twin.__setstate__(_copied(rest[0], memo))
    if "__notes__" in vars(twin):
        twin.__notes__ = list(twin.__notes__)
    return twin


def _copied(value: object, memo: dict[int, Any] | None) -> object:
    """Without a memo, or if it cannot be copied, the value is shared."""
    import copy

    if memo is None:
        return value
    known = len(memo)
    try:
        return copy.deepcopy(value, memo)
    except Exception:
        # Half-made copies must not be handed out for another attribute that holds the same value.
        while len(memo) > known:
            memo.popitem()
        return value
