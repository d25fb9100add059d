"""How two catalogs differ for an HTTP API and its clients."""

from collections.abc import Iterator

from errdex.model import Catalog
from errdex.model.difference import CatalogPair, Difference, added, breaking
from errdex.model.merging import merged
from errdex.targets.problems import has_clients, is_sent, sent_errors


def http_differences(catalogs: CatalogPair) -> Iterator[Difference]:
    old, new = catalogs.old, catalogs.new
    for name in sorted({*old.integrations} ^ {*new.integrations}):
        label, path = f"the submodule `{name}`", ("integrations",)
        yield added(label, path) if name in new.integrations else breaking(f"{label} is removed", "its importers", path)
    was, now = old.on_validation and catalogs.new_name(old.on_validation), new.on_validation
    if old.integrations and new.integrations and was != now:
        text = f"an invalid request is now answered with {f'`{now}`' if now else 'a bare problem'}"
        yield breaking(text, "HTTP clients", ("http", "on_validation"))
    if has_clients(old) and has_clients(new):
        yield from _compare_sent_errors(merged(old), merged(new))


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
