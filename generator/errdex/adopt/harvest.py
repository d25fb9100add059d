"""The edits that bring a catalog up to date with its sources."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from errdex.diagnostics import KeyPath
from errdex.sources.texts.inventory import SourceClass, UnreadText

Keys = dict[str, Any]


@dataclass
class Harvest:
    new_entries: dict[str, Keys] = field(default_factory=dict)
    # For entries that the catalog has.
    new_messages: dict[str, list[str | Keys]] = field(default_factory=lambda: defaultdict(list))
    new_calls: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    new_exit_codes: dict[str, Keys] = field(default_factory=dict)
    new_values: dict[KeyPath, Any] = field(default_factory=dict)
    removals: list[KeyPath] = field(default_factory=list)
    # The classes that are gone, which only a person may remove.
    gone: list[str] = field(default_factory=list)
    # The new entries for the sources' own classes whose summaries are only their names.
    unsummarised: list[str] = field(default_factory=list)
    # What no entry can hold: classes that no import can name, and raises and error calls whose text was not read.
    unnameable: list[SourceClass] = field(default_factory=list)
    unread: list[UnreadText] = field(default_factory=list)
