"""Tries whether a value survives pickling, since one that fails on either side takes a process pool down."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable
from types import FrameType
from typing import Any


def cloudpickler_in(caller: FrameType | None) -> type | None:
    """cloudpickle's pickler, or a vendored copy, if this frame is its `dump`. An object is not told who pickles it."""
    if caller is None or "cloudpickle" not in caller.f_globals.get("__name__", ""):
        return None
    pickler = caller.f_locals.get("self")
    return type(pickler) if isinstance(pickler, pickle.Pickler) else None


class PickleCheck:
    """Passes over the errors that try their own values, so that each value is tried once."""

    def __init__(self, protocol: int, cloudpickler: type | None, tries_itself: Callable[[object], bool]) -> None:
        # Protocol 0 takes only text as a persistent id.
        self._protocol = max(protocol, 1)
        self._cloudpickler = cloudpickler
        self._tries_itself = tries_itself

    def passes(self, value: object) -> bool:
        if value is None or type(value) in (str, int, float, bool, bytes):
            return True
        passed_over: list[object] = []
        data = self._dumped(value, pickle.Pickler, passed_over)
        if data is None:
            # Loading what cloudpickle wrote would redefine this process's local classes.
            return self._cloudpickler is not None and self._dumped(value, self._cloudpickler, []) is not None

        class Loader(pickle.Unpickler):
            def persistent_load(self, pid: Any) -> object:
                return passed_over[pid[0]]

        try:
            Loader(io.BytesIO(data)).load()
        except Exception:
            return False
        return True

    def _dumped(self, value: object, pickler: type, passed_over: list[object]) -> bytes | None:
        def persistent_id(_: object, item: object) -> tuple[int, type] | None:
            if not self._tries_itself(item):
                return None
            passed_over.append(item)
            # Its class must still pickle.
            return len(passed_over) - 1, type(item)

        dumper: Any = type("Dumper", (pickler,), {"persistent_id": persistent_id})
        stream = io.BytesIO()
        try:
            dumper(stream, self._protocol).dump(value)
        except Exception:
            return None
        return stream.getvalue()
