"""Which of the sources' new classes is a class that the catalog has lost."""

from errdex.model import Catalog
from errdex.sources.entries.comparison import Comparison
from errdex.sources.texts.inventory import Inventory, SourceClass


def successors(catalog: Catalog, inventory: Inventory, comparison: Comparison) -> dict[str, SourceClass | None]:
    """The new class that the old path now imports; else the one of that name; else the one that has its messages."""
    free = {cls.fact.address: cls for cls in comparison.new_classes}
    said: dict[str, set[str]] = {address: set() for address in free}
    for message in inventory.messages:
        if message.owner in said:
            said[message.owner].add(message.wording)
    listed = {
        path: {message.wording for entry in catalog.by_class[path] for message in entry.messages if not message.former}
        for path in comparison.gone_classes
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
