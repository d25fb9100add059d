"""Which entries a class, a call or a code has. It starts with those of the catalog, and takes in new ones."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

from errdex.model import Catalog, ErrorClass, Reference
from errdex.model.names import is_warning_call
from errdex.model.standard_library import standard_lineage
from errdex.sources.entries.changes import Keys
from errdex.sources.entries.drafts import EntryDraft
from errdex.sources.entries.free_keys import FreeKeys
from errdex.sources.facts.records import ClassFact
from errdex.sources.resolution.names import PACKAGE
from errdex.sources.texts.inventory import Inventory, Occurrence
from errdex.sources.texts.message_calls import endings


class EntryIndex:
    def __init__(self, catalog: Catalog, inventory: Inventory) -> None:
        self.catalog = catalog
        self.inventory = inventory
        self.hierarchy = inventory.hierarchy
        self.identity = cache(self._identity)
        self._of_calls = cache(self._with_longest_item)
        self._mixin_names = {error.mixin.rpartition(".")[2] for error in catalog.errors.values() if error.mixin}

        self.by_name = {name: EntryDraft.of(error) for name, error in catalog.known.items()}
        self.by_code = {code: self.by_name[error.name] for code, error in catalog.by_code.items()}
        self.reported = [entry for entry in self.by_name.values() if entry.calls]
        self._by_call, self._by_wording = defaultdict(list), defaultdict(list)
        for entry in self.by_name.values():
            for item in entry.calls:
                self._by_call[item].append(entry)
            for wording in entry.wordings:
                self._by_wording[wording].append(entry)
        self._by_class = {PACKAGE + name: [entry] for name, entry in self.by_name.items()}
        for path, errors in catalog.by_class.items():
            entries = self._by_class.setdefault(self.identity(self.address_of(path)), [])
            entries += [self.by_name[error.name] for error in errors]
        # The places that belong to a further entry of their class or call, such as that of their code.
        self.assigned: dict[Occurrence, EntryDraft] = {}

        # What the sources have, less what the catalog leaves out.
        excluded = inventory.sources.excluded
        classes = [cls for cls in inventory.classes.values() if cls.file not in excluded]
        self.classes = [cls for cls in classes if self.of_class(cls.address) or not self.is_mixin(cls)]
        self.unnameable = [cls for cls in inventory.unnameable if cls.file not in excluded]
        self.places = [*filter(self._counts, inventory.places)]
        self.unread = [*filter(self._counts, inventory.unread)]
        # A base comes before its subclasses.
        definitions = filter(self._counts, inventory.definitions)
        self.definitions = sorted(definitions, key=lambda place: len(inventory.hierarchy.lineage(place.owner)))
        # Each wording of a class or a call, where it first stands, with all the places that give it.
        self.messages = self._grouped_messages()

    @cached_property
    def free_keys(self) -> FreeKeys:
        return FreeKeys(self.catalog)

    def add(self, name: str, keys: Keys) -> EntryDraft:
        entry = self.by_name[name] = EntryDraft(name)
        entry.keys.update({key: value for key, value in keys.items() if value})
        if path := keys.get("class"):
            self._by_class.setdefault(self.identity(self.address_of(path)), []).append(entry)
        if code := keys.get("code"):
            self.by_code[code] = entry
        if entry.calls:
            self.reported.append(entry)
            for item in entry.calls:
                self._by_call[item].append(entry)
            self._of_calls.cache_clear()
        return entry

    def add_beside(self, first: EntryDraft, name: str, summary: str) -> EntryDraft:
        """A further entry for the same class or calls."""
        return self.add(name, {"class": first.keys.get("class"), "reported_by": first.calls, "summary": summary})

    def add_call(self, entry: EntryDraft, item: str, message: Occurrence) -> None:
        entry.added_calls[item] = message
        entry.keys["reported_by"] = [*entry.calls, item]
        self._by_call[item].append(entry)
        self._of_calls.cache_clear()

    def move_class(self, path: str, address: str) -> None:
        self._by_class[address] = [self.by_name[error.name] for error in self.catalog.by_class[path]]
        for entry in self._by_class[address]:
            entry.keys["class"] = address

    def of_class(self, address: str) -> list[EntryDraft]:
        """The first is the class's own."""
        return self._by_class.get(self.identity(address), [])

    def catalogued(self, address: str) -> list[ErrorClass]:
        return [entry.error for entry in self.of_class(address) if entry.error]

    def of_place(self, place: Occurrence) -> list[EntryDraft]:
        return self.of_class(place.owner) if place.owner else self._of_calls(place.calls)

    def of_code(self, code: str | None) -> list[EntryDraft]:
        return [self.by_code[code]] if code in self.by_code else []

    def listing(self, place: Occurrence) -> list[EntryDraft]:
        """The entries of its class or call that list its message. Those for a code that raises carry come last."""
        entries, stated = self.of_place(place), self.inventory.stated_codes
        found = [entry for entry in self._by_wording[place.wording] if place.wording and entry in entries]
        return sorted(found, key=lambda entry: entry is not entries[0] and entry.keys.get("code") in stated)

    def of_message_code(self, message: Occurrence) -> list[EntryDraft]:
        """An entry of a used catalog counts only if it has the message, since none can be added to it."""
        return [
            entry for entry in self.of_code(message.nearest_code) if entry.is_own or message.wording in entry.wordings
        ]

    def unassigned(self, places: list[Occurrence]) -> Iterator[tuple[EntryDraft, Occurrence]]:
        """Each with the first entry of its class or call, if the sources have a say in that."""
        for place in places:
            entries = self.of_place(place)
            if entries and entries[0].is_described_by_sources and place not in self.assigned:
                yield entries[0], place

    def is_lost(self, path: str | None) -> bool:
        """Whether the class of an entry ought to be in the sources, and is not."""
        return bool(path and self.hierarchy.is_inside(path) and self.address_of(path) not in self.inventory.classes)

    def is_mixin(self, cls: ClassFact) -> bool:
        """A mixin names its parent error for type checkers, directly or through a class with no body."""
        name = cls.address.rpartition(".")[2]
        return name in self._mixin_names or (bool(self._mixin_names) and cls.is_stub and name.startswith("_"))

    def is_left_out(self, file: Path, *lines: int) -> bool:
        return self.inventory.is_ignored(file, *lines) or file in self.inventory.sources.excluded

    @cached_property
    def beside_codes(self) -> list[Occurrence]:
        messages = self.inventory.beside_codes
        return [item for item in messages if not self.is_left_out(item.file, item.span.line, item.span.last_line)]

    def address_of(self, path: str) -> str:
        """A catalog may name a class by the parent package that re-exports it."""
        resolved = self.inventory.index.resolved(path)
        is_reexport = path not in self.inventory.classes and resolved.startswith(f"{path.rpartition('.')[0]}.")
        return resolved if is_reexport else path

    def _identity(self, address: str) -> str:
        """The same for every spelling of one class. Other packages re-export theirs under several paths."""
        if address in self.inventory.classes or self.hierarchy.is_inside(address):
            return address
        if address.startswith(PACKAGE):
            error = self.catalog.by_any_name.get(address.removeprefix(PACKAGE))
            return PACKAGE + error.name if error else address
        known = standard_lineage(Reference.imported(address))
        return known[0].full_name if known else f"{address.partition('.')[0]}...{address.rpartition('.')[2]}"

    def _with_longest_item(self, calls: tuple[str, ...]) -> list[EntryDraft]:
        """The entries whose `reported_by` has the longest item that one of the call's names ends with."""
        fitting = [item for call in calls for item in endings(call) if item in self._by_call]
        most_dots = max((item.count(".") for item in fitting), default=0)
        found = {entry for item in fitting if item.count(".") == most_dots for entry in self._by_call[item]}
        return [entry for entry in self.reported if entry in found]

    def _counts(self, place: Occurrence) -> bool:
        kind = "warnings" if any(map(is_warning_call, place.calls)) else "reports"
        is_asked_for = not place.calls or kind in self.catalog.complete
        return is_asked_for and place.file not in self.inventory.sources.excluded

    def _grouped_messages(self) -> dict[Occurrence, list[Occurrence]]:
        messages = [place for place in self.places if place.wording]
        # In two entries, a text would have neither's hint.
        surer = {message.wording for message in messages if not message.is_weak}
        used, groups = {entry for entry in self.by_name.values() if not entry.is_own}, defaultdict(list)
        for message in messages:
            entries = self.of_place(message)
            # This catalog has no entry in which to list what a used catalog's error is raised with.
            if not (message.is_weak and message.wording in surer) and used.isdisjoint(entries):
                origin = self.identity(message.owner) if message.owner else next(iter(entries), message.calls)
                groups[origin, message.wording].append(message)
        return {places[0]: places for places in groups.values()}
