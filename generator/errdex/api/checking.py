"""`check`: compares the outputs and the user's sources with the catalog."""

import shlex
from dataclasses import dataclass

from errdex.api.catalogs import CatalogPath, find_catalog, project_folder
from errdex.checks import drift
from errdex.checks.cache import read_and_plan
from errdex.diagnostics import Coverage, Finding, short_path
from errdex.system.disk_cache import DiskCache, users_cache
from errdex.system.garbage_collection import without_collections

EXAMPLE_SECONDS = 10.0


@dataclass(frozen=True)
class Report:
    """What `check` or `diff` found. It is true if that passed."""

    findings: tuple[Finding, ...]
    ok: bool
    # Set by `check` for a catalog with `sources`.
    coverage: Coverage | None = None

    def __bool__(self) -> bool:
        return self.ok


@without_collections()
def check(
    path: CatalogPath = None,
    *,
    examples: bool = False,
    strict: bool = False,
    timeout: float = EXAMPLE_SECONDS,
    tracked: bool = False,
    cache: bool = True,
) -> Report:
    """Compare the outputs and the `sources` with the catalog, and change nothing in the project.

    `examples` also runs each error's example, for at most `timeout` seconds. `strict` fails on warnings too.
    `tracked` also fails on an output that git neither tracks nor ignores. Without `cache`, nothing is taken from
    earlier runs or kept for later ones.
    """
    store = users_cache() if cache else DiskCache()
    found = find_catalog(path)
    accepted, planned = read_and_plan(found, project_folder(found), store)
    catalog = accepted.catalog
    command = "errdex generate" if path is None else f"errdex generate -c {shlex.quote(short_path(catalog.path))}"
    scanned, coverage = list[Finding](), None
    if catalog.source_paths:
        from errdex.checks.scan import scan

        scanned, coverage = scan(accepted, store, meanwhile=planned)
    findings = [*accepted.warnings, *drift.findings(catalog, planned(), command), *drift.shadowed_module(catalog)]
    findings += [*(drift.uncommitted(planned()) if tracked else ()), *scanned]
    if examples:
        from errdex.checks.examples import run_examples

        findings += run_examples(accepted, timeout)
    return Report(tuple(findings), ok=not any(strict or finding.is_error for finding in findings), coverage=coverage)
