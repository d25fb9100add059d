"""Opens the pickles that name `_runtime.pickling.rebuild` and `restore`. New pickles name neither."""

import inspect
import sys
from typing import Any

sys.modules[f"{__name__}.pickling"] = sys.modules[__name__]


def rebuild(cls: Any, *arguments: object) -> Any:
    builtin = cls
    while builtin.__flags__ & (1 << 9):  # It is written in Python.
        builtin = builtin.__base__
    return builtin.__new__(cls, *arguments)


def restore(error: Any, state: dict[str, Any]) -> None:
    vars(BaseException)["args"].__set__(error, state.pop("args"))
    for name in list(state):
        slot: Any = getattr(type(error), name, None)
        if inspect.ismemberdescriptor(slot) or inspect.isgetsetdescriptor(slot):
            slot.__set__(error, state.pop(name))
    if error.__class__.__setstate__ is BaseException.__setstate__:
        vars(error).update(state)
    else:
        error.__setstate__(state)
