"""How an entry differs in what it says of hand-written code: its `class`, or its calls."""

from collections.abc import Iterator

from errdex.model import Catalog, ErrorClass, Kind, Reference
from errdex.model.ancestry import standard_lineage
from errdex.model.difference import Difference, breaking, changed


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
    before, after, path = old.defined_as, new.defined_as, ("errors", new.name, "class")
    if old.is_reported or new.is_reported:
        yield from _call_differences(old, new)
        return
    if before == after:
        return
    was, now = (f"`{cls.full_name}`" if cls else "generated" for cls in (before, after))
    text = f"the class of `{new.name}` was {was}, and is now {now}"
    if before and after and is_same_class(before, after):
        yield changed(text, path)
    else:
        hint = "Let the old path import the new class, in a file under `sources`." if before and after else None
        yield breaking(text, "code that imports or catches the earlier class", path, hint=hint)


def _call_differences(old: ErrorClass, new: ErrorClass) -> Iterator[Difference]:
    path = ("errors", new.name, "reported_by")
    if not old.is_reported:
        yield breaking(f"`{new.name}` no longer has a class", "code that imports or catches it", path)
    elif not new.is_reported:
        yield changed(f"`{new.name}` now has a class", path)
    elif set(old.reported_by) != set(new.reported_by):
        yield changed(f"the calls that report `{new.name}`", path)
