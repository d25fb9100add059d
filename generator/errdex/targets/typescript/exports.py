"""The names that the TypeScript file exports, and which of them a change takes away."""

from collections.abc import Iterator

from errdex.model import Catalog
from errdex.model.difference import Difference, breaking
from errdex.model.merging import merged
from errdex.targets.problems import sent_errors


def lost_exports(old: Catalog, new: Catalog) -> Iterator[Difference]:
    # The loss of a name that Python has too, or of a whole error, is reported already.
    reported = {
        *old.reasons,
        *(["Category"] if old.categories else []),
        *(name for error in old.generated.values() for name in error.names),
        *(name for error in old.known.values() if error.name not in new.by_any_name for name in error.names),
    }
    for name in sorted(_exports(merged(old)) - _exports(merged(new)) - reported):
        text = f"the TypeScript file no longer exports `{name}`"
        change = breaking(text, "code that imports it", ("outputs", "typescript"), is_intended=name in new.all_retired)
        yield change.concerning(old.by_any_name[name]) if name in old.by_any_name else change


def _exports(catalog: Catalog) -> set[str]:
    classes = (each for error in sent_errors(catalog) for each in (error, *catalog.ancestors_of(error)))
    types = [*catalog.reasons, *(["Category"] if catalog.categories else [])]
    return {*types, *(name for error in classes for name in error.names)}
