"""Keeps an entry's `class` and `extends` true to the class that it describes."""

from collections.abc import Iterator

from errdex.model import ErrorClass, Kind, Reference
from errdex.model.ancestry import BUILTIN_ERRORS
from errdex.sources.entries.changes import BasesChanged, ClassLost
from errdex.sources.entries.index import EntryIndex
from errdex.sources.resolution.names import PACKAGE
from errdex.sources.texts.inventory import SourceClass


def follow_moved_classes(entries: EntryIndex) -> Iterator[ClassLost]:
    for path, cls in _successors(entries).items():
        if cls:
            entries.move_class(path, cls.fact.address)
        yield ClassLost(entries.catalog.by_class[path][0].name, path, cls)


def update_bases(entries: EntryIndex) -> Iterator[BasesChanged]:
    # A base may be re-exported by a file that was not read.
    for cls in entries.classes if entries.inventory.sources.is_whole else ():
        first = entries.of_class(cls.fact.address)[0]
        if first.error and _has_other_bases(entries, first.error, cls):
            first.keys["extends"] = extends_of(entries, cls) or "Exception"
            yield BasesChanged(first.error, cls)


def extends_of(entries: EntryIndex, cls: SourceClass) -> str | list[str] | None:
    bases = [_spelling(entries, address) for address in cls.exception_bases]
    return None if bases == ["Exception"] else bases[0] if len(bases) == 1 else bases


def _spelling(entries: EntryIndex, address: str) -> str:
    name = address.removeprefix("builtins.")
    if name in BUILTIN_ERRORS:
        namesake = entries.catalog.errors.get(name)
        return address if namesake and not namesake.is_builtin else name
    is_own = address in entries.inventory.classes or address.startswith(PACKAGE)
    known = entries.of_class(address) if is_own else []
    return entries.catalog.spelling(known[0].name) if known else address


def _has_other_bases(entries: EntryIndex, error: ErrorClass, cls: SourceClass) -> bool:
    """An entry need not list a mixin. A base that is not a name cannot be judged."""
    said = {_identity_of_base(entries, base) for base in error.extends}
    real = {entries.identity(base) for base in cls.bases if base}
    return None not in cls.bases and not {*map(entries.identity, cls.exception_bases)} <= said <= real


def _identity_of_base(entries: EntryIndex, base: Reference) -> str:
    path = entries.by_name[base.name].keys["class"] if base.kind is Kind.ERROR else base.full_name
    return entries.identity(entries.inventory.index.resolved(path)) if path else PACKAGE + base.name


def _successors(entries: EntryIndex) -> dict[str, SourceClass | None]:
    """The new class that the old path now imports; else the one of that name; else the one that has its messages."""
    catalog, inventory = entries.catalog, entries.inventory
    free = {cls.fact.address: cls for cls in entries.classes if not entries.of_class(cls.fact.address)}
    said: dict[str, set[str]] = {address: set() for address in free}
    for message in inventory.messages:
        if message.owner in said:
            said[message.owner].add(message.wording)
    listed = {
        path: {message.wording for entry in catalog.by_class[path] for message in entry.messages if not message.former}
        for path in filter(entries.is_lost, catalog.by_class)
    }
    found = {}
    for path, wordings in listed.items():
        ending, imported = f".{path.rpartition('.')[2]}", inventory.index.resolved(path)
        namesakes = [address for address in free if address.endswith(ending)]
        alike = [address for address in namesakes if said[address] & wordings]
        is_only_claimant = sum(other.endswith(ending) for other in listed) == 1
        choices = ([imported] if imported in free else [], namesakes * is_only_claimant, alike)
        found[path] = next((free.pop(choice[0]) for choice in choices if len(choice) == 1), None)
    # Classes that were merged or split have no one successor.
    renames = [
        (path, address)
        for path, wordings in listed.items()
        for address in free
        if not found[path] and wordings and 2 * len(said[address] & wordings) >= len(wordings)
    ]
    for path, address in renames:
        if sum(path in pair or address in pair for pair in renames) == 1:
            found[path] = free[address]
    return found
