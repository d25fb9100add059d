"""What `errdex check` prints about generated files: one command mends them all, so a few stand for the rest."""

from collections.abc import Sequence
from dataclasses import replace

from errdex import errors
from errdex.cli.findings import print_findings
from errdex.cli.terminal import counted, say, visible
from errdex.diagnostics import Finding

_FILES_NAMED = 5
# The codes of a group have the same remedy.
_GROUPS = (
    (errors.StaleFile.code, errors.MissingFile.code, errors.OrphanedFile.code),
    (errors.ForeignFile.code,),
    (errors.UnclaimedFile.code,),
    (errors.UncommittedFile.code,),
)


def print_short_report(findings: Sequence[Finding], form: str) -> None:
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
    named, rest = findings[:_FILES_NAMED], findings[_FILES_NAMED:]
    # An annotation is read alone, so it keeps its hint.
    print_findings(named if form == "github" else [replace(finding, hint=None, diff=None) for finding in named], form)
    if rest:
        say(f"... and {counted(len(rest), 'more file')}; --format json lists them all.")
    if form == "text":
        # The hint of the lowest code fits the whole group.
        say(f"  → {visible(min(findings, key=lambda finding: finding.code).hint or '')}")
        if any(finding.diff for finding in findings):
            say("  Add --diff to see the lines that differ.")
