"""The root classes that cannot take `_CatalogError`, the base that brings a folder's helpers. One module has none."""

from collections.abc import Iterator

from errdex.adopt.module.exceptions_module import ExceptionsModule, own_names
from errdex.adopt.module.partition import Partition
from errdex.adopt.module.project_code import Act, ProjectCode
from errdex.model.ancestry import linearise
from errdex.model.references import Kind, Reference

_BASE = Reference(Kind.IMPORTED, "_CatalogError")
_METHODS = ("to_dict", "to_problem", "__reduce_ex__", "__copy__", "__deepcopy__")


def noticed_roots(module: ExceptionsModule, code: ProjectCode) -> Iterator[tuple[str, str]]:
    """The base comes before a subclass's later bases, and draws the builtins of two roots behind both."""
    errors = code.with_heirs(module.classes)
    for root in (cls for cls in module.classes.values() if not own_names(cls.bases)):
        family = code.with_heirs(name for name, cls in module.classes.items() if root.name in own_names(cls.lineage))
        gained = [method for method in _METHODS if not root.method(method)]
        definers = {method: code.with_heirs(code.definers[method]) for method in gained}
        for line, base, later in code.joins:
            if base & family:
                for method in (method for method in gained if later & definers[method]):
                    yield root.name, f"{line} joins it with a base whose `{method}` a generated class would hide"
                if (later & errors) - family and root.lineage[1].name != "Exception":
                    yield root.name, f"{line} has a subclass whose ancestors would change their order"
        if reason := code.first_of({Act.PROBES_CAUGHT: gained}):
            yield root.name, reason


def reordering_roots(partition: Partition) -> Iterator[tuple[str, str]]:
    """The same for the module's own classes, whose order can be worked out."""
    adopted = partition.adopted
    roots = {name for name, cls in adopted.items() if not own_names(cls.bases)}
    lineages: dict[Reference, tuple[Reference, ...]] = {}
    for name, cls in adopted.items():
        bases = [lineages.get(lineage[0], lineage) for lineage in partition.module.base_lineages(cls.bases)]
        own = cls.lineage[0]
        lineages[own] = (own, *(linearise([(_BASE,), *bases] if name in roots else bases) or ()))
        if tuple(item for item in lineages[own] if item != _BASE) != cls.lineage:
            last_root = [item for item in own_names(cls.lineage) if item in roots][-1]
            yield last_root, f"as a generated class it would change the order of {name}'s ancestors"
