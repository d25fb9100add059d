"""Which entries are to list each message of the sources, and which listed messages the sources no longer give."""

from collections import defaultdict
from collections.abc import Iterator

from errdex.sources.entries import changes
from errdex.sources.entries.drafts import EntryDraft
from errdex.sources.entries.index import EntryIndex
from errdex.sources.texts.inventory import Occurrence

# The entries that are to list one message, each with its places.
_Targets = dict[EntryDraft, list[Occurrence]]


def list_messages(entries: EntryIndex) -> Iterator[changes.Change]:
    # For an entry and a wording that it is to list: the first message that has it, and all of its places.
    wanted: dict[tuple[EntryDraft, str], tuple[Occurrence, list[Occurrence]]] = {}
    for message in entries.messages:
        targets = _targets(entries, message)
        coded = entries.of_code(message.nearest_code)
        if not (entries.listing(message) or any(message.wording in entry.wordings for entry in coded)):
            next(iter(targets)).missing.append(message)
        for entry, places in targets.items():
            wanted.setdefault((entry, message.wording), (message, []))[1].extend(places)
        yield from _moves(entries, message, targets)
    for message in entries.beside_codes:
        for entry in entries.of_code(message.nearest_code):
            # A generated error's texts are the catalog's own, unless it lists what its raises say.
            if entry.is_own and (entry.listed or not entry.is_generated):
                wanted.setdefault((entry, message.wording), (message, []))
    for (entry, _), (message, places) in wanted.items():
        yield from _additions(entries, entry, message, places)


def _targets(entries: EntryIndex, message: Occurrence) -> _Targets:
    """A place that is assigned to no entry leaves its message where the catalog has it."""
    places, assigned = entries.messages[message], entries.assigned
    own = {place: assigned[place] for place in places if place in assigned and assigned[place].is_own}
    listing, first = entries.listing(message), entries.of_place(message)[:1]
    # The code that one place is given says nothing of the others.
    coded = [] if any(place.code for place in own) else entries.of_message_code(message)
    usual = (listing or coded or first)[0]
    targets = defaultdict(list)
    for place in places:
        targets[own.get(place, usual)].append(place)
    # Which of the two is right, the code in the catalog or the one in the raise, only a person knows.
    has_other_code = any(entry.keys.get("code") for entry in listing if entry not in (*first, *targets))
    return {usual: []} if not targets or (has_other_code and usual not in targets) else targets


def _moves(entries: EntryIndex, message: Occurrence, targets: _Targets) -> Iterator[changes.MessageMoved]:
    """A message leaves its entry once each of its places is assigned to another."""
    left = [entry for entry in entries.listing(message)[:1] if entry not in targets]
    items = [item for entry in left for item in entry.listed.get(message.wording, ()) if not item.message.former]
    lacking = [entry.name for entry in targets if message.wording not in entry.wordings]
    return (changes.MessageMoved(item, name) for item in items for name in lacking)


def _additions(
    entries: EntryIndex, entry: EntryDraft, message: Occurrence, places: list[Occurrence]
) -> Iterator[changes.Change]:
    """A message has a hint if all of its places give the same."""
    hints = {place.hint for place in places}
    hint = hints.pop() if len(hints) == 1 and entry.is_described_by_sources else None
    if message.wording not in entry.wordings:
        # A further entry of a class inherits the mark from the first.
        is_marked = any(item.keys.get("internal") for item in (entry, *entries.of_place(message)[:1]))
        # One place where a user can cause it is enough.
        is_internal = all(place.is_internal for place in entries.messages.get(message, [message])) and not is_marked
        text, notes = str(message.template.source), {"internal": is_internal, "hint": hint}
        notes = {key: value for key, value in notes.items() if value}
        entry.added_messages.append({"text": text, **notes} if notes else text)
    for listed in entry.listed.get(message.wording, [])[:1]:
        if hint and not (listed.message.hint or entry.keys.get("hint")):
            yield changes.HintAdded(listed, hint)


def find_lost_messages(entries: EntryIndex) -> Iterator[changes.Change]:
    """Those that no string gives, or that only other entries now give; and the former ones that are given again."""
    inventory = entries.inventory
    found: dict[str, list[Occurrence]] = defaultdict(list)
    for message in (*inventory.messages, *inventory.beside_codes):
        found[message.wording].append(message)
    in_strings = set(found).union(*(file.wordings for file in inventory.sources.files))
    listable = {message.wording for message in entries.messages}
    # A source that was not read may give any message.
    is_whole = inventory.sources.is_whole
    for entry in (entry for entry in entries.by_name.values() if entry.is_own):
        for wording, items in entry.listed.items():
            places = found.get(wording, [])
            if any(
                entry in entries.of_place(place) or entry in entries.of_code(place.nearest_code) for place in places
            ):
                yield from (changes.MessageReturned(item) for item in items if item.message.former)
            elif is_whole and (_has_left(entries, entry, places) if wording in listable else wording not in in_strings):
                with_class = entries.is_lost(entry.keys.get("class"))
                yield from (changes.MessageLost(item, with_class) for item in items if not item.message.former)


def _has_left(entries: EntryIndex, entry: EntryDraft, others: list[Occurrence]) -> bool:
    """A string that no known place accounts for may reach a place of this entry whose text could not be read."""
    wording, read = others[0].wording, {place.file for place in others}
    files = entries.inventory.sources.files
    is_stray = any(file.is_own and wording in file.wordings and file.path not in read for file in files)
    return not (is_stray and any(entry in entries.of_place(place) for place in entries.inventory.unread))
