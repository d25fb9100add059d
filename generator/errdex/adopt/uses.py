"""Where the sources raise or report each entry of a catalog, and each of its messages."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Message
from errdex.sources import read_sources
from errdex.sources.catalog_comparison import Comparison, entries_for
from errdex.sources.facts import Span
from errdex.sources.inventory import Inventory, SourceMessage, UnreadText


class SourceLine(NamedTuple):
    path: Path
    line: int


class Uses:
    """A catalog without `sources` has none."""

    def __init__(self, catalog: Catalog) -> None:
        sources = read_sources(catalog)
        self._catalog = catalog
        self._inventory = Inventory(catalog, sources)
        self._comparison = Comparison(catalog, self._inventory)
        self._listings = {name: error.reported_by for name, error in catalog.errors.items() if error.is_reported}
        self._of_messages: dict[tuple[str, str], set[SourceLine]] = defaultdict(set)
        # The raises that give no text, by entry.
        self._silent: dict[str, set[SourceLine]] = defaultdict(set)
        self.findings = list(sources.unreadable.values())
        # The places whose text could not be read: by entry, or by class or call where there is no entry.
        self.unread: dict[str, list[SourceLine]] = defaultdict(list)
        self._find_silent_raises()
        self._find_messages()
        for place in self._comparison.unread:
            entries = self._entries_at(place)
            if not (entries and entries[0].internal):
                name = entries[0].name if entries else (place.owner or place.calls[0]).removeprefix("builtins.")
                self.unread[name].append(SourceLine(place.file, place.span.line))

    def of_message(self, error: ErrorClass, message: Message) -> list[SourceLine]:
        return sorted(self._of_messages[error.name, message.wording])

    def of_error(self, error: ErrorClass) -> list[SourceLine]:
        shown = (message for message in error.messages if not message.internal)
        wordings = {message.wording for message in shown} if error.messages else {""}
        with_text = (self._of_messages[error.name, wording] for wording in wordings)
        return sorted(self._silent[error.name].union(self.unread.get(error.name, ()), *with_text))

    def _find_silent_raises(self) -> None:
        inventory = self._inventory
        places: list[SourceMessage | UnreadText] = [*inventory.messages, *inventory.unread]
        with_text = {(place.file, place.span.line) for place in places}
        for file in inventory.sources.files:
            is_counted = file.is_own and file.path not in inventory.sources.excluded
            for fact in file.raises if is_counted else ():
                entries = self._comparison.entries_of(inventory.index.resolved(fact.address)) if fact.address else []
                if entries and not any((file.path, line) in with_text for line in _lines(fact.span)):
                    self._silent[entries[0].name].add(SourceLine(file.path, fact.span.line))

    def _find_messages(self) -> None:
        inventory = self._inventory
        for message in (*inventory.messages, *inventory.beside_codes):
            if message.file in inventory.sources.excluded:
                continue
            coded = self._catalog.by_code.get(message.code or "")
            for error in (*self._entries_at(message), *([coded] if coded else ())):
                # A text that the class itself gives is used wherever the class is raised without one.
                raises = self._silent[error.name] if self._stands_in_class(message) else None
                key = (error.name, message.wording if error.messages else "")
                self._of_messages[key] |= raises or {SourceLine(message.file, message.span.line)}

    def _stands_in_class(self, message: SourceMessage) -> bool:
        cls = self._inventory.classes.get(message.owner or "")
        return cls is not None and cls.file == message.file and message.span.line in _lines(cls.fact.span)

    def _entries_at(self, place: SourceMessage | UnreadText) -> list[ErrorClass]:
        if place.owner:
            return self._comparison.entries_of(place.owner)
        return [self._catalog.errors[name] for name in entries_for(place.calls, self._listings)]


def _lines(span: Span) -> range:
    return range(span.line, span.last_line + 1)
