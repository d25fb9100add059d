"""A hand-written class that has moved, and that the sources still offer under its old path, is the same class."""

from dataclasses import replace

from errdex.model import Catalog, ErrorClass, Reference
from errdex.model.difference import CatalogPair, Difference, changed


def follow_moved_classes(catalogs: CatalogPair) -> tuple[Catalog, list[Difference]]:
    """The old catalog with each such class at its new path, and a note for each."""
    old, new = catalogs
    pairs = ((error.defined_as, new.by_any_name.get(error.name)) for error in old.errors.values())
    moved = {cls: now for cls, now in pairs if cls and now and now.defined_as not in (None, cls)}
    if not (moved and new.source_paths):
        return old, []
    from errdex.sources import read_sources
    from errdex.sources.resolution.names import SourceIndex

    resolved = SourceIndex(new, read_sources(new).files).resolved
    kept = {cls: now for cls, now in moved.items() if resolved(cls.full_name) == resolved(str(now.class_path))}
    paths = {cls: Reference.imported(str(now.class_path)) for cls, now in kept.items()}

    def followed(error: ErrorClass) -> ErrorClass:
        extends, lineage = (tuple(paths.get(base, base) for base in bases) for bases in (error.extends, error.lineage))
        cls = error.defined_as and paths.get(error.defined_as, error.defined_as)
        return replace(error, defined_as=cls, extends=extends, lineage=lineage)

    notes = [
        changed(f"`{cls.full_name}` is now `{now.class_path}`, and still imports", ("errors", now.name, "class"))
        for cls, now in kept.items()
    ]
    return replace(old, errors={name: followed(error) for name, error in old.errors.items()}), notes
