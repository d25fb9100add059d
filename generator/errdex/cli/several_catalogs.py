"""Runs one command on several catalogs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from errdex import errors
from errdex.cli.findings import print_findings
from errdex.cli.options import findings_of, report_failure
from errdex.cli.terminal import say, visible
from errdex.diagnostics import Finding

Outcome = tuple[Sequence[Finding], int]


def run_on_each(paths: Sequence[Path | None], form: str, run: Callable[[Path | None], Outcome]) -> int:
    """Returns the highest status. `run` prints its own report, except as JSON, where all make one list."""
    outcomes: list[Outcome] = []
    for path in paths or (None,):
        if len(paths) > 1 and form != "json":
            say("\n" * bool(outcomes) + f"== {visible(str(path))}")
        try:
            outcomes.append(run(path))
        except errors.Failure as failure:
            outcomes.append((findings_of(failure), failure.exit_status))
            if form != "json":
                report_failure(failure, form)
    if form == "json":
        print_findings([finding for findings, _ in outcomes for finding in findings], form)
    return max(status for _, status in outcomes)
