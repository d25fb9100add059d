"""Spreads independent work over the machine's cores."""

import mmap
import os
import pickle
import sys
import threading
from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_PROCESSES = 4


def spread(
    work: Callable[[_Item], _Result],
    items: Sequence[_Item],
    *,
    is_worth_it: bool,
    report_progress: Callable[[int, int], None] | None = None,
) -> list[_Result]:
    """Like `map`, for work that may be done twice. The workers are forks, so only results are pickled.

    They start at opposite ends and go on until they meet, so neighbouring items share a process.
    """
    # Forking is safe only on Linux, and with one thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    count = min(_MOST_PROCESSES, len(os.sched_getaffinity(0)), len(items)) if can_fork and is_worth_it else 1
    # Shared with the forks. It cannot be empty.
    is_taken = mmap.mmap(-1, len(items) + 1)

    def share(worker: int) -> dict[int, _Result]:
        start = worker // 2 * len(items) // 2
        order = [*range(start, len(items)), *range(start)]
        results = {}
        for at in reversed(order) if worker % 2 else order:
            if not is_taken[at]:
                is_taken[at] = 1
                results[at] = work(items[at])
                if report_progress and not worker:
                    report_progress(is_taken[:].count(1), len(items))
        return results

    workers = [_start(share, worker) for worker in range(1, count)]
    try:
        done = share(0)
        for _, pipe in workers:
            answer = pipe.read()
            done |= pickle.loads(answer) if answer.endswith(pickle.STOP) else {}
    finally:
        for process, pipe in workers:
            pipe.close()
            os.kill(process, 9)
            os.waitpid(process, 0)
    # A share that failed is done again here, where its exception is raised as usual.
    return [done[at] if at in done else work(item) for at, item in enumerate(items)]


def _start(share: Callable[[int], object], worker: int) -> tuple[int, BinaryIO]:
    reading, writing = os.pipe()
    if process := os.fork():
        os.close(writing)
        return process, open(reading, "rb")
    try:
        with open(writing, "wb") as pipe:
            pipe.write(pickle.dumps(share(worker)))
    finally:
        os._exit(0)
