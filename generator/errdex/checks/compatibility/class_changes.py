"""How an entry differs in what it says of hand-written code: its `class`, or its calls."""

from collections.abc import Iterator
from dataclasses import replace

from errdex.model import Catalog, ErrorClass, Kind, Reference
from errdex.model.difference import CatalogPair, Difference, breaking, changed
from errdex.model.standard_library import standard_lineage


def is_same_class(first: Reference, second: Reference) -> bool:
    """Whether two paths spell one class: `requests.HTTPError` is `requests.exceptions.HTTPError`."""
    if (lineage := standard_lineage(first)) and (other := standard_lineage(second)):
        return lineage == other
    outer, inner = sorted([first.module, second.module], key=len)
    return (first.kind, first.name) == (second.kind, second.name) and f"{inner}.".startswith(f"{outer}.")


def classes_of(catalog: Catalog, error: ErrorClass) -> dict[Reference, Reference]:
    """The error and its ancestors that errdex does not generate, each with its class."""
    line = (Reference.error(error.name), *error.lineage)
    classes = {base: catalog.known[base.name].defined_as if base.kind is Kind.ERROR else base for base in line}
    return {base: cls for base, cls in classes.items() if cls}


def is_caught_as(catalog: Catalog, error: ErrorClass, handled: ErrorClass) -> bool:
    if error.is_reported or not handled.defined_as:
        return not error.is_reported and handled.name in error.catalog_ancestors
    classes = (base for cls in classes_of(catalog, error).values() for base in standard_lineage(cls) or [cls])
    return any(is_same_class(handled.defined_as, cls) for cls in classes)


def class_differences(old: ErrorClass, new: ErrorClass) -> Iterator[Difference]:
    before, after, name = old.defined_as, new.defined_as, f"`{new.name}`"
    path = ("errors", new.name, "reported_by" if old.is_reported or new.is_reported else "class")
    if new.is_reported and not old.is_reported:
        yield breaking(f"{name} no longer has a class", "code that imports or catches it", path)
    elif old.is_reported and not new.is_reported:
        yield changed(f"{name} now has a class", path)
    elif set(old.reported_by) != set(new.reported_by):
        yield changed(f"the calls that report {name}", path)
    elif before != after:
        was, now = (f"`{cls.full_name}`" if cls else "generated" for cls in (before, after))
        text = f"the class of {name} was {was}, and is now {now}"
        if before and after and is_same_class(before, after):
            yield changed(text, path)
        else:
            hint = "Let the old path import the new class, in a file under `sources`." if before and after else None
            yield breaking(text, "code that imports or catches the earlier class", path, hint=hint)


def follow_moved_classes(catalogs: CatalogPair) -> tuple[Catalog, list[Difference]]:
    """A class that the sources still offer under its old path is the same. Gives the old catalog so, and notes."""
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
        return error._replace(defined_as=cls, extends=extends, lineage=lineage)

    notes = [
        changed(f"`{cls.full_name}` is now `{now.class_path}`, and still imports", ("errors", now.name, "class"))
        for cls, now in kept.items()
    ]
    return replace(old, errors={name: followed(error) for name, error in old.errors.items()}), notes
