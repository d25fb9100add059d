"""Long work shows one line on a terminal. Each test holds the work up itself, so none depends on the machine's speed."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

WAITING_EXAMPLE = """
errors:
  SlowError:
    summary: It takes a while.
    example: |
      import os, time
      while not os.path.exists("go on"): time.sleep(0.05)
      raise SlowError
"""


def started(project, *arguments, stderr):
    command = [sys.executable, "-m", "errdex", *arguments]
    return subprocess.Popen(command, cwd=project.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr)


def read_until(terminal, text):
    shown = b""
    while text not in shown:
        shown += os.read(terminal, 1000)
    return shown


def rest_of(terminal):
    shown = b""
    # Linux says that the other end has closed by failing.
    with suppress(OSError):
        while more := os.read(terminal, 1000):
            shown += more
    return shown


@pytest.fixture
def terminal():
    ours, theirs = pty.openpty()
    yield ours, theirs
    os.close(ours)


def test_a_terminal_is_told_what_is_being_done_and_a_pipe_nothing(project, terminal):
    ours, theirs = terminal
    project.define(WAITING_EXAMPLE).generate()
    arguments = ("check", "--examples", "--timeout", "600")
    with (
        started(project, *arguments, stderr=subprocess.PIPE) as piped,
        started(project, *arguments, stderr=theirs) as run,
    ):
        os.close(theirs)
        shown = read_until(ours, b"Running the examples: ")
        project.write("go on", "")
        assert run.communicate()[0] == b"No drift.\n"
        assert piped.communicate() == (b"No drift.\n", b"")
    *lines, last, after = (shown + rest_of(ours)).split(b"\r")
    assert b"\n" not in b"".join(lines)
    assert (last, after) == (b" " * len(lines[-1].rstrip()), b"")


def test_a_log_is_counted_as_it_is_read(project, terminal):
    ours, theirs = terminal
    project.define("errors: {LostError: {summary: It is lost.}}")
    with started(project, "todo", "--from", "-", stderr=theirs) as run:
        os.close(theirs)
        run.stdin.write(b"INFO all is well\n" * 200_000)
        run.stdin.flush()
        assert b"Reading the reports: " in read_until(ours, b" MB, ")
        assert b"No error was found" in run.communicate()[0]
