"""Which entry each raise or error call belongs to, and where it states another code or status than that entry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass
from errdex.sources.entries.comparison import Comparison
from errdex.sources.facts.code_and_status_names import Stated
from errdex.sources.texts.inventory import ErrorPlace, Inventory


class Statuses(NamedTuple):
    http: int | None = None
    exit: int | None = None

    @classmethod
    def of_entry(cls, error: ErrorClass) -> "Statuses":
        return cls(error.http_status, error.exit_status if error.exit else None)

    @classmethod
    def agreed(cls, facts: Iterable[Stated]) -> "Statuses":
        """Each status that all of them state alike."""
        columns = map(set, zip(*((item.http_status, item.exit_status) for item in facts), strict=True))
        return cls(*(values.pop() if len(values) == 1 else None for values in columns))


class StatedComparison:
    def __init__(self, catalog: Catalog, inventory: Inventory, comparison: Comparison) -> None:
        self._catalog = catalog
        self._inventory = inventory
        self._comparison = comparison
        self.places = [*filter(comparison.counts, inventory.places)]

    def listing(self, place: ErrorPlace) -> list[ErrorClass]:
        """The entries of its class or call that list its message. Those for a code that raises carry come last."""
        wording = place.message and place.message.wording
        entries = self._comparison.entries_of_place(place)
        found = [entry for entry in entries if wording in self._comparison.wordings[entry.name]]
        return sorted(found, key=lambda entry: entry is not entries[0] and entry.code in self._inventory.stated_codes)

    def other_codes(self) -> Iterator[tuple[ErrorPlace, ErrorClass, ErrorClass]]:
        """Each place with the entry that lists its message, and the other entry whose code it carries."""
        for place in self.places:
            coded = self._catalog.by_code.get(place.code or "")
            if coded and place.message and place.message.wording not in self._comparison.wordings[coded.name]:
                yield from ((place, entry, coded) for entry in self.listing(place)[:1])

    def other_statuses(self) -> Iterator[tuple[ErrorClass, str, int, int, ErrorPlace]]:
        """Each entry with the key that is wrong, its value there and in the sources, and a place that says so."""
        for name, places in self._places_by_entry().items():
            error, found = self._catalog.errors[name], Statuses.agreed(place.stated for place in places)
            for key, said, stated in zip(("http_status", "exit"), Statuses.of_entry(error), found, strict=True):
                if said and stated and said != stated:
                    yield error, key, said, stated, places[0]

    def _places_by_entry(self) -> dict[str, list[ErrorPlace]]:
        places: dict[str, list[ErrorPlace]] = defaultdict(list)
        for place in self.places:
            coded = self._catalog.by_code.get(place.code or "")
            entries = [coded] if coded else self.listing(place) or self._comparison.entries_of_place(place)
            if entries and not entries[0].package:
                places[entries[0].name].append(place)
        for place in filter(self._comparison.counts, self._inventory.definitions):
            for entry in self._comparison.entries_of_place(place)[:1]:
                if not entry.package:
                    places.setdefault(entry.name, [place])
        return places
