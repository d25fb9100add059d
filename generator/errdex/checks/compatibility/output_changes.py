"""How the generated files that others find by their paths differ."""

from collections.abc import Iterator
from pathlib import Path

from errdex.checks.compatibility.difference import Difference, added, breaking
from errdex.model import Catalog
from errdex.system.paths import relative

# The package is found by its import name, and the pages by their URLs.
_OUTPUTS = {
    "typescript": ("the TypeScript file", "code that imports it"),
    "openapi": ("the OpenAPI document", "documents and tools that refer to it"),
    "json": ("the JSON export", "programs that read it"),
    "markdown": ("the Markdown reference", "links to it"),
}


def output_differences(old: Catalog, new: Catalog) -> Iterator[Difference]:
    def shown(path: Path) -> str:
        return f"`{relative(path, new.path.parent)}`"

    for key, (label, who) in _OUTPUTS.items():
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
