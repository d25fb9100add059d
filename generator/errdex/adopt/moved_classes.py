"""Which of the sources' new classes is a class that the catalog has lost."""

from errdex.model import Catalog
from errdex.sources.catalog_comparison import Comparison
from errdex.sources.inventory import Inventory, SourceClass


def successors(catalog: Catalog, inventory: Inventory, comparison: Comparison) -> dict[str, SourceClass | None]:
    """The new class that the old path now imports; else the one of that name, which its messages may single out."""
    free = {cls.fact.address: cls for cls in comparison.new_classes}
    found = {}
    for path in comparison.gone_classes:
        ending, imported = f".{path.rpartition('.')[2]}", inventory.index.resolved(path)
        namesakes = [address for address in free if address.endswith(ending)]
        wordings = {message.wording for entry in catalog.by_class[path] for message in entry.messages}
        alike = {item.owner for item in inventory.messages if item.owner in namesakes and item.wording in wordings}
        is_only_claimant = sum(other.endswith(ending) for other in comparison.gone_classes) == 1
        choices = ([imported] if imported in free else [], namesakes * is_only_claimant, [str(item) for item in alike])
        found[path] = next((free.pop(choice[0]) for choice in choices if len(choice) == 1), None)
    return found
