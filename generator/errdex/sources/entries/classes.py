"""Keeps an entry's `class` and `extends` true to the class that it describes."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from errdex.model import ErrorClass, Kind, Reference
from errdex.model.standard_library import BUILTIN_ERRORS
from errdex.sources.entries.index import EntryIndex
from errdex.sources.facts.records import ClassFact
from errdex.sources.resolution.names import PACKAGE


def update_bases(entries: EntryIndex) -> Iterator[tuple[ErrorClass, ClassFact]]:
    # A base may be re-exported by a file that was not read.
    for cls in entries.classes if entries.inventory.sources.is_whole else ():
        first = entries.of_class(cls.address)[0]
        if first.error and _has_other_bases(entries, first.error, cls):
            first.keys["extends"] = extends_of(entries, cls) or "Exception"
            yield first.error, cls


def extends_of(entries: EntryIndex, cls: ClassFact) -> str | list[str] | None:
    bases = [_spelling(entries, address) for address in entries.hierarchy.exception_bases(cls.address)]
    return None if bases == ["Exception"] else bases[0] if len(bases) == 1 else bases


def _spelling(entries: EntryIndex, address: str) -> str:
    name = address.removeprefix("builtins.")
    if name in BUILTIN_ERRORS:
        namesake = entries.catalog.errors.get(name)
        return address if namesake and not namesake.is_builtin else name
    is_own = address in entries.inventory.classes or address.startswith(PACKAGE)
    known = entries.of_class(address) if is_own else []
    return entries.catalog.spelling(known[0].name) if known else address


def _has_other_bases(entries: EntryIndex, error: ErrorClass, cls: ClassFact) -> bool:
    """An entry need not list a mixin. A base that is not a name cannot be judged."""
    said = {_identity_of_base(entries, base) for base in error.extends}
    real = {entries.identity(base) for base in entries.hierarchy.bases(cls) if base}
    needed = {*map(entries.identity, entries.hierarchy.exception_bases(cls.address))}
    return None not in cls.bases and not needed <= said <= real


def _identity_of_base(entries: EntryIndex, base: Reference) -> str:
    path = entries.by_name[base.name].keys["class"] if base.kind is Kind.ERROR else base.full_name
    return entries.identity(entries.inventory.index.resolved(path)) if path else PACKAGE + base.name


def follow_moved_classes(entries: EntryIndex) -> dict[str, ClassFact | None]:
    """For each class that the sources lack, the one that it has become. Only a person may remove an entry without one.

    That is the new class that the old path now imports; else the one of that name; else the one that has its messages.
    """
    catalog, inventory = entries.catalog, entries.inventory
    free = {cls.address: cls for cls in entries.classes if not entries.of_class(cls.address)}
    lost = [*filter(entries.is_lost, catalog.by_class)]
    named, givers = defaultdict(set), defaultdict(set)
    for address in (*free, *lost):
        named[address.rpartition(".")[2]].add(address)
    for message in inventory.messages:
        givers[message.wording].update([message.owner] if message.owner in free else [])
    found, renames = {}, []
    for path in lost:
        wordings = {item.wording for entry in catalog.by_class[path] for item in entry.messages if not item.former}
        shared = Counter(address for wording in wordings for address in givers[wording] if address in free)
        namesakes = named[path.rpartition(".")[2]]
        is_only_claimant = sum(map(entries.is_lost, namesakes)) == 1
        choices = ({inventory.index.resolved(path)}, namesakes if is_only_claimant else (), namesakes & shared.keys())
        found[path] = next((free.pop(*only) for choice in choices if len(only := free.keys() & choice) == 1), None)
        renames += [(path, address) for address in shared if not found[path] and 2 * shared[address] >= len(wordings)]
    # Classes that were merged or split have no one successor.
    claims = Counter(name for pair in renames if pair[1] in free for name in pair)
    found |= {path: free[address] for path, address in renames if claims[path] == claims[address] == 1}
    for path, cls in found.items():
        if cls:
            entries.move_class(path, cls.address)
    return found
