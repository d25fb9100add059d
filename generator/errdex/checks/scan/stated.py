"""The codes and statuses that the sources state must be those of their entries."""

from errdex import errors
from errdex.checks.scan.reporter import Reporter
from errdex.sources.entries.stated_comparison import StatedComparison


def check_stated(comparison: StatedComparison, is_whole: bool, reporter: Reporter) -> None:
    for place, entry, coded in comparison.other_codes():
        problem = errors.OtherCode(error=entry.name, found=str(place.code), owner=coded.name)
        reporter.in_source(problem, reporter.place(place.file, place.span), place.span.last_line)
    # A source that was not read may state another status.
    for error, key, expected, found, place in comparison.other_statuses() if is_whole else ():
        kind = "exit status" if key == "exit" else "HTTP status"
        mismatch = errors.OtherStatus(error=error.name, kind=kind, found=found, expected=expected)
        reporter.in_catalog(mismatch, ("errors", error.name, key), reporter.place(place.file, place.span))
