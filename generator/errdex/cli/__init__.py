"""The command line: arguments, printing and exit codes."""

import atexit
import gc
import io
import sys
from typing import NoReturn

from errdex import errors
from errdex.cli.terminal import writing_to
from errdex.system import progress

_OBJECTS_PER_COLLECTION = 5_000_000


def main() -> NoReturn:
    # Most of what a command makes lives until it ends, so searching that for garbage is time lost.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    progress.show_on(sys.stderr)
    # The commands report their own failures, so what reaches `run_cli` is a bug. It flushes when it ends.
    with writing_to(sys.stdout):
        sys.exit(errors.run_cli(_run_command))


def _run_command() -> None:
    # Imported only now that the collector is held back.
    from errdex.cli.commands import errdex

    # click prints the help and the version itself.
    with writing_to(sys.stdout):
        errdex.main(prog_name="errdex")
