"""Writes the HTTP status and the exit status on which all of an entry's places agree."""

from functools import cache
from itertools import count
from typing import Any

from errdex.adopt.harvest import Harvest
from errdex.model import Catalog
from errdex.sources.entries.stated_comparison import Statuses
from errdex.sources.resolution.names import PACKAGE
from errdex.sources.texts.inventory import ErrorPlace, Inventory

DEFAULT_EXIT_STATUS = 1


def set_key(harvest: Harvest, entry: str, key: str, value: Any) -> None:
    if entry not in harvest.new_entries:
        harvest.new_values["errors", entry, key] = value
        return
    keys = harvest.new_entries[entry]
    keys[key] = value
    if "messages" in keys:
        # The long list stays last.
        keys["messages"] = keys.pop("messages")


class StatusWriter:
    def __init__(self, catalog: Catalog, inventory: Inventory, harvest: Harvest) -> None:
        self._catalog = catalog
        self._inventory = inventory
        self._harvest = harvest
        self._exit_names = {item.value: name for name, item in catalog.exit_codes.items()}
        self._may_answer = _imports_package(catalog, inventory)
        self._is_sent = cache(self._is_sent_with_own_status)

    def agreed(self, places: list[ErrorPlace]) -> Statuses:
        """Where `install` may be in use, an entry's status turns a 500 into a response that shows the error."""
        statuses = Statuses.agreed(place.stated for place in places)
        changes_response = self._may_answer and not all(self._is_sent(place.owner) for place in places)
        return statuses._replace(http=None) if changes_response else statuses

    def write(
        self, places: dict[str, list[ErrorPlace]], definitions: list[tuple[str, ErrorPlace]], homes: set[str]
    ) -> None:
        """In `definitions`, a base comes before its subclasses."""
        class_keys = {place.owner: key for key, place in definitions}
        found = {key: self.agreed(places.get(key) or [place]) for key, place in definitions}
        ancestors = {
            key: [
                class_keys[cls.address] for cls in self._inventory.lineage(place.owner)[1:] if cls.address in class_keys
            ]
            for key, place in definitions
        }
        # Other code than the project's raises a foreign class too, and its first entry answers for that.
        found |= {key: self.agreed(group) for key, group in places.items() if key not in found and key not in homes}
        for column, (name, default) in enumerate((("http_status", None), ("exit", DEFAULT_EXIT_STATUS))):
            # A subclass without one status would inherit a wrong one.
            barred = {base for key, bases in ancestors.items() if not found[key][column] for base in bases}
            in_force: dict[str, int | None] = {}
            for key, statuses in found.items():
                inherited = next(filter(None, map(in_force.get, ancestors.get(key, ()))), default)
                in_force[key] = self._own_status(key, column)
                status = statuses[column]
                if status and status != inherited and not in_force[key] and key not in barred and self._is_ours(key):
                    in_force[key] = status
                    set_key(self._harvest, key, name, self._exit_name(status) if name == "exit" else status)

    def _is_ours(self, key: str) -> bool:
        error = self._catalog.errors.get(key)
        if not error:
            return key in self._harvest.new_entries
        # A generated error would inherit the status too.
        heirs = (other for other in self._catalog.generated.values() if key in other.catalog_ancestors)
        return not error.is_generated and not any(heirs)

    def _own_status(self, key: str, column: int) -> int | None:
        if not (error := self._catalog.errors.get(key)):
            return None
        status = Statuses.of_entry(error)[column]
        is_inherited = any(Statuses.of_entry(self._catalog.known[name])[column] == status for name in error.parents)
        return None if is_inherited and not self._states_itself(key, column) else status

    def _states_itself(self, key: str, column: int) -> bool:
        """An entry's `exit` may repeat its base's, which the model does not show, so it is left alone."""
        return column == 1 or self._catalog.errors[key].response_from == key

    def _exit_name(self, status: int) -> str:
        if status not in self._exit_names:
            names = (f"status_{status}{'_' * extra}" for extra in count())
            name = self._exit_names[status] = next(name for name in names if name not in self._catalog.exit_codes)
            summary = f"{self._catalog.project.name} stopped with status {status}."
            self._harvest.new_exit_codes[name] = {"value": status, "summary": summary}
        return self._exit_names[status]

    def _is_sent_with_own_status(self, owner: str | None) -> bool:
        """The framework answers an `HTTPException` with its status anyway, and `install` never sees an error call."""
        bases = (base for cls in self._inventory.lineage(owner) for base in cls.bases)
        return owner is None or any(str(name).endswith(".HTTPException") for name in (owner, *bases))


def _imports_package(catalog: Catalog, inventory: Inventory) -> bool:
    if not catalog.import_name:
        return False
    imported = {address for file in inventory.sources.files if file.is_own for address in file.names.values()}
    return any(inventory.index.resolved(f"{address}.name").startswith(PACKAGE) for address in imported if address)
