"""The `class` entries as the generated classes see them: as imported bases."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from errdex import errors
from errdex.diagnostics import Fault
from errdex.model import Catalog, ErrorClass, Kind, Reference


def is_importable(cls: Reference) -> bool:
    return "<locals>" not in cls.full_name


def with_imported_bases(catalog: Catalog) -> Catalog:
    """The catalog, with each `class` entry among a generated error's ancestors replaced by its class."""
    if not catalog.has_handwritten:
        return catalog

    def classes(references: tuple[Reference, ...]) -> tuple[Reference, ...]:
        return tuple(dict.fromkeys(class_of(catalog, reference) for reference in references))

    def rebased(entries: Mapping[str, ErrorClass]) -> dict[str, ErrorClass]:
        return {
            name: error._replace(extends=classes(error.extends), lineage=classes(error.lineage))
            for name, error in entries.items()
            if error.is_generated
        }

    own, used = catalog.errors, catalog.used_errors
    return replace(catalog, errors={**own, **rebased(own)}, used_errors={**used, **rebased(used)})


def class_of(catalog: Catalog, reference: Reference) -> Reference:
    """The hand-written class, if the reference is to an entry for one."""
    defined_as = catalog.known[reference.name].defined_as if reference.kind is Kind.ERROR else None
    return defined_as or reference


def base_faults(catalog: Catalog) -> Iterator[Fault]:
    """A generated error's hand-written base must import before the package does."""
    needs_package = {
        error.defined_as.module: error.name
        for error in catalog.errors.values()
        if error.defined_as and not catalog.generated.keys().isdisjoint(error.catalog_ancestors)
    }
    for error in catalog.generated.values():
        for parent in error.parents:
            base = catalog.known[parent].defined_as
            if base and not is_importable(base):
                reason = f"{base.full_name} is defined inside a function, so it cannot be imported"
                hint = "Move the class to the top of its module, or extend one of its bases."
            elif base and base.module in needs_package:
                reason = (
                    f"{base.module} and the generated package would import each other, "
                    f"as {needs_package[base.module]} descends from a generated error"
                )
                hint = "Keep the bases of generated errors in modules that do not import the package."
            else:
                continue
            problem = errors.ImpossibleBases(error=error.name, bases=f"[{parent}]", reason=reason, hint=hint)
            yield Fault(problem, ("errors", error.name, "extends"))
