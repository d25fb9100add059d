"""Spreads independent work over the machine's cores."""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_PROCESSES = 4


def spread(work: Callable[[_Item], _Result], items: Sequence[_Item], *, is_worth_it: bool) -> list[_Result]:
    """Like `map`. The workers are forks, so that they need no start-up and only results are pickled."""
    # Forking is safe only on Linux, and with one thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    count = min(_MOST_PROCESSES, len(os.sched_getaffinity(0)), len(items)) if can_fork and is_worth_it else 1
    if count < 2:
        return [*map(work, items)]
    workers = [_start(work, items[at::count]) for at in range(1, count)]
    try:
        shares = [[*map(work, items[::count])]]
        # A share that failed is done again here, where its exception is raised as usual.
        for at, (_, pipe) in enumerate(workers, 1):
            answer = pipe.read()
            shares.append(pickle.loads(answer) if answer.endswith(pickle.STOP) else [*map(work, items[at::count])])
    finally:
        for process, pipe in workers:
            pipe.close()
            os.kill(process, 9)
            os.waitpid(process, 0)
    return [shares[at % count][at // count] for at in range(len(items))]


def _start(work: Callable[[_Item], object], items: Sequence[_Item]) -> tuple[int, BinaryIO]:
    reading, writing = os.pipe()
    if process := os.fork():
        os.close(writing)
        return process, open(reading, "rb")
    try:
        with open(writing, "wb") as pipe:
            pipe.write(pickle.dumps([*map(work, items)]))
    finally:
        os._exit(0)
