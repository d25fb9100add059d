"""Which entry lists an error call. Calls of one sort share an entry, so that a reference has few pages of them."""

import re
from string import digits
from typing import NamedTuple

from errdex.model.names import WARNING_CALL
from errdex.sources.entries.drafts import EntryDraft
from errdex.sources.facts.error_calls import error_call


class CallSort(NamedTuple):
    # It is searched for in an item of `reported_by`.
    pattern: str
    key: str
    summary: str


_OTHER = CallSort("", "ReportedError", "An error that {project} reports.")
_SORTS = (
    CallSort(rf"(^|\.)_*({WARNING_CALL})$", "ReportedWarning", "A warning that {project} gives."),
    CallSort(r"^print\.error$", "PrintedError", "An error that {project} prints."),
    CallSort(r"^text\.error$", "OtherError", "Another failure that {project} may tell of."),
    CallSort(r"^(error_messages|Validator\.message)$", "PredefinedError", "An error from a table in {project}."),
    CallSort(
        r"(log|logger|logging)\.\w+$|(^|[._])log_\w+$", "LoggedError", "An error that {project} writes to its log."
    ),
    CallSort(r"parser\w*\.(error|exit)$", "UsageError", "The command line is wrong."),
    CallSort(r"(^|[._])(exit|die|fatal)(_\w+)?$", "FatalError", "An error that makes {project} stop."),
    CallSort(r"(^|[._])abort(_\w+)?$", "AbortError", "A request or a task that {project} gave up."),
    _OTHER,
)


def item_for(calls: tuple[str, ...]) -> str:
    """What `reported_by` is to list. One word alone, such as `error`, would fit calls of every sort."""
    *above, name = max(reversed(calls), key=lambda call: "." in call).removeprefix("builtins.").split(".")
    holder = above[-1] if above else ""
    # A method such as `report_error` means the same in each of the many classes that may have it.
    is_telling_method = "_" in name.strip("_") and error_call(name)
    return f"{holder}.{name}" if holder.isidentifier() and not is_telling_method else name


def sort_of(item: str) -> CallSort:
    return next(sort for sort in _SORTS if re.search(sort.pattern, item, re.IGNORECASE))


def is_summary_of_sort(summary: str, project: str) -> bool:
    return any(summary == sort.summary.format(project=project) for sort in _SORTS)


def entry_of_sort(reported: list[EntryDraft], sort: CallSort) -> EntryDraft | None:
    """The entry that takes further calls of that sort, under whatever key a person has given it since."""
    own = [entry for entry in reported if entry.is_own]
    named = (entry for entry in own if entry.name.rstrip(digits).endswith(sort.key))
    # Two calls of no known sort need have nothing in common.
    alike = (entry for entry in own if sort is not _OTHER and sort in map(sort_of, entry.calls))
    return next(named, None) or next(alike, None)
