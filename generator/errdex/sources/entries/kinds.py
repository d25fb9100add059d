"""The kinds of entry that the sources call for. To add one, write its function and give it a row in `ENTRY_KINDS`.

A kind adds what the index lacks. One that splits up a class or a call also assigns places to its entries, and their
messages and statuses then follow.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from http import HTTPStatus
from itertools import chain

from errdex.model import Template
from errdex.model.frameworks import framework_status, is_framework_error
from errdex.model.names import in_words, slug
from errdex.sources.entries.call_sorts import entry_of_sort, item_for, sort_of
from errdex.sources.entries.classes import extends_of
from errdex.sources.entries.drafts import EntryDraft, Statuses
from errdex.sources.entries.index import EntryIndex
from errdex.sources.entries.statuses import DEFAULT_EXIT_STATUS, StatusWriter
from errdex.sources.facts.records import ClassFact, CodeFact
from errdex.sources.resolution.classes import ASSERTION
from errdex.sources.texts.inventory import Occurrence

_PHRASES = {status.value: status.phrase for status in HTTPStatus}


def _defined_class(entries: EntryIndex) -> None:
    """An exception class of the sources' own."""
    classes = {cls.address: cls for cls in entries.classes if not entries.of_class(cls.address)}
    # Of two classes of one name, the one nearer the top keeps it.
    names = {path: entries.free_keys.for_class(path) for path in sorted(classes, key=lambda path: path.count("."))}
    # A class may stand before its base, so all are in the index before any names its base.
    added = {entries.add(names[path], {"class": path}): cls for path, cls in classes.items()}
    for entry, cls in added.items():
        summary = " ".join((cls.docstring or "").split()) or in_words(cls.address.rpartition(".")[2])
        keys = {
            "extends": extends_of(entries, cls),
            "summary": summary,
            "internal": entries.hierarchy.is_assertion(cls.address),
        }
        entry.keys.update({key: value for key, value in keys.items() if value})
        entry.cls = cls


def _code_of_pattern(entries: EntryIndex) -> None:
    """A code that fits `code_pattern`, wherever it stands."""
    files = (file for file in entries.inventory.sources.files if file.is_own and file.module)
    unknown = defaultdict(list)
    for fact in (fact for file in files for fact in file.codes if _is_unknown(entries, fact.code)):
        unknown[fact.code].append(fact)
    texts: dict[str | None, list[str]] = defaultdict(list)
    for message in entries.beside_codes:
        texts[message.nearest_code] += [] if "{" in message.template.text else [message.template.text]
    coded = [cls for cls in entries.inventory.classes.values() if cls.has_code]
    for code, facts in unknown.items():
        if not all(entries.is_left_out(fact.place.path, fact.place.line, fact.last_line) for fact in facts):
            carrier = _carrier(entries, facts, coded)
            sentence = re.split(r"(?<=\.)\s", max(texts[code], key=lambda text: text.endswith("."), default=""))[0]
            path = next((first.keys.get("class") for first in entries.of_class(carrier)), carrier) if carrier else None
            keys = {"class": path, "code": code, "summary": sentence or f"The error {code}."}
            entries.add(entries.free_keys.for_code(code), keys)


def _foreign_class(entries: EntryIndex) -> None:
    """A builtin or another package's class, once it is raised with a message, or as a response with a status alone."""
    for place in (*_without_entry(entries), *filter(_is_bare_response, entries.places)):
        if place.owner and not entries.of_place(place):
            identity = entries.identity(place.owner)
            owner, path = ("Python's", identity) if identity.startswith("builtins.") else ("The class", place.owner)
            summary = f"{owner} `{path.removeprefix('builtins.')}`, as {entries.catalog.project.name} raises it."
            # Clients see the summary of an error that has a status.
            summary = f"{_PHRASES[status]} (HTTP {status})." if (status := framework_status(path)) else summary
            keys = {"class": path, "summary": summary, "internal": path == ASSERTION}
            entries.add(entries.free_keys.for_class(path), keys).statuses = Statuses(status)


def _error_call(entries: EntryIndex) -> None:
    """The calls of one sort, such as those that log."""
    project = entries.catalog.project.name
    for message in _without_entry(entries):
        item = item_for(message.calls)
        sort = sort_of(item)
        if entry := entry_of_sort(entries.reported, sort):
            entries.add_call(entry, item, message)
        else:
            keys = {"reported_by": [item], "summary": sort.summary.format(project=project)}
            entries.add(entries.free_keys.for_calls(sort.key, project), keys)


def _described_class(entries: EntryIndex) -> None:
    """A class that states its own code or hint. A base keeps those that its subclasses inherit."""
    for entry, definition in entries.unassigned(entries.definitions):
        code, hint = definition.stated.code, definition.stated.hint
        if code and not entry.keys.get("code") and _claim_code(entries, code, entry.name):
            _give_code(entries, entry, code)
        if hint and not entry.keys.get("hint"):
            bases = entries.hierarchy.lineage(definition.owner)[1:2]
            if not any(entries.inventory.details.of_class(base.address).hint == hint for base in bases):
                entry.keys["hint"] = str(Template.of([hint]).source)


