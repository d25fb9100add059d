"""Gives an entry the HTTP status and the exit status on which all of its places agree, unless it has another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count

from errdex.model.frameworks import is_framework_error
from errdex.sources.entries.changes import Keys
from errdex.sources.entries.drafts import EntryDraft, Statuses
from errdex.sources.entries.index import EntryIndex
from errdex.sources.resolution.names import PACKAGE
from errdex.sources.texts.inventory import Occurrence

DEFAULT_EXIT_STATUS = 1
# In the order of `Statuses`, with what an entry has that does not say.
_DEFAULTS = {"http_status": None, "exit": DEFAULT_EXIT_STATUS}
_Places = dict[EntryDraft, list[Occurrence]]


class StatusWriter:
    def __init__(self, entries: EntryIndex) -> None:
        self._entries = entries
        self._catalog = entries.catalog
        self._exit_names = {item.value: name for name, item in self._catalog.exit_codes.items()}
        self.new_exit_codes: dict[str, Keys] = {}

    def agreed(self, places: list[Occurrence]) -> Statuses:
        """Where `install` may be in use, an entry's status turns a 500 into a response that shows the error."""
        statuses = _stated_by_all(places)
        if (
            statuses.http
            and self._imports_package
            and not all(self._is_sent_with_own_status(place.owner) for place in places)
        ):
            return statuses._replace(http=None)
        return statuses

    def write(self) -> None:
        places = self._places
        classes = {place.owner: entry for entry, place in self._entries.unassigned(self._entries.definitions)}
        ancestors = {
            entry: [
                classes[cls.address] for cls in self._entries.hierarchy.lineage(address)[1:] if cls.address in classes
            ]
            for address, entry in classes.items()
        }
        # Other code than the project's raises a foreign class too, and its first entry answers for that.
        firsts = {entry for place in self._entries.places for entry in self._entries.of_place(place)[:1]}
        further = (entry for entry in places if entry not in firsts)
        found = {entry: self.agreed(places[entry]) for entry in (*ancestors, *further)}
        # A generated error would inherit the status too.
        inherited_from = {name for error in self._catalog.generated.values() for name in error.catalog_ancestors}
        free = {entry for entry in found if entry.is_described_by_sources and entry.name not in inherited_from}
        for column, (key, default) in enumerate(_DEFAULTS.items()):
            # A subclass without one status would inherit a wrong one.
            barred = {base for entry, bases in ancestors.items() if not found[entry][column] for base in bases}
            in_force: dict[EntryDraft, int | None] = {}
            for entry, statuses in found.items():
                inherited = next(filter(None, map(in_force.get, ancestors.get(entry, ()))), default)
                in_force[entry] = self._own_status(entry, column)
                status = statuses[column]
                is_lacking = status != inherited and not in_force[entry]
                if status and is_lacking and entry not in barred and entry in free:
                    in_force[entry] = status
                    entry.keys[key] = self._exit_name(status) if key == "exit" else status

    def conflicts(self) -> Iterator[tuple[EntryDraft, str, int, int, Occurrence]]:
        """An entry, the key of a status, what the catalog says, what all its places state, and the first of them."""
        for entry, group in self._places.items():
            for key, said, stated in zip(_DEFAULTS, entry.statuses, _stated_by_all(group), strict=True):
                if entry.is_own and said and stated and said != stated:
                    yield entry, key, said, stated, group[0]

    @cached_property
    def _places(self) -> _Places:
        """A class that is never raised has only its definition."""
        entries = self._entries
        places: _Places = defaultdict(list)
        for place in entries.places:
            own = [entries.assigned[place]] if place in entries.assigned else entries.of_code(place.code)
            for entry in (own or entries.listing(place) or entries.of_place(place))[:1]:
                places[entry].append(place)
        for place in entries.definitions:
            for entry in entries.of_place(place)[:1]:
                places.setdefault(entry, [place])
        return places

    def _own_status(self, entry: EntryDraft, column: int) -> int | None:
        """What the catalog says of this entry, and not of a base."""
        if not (error := entry.error):
            return None
        status = entry.statuses[column]
        # An entry's `exit` may repeat its base's, which the model does not show, so it is left alone.
        return status if column == 1 or error.response_from == entry.name else None

    def _exit_name(self, status: int) -> str:
        if status not in self._exit_names:
            names = (f"status_{status}{'_' * extra}" for extra in count())
            name = self._exit_names[status] = next(name for name in names if name not in self._catalog.exit_codes)
            summary = f"{self._catalog.project.name} stopped with status {status}."
            self.new_exit_codes[name] = {"value": status, "summary": summary}
        return self._exit_names[status]

    def _is_sent_with_own_status(self, owner: str | None) -> bool:
        """The framework answers its own errors with their status anyway, and `install` never sees an error call."""
        bases = (base for cls in self._entries.hierarchy.lineage(owner) for base in cls.bases)
        return owner is None or any(map(is_framework_error, (owner, *bases)))

    @cached_property
    def _imports_package(self) -> bool:
        if not self._catalog.import_name:
            return False
        files, index = self._entries.inventory.sources.files, self._entries.inventory.index
        imported = {address for file in files if file.is_own for address in file.names.values()}
        return any(index.resolved(f"{address}.name").startswith(PACKAGE) for address in imported if address)


def _stated_by_all(places: list[Occurrence]) -> Statuses:
    columns = {place.stated.http_status for place in places}, {place.stated.exit_status for place in places}
    return Statuses(*(values.pop() if len(values) == 1 else None for values in columns))
