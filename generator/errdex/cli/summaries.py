"""What the commands print besides findings."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from errdex import errors
from errdex.api.checking import Report
from errdex.api.generating import Generated
from errdex.cli.findings import print_findings
from errdex.cli.terminal import counted, say, visible
from errdex.diagnostics import Coverage, Finding, short_path
from errdex.reading import Accepted

_MOST_FILES_NAMED = 20
_DRIFTED_FILES_NAMED = 5
# The codes of a group have the same remedy.
_GROUPS = (
    (errors.StaleFile.code, errors.MissingFile.code, errors.OrphanedFile.code),
    (errors.ForeignFile.code,),
    (errors.UnclaimedFile.code,),
    (errors.UncommittedFile.code,),
)


def tally(findings: Sequence[Finding]) -> str:
    severities = [finding.severity for finding in findings]
    return " and ".join(counted(severities.count(kind), kind) for kind in ("error", "warning") if kind in severities)


def show_validated(accepted: Accepted, form: str) -> None:
    print_findings(accepted.warnings, form)
    warnings = f", with {tally(accepted.warnings)}" if accepted.warnings else ""
    entries = counted(len(accepted.catalog.errors), "error")
    say(f"{short_path(accepted.catalog.path)} is valid{warnings}. It describes {entries}.")


def show_generated(result: Generated, form: str = "text") -> None:
    print_findings(result.findings, form, sys.stderr)
    if len(result.written) + len(result.removed) <= _MOST_FILES_NAMED:
        for verb, paths in (("wrote", result.written), ("removed", result.removed)):
            for path in paths:
                say(f"{verb} {short_path(path)}")
    if result.written or result.removed or result.unchanged:
        written = counted(len(result.written), "file")
        say(f"{written} written, {len(result.removed):,} removed, {len(result.unchanged):,} unchanged.")
    else:
        say("The catalog has no `outputs`, so there is nothing to write.")


def show_checked(report: Report, form: str, *, with_diff: bool = False) -> None:
    findings = report.findings
    # That nothing has been generated yet takes one line to say.
    if any(finding.code == errors.NothingGenerated.code for finding in findings):
        findings = tuple(finding for finding in findings if finding.code != errors.MissingFile.code)
    is_brief = [finding.code for finding in findings] == [errors.NothingGenerated.code]
    if is_brief:
        print_findings([replace(findings[0], hint=None)], form)
    elif with_diff:
        print_findings(findings, form)
    else:
        _print_short_report(findings, form)
    if report.coverage and (line := coverage_line(report.coverage)):
        say("\n" * bool(report.findings) + line)
    if not is_brief:
        verdict = "Passed" if report.ok else "Failed"
        say(f"\n{verdict}, with {tally(findings)}." if findings else "No drift.")


def _print_short_report(findings: Sequence[Finding], form: str) -> None:
    """One command mends all generated files, so a few stand for the rest."""
    others = [finding for finding in findings if not any(finding.code in codes for codes in _GROUPS)]
    groups = [group for codes in _GROUPS if (group := [finding for finding in findings if finding.code in codes])]
    for index, group in enumerate(groups):
        if index:
            say("")
        _print_files(group, form)
    if groups and others:
        say("")
    print_findings(others, form)


def _print_files(findings: list[Finding], form: str) -> None:
    named, rest = findings[:_DRIFTED_FILES_NAMED], findings[_DRIFTED_FILES_NAMED:]
    # An annotation is read alone, so it keeps its hint.
    print_findings(named if form == "github" else [replace(finding, hint=None, diff=None) for finding in named], form)
    if rest:
        say(f"... and {counted(len(rest), 'more file')}; --format json lists them all.")
    if form == "text":
        # The hint of the lowest code fits the whole group.
        say(f"  → {visible(min(findings, key=lambda finding: finding.code).hint or '')}")
        if any(finding.diff for finding in findings):
            say("  Add --diff to see the lines that differ.")


def coverage_line(coverage: Coverage) -> str:
    classes = f"{coverage.covered_classes:,} of {coverage.classes:,} exception classes"
    messages = f"{coverage.covered_messages:,} of {coverage.messages:,} messages"
    # Generated classes are not counted, so "0 of 0" would only puzzle.
    counts = [text for text, total in ((classes, coverage.classes), (messages, coverage.messages)) if total]
    unread = f" The text of {counted(coverage.unread, 'more error')} could not be read." if coverage.unread else ""
    covers = f"The catalog covers {' and '.join(counts)} in the sources." if counts else ""
    return (covers + unread).lstrip()


def show_compared(report: Report, form: str) -> None:
    print_findings(report.findings, form)
    if form != "json":
        breaks = counted(sum(finding.is_error for finding in report.findings), "undeclared break")
        say(f"\n{counted(len(report.findings), 'change')}, {breaks}." if report.findings else "No changes.")
