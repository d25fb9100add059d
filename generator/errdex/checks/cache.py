"""What one `check` of a catalog leaves for the next: the catalog as it was read, and a digest of each output."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.model.target import named_targets
from errdex.reading import Accepted, analyse_file, locator
from errdex.reading.files import Answers, Files, Recorded, still_hold
from errdex.reading.manifest import manifest_of
from errdex.sync import Step, plan
from errdex.system.disk_cache import DiskCache
from errdex.system.git import is_ignored
from errdex.targets import TARGETS


class _Reading(NamedTuple):
    # All that reading asked of the disk. The rest follows from these.
    answers: Answers
    catalog: Catalog
    warnings: list[Finding]
    digests: dict[str, bytes]


def read_and_plan(path: Path, project: Path, store: DiskCache) -> tuple[Accepted, Callable[[], list[Step]]]:
    """The plan is made when it is first asked for."""
    # A pipe can be read only once.
    store = store if os.path.isfile(path) else DiskCache()
    # A finding's text has paths that are relative to the working folder.
    name = f"reading {path} from {os.getcwd()}"
    last: _Reading | None = store.load(name)
    if last and still_hold(last.answers):
        manifest = manifest_of(last.catalog, named_targets(last.catalog, TARGETS))
        accepted = Accepted(last.catalog, manifest, last.warnings, locator(path, Files().read(path), Files()))
        return accepted, cache(partial(_plan_committed, accepted, project, last.digests))
    files = Recorded()
    accepted = analyse_file(path, TARGETS, files).or_raise()
    if accepted.catalog.is_translated:
        from errdex.checks.translations import translation_findings

        accepted = accepted._replace(warnings=[*accepted.warnings, *translation_findings(accepted.catalog, files)])

    def plan_and_save() -> list[Step]:
        steps = _plan_committed(accepted, project, {})
        digests = {str(step.path): step.digest for step in steps}
        store.save(name, _Reading(files.answers, accepted.catalog, accepted.warnings, digests))
        store.drop_old_entries()
        return steps

    return accepted, cache(plan_and_save)


def _plan_committed(accepted: Accepted, project: Path, digests: dict[str, bytes]) -> list[Step]:
    """Pages that git ignores cannot drift. Git is asked on every run, since its answer is no part of the cache."""
    catalog = accepted.catalog
    pages = catalog.output_paths.get("site")
    # Git cannot tell that a missing path is a folder, so it is asked about the home page.
    if pages is None or not is_ignored(pages / "index.md"):
        return plan(catalog, accepted.manifest, project, digests)
    manifest = manifest_of(catalog, [target for target in named_targets(catalog, TARGETS) if target.key != "site"])
    steps = plan(catalog, manifest, project, digests)
    return [step for step in steps if step.is_output or not step.path.is_relative_to(pages)]
