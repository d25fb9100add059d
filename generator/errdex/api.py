"""The Python API. The commands are these functions, plus printing."""

import os
from dataclasses import dataclass
from pathlib import Path

from errdex import sync, targets
from errdex.checks import drift
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.reading import Reading, read_catalog
from errdex.sync import State

CatalogPath = str | os.PathLike[str] | None

EXAMPLE_SECONDS = 10.0


@dataclass(frozen=True)
class Generated:
    """What `generate` did."""

    catalog: Catalog
    written: tuple[Path, ...]
    removed: tuple[Path, ...]
    unchanged: tuple[Path, ...]
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Report:
    """What `check` found. It is true if the check passed."""

    findings: tuple[Finding, ...]
    ok: bool

    def __bool__(self) -> bool:
        return self.ok


def load(path: CatalogPath = None) -> Catalog:
    """Read and validate a catalog: by default `catalog/errors.yaml` or `errors.yaml`, here or above.

    Raises `InvalidCatalogError`, whose `findings` are all the faults, or another `ErrdexError`.
    """
    return _read(path).catalog


def generate(path: CatalogPath = None, *, force: bool = False) -> Generated:
    """Write the outputs that changed, and remove orphans. `force` also replaces foreign files."""
    reading = _read(path)
    steps = _plan(reading.catalog)
    sync.apply(reading.catalog, steps, force=force)

    def paths(*states: State) -> tuple[Path, ...]:
        return tuple(step.path for step in steps if step.state in states)

    return Generated(
        catalog=reading.catalog,
        written=paths(State.CHANGED, State.MISSING, State.FOREIGN),
        removed=paths(State.ORPHANED),
        unchanged=paths(State.UNCHANGED),
        findings=(*reading.warnings, *drift.shadowed_module(reading.catalog)),
    )


def check(
    path: CatalogPath = None,
    *,
    examples: bool = False,
    strict: bool = False,
    timeout: float = EXAMPLE_SECONDS,
) -> Report:
    """Compare the outputs and the `sources` with the catalog, and write nothing.

    `examples` also runs each error's example, for at most `timeout` seconds. `strict` fails on warnings too.
    """
    reading = _read(path)
    catalog = reading.catalog
    command = "errdex generate" if path is None else drift.generate_command(catalog)
    findings = [*reading.warnings, *drift.findings(_plan(catalog), command), *drift.shadowed_module(catalog)]
    if catalog.source_paths:
        from errdex.checks.scan import scan

        findings += scan(reading)
    if examples:
        from errdex.checks.examples import run_examples

        findings += run_examples(reading, timeout)
    return Report(tuple(findings), ok=not any(strict or finding.is_error for finding in findings))


def _read(path: CatalogPath) -> Reading:
    return read_catalog(None if path is None else Path(path))


def _plan(catalog: Catalog) -> list[sync.Step]:
    return sync.plan(catalog, targets.render(catalog))
