"""Gives each code that the sources state an entry, and each status that only some of an entry's messages have."""

from collections import defaultdict
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from errdex.adopt.free_keys import FreeKeys
from errdex.adopt.harvest import Harvest
from errdex.adopt.stated_statuses import DEFAULT_EXIT_STATUS, StatusWriter, set_key
from errdex.model import Catalog, ErrorClass, Template
from errdex.model.names import HTTP_EXCEPTIONS, slug
from errdex.sources.entries.comparison import Comparison
from errdex.sources.entries.stated_comparison import StatedComparison, Statuses
from errdex.sources.texts.inventory import ErrorPlace, Inventory, SourceMessage

_PHRASES = {status.value: status.phrase for status in HTTPStatus}


def is_bare_response(place: ErrorPlace) -> bool:
    """As `HTTPException(403)`, which only its status tells apart. Starlette's 404 and 405 pass for the router's."""
    status = place.stated.http_status
    is_routers = str(place.owner).startswith("starlette.") and status in (404, 405)
    return place.owner in HTTP_EXCEPTIONS and bool(status) and not (place.message or place.code or is_routers)


class StatedEntries:
    """A pass over a harvest that has put each new message into its home: the first entry of its class or call."""

    def __init__(
        self, catalog: Catalog, inventory: Inventory, comparison: Comparison, free: FreeKeys, harvest: Harvest
    ) -> None:
        self._catalog = catalog
        self._inventory = inventory
        self._comparison = comparison
        self._stated = StatedComparison(catalog, inventory, comparison)
        self._free = free
        self._harvest = harvest
        self._statuses = StatusWriter(catalog, inventory, harvest)
        self._code_keys = {code: error.name for code, error in catalog.by_code.items()}
        self._code_keys |= {keys["code"]: key for key, keys in harvest.new_entries.items() if "code" in keys}
        self._status_keys: dict[tuple[str, Statuses], str] = {}
        # The entries that take every other response of their status, as they do only while they list no message.
        self._bare_keys: dict[tuple[str, int | None], str] = {}

    def take(self, home_of: Callable[[ErrorPlace], str | None]) -> None:
        definitions = self._at_home([*filter(self._comparison.counts, self._inventory.definitions)], home_of)
        # A base keeps the code that its subclasses inherit.
        definitions.sort(key=lambda pair: len(self._inventory.lineage(pair[1].owner)))
        for home, definition in definitions:
            self._take_from_class(home, definition)
        places = self._at_home(self._stated.places, home_of)
        plain = [(home, place) for home, place in places if not self._key_of_code(home, place)]
        for home, place in plain:
            if is_bare_response(place) and (home, place.stated.http_status) not in self._bare_keys:
                self._bare_keys[home, place.stated.http_status] = self._key_of_bare_status(home, place)
        own_keys = self._keys_of_own_statuses(plain, dict(definitions))
        by_wording: dict[str, list[tuple[str, str, ErrorPlace]]] = defaultdict(list)
        by_key: dict[str, list[ErrorPlace]] = defaultdict(list)
        for home, place in places:
            listing = (entry.name for entry in self._stated.listing(place))
            bare = self._bare_keys.get((home, place.stated.http_status)) if is_bare_response(place) else None
            own = self._code_keys.get(place.code or "") or bare or own_keys.get((home, _wording(place)))
            key = own or next(listing, home)
            by_key[key].append(place)
            by_wording[_wording(place)].append((home, key, place))
        for wording, group in by_wording.items():
            if wording:
                self._list(wording, group)
        self._statuses.write(by_key, definitions, {home for home, _ in places})

    def _at_home(
        self, places: list[ErrorPlace], home_of: Callable[[ErrorPlace], str | None]
    ) -> list[tuple[str, ErrorPlace]]:
        homes = ((home_of(place), place) for place in places)
        return [(home, place) for home, place in homes if home and self._is_editable(home)]

    def _is_editable(self, key: str) -> bool:
        error = self._catalog.errors.get(key)
        return not error.is_generated if error else key in self._harvest.new_entries

    def _take_from_class(self, key: str, definition: ErrorPlace) -> None:
        error, (code, hint, *_) = self._catalog.errors.get(key), definition.stated
        if code and not (error and error.code) and self._is_free(code, key):
            self._give_code(key, code)
        bases = self._inventory.lineage(definition.owner)[1:2]
        is_inherited = any(self._inventory.stated_by_class(base.address).hint == hint for base in bases)
        if hint and not is_inherited and not (error and error.hint):
            set_key(self._harvest, key, "hint", str(Template.of([hint]).source))

    def _is_free(self, code: str, key: str = "") -> bool:
        is_own_page = slug(code) == slug(key)
        is_taken = code in self._code_keys or code in self._catalog.all_retired
        return not is_taken and (is_own_page or self._free.claim_page(code))

    def _give_code(self, key: str, code: str) -> None:
        self._code_keys[code] = key
        set_key(self._harvest, key, "code", code)
        if (error := self._catalog.errors.get(key)) and error.slug != slug(code):
            set_key(self._harvest, key, "redirects", [*error.redirects, error.slug])

    def _key_of_code(self, home: str, place: ErrorPlace) -> str | None:
        code = place.code
        if code and self._is_free(code):
            # An entry that a person made for this message is the code's.
            made = (entry.name for entry in self._stated.listing(place) if entry.name != home and not entry.code)
            key = next((name for name in made if name not in self._code_keys.values()), None)
            self._give_code(key or self._add_beside(home, self._free.for_code(code), f"The error {code}."), code)
        return self._code_keys.get(code or "")

    def _add_beside(self, home: str, key: str, summary: str) -> str:
        """A further entry for the same class or calls."""
        if error := self._catalog.errors.get(home):
            path = self._harvest.new_values.get(("errors", home, "class"), error.class_path)
            calls = [*error.reported_by, *self._harvest.new_calls.get(home, ())]
        else:
            keys = self._harvest.new_entries[home]
            path, calls = keys.get("class"), [*keys.get("reported_by", ())]
        self._harvest.new_entries[key] = ({"class": path} if path else {"reported_by": calls}) | {"summary": summary}
        return key

    def _keys_of_own_statuses(
        self, places: list[tuple[str, ErrorPlace]], definitions: dict[str, ErrorPlace]
    ) -> dict[tuple[str, str], str]:
        """By home and wording, the entry for each message whose status is not its home's."""
        homes: dict[str, dict[str, list[ErrorPlace]]] = defaultdict(lambda: defaultdict(list))
        for home, place in places:
            homes[home][_wording(place)].append(place)
        keys = {}
        for home, wordings in homes.items():
            error, usual = self._catalog.errors.get(home), Statuses()
            if home in definitions:
                agreed = self._statuses.agreed([place for group in wordings.values() for place in group])
                usual = agreed if any(agreed) else self._statuses.agreed([definitions[home]])
            is_described = bool(error and (error.code or error.hint or any(Statuses.of_entry(error))))
            usual = Statuses.of_entry(error) if error and any(Statuses.of_entry(error)) else usual
            usual = usual._replace(exit=usual.exit or DEFAULT_EXIT_STATUS)
            for wording, group in wordings.items():
                own = self._statuses.agreed(group)
                is_settled = any(is_described or entry is not error for entry in self._stated.listing(group[0]))
                if (
                    wording
                    and not is_settled
                    and any(mine and mine != its for mine, its in zip(own, usual, strict=True))
                ):
                    keys[home, wording] = self._key_of_status(home, own, group[0])
        return keys

    def _key_of_bare_status(self, home: str, place: ErrorPlace) -> str:
        status, entries = place.stated.http_status, self._comparison.entries_of_place(place)
        known = (entry.name for entry in entries if entry.http_status == status and not (entry.messages or entry.match))
        return next(known, None) or self._add_for_status(home, Statuses(status))

    def _key_of_status(self, home: str, statuses: Statuses, place: ErrorPlace) -> str:
        for entry in self._comparison.entries_of_place(place)[1:]:
            is_taken = entry.code in self._inventory.stated_codes or entry.name in self._bare_keys.values()
            if Statuses.of_entry(entry) == statuses and not is_taken:
                return entry.name
        if (home, statuses) not in self._status_keys:
            self._status_keys[home, statuses] = self._add_for_status(home, statuses)
        return self._status_keys[home, statuses]

    def _add_for_status(self, home: str, statuses: Statuses) -> str:
        phrase = _PHRASES.get(statuses.http or 0, f"Status {statuses.http or statuses.exit}")
        summary = f"{phrase} (HTTP {statuses.http})." if statuses.http else f"It exits with {phrase.lower()}."
        return self._add_beside(home, self._free.for_status(phrase, home), summary)

    def _list(self, wording: str, group: list[tuple[str, str, ErrorPlace]]) -> None:
        """Lists one wording in the entries of its places, and in no other entry of their classes or calls."""
        keys, homes = {key for _, key, _ in group}, {home for home, _, _ in group}
        stale = {
            item.name: item for *_, place in group for item in self._stated.listing(place) if item.name not in keys
        }
        if all(home == key and not place.hint for home, key, place in group):
            return
        # Which of the two is right, the code in the catalog or the one in the raise, only a person knows.
        if any(entry.code and name not in homes for name, entry in stale.items()):
            return
        texts = {str(place.message.template.source) for *_, place in group if place.message}
        written: dict[str, Any] = {}
        for entry in stale.values():
            for index in _positions(entry, wording):
                written |= _written_keys(entry, index)
                self._harvest.removals.append(("errors", entry.name, "messages", index))
        for key in dict.fromkeys(key for _, key, _ in group):
            places = [place for _, other, place in group if other == key]
            hints = {place.hint for place in places}
            hint = {"hint": hints.pop()} if len(hints) == 1 and None not in hints else {}
            if self._is_editable(key) and (message := places[0].message):
                self._put(key, message, texts, hint | written)
        for home in homes - keys:
            self._drop_new(home, texts)

    def _put(self, key: str, message: SourceMessage, texts: set[str], keys: dict[str, Any]) -> None:
        error = self._catalog.errors.get(key)
        if error and (positions := _positions(error, message.wording)):
            if "hint" in keys and not error.hint and not (written := _written_keys(error, positions[0])).get("hint"):
                text = str(error.messages[positions[0]].template.source)
                item = {"text": text, "hint": keys["hint"]} | written
                self._harvest.new_values["errors", key, "messages", positions[0]] = item
            return
        listed = self._new_messages(key)
        at = next((at for at, item in enumerate(listed) if _text_of(item) in texts), len(listed))
        there = listed[at] if at < len(listed) else str(message.template.source)
        item = ({"text": there} if isinstance(there, str) else there) | keys
        listed[at : at + 1] = [item if len(item) > 1 else item["text"]]

    def _new_messages(self, key: str) -> list[Any]:
        entries = self._harvest.new_entries
        return entries[key].setdefault("messages", []) if key in entries else self._harvest.new_messages[key]

    def _drop_new(self, key: str, texts: set[str]) -> None:
        listed = self._new_messages(key)
        listed[:] = [item for item in listed if _text_of(item) not in texts]
        if not listed:
            self._harvest.new_messages.pop(key, None)
            self._harvest.new_entries.get(key, {}).pop("messages", None)


def _wording(place: ErrorPlace) -> str:
    return place.message.wording if place.message else ""


def _text_of(item: str | dict[str, Any]) -> str:
    return item if isinstance(item, str) else str(item["text"])


def _positions(error: ErrorClass, wording: str) -> list[int]:
    return [index for index, message in enumerate(error.messages) if message.wording == wording]


def _written_keys(error: ErrorClass, index: int) -> dict[str, Any]:
    """What a listed message has beside its text."""
    message = error.messages[index]
    keys = {"hint": message.hint, "was": [str(text.source) for text in message.was]}
    marks = {"internal": message.internal} if message.internal != error.internal else {}
    return {name: value for name, value in keys.items() if value} | marks
