"""Writes to the terminal, whatever its encoding and whether or not anyone still reads it."""

import io
import os
import re
import sys
from typing import TextIO


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str, stream: TextIO | None = None, end: str = "\n") -> None:
    stream = stream or sys.stdout
    has_arrow = "→".encode(stream.encoding or "utf-8", "ignore")
    try:
        print(text if has_arrow else text.replace("→", "->"), end=end, file=stream, flush=True)
    except BrokenPipeError:
        # The command must still end with its own status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def visible(text: str) -> str:
    """A catalog's text must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
