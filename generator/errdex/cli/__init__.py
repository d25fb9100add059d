"""The command line: arguments, printing and exit codes."""

import sys
from typing import NoReturn

from errdex import errors
from errdex.cli.commands import errdex
from errdex.cli.terminal import prepare_streams


def main() -> NoReturn:
    prepare_streams()
    # The commands report their own failures, so what reaches `run_cli` is a bug or a full standard output.
    sys.exit(errors.run_cli(lambda: errdex.main(prog_name="errdex")))
