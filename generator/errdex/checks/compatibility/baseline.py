"""Reads the catalog that `diff` compares with."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from errdex import errors
from errdex.checks.compatibility.baseline_import_name import name_at_commit, name_from_file, old_import_name
from errdex.checks.compatibility.baseline_outputs import with_outputs_in_project
from errdex.checks.compatibility.git_history import Commit, CommittedFiles
from errdex.model import Catalog
from errdex.reading import Accepted, analyse, analyse_file
from errdex.system.git import GitRefused
from errdex.targets import TARGETS


def read_baseline(against: str, new: Accepted) -> Catalog | None:
    """A file, or the catalog as a git ref has it. None if the ref is older than the catalog."""
    if os.path.isfile(against):
        given = Path(against)
        old = analyse_file(given.parent.resolve() / given.name, TARGETS).or_raise()
        name = old_import_name(old, new, partial(name_from_file, old.catalog, new.catalog))
        return replace(with_outputs_in_project(old.catalog, new.catalog), import_name=name)
    try:
        commit = Commit.named(against, new.catalog.path.parent)
        earlier = _catalog_at(commit, against, new.catalog)
        if earlier is None:
            return None
        name = old_import_name(earlier, new, partial(name_at_commit, commit))
    except GitRefused as refusal:
        raise errors.UnknownBaselineError(against=against, reason=str(refusal)) from None
    return replace(earlier.catalog, import_name=name)


def _catalog_at(commit: Commit, against: str, new: Catalog) -> Accepted | None:
    if path := commit.earlier_path(new.path):
        return _read(commit, path)
    # Git loses track of a file that is moved and much edited, or whose new place is not yet added.
    gone = commit.deleted_catalogs()
    if not gone:
        return None
    related = [old for old in (_read(commit, path) for path in gone) if _are_related(old.catalog, new)]
    if len(related) == 1:
        return related[0]
    names = [path.relative_to(commit.root).as_posix() for path in gone]
    raise errors.UnknownBaselineError(
        f"{against} does not have this catalog, which may have been moved from {' or '.join(names)}",
        against=against,
        reason="it is not clear which catalog to compare with",
        hint="Save the earlier catalog to a file with `git show`, and give that to `--against`. "
        "If this catalog is new, add it and delete the other in separate changes.",
    )


def _read(commit: Commit, path: Path) -> Accepted:
    return analyse(path, commit.content(path), TARGETS, CommittedFiles(commit)).or_raise()


def _are_related(old: Catalog, new: Catalog) -> bool:
    package = old.output_paths.get("python")
    is_same_package = package is not None and package == new.output_paths.get("python")
    return is_same_package or old.project.name == new.project.name
