"""How the generated files, and the HTTP API that they describe, differ for those who use them."""

from collections.abc import Iterator
from pathlib import Path

from errdex.model import Catalog
from errdex.model.difference import CatalogPair, Difference, added, breaking, changed
from errdex.model.merging import merged
from errdex.model.target import named_targets
from errdex.system.paths import relative
from errdex.targets import TARGETS
from errdex.targets.problems import has_clients, is_sent, sent_errors


def output_differences(catalogs: CatalogPair) -> Iterator[Difference]:
    old, new = catalogs.old, catalogs.new
    yield from _compare_files(old, new)
    for name in sorted({*old.integrations} ^ {*new.integrations}):
        label, path = f"the submodule `{name}`", ("integrations",)
        yield added(label, path) if name in new.integrations else breaking(f"{label} is removed", "its importers", path)
    was, now = old.on_validation and catalogs.new_name(old.on_validation), new.on_validation
    if old.integrations and new.integrations and was != now:
        text = f"an invalid request is now answered with {f'`{now}`' if now else 'a bare problem'}"
        yield breaking(text, "HTTP clients", ("http", "on_validation"))
    yield from _compare_types(old, new)
    if has_clients(old) and has_clients(new):
        yield from _compare_sent_errors(merged(old), merged(new))
    had = {target.key for target in named_targets(old, TARGETS)}
    for target in named_targets(new, TARGETS):
        if target.key in had:
            yield from target.differences(old, new)


def _compare_files(old: Catalog, new: Catalog) -> Iterator[Difference]:
    """The package is found by its import name and the pages by their URLs, so neither is a public file."""

    def shown(path: Path) -> str:
        return f"`{relative(path, new.path.parent)}`"

    targets = [*named_targets(old, TARGETS), *named_targets(new, TARGETS)]
    public_files = {target.key: target.public_file for target in targets if target.public_file}
    for key in filter(public_files.__contains__, reversed(TARGETS)):
        label, who = public_files[key]
        before, after = (catalog.output_paths.get(key) for catalog in (old, new))
        if before and not after:
            yield breaking(f"{label} is no longer generated", who, ("outputs",))
        elif before and after and before != after:
            yield breaking(f"{label} is now {shown(after)}, not {shown(before)}", who, ("outputs", key))
        elif after and not before:
            yield added(label, ("outputs", key))
    had, has = ({*catalog.output_templates.values()} for catalog in (old, new))
    for path in sorted(had - has):
        yield breaking(f"the file {shown(path)} is no longer generated", "whatever reads it", ("outputs", "templates"))
    yield from (added(f"the file {shown(path)}", ("outputs", "templates")) for path in sorted(has - had))


def _compare_types(old: Catalog, new: Catalog) -> Iterator[Difference]:
    before, after = (catalog.type_url or catalog.project.docs_address for catalog in (old, new))
    path = ("http", "type_url") if new.type_url else ("project", "docs_url")
    if before and before != after and all(has_clients(each) or "to_problem" in each.helpers for each in (old, new)):
        fate = f"is now under `{after}/`" if after else "is gone"
        text = f"the `type` of each problem was under `{before}/`, and {fate}"
        hint = f"To keep it, write this line under `http`: `type_url: {before}/`"
        yield breaking(text, "clients that compare a problem's `type`", path, hint=hint)
    elif old.type_url != new.type_url:
        yield changed("the base of the problems' `type`", path)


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
