"""How the generated files differ for those who use them."""

from collections.abc import Iterator
from pathlib import Path

from errdex.model import Catalog
from errdex.model.difference import Difference, added, breaking
from errdex.model.target import named_targets
from errdex.system.paths import relative
from errdex.targets import TARGETS


def output_differences(old: Catalog, new: Catalog) -> Iterator[Difference]:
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


def target_differences(old: Catalog, new: Catalog) -> Iterator[Difference]:
    had = {target.key for target in named_targets(old, TARGETS)}
    for target in named_targets(new, TARGETS):
        if target.key in had:
            yield from target.differences(old, new)
