"""What the terminal shows while MkDocs works."""

import io
import logging

from errdex import errors
from errdex.cli.findings import print_findings
from errdex.cli.running import findings_of, report_failure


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
