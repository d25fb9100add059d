"""The entries that the sources call for, and how the catalog differs from them.

`import` writes the difference from an empty catalog, `harvest` applies the difference, and `check` reports it.
"""

from errdex.diagnostics import Coverage
from errdex.model import Catalog
from errdex.sources.entries.classes import follow_moved_classes, update_bases
from errdex.sources.entries.index import EntryIndex
from errdex.sources.entries.kinds import ENTRY_KINDS
from errdex.sources.entries.messages import find_lost_messages, list_messages
from errdex.sources.entries.statuses import StatusWriter
from errdex.sources.texts.inventory import Inventory


class CatalogDifference:
    """What is added to an entry, or set in it, stands in its draft. `changes` are those to listed messages."""

    def __init__(self, catalog: Catalog, inventory: Inventory) -> None:
        self.entries = entries = EntryIndex(catalog, inventory)
        self.lost_classes = follow_moved_classes(entries)
        for add_entries in ENTRY_KINDS:
            add_entries(entries)
        self.with_other_bases = [*update_bases(entries)]
        self.statuses = StatusWriter(entries)
        self.statuses.write()
        self.changes = [*list_messages(entries), *find_lost_messages(entries)]

    @property
    def coverage(self) -> Coverage:
        entries, messages = self.entries, len(self.entries.messages)
        classes = [bool(entries.catalogued(cls.address)) for cls in entries.classes]
        missing = sum(len(entry.missing) for entry in entries.by_name.values())
        all_classes = len(classes) + len(entries.unnameable)
        return Coverage(sum(classes), all_classes, messages - missing, messages, len(entries.unread))
