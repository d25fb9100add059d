"""Where the catalog and the sources' inventory differ. `check` reports these, and `harvest` closes them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from errdex.diagnostics import Coverage
from errdex.model import Catalog, ErrorClass, Kind, Reference
from errdex.model.ancestry import standard_lineage
from errdex.model.message import wording_of
from errdex.sources.facts.records import ClassFact
from errdex.sources.resolution.names import PACKAGE
from errdex.sources.texts.inventory import ErrorPlace, Inventory, SourceClass, SourceMessage, UnreadText


def entries_for(calls: tuple[str, ...], listings: Mapping[str, Iterable[str]]) -> list[str]:
    """The entries whose `reported_by` has the longest item that one of the call's names ends with."""
    lengths = {
        name: max(
            (item.count(".") + 1 for item in items for call in calls if f".{call}".endswith(f".{item}")), default=0
        )
        for name, items in listings.items()
    }
    longest = max(lengths.values(), default=0)
    return [name for name, length in lengths.items() if length == longest > 0]


class Comparison:
    def __init__(self, catalog: Catalog, inventory: Inventory) -> None:
        self._catalog = catalog
        self._inventory = inventory
        self._is_whole = inventory.sources.is_whole
        self._excluded = inventory.sources.excluded
        self._listings = {name: error.reported_by for name, error in catalog.known.items() if error.is_reported}
        self._mixin_names = {error.mixin.rpartition(".")[2] for error in catalog.errors.values() if error.mixin}
        self._entries: dict[str, list[ErrorClass]] = {}
        for path, entries in catalog.by_class.items():
            self._entries.setdefault(self.identity(self._address_of(path)), []).extend(entries)

    def identity(self, address: str) -> str:
        """The same for every spelling of one class. Other packages re-export theirs under several paths."""
        if address in self._inventory.classes or self._inventory.is_inside(address):
            return address
        if address.startswith(PACKAGE):
            error = self._catalog.by_any_name.get(address.removeprefix(PACKAGE))
            return PACKAGE + error.name if error else address
        known = standard_lineage(Reference.imported(address))
        return known[0].full_name if known else f"{address.partition('.')[0]}...{address.rpartition('.')[2]}"

    def entries_of(self, address: str) -> list[ErrorClass]:
        identity = self.identity(address)
        generated = self._catalog.known.get(identity.removeprefix(PACKAGE)) if identity.startswith(PACKAGE) else None
        return [generated] if generated else self._entries.get(identity, [])

    @cached_property
    def gone_classes(self) -> list[str]:
        """The paths, as the catalog has them."""
        paths = self._catalog.by_class
        return [
            path
            for path in paths
            if self._inventory.is_inside(path) and self._address_of(path) not in self._inventory.classes
        ]

    @cached_property
    def new_classes(self) -> list[SourceClass]:
        classes = self._classes.items()
        return [cls for address, cls in classes if address not in self._entries and not self.is_mixin(cls.fact)]

    @cached_property
    def unnameable_classes(self) -> list[SourceClass]:
        return [cls for cls in self._inventory.unnameable if cls.file not in self._excluded]

    def is_mixin(self, cls: ClassFact) -> bool:
        """A mixin names its parent error for type checkers, directly or through a class with no body."""
        name = cls.address.rpartition(".")[2]
        return name in self._mixin_names or (bool(self._mixin_names) and cls.is_stub and name.startswith("_"))

    def rebased(self) -> Iterator[tuple[ErrorClass, SourceClass]]:
        for identity, (first, *_) in self._entries.items():
            cls = self._classes.get(identity)
            # A base may be re-exported by a file that was not read.
            if cls and self._is_whole and self.has_other_bases(first, cls):
                yield first, cls

    def has_other_bases(self, error: ErrorClass, cls: SourceClass) -> bool:
        """An entry need not list a mixin. A base that is not a name cannot be judged."""
        said = {self._identity_of_base(base) for base in error.extends}
        real = {self.identity(base) for base in cls.bases if base}
        return None not in cls.bases and not {*map(self.identity, cls.exception_bases)} <= said <= real

    @cached_property
    def new_messages(self) -> list[SourceMessage]:
        """Each once, where it first stands."""
        return [message for message in self._messages if not self.is_covered(message)]

    def gone_messages(self, gone_classes: list[str]) -> Iterator[tuple[ErrorClass, int]]:
        """Those that no string gives, or that only other entries now give, less those of the classes that are gone.

        A source that was not read may give any message.
        """
        if not self._is_whole:
            return
        given = set(self._places).union(*(file.wordings for file in self._inventory.sources.files))
        for error in self._catalog.errors.values():
            if error.messages and error.class_path not in gone_classes:
                for index, message in enumerate(error.messages):
                    if not message.former and (message.wording not in given or self._has_left(error, message.wording)):
                        yield error, index

    def is_given_by(self, error: ErrorClass, wording: str) -> bool:
        places = self._places.get(wording, ())
        return any(entry.name == error.name for place in places for entry in self._possible_entries(place))

    def is_covered(self, message: SourceMessage) -> bool:
        return any(message.wording in self.wordings[entry.name] for entry in self._possible_entries(message))

    def _possible_entries(self, message: SourceMessage) -> list[ErrorClass]:
        coded = self._catalog.by_code.get(message.code or "")
        return [*self.entries_of_place(message), *([coded] if coded else ())]

    def _has_left(self, error: ErrorClass, wording: str) -> bool:
        """Whether another class or call gives it, and no place of this entry may."""
        if wording not in self._listable_wordings or self.is_given_by(error, wording):
            return False
        # A string that no known place accounts for may reach a place whose text could not be read.
        read = {place.file for place in self._places[wording]}
        files = self._inventory.sources.files
        if not any(file.is_own and wording in file.wordings and file.path not in read for file in files):
            return True
        unread = self._inventory.unread
        return not any(entry.name == error.name for place in unread for entry in self.entries_of_place(place))

    @cached_property
    def _listable_wordings(self) -> set[str]:
        return {message.wording for message in self._messages}

    @cached_property
    def _places(self) -> dict[str, list[SourceMessage]]:
        places: dict[str, list[SourceMessage]] = {}
        for message in (*self._inventory.messages, *self._inventory.beside_codes):
            places.setdefault(message.wording, []).append(message)
        return places

    @cached_property
    def unread(self) -> list[UnreadText]:
        return [place for place in self._inventory.unread if self.counts(place)]

    @property
    def coverage(self) -> Coverage:
        covered = sum(address in self._entries for address in self._classes)
        total = len(self._messages)
        classes = covered + len(self.new_classes) + len(self.unnameable_classes)
        coverage = Coverage(covered, classes, total - len(self.new_messages), total)
        coverage.unread = len(self.unread)
        return coverage

    @cached_property
    def _classes(self) -> dict[str, SourceClass]:
        return {address: cls for address, cls in self._inventory.classes.items() if cls.file not in self._excluded}

    def counts(self, place: SourceMessage | UnreadText | ErrorPlace) -> bool:
        return place.file not in self._excluded and (not place.calls or "reports" in self._catalog.complete)

    def entries_of_place(self, place: SourceMessage | UnreadText | ErrorPlace) -> list[ErrorClass]:
        if place.owner:
            return self.entries_of(place.owner)
        return [self._catalog.known[name] for name in entries_for(place.calls, self._listings)]

    @cached_property
    def _messages(self) -> list[SourceMessage]:
        distinct: dict[tuple[str, str], SourceMessage] = {}
        for message in filter(self.counts, self._inventory.messages):
            entries = self.entries_of_place(message)
            # This catalog has no entry in which to list what a used catalog's error is raised with.
            if not any(entry.package for entry in entries):
                if message.owner:
                    source = self.identity(message.owner)
                else:
                    source = entries[0].name if entries else " ".join(message.calls)
                first = distinct.setdefault((source, message.wording), message)
                # One place where a user can cause it is enough.
                distinct[source, message.wording] = first._replace(
                    is_internal=first.is_internal and message.is_internal
                )
        return list(distinct.values())

    @cached_property
    def wordings(self) -> dict[str, set[str]]:
        return {
            name: {message.wording for message in error.messages}
            | {wording_of(text.pieces) for text in (error.message, error.hint) if text}
            for name, error in self._catalog.known.items()
        }

    def _address_of(self, path: str) -> str:
        """A catalog may name a class by the parent package that re-exports it."""
        resolved = self._inventory.index.resolved(path)
        return resolved if resolved.startswith(f"{path.rpartition('.')[0]}.") else path

    def _identity_of_base(self, base: Reference) -> str:
        if base.kind is Kind.ERROR:
            defined_as = self._catalog.known[base.name].defined_as
            return self._identity_of_base(defined_as) if defined_as else PACKAGE + base.name
        return self.identity(self._inventory.index.resolved(base.full_name))
