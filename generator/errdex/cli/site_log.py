"""What the terminal shows while MkDocs works."""

import io
import logging
import sys
import time

from errdex import errors
from errdex.cli.findings import print_findings
from errdex.cli.running import findings_of, report_failure
from errdex.cli.terminal import say

_QUIET_SECONDS = 2.0


def report_for_browser(failure: errors.Failure) -> str:
    """Prints the failure, and returns its findings without colours."""
    report_failure(failure)
    text = io.StringIO()
    print_findings(findings_of(failure), "text", text)
    return text.getvalue()


def show_mkdocs_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("mkdocs: %(message)s"))
    logger = logging.getLogger("mkdocs")
    logger.addHandler(handler)
    logger.setLevel(logging.WARNING)
    logger.propagate = False


class Progress:
    """Silent for a short build. A terminal gets one line that changes, and a log gets a line every few seconds."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            is_terminal = sys.stderr.isatty()
            say(f"Building the site: {100 * done // total}%", sys.stderr, end="\r" if is_terminal else "\n")
            self._due = time.monotonic() + (0.1 if is_terminal else _QUIET_SECONDS)
