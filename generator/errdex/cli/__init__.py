"""The command line: arguments, printing and exit codes."""

import sys
from typing import NoReturn

from errdex import errors
from errdex.cli.commands import errdex
from errdex.cli.terminal import prepare_streams, writing_to


def main() -> NoReturn:
    prepare_streams()
    # The commands report their own failures, so what reaches `run_cli` is a bug. It flushes when it ends.
    with writing_to(sys.stdout):
        sys.exit(errors.run_cli(_run_command))


def _run_command() -> None:
    # click prints the help and the version itself.
    with writing_to(sys.stdout):
        errdex.main(prog_name="errdex")
