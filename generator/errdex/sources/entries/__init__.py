"""The entries that the sources call for, and how the catalog differs from them.

`import` writes the difference from an empty catalog, `harvest` applies the difference, and `check` reports it.
"""

from typing import NamedTuple

from errdex.diagnostics import Coverage
from errdex.model import Catalog
from errdex.sources.entries.changes import Change, MessageAdded
from errdex.sources.entries.classes import follow_moved_classes, update_bases
from errdex.sources.entries.index import EntryIndex
from errdex.sources.entries.kinds import ENTRY_KINDS
from errdex.sources.entries.messages import find_lost_messages, list_messages
from errdex.sources.entries.statuses import StatusWriter
from errdex.sources.texts.inventory import Inventory


class CatalogDifference(NamedTuple):
    entries: EntryIndex
    changes: list[Change]

    @property
    def coverage(self) -> Coverage:
        entries, messages = self.entries, len(self.entries.messages)
        classes = [bool(entries.catalogued(cls.fact.address)) for cls in entries.classes]
        missing = sum(len(change.missing) for change in self.changes if isinstance(change, MessageAdded))
        coverage = Coverage(sum(classes), len(classes) + len(entries.unnameable), messages - missing, messages)
        coverage.unread = len(entries.unread)
        return coverage


def find_difference(catalog: Catalog, inventory: Inventory) -> CatalogDifference:
    entries = EntryIndex(catalog, inventory)
    changes: list[Change] = [*follow_moved_classes(entries)]
    for add_entries in ENTRY_KINDS:
        add_entries(entries)
    changes += update_bases(entries)
    changes += StatusWriter(entries).write()
    changes += entries.changes()
    changes += list_messages(entries)
    changes += find_lost_messages(entries)
    return CatalogDifference(entries, changes)
