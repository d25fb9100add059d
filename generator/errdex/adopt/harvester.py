"""Works out the edits that bring a catalog up to date with its sources."""

import re
from functools import cache
from pathlib import Path

from errdex.adopt.call_entries import CallSort, entry_of_sort, item_for, sort_of
from errdex.adopt.free_keys import FreeKeys
from errdex.adopt.harvest import Harvest, Keys
from errdex.adopt.moved_classes import successors
from errdex.adopt.stated_entries import StatedEntries, is_bare_response
from errdex.model import Catalog, ErrorClass
from errdex.model.ancestry import BUILTIN_ERRORS
from errdex.model.names import in_words
from errdex.sources.entries.comparison import Comparison, entries_for
from errdex.sources.files.places import SourceText
from errdex.sources.resolution.names import PACKAGE
from errdex.sources.texts.internal_errors import ASSERTION
from errdex.sources.texts.inventory import ErrorPlace, Inventory, SourceClass, SourceMessage


class Harvester:
    def __init__(self, catalog: Catalog, inventory: Inventory) -> None:
        self._catalog = catalog
        self._inventory = inventory
        self._comparison = Comparison(catalog, inventory)
        self._free = FreeKeys(catalog)
        self._harvest = Harvest(unnameable=self._comparison.unnameable_classes, unread=self._comparison.unread)
        # The first entry of each class, and the entry of each code, that this harvest adds or moves.
        self._class_keys: dict[str, str] = {}
        self._code_keys: dict[str, str] = {}
        self._sort_keys: dict[CallSort, str] = {}
        self._listings = {name: [*error.reported_by] for name, error in catalog.errors.items() if error.is_reported}
        self._added: set[tuple[str, str]] = set()
        self._text = cache(SourceText)
        self._beside_codes = [
            message
            for message in inventory.beside_codes
            if not self._is_left_out(message.file, message.span.line, message.span.last_line)
        ]

    def harvest(self) -> Harvest:
        moved = self._follow_moves()
        self._add_classes([cls for cls in self._comparison.new_classes if cls.fact.address not in self._class_keys])
        for error, cls in (
            *self._comparison.rebased(),
            *(pair for pair in moved if self._comparison.has_other_bases(*pair)),
        ):
            self._harvest.new_values["errors", error.name, "extends"] = self._extends(cls) or "Exception"
        self._add_codes()
        reports = []
        for message in self._comparison.new_messages:
            if key := self._key_of_code(message.code) or (message.owner and self._key_of_class(message.owner)):
                self._add_message(key, message)
            else:
                reports.append(message)
        self._add_reports(reports)
        self._add_messages_of_codes()
        for place in filter(self._comparison.counts, self._inventory.places):
            if place.owner and is_bare_response(place):
                self._key_of_class(place.owner)
        StatedEntries(self._catalog, self._inventory, self._comparison, self._free, self._harvest).take(self._home_of)
        return self._harvest

    def _follow_moves(self) -> list[tuple[ErrorClass, SourceClass]]:
        moved = []
        for path, cls in successors(self._catalog, self._inventory, self._comparison).items():
            entries = self._catalog.by_class[path]
            if cls:
                self._class_keys[cls.fact.address] = entries[0].name
                self._harvest.new_values |= {("errors", entry.name, "class"): cls.fact.address for entry in entries}
                moved.append((entries[0], cls))
            else:
                self._harvest.gone.append(path)
        return moved

    def _add_classes(self, classes: list[SourceClass]) -> None:
        # Of two classes of one name, the one nearer the top keeps it.
        for cls in sorted(classes, key=lambda cls: cls.fact.address.count(".")):
            self._class_keys[cls.fact.address] = self._free.for_class(cls.fact.address)
        for cls in classes:
            key, name = self._class_keys[cls.fact.address], cls.fact.address.rpartition(".")[2]
            summary = " ".join((cls.fact.docstring or "").split())
            keys: Keys = {
                "class": cls.fact.address,
                "extends": self._extends(cls),
                "summary": summary or in_words(name),
            }
            keys["internal"] = cls.is_internal
            self._harvest.new_entries[key] = {name: value for name, value in keys.items() if value}
            self._harvest.unsummarised += [] if summary else [key]

    def _extends(self, cls: SourceClass) -> str | list[str] | None:
        bases = [self._base(address) for address in cls.exception_bases]
        return None if bases == ["Exception"] else bases[0] if len(bases) == 1 else bases

    def _base(self, address: str) -> str:
        name = address.removeprefix("builtins.")
        if name in BUILTIN_ERRORS:
            namesake = self._catalog.errors.get(name)
            is_hidden = namesake and not namesake.is_builtin
            return address if is_hidden else name
        is_own = address in self._inventory.classes or address.startswith(PACKAGE)
        return (is_own and self._known_key(address)) or address

    def _known_key(self, address: str) -> str | None:
        entries = self._comparison.entries_of(address)
        return (
            self._catalog.spelling(entries[0].name)
            if entries
            else self._class_keys.get(self._comparison.identity(address))
        )

    def _home_of(self, place: ErrorPlace) -> str | None:
        """The first entry of its class or call."""
        if place.owner:
            return self._known_key(place.owner)
        return next(iter(entries_for(place.calls, self._listings)), None)

    def _key_of_class(self, address: str) -> str:
        """A builtin or another package's class gets an entry once there is a message to put in it."""
        if key := self._known_key(address):
            return key
        identity = self._comparison.identity(address)
        path = identity if identity.startswith("builtins.") else address
        key = self._class_keys[identity] = self._free.for_class(path)
        owner = "Python's" if path.startswith("builtins.") else "The class"
        summary = f"{owner} `{path.removeprefix('builtins.')}`, as {self._catalog.project.name} raises it."
        self._harvest.new_entries[key] = {"class": path, "summary": summary}
        if path == ASSERTION:
            self._harvest.new_entries[key]["internal"] = True
        return key

    def _add_reports(self, messages: list[SourceMessage]) -> None:
        listings = self._listings
        # All calls are listed first, since a longer item may take a call from the entry that fitted it until then.
        for calls in dict.fromkeys(message.calls for message in messages):
            if not entries_for(calls, listings):
                item = item_for(calls)
                listings.setdefault(self._list_call(item), []).append(item)
        for message in messages:
            self._add_message(entries_for(message.calls, listings)[0], message)

    def _list_call(self, item: str) -> str:
        sort, project = sort_of(item), self._catalog.project.name
        if key := entry_of_sort(self._catalog, sort):
            self._harvest.new_calls[key].append(item)
            return key
        if sort not in self._sort_keys:
            key = self._sort_keys[sort] = self._free.for_calls(sort.key, project)
            self._harvest.new_entries[key] = {"reported_by": [], "summary": sort.summary.format(project=project)}
        self._harvest.new_entries[self._sort_keys[sort]]["reported_by"].append(item)
        return self._sort_keys[sort]

    def _key_of_code(self, code: str | None) -> str | None:
        error = self._catalog.by_code.get(code or "")
        return error.name if error and not error.package else self._code_keys.get(code or "")

    def _add_codes(self) -> None:
        for code, carrier in self._inventory.carriers().items():
            if code not in self._catalog.by_code and code not in self._catalog.all_retired and self._is_wanted(code):
                texts = (message.template.text for message in self._beside_codes if message.code == code)
                fixed = [text for text in texts if "{" not in text]
                sentence = re.split(r"(?<=\.)\s", max(fixed, key=lambda text: text.endswith("."), default=""))[0]
                first = carrier and self._known_key(carrier)
                known = self._catalog.errors.get(first or "")
                moved = self._harvest.new_values.get(("errors", first or "", "class"))
                path = moved or (known and known.class_path) or carrier
                keys = {"class": path, "code": code, "summary": sentence or f"The error {code}."}
                key = self._code_keys[code] = self._free.for_code(code)
                self._harvest.new_entries[key] = {name: value for name, value in keys.items() if value}

    def _is_wanted(self, code: str) -> bool:
        """Whether it stands anywhere that is neither excluded nor ignored."""
        files = (file for file in self._inventory.sources.files if file.is_own and file.module)
        facts = (fact for file in files for fact in file.codes if fact.code == code)
        return any(not self._is_left_out(fact.place.path, fact.place.line, fact.last_line) for fact in facts)

    def _is_left_out(self, file: Path, *lines: int) -> bool:
        return file in self._inventory.sources.excluded or not self._text(file).ignored_lines.isdisjoint(lines)

    def _add_messages_of_codes(self) -> None:
        for message in self._beside_codes:
            error = self._catalog.by_code.get(str(message.code))
            # A generated error's texts are the catalog's own, unless it lists what its raises say.
            is_wanted = error is None or not error.is_generated or error.messages
            if (key := self._key_of_code(message.code)) and is_wanted and not self._comparison.is_covered(message):
                self._add_message(key, message)

    def _add_message(self, key: str, message: SourceMessage) -> None:
        error = self._catalog.errors.get(key)
        is_there = error and any(known.wording == message.wording for known in error.messages)
        if not is_there and (key, message.wording) not in self._added:
            self._added.add((key, message.wording))
            listed = (
                self._harvest.new_messages[key] if error else self._harvest.new_entries[key].setdefault("messages", [])
            )
            text = str(message.template.source)
            is_marked = error.internal if error else self._harvest.new_entries[key].get("internal")
            listed.append({"text": text, "internal": True} if message.is_internal and not is_marked else text)
