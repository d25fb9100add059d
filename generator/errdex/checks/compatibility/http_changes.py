"""How two catalogs differ for an HTTP API and its clients."""

from collections.abc import Iterator

from errdex.checks.compatibility.difference import CatalogPair, Difference, added, breaking
from errdex.model import Catalog
from errdex.model.merging import merged
from errdex.targets.problems import is_sent, sent_errors


def http_differences(catalogs: CatalogPair) -> Iterator[Difference]:
    old, new = catalogs.old, catalogs.new
    for name in sorted({*old.integrations} ^ {*new.integrations}):
        label, path = f"the submodule `{name}`", ("integrations",)
        yield added(label, path) if name in new.integrations else breaking(f"{label} is removed", "its importers", path)
    was, now = old.on_validation and catalogs.new_name(old.on_validation), new.on_validation
    if old.integrations and new.integrations and was != now:
        text = f"an invalid request is now answered with {f'`{now}`' if now else 'a bare problem'}"
        yield breaking(text, "HTTP clients", ("http", "on_validation"))
    if _has_clients(old) and _has_clients(new):
        yield from _compare_sent_errors(merged(old), merged(new))
    if "typescript" in old.output_paths and "typescript" in new.output_paths:
        yield from _compare_exports(old, new)


def _has_clients(catalog: Catalog) -> bool:
    return bool(catalog.integrations or catalog.output_paths.keys() & {"typescript", "openapi"})


def _compare_sent_errors(old: Catalog, new: Catalog) -> Iterator[Difference]:
    who = "a `switch` on `name`, and references to its OpenAPI schema"
    for error in sent_errors(old):
        successor = new.by_any_name.get(error.name)
        if successor is None:
            continue
        path = ("uses",) if successor.package else ("errors", successor.name)
        if not is_sent(new, successor):
            yield breaking(f"`{error.name}` is no longer sent to clients", who, path).concerning(error)
        # A former name still imports, but it is no longer the `name` that clients tell errors apart by.
        elif successor.name != error.name:
            text = f"clients now see `{error.name}` as `{successor.name}`"
            yield breaking(text, who, path, is_intended=error.name in successor.renamed_from).concerning(error)


def _compare_exports(old: Catalog, new: Catalog) -> Iterator[Difference]:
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
