"""How two catalogs differ for an HTTP API and its clients."""

from collections.abc import Iterator

from errdex.checks.compatibility.difference import CatalogPair, Difference, added, breaking
from errdex.targets.problems import sent_errors

_OUTPUTS = {
    "typescript": ("the TypeScript file", "code that imports it"),
    "openapi": ("the OpenAPI document", "documents and tools that refer to it"),
}


def http_differences(catalogs: CatalogPair) -> Iterator[Difference]:
    old, new = catalogs.old, catalogs.new
    for key, (label, who) in _OUTPUTS.items():
        before, after = (catalog.output_paths.get(key) for catalog in (old, new))
        if before and not after:
            yield breaking(f"{label} is no longer generated", who, ("outputs",))
        elif before and after and before.name != after.name:
            yield breaking(f"{label} is now `{after.name}`, not `{before.name}`", who, ("outputs", key))
        elif after and not before:
            yield added(label, ("outputs", key))
    for name in sorted({*old.integrations} ^ {*new.integrations}):
        label, path = f"the submodule `{name}`", ("integrations",)
        yield added(label, path) if name in new.integrations else breaking(f"{label} is removed", "its importers", path)
    was, now = old.on_validation and catalogs.new_name(old.on_validation), new.on_validation
    if old.integrations and new.integrations and was != now:
        text = f"an invalid request is now answered with {f'`{now}`' if now else 'a bare problem'}"
        yield breaking(text, "HTTP clients", ("http", "on_validation"))
    # A former name still imports, but it is no longer the `name` that clients tell errors apart by.
    if old.output_paths.keys() & new.output_paths.keys() & _OUTPUTS.keys():
        for name in (error.name for error in sent_errors(old)):
            if (successor := catalogs.new_name(name)) != name and successor in new.errors:
                who = "a `switch` on `name`, and references to its OpenAPI schema"
                text = f"clients now see `{name}` as `{successor}`"
                yield breaking(text, who, ("errors", successor), is_intended=name in new.errors[successor].renamed_from)
