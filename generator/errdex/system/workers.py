"""Spreads work over the machine's cores, where that is safe and pays."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from errdex.system import progress

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# A worker takes as long to start as a few dozen files take to read.
_ITEMS_PER_WORKER = 50
_MOST_WORKERS = 4
# A worker has these from the fork, so only the results are pickled.
_inherited: dict[str, Any] = {}
# What a caller has to do anyway, and may as well do while it waits. It is called only if there are workers.
Meanwhile = Callable[[], object] | None


def spread(work: Callable[[_Item], _Result], items: Sequence[_Item], meanwhile: Meanwhile = None) -> list[_Result]:
    """Only a fork will do, since a new process would run the script that called errdex again."""
    threads = [thread for thread in threading.enumerate() if thread.name != progress.THREAD_NAME]
    can_fork = sys.platform == "linux" and len(threads) == 1
    count = min(len(os.sched_getaffinity(0)), len(items) // _ITEMS_PER_WORKER, _MOST_WORKERS) if can_fork else 1
    if count > 1:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        if not multiprocessing.current_process().daemon:
            pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start, (work, items))
            try:
                results = pool.map(_work_on, range(len(items)), chunksize=_ITEMS_PER_WORKER // 2)
                if meanwhile:
                    meanwhile()
                return [result for result, _ in zip(results, progress.counting(items), strict=True)]
            finally:
                pool.shutdown(cancel_futures=True)
    return list(map(work, progress.counting(items)))


def _work_on(position: int) -> Any:
    return _inherited["work"](_inherited["items"][position])


def _start(work: Callable[[_Item], object], items: Sequence[_Item]) -> None:
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    _inherited.update(work=work, items=items)
    # The parent answers Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
