"""Work is spread over processes only where that is safe, and no worker outlives its parent."""

import os
import select
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="it needs Linux and two cores"
)

SCRIPT = """
import os, threading, time
from errdex.system.workers import spread

def work(item):
    return item, os.getpid()

def hang(item):
    os.write(1, b"started\\n")
    time.sleep(60)
"""


@pytest.mark.parametrize(
    ("setup", "count", "is_spread"),
    [
        ("", 500, True),
        ("", 20, False),
        ("threading.Thread(target=time.sleep, args=[60], daemon=True).start()", 500, False),
    ],
)
def test_only_much_work_in_a_program_without_threads_is_spread(setup, count, is_spread):
    check = (
        f"items, ids = zip(*spread(work, range({count}))); print(items == (*range({count}),), os.getpid() not in ids)"
    )
    output = subprocess.check_output([sys.executable, "-c", f"{SCRIPT}\n{setup}\n{check}"], text=True)
    assert output == f"True {is_spread}\n"


def test_workers_end_with_their_parent():
    command = [sys.executable, "-c", f"{SCRIPT}\nspread(hang, range(100))"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as parent:
        assert [parent.stdout.readline() for _ in range(2)] == [b"started\n"] * 2
        parent.send_signal(signal.SIGKILL)
        # The pipe ends only when the last process that holds it has.
        assert select.select([parent.stdout], [], [], 20)[0]
        assert parent.stdout.read() == b""


def test_the_caller_works_while_the_workers_do_and_its_failure_ends_them():
    check = "spread(lambda _: time.sleep(0.01), range(100_000), lambda: 1 / 0)"
    result = subprocess.run([sys.executable, "-c", f"{SCRIPT}\n{check}"], capture_output=True, text=True, timeout=60)
    assert result.stderr.endswith("ZeroDivisionError: division by zero\n")
