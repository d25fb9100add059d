"""Writes to the terminal, whatever its encoding and whether or not anyone still reads it."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from errdex import errors


def say(text: str, stream: TextIO | None = None, end: str = "\n") -> None:
    stream = stream or sys.stdout
    has_arrow = "→".encode(stream.encoding or "utf-8", "ignore")
    with writing_to(stream):
        print(text if has_arrow else text.replace("→", "->"), end=end, file=stream, flush=True)


@contextmanager
def writing_to(stream: TextIO) -> Iterator[None]:
    """Output that is lost ends the command. If only its reader has left, the command ends with its own status."""
    try:
        yield
    except OSError as error:
        # Python flushes again at exit, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is sys.stdout and not isinstance(error, BrokenPipeError):
            failure = errors.FileAccessError(action="write", path="standard output", reason=str(error.strerror))
            say(f"error{failure}", sys.stderr)
            sys.exit(failure.exit_status)


def visible(text: str) -> str:
    """A catalog's text must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
