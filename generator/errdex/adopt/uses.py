"""Where the sources raise or report each entry of a catalog, and each of its messages."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Message
from errdex.model.frameworks import is_framework_error
from errdex.sources import read_sources
from errdex.sources.entries.index import EntryIndex
from errdex.sources.texts.inventory import Inventory, Occurrence


class SourceLine(NamedTuple):
    path: Path
    line: int


class Uses:
    """A catalog without `sources` has none."""

    def __init__(self, catalog: Catalog) -> None:
        sources = read_sources(catalog)
        self._inventory = Inventory(catalog, sources)
        self._entries = EntryIndex(catalog, self._inventory)
        # By entry, then by wording. The places that give no text stand under the empty one.
        self._lines: dict[str, dict[str, set[SourceLine]]] = defaultdict(lambda: defaultdict(set))
        self.findings = list(sources.unreadable.values())
        # The places whose text could not be read: by entry, or by class or call where there is no entry.
        self.unread: dict[str, list[SourceLine]] = defaultdict(list)
        # Those without a text come first, since a class's own text is counted by them.
        for place in sorted(self._entries.places, key=lambda at: bool(at.wording)):
            self._add(place)
        self._add_unread()

    def of_message(self, error: ErrorClass, message: Message) -> list[SourceLine]:
        return sorted(self._lines[error.name][message.wording])

    def of_error(self, error: ErrorClass) -> list[SourceLine]:
        internal = {message.wording for message in error.messages if message.internal}
        shown = (lines for wording, lines in self._lines[error.name].items() if wording not in internal)
        return sorted(set().union(*shown))

    def is_own_class(self, path: str) -> bool:
        """Without `sources`, any may be but a framework's."""
        return (
            self._inventory.hierarchy.is_inside(path)
            if self._inventory.sources.listed
            else not is_framework_error(path)
        )

    def _add(self, place: Occurrence) -> None:
        entries = [*self._entries.of_code(place.code), *self._entries.of_place(place)]
        listing = [entry for entry in entries if place.wording and place.wording in entry.wordings]
        # A text that the class itself gives is used wherever the class is raised without one.
        raises = self._lines[entries[0].name][""] if entries and self._stands_in_class(place) else None
        for error in (listing or entries)[:1]:
            self._lines[error.name][place.wording] |= raises or {SourceLine(place.file, place.span.line)}

    def _stands_in_class(self, place: Occurrence) -> bool:
        cls = self._inventory.classes.get(place.owner or "")
        if cls is None or not place.wording:
            return False
        return cls.file == place.file and cls.span.line <= place.span.line <= cls.span.last_line

    def _add_unread(self) -> None:
        for place in self._entries.unread:
            entries = self._entries.of_place(place)
            if not (entries and entries[0].keys["internal"]):
                name = entries[0].name if entries else (place.owner or place.calls[0]).removeprefix("builtins.")
                self.unread[name].append(SourceLine(place.file, place.span.line))