def _stated_code(entries: EntryIndex) -> None:
    """A code that a raise or an error call is given."""
    for first, place in entries.unassigned([place for place in entries.places if place.code]):
        code = str(place.code)
        if _claim_code(entries, code):
            # An entry that a person made for this message is the code's.
            made = (entry for entry in entries.listing(place) if entry is not first and not entry.keys.get("code"))
            _give_code(entries, next(made, None) or _add_for_code(entries, first, code), code)
        if code in entries.by_code:
            entries.assigned[place] = entries.by_code[code]


def _bare_status(entries: EntryIndex) -> None:
    """A response that only its status tells apart. Its entry takes all such, as long as it lists no message."""
    with_messages = {entry for message in entries.messages for entry in entries.of_place(message)[:1]}
    for first, place in entries.unassigned([*filter(_is_bare_response, entries.places)]):
        status = place.stated.http_status
        fitting = (entry for entry in entries.of_place(place) if entry.statuses.http == status)
        fitting = (entry for entry in fitting if entry.error or entry not in with_messages)
        known = (entry for entry in fitting if not (entry.listed or (entry.error and entry.error.match)))
        entries.assigned[place] = next(known, None) or _add_for_status(entries, first, Statuses(status))


def _message_status(entries: EntryIndex) -> None:
    """A status that only some of the messages of a class or a call have."""
    agreed = StatusWriter(entries).agreed
    taken = {*entries.assigned.values(), *map(entries.by_code.get, filter(None, entries.inventory.stated_codes))}
    definitions = dict(entries.unassigned(entries.definitions))
    by_first: dict[EntryDraft, dict[str, list[Occurrence]]] = defaultdict(lambda: defaultdict(list))
    for first, place in entries.unassigned(entries.places):
        by_first[first][place.wording].append(place)
    for first, by_wording in by_first.items():
        usual = first.statuses
        if not any(usual) and first in definitions:
            usual = agreed([place for places in by_wording.values() for place in places])
            usual = usual if any(usual) else agreed([definitions[first]])
        usual = usual._replace(exit=usual.exit or DEFAULT_EXIT_STATUS)
        for wording, places in by_wording.items():
            own = agreed(places)
            differs = any(mine and mine != its for mine, its in zip(own, usual, strict=True))
            if wording and differs and not any(_keeps_messages(entry, first) for entry in entries.listing(places[0])):
                fitting = (entry for entry in entries.of_place(places[0])[1:] if entry.statuses == own)
                entry = next((item for item in fitting if item not in taken), None)
                entries.assigned |= dict.fromkeys(places, entry or _add_for_status(entries, first, own))


# New entries stand in the catalog in this order. A place belongs to the first kind that assigns it.
ENTRY_KINDS: tuple[Callable[[EntryIndex], None], ...] = (
    _defined_class,
    _code_of_pattern,
    _foreign_class,
    _error_call,
    _described_class,
    _stated_code,
    _bare_status,
    _message_status,
)


def _without_entry(entries: EntryIndex) -> Iterator[Occurrence]:
    for message in entries.messages:
        if not (entries.of_place(message) or entries.of_message_code(message)):
            yield message


def _carrier(entries: EntryIndex, facts: list[CodeFact], coded: list[ClassFact]) -> str | None:
    """The class that is given the code; else one with a `code` beside its table; else any with a `code`."""
    classes, files = entries.inventory.classes, {fact.place.path for fact in facts}
    given = (entries.inventory.index.resolved(fact.receiver) for fact in facts if fact.receiver)
    choices = chain(given, (cls.address for cls in coded if cls.file in files), (cls.address for cls in coded))
    return next((key for key in choices if key in classes and key not in entries.hierarchy.mixins), None)


def _is_unknown(entries: EntryIndex, code: str) -> bool:
    return code not in entries.by_code and code not in entries.catalog.all_retired


def _claim_code(entries: EntryIndex, code: str, name: str = "") -> bool:
    """False if an entry has the code, or if another than the one of that name has its page."""
    return _is_unknown(entries, code) and (slug(code) == slug(name) or entries.free_keys.claim_page(code))


def _add_for_code(entries: EntryIndex, first: EntryDraft, code: str) -> EntryDraft:
    return entries.add_beside(first, entries.free_keys.for_code(code), f"The error {code}.")


def _give_code(entries: EntryIndex, entry: EntryDraft, code: str) -> None:
    entries.by_code[code] = entry
    entry.keys["code"] = code
    if entry.error and entry.error.slug != slug(code):
        entry.keys["redirects"] = [*entry.error.redirects, entry.error.slug]


def _is_bare_response(place: Occurrence) -> bool:
    """As `HTTPException(403)`. Starlette's 404 and 405 pass for the router's."""
    status = place.stated.http_status
    is_routers = str(place.owner).startswith("starlette.") and status in (404, 405)
    return is_framework_error(place.owner) and bool(status) and not (place.wording or place.code or is_routers)


def _keeps_messages(entry: EntryDraft, first: EntryDraft) -> bool:
    """A message would lose what the catalog says of its entry, or the place that a person chose for it."""
    return entry is not first or any(entry.statuses) or bool(entry.error and (entry.error.code or entry.error.hint))


def _add_for_status(entries: EntryIndex, first: EntryDraft, statuses: Statuses) -> EntryDraft:
    phrase = _PHRASES.get(statuses.http or 0, f"Status {statuses.http or statuses.exit}")
    summary = f"{phrase} (HTTP {statuses.http})." if statuses.http else f"It exits with {phrase.lower()}."
    entry = entries.add_beside(first, entries.free_keys.for_status(phrase, first.name), summary)
    entry.statuses = statuses
    return entry
