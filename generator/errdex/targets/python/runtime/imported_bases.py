"""Runs the constructor of a hand-written base, which may set what that class's methods rely on."""

from __future__ import annotations

from types import FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAMES_FOR_TEXT = ("message", "msg", "detail", "description", "reason", "text")
_TAKES_ANY_NUMBER = 0x04


def initialise_base(error: BaseException, base: Any) -> None:
    """It gets the message, and the fields that it has parameters for. What the catalog says stays in force."""
    constructor = base.__init__
    if not isinstance(constructor, FunctionType):
        return
    own, args = dict(vars(error)), error.args
    code = constructor.__code__
    names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    values = {name: own[name] for name in names if name in own and name != "hint"}
    if names and names[0] in _NAMES_FOR_TEXT:
        values.setdefault(names[0], own["message"])
    texts = [own["message"]] if code.co_argcount <= 1 and code.co_flags & _TAKES_ANY_NUMBER else []
    try:
        constructor(error, *texts, **values)
    except Exception:
        # It wants something else. Making an error must not raise another.
        pass
    nearer = type(error).__mro__[: type(error).__mro__.index(base)]
    for name in vars(error).keys() - own.keys():
        if any(name in vars(cls) for cls in nearer):
            del vars(error)[name]
    vars(error).update(own)
    error.args = args
