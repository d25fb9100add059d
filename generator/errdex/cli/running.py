"""How a command's result or failure becomes a report and an exit code."""

import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

import click

from errdex import errors
from errdex.api.checking import Report
from errdex.api.generating import Generated
from errdex.cli.findings import print_findings
from errdex.cli.summaries import tally
from errdex.cli.terminal import say, visible
from errdex.diagnostics import Finding
from errdex.reading import Accepted

_Result = TypeVar("_Result", bound=Accepted | Generated | Report)


class ReportingCommand(click.Command):
    def invoke(self, ctx: click.Context) -> NoReturn:
        """Exit with what the command returns, or with the status of the failure that it raises."""
        try:
            sys.exit(super().invoke(ctx))
        except errors.Failure as error:
            failure = error
        except KeyboardInterrupt:
            failure = errors.InterruptedRunError()
        except OSError as error:
            failure = errors.FileAccessError(
                action="use", path=str(error.filename or "a file"), reason=str(error.strerror or error)
            )
        report_failure(failure, ctx.params.get("form", "text"))
        sys.exit(failure.exit_status)


def run_on_each(
    paths: Sequence[Path], form: str, run: Callable[[Path | None], _Result], show: Callable[[_Result, str], None]
) -> int:
    """Returns the highest status. Each catalog has its own report, except as JSON, where all make one list."""
    findings: list[Finding] = []
    statuses: list[int] = []
    for path in paths or (None,):
        if len(paths) > 1 and form != "json":
            say("\n" * bool(statuses) + f"== {visible(str(path))}")
        try:
            result = run(path)
        except errors.Failure as failure:
            findings += findings_of(failure)
            statuses.append(failure.exit_status)
            if form != "json":
                report_failure(failure, form)
        else:
            findings += result.warnings if isinstance(result, Accepted) else result.findings
            statuses.append(status_of(result.ok) if isinstance(result, Report) else errors.EXIT_OK)
            if form != "json":
                show(result, form)
    if form == "json":
        print_findings(findings, form)
    return max(statuses)


def findings_of(failure: errors.Failure) -> Sequence[Finding]:
    return failure.findings or [Finding.of(failure)]


def report_failure(failure: errors.Failure, form: str = "text") -> None:
    findings = findings_of(failure)
    print_findings(findings, form, sys.stderr)
    if isinstance(failure, errors.InvalidCatalogError) and form != "json":
        say(f"\nThe catalog has {tally(findings)}.", sys.stderr)


def report_for_browser(failure: errors.Failure) -> str:
    """Prints the failure, and returns its findings without colours."""
    report_failure(failure)
    text = io.StringIO()
    print_findings(findings_of(failure), "text", text)
    return text.getvalue()


def status_of(has_passed: bool) -> int:
    return errors.EXIT_OK if has_passed else errors.EXIT_DRIFT
