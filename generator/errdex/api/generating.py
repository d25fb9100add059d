"""`generate`: brings the outputs in line with the catalog."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from errdex import sync
from errdex.api.catalogs import CatalogPath, project_folder, read
from errdex.checks import drift
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.reading import Accepted
from errdex.sync import State
from errdex.system.garbage_collection import without_collections


@dataclass(frozen=True)
class Generated:
    """What `generate` did."""

    catalog: Catalog
    written: tuple[Path, ...]
    removed: tuple[Path, ...]
    unchanged: tuple[Path, ...]
    findings: tuple[Finding, ...]


@without_collections()
def generate(path: CatalogPath = None, *, force: bool = False) -> Generated:
    """Write the outputs that changed, and remove orphans. `force` also replaces foreign files."""
    return write_outputs(read(path), force=force)


def write_outputs(accepted: Accepted, *, force: bool = False, first: Callable[[], None] = lambda: None) -> Generated:
    # `check` imports this module, and must start quickly.
    from errdex.scaffold.editor_schema import refresh_schema

    steps = sync.plan(accepted.catalog, accepted.manifest, project_folder(accepted.catalog.path))
    sync.apply(steps, accepted.manifest, force=force, first=first)
    refresh_schema(accepted.catalog.path)

    def paths(*states: State) -> tuple[Path, ...]:
        return tuple(step.path for step in steps if step.state in states)

    return Generated(
        catalog=accepted.catalog,
        written=paths(*sync.WRITTEN),
        removed=paths(State.ORPHANED),
        unchanged=paths(State.UNCHANGED),
        findings=(*accepted.warnings, *drift.shadowed_module(accepted.catalog)),
    )
