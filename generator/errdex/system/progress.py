"""One line that says what errdex is doing, once that has taken a while. Only the command line turns it on."""

import os
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, TypeVar

THREAD_NAME = "errdex progress"
_QUIET_SECONDS = 2.0
_TICK_SECONDS = 0.2
_Item = TypeVar("_Item")


class _Line:
    def __init__(self) -> None:
        self.terminal = -1
        self.lock = threading.Lock()
        # The innermost is the last.
        self.stages: list[str] = []
        self.amount = self.shown = ""

    def keep_up(self) -> None:
        """A thread does this, since one step of the work, such as rendering one file, may itself take seconds."""
        start = last_busy = time.monotonic()
        while True:
            time.sleep(_TICK_SECONDS)
            with self.lock:
                now = time.monotonic()
                if self.stages:
                    last_busy = now
                    if now - start >= _QUIET_SECONDS:
                        self.show(f"{self.stages[-1]}: {self.amount}{now - start:.0f} s")
                elif now - last_busy > _QUIET_SECONDS:
                    # `serve` has waited for an edit.
                    start = now

    def show(self, text: str) -> None:
        """The cursor stays at the start, so that another message overwrites the line."""
        if text != self.shown:
            with suppress(OSError):
                os.write(self.terminal, f"{text:{len(self.shown)}}\r".encode())
            self.shown = text


_line = _Line()


def show_on(stream: TextIO | None) -> None:
    if stream and stream.isatty():
        _line.terminal = stream.fileno()
        threading.Thread(target=_line.keep_up, name=THREAD_NAME, daemon=True).start()


@contextmanager
def stage(doing: str) -> Iterator[None]:
    _line.stages.append(doing)
    try:
        yield
    finally:
        with _line.lock:
            _line.stages.pop()
            _line.amount = ""
            _line.show("")


def report(amount: str) -> None:
    """How much of the current stage is done."""
    _line.amount = f"{amount}, "


def counting(items: Collection[_Item]) -> Iterator[_Item]:
    for number, item in enumerate(items, 1):
        report(f"{number:,} of {len(items):,}")
        yield item
    _line.amount = ""
