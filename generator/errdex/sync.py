"""Compares generated files with the disk. The one place that writes or removes them."""

import hashlib
import os
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import StrEnum
from glob import escape, glob
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model import Catalog, banner
from errdex.model.target import Manifest, Output
from errdex.system.drafts import clear_drafts, replacing
from errdex.system.file_errors import accessing
from errdex.system.git import GitRefused, git, repository_roots
from errdex.system.progress import counting, stage
from errdex.system.symlinks import real_paths

_CHUNK = 64 * 1024
_OPENING_BYTES = 8 * 1024
_BANNER_START = banner.BANNER_START.encode()
# What compilers and site builders make of an output keeps its banner.
_BUILT_ENDINGS = (".d.ts", ".js", ".mjs", ".cjs", ".css", ".errdex")
# What is installed in a project is no part of it.
_NOT_OWN = ("node_modules", "site-packages", "__pycache__")


class State(StrEnum):
    UNCHANGED = "unchanged"
    CHANGED = "changed"
    MISSING = "missing"
    ORPHANED = "orphaned"
    # An orphan or the user's copy: its banner is too old to tell.
    UNCLAIMED = "unclaimed"
    FOREIGN = "foreign"


WRITTEN = (State.CHANGED, State.MISSING, State.FOREIGN)


class Step(NamedTuple):
    path: Path
    state: State
    # The text that belongs there; empty for an orphan.
    wanted: str = ""
    # The text that is there, where it differs.
    found: str = ""
    # Of the text that belongs there.
    digest: bytes = b""

    @property
    def is_output(self) -> bool:
        return self.state not in (State.ORPHANED, State.UNCLAIMED)


@stage("Comparing the outputs")
def plan(
    catalog: Catalog, manifest: Manifest, project: Path | None = None, digests: Mapping[str, bytes] = {}
) -> list[Step]:
    """Without `project`, orphans are sought only in the manifest's folders.

    `digests` are from an earlier plan for the same catalog. A file that still has its digest is not rendered.
    """
    steps = [_compare(catalog, output, digests.get(str(output.path))) for output in counting(manifest.outputs)]
    # A catalog that has moved finds its former path in the banners of its outputs, and owns what else names it.
    foreign = [step for step in steps if step.state is State.FOREIGN]
    former_catalogs = {banner.vanished_owner(step.found, str(step.path.parent)) for step in foreign} - {None}
    settled = set(real_paths(step.path for step in steps))
    for name in dict.fromkeys(_candidates(catalog, manifest, project)):
        if name not in settled and (start := _generated_start(name)) and os.path.realpath(name) not in settled:
            is_ours = _is_ours(catalog, start, Path(name))
            is_inherited = former_catalogs and banner.vanished_owner(start, os.path.dirname(name)) in former_catalogs
            if (is_ours or is_inherited) and (state := _state_of_leftover(start, Path(name), manifest)):
                settled.add(os.path.realpath(name))
                steps.append(Step(Path(name), state))
    return steps


@stage("Writing the outputs")
def apply(steps: list[Step], manifest: Manifest, *, force: bool, first: Callable[[], None] = lambda: None) -> None:
    """`first` runs when the outputs are ready to be replaced. If it raises, none is."""
    foreign = [short_path(step.path) for step in steps if step.state is State.FOREIGN]
    if foreign and not force:
        raise errors.OverwriteRefusedError(paths=", ".join(foreign))
    kept = {*manifest.folders, *(output.path.parent for output in manifest.outputs)}
    for folder in kept:
        clear_drafts(folder)
    with replacing({step.path: step.wanted.encode() for step in steps if step.state in WRITTEN}):
        first()
        for step in steps:
            if step.state is State.ORPHANED:
                _remove(step.path, kept)


def _compare(catalog: Catalog, output: Output, earlier: bytes | None) -> Step:
    path, on_disk = output.path, _digest_on_disk(output.path)
    # What is made from the user's own template depends on more than the catalog.
    if earlier and earlier == on_disk and not output.source:
        return Step(path, State.UNCHANGED, digest=earlier)
    wanted = output.render()
    digest = hashlib.sha256(wanted.replace("\r", "\n").encode()).digest()
    if digest == on_disk:
        return Step(path, State.UNCHANGED, digest=digest)
    with accessing("read", path):
        try:
            found = path.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return Step(path, State.MISSING, wanted, digest=digest)
    if found == wanted:
        # Another run has just written it.
        return Step(path, State.UNCHANGED, digest=digest)
    # A copy that has moved to this path may hold the user's edits.
    is_edited_copy = banner.is_copy(found, path) and banner.without_named_path(found) != banner.without_named_path(
        wanted
    )
    state = State.CHANGED if _is_ours(catalog, found, path) and not is_edited_copy else State.FOREIGN
    return Step(path, state, wanted, found, digest)


def _is_ours(catalog: Catalog, text: str, path: Path) -> bool:
    return banner.owner_sentence(catalog.path, str(path.parent)) in banner.opening(text)


def _digest_on_disk(path: Path) -> bytes | None:
    """Reading as text turns CRLF into LF, so a Windows checkout is no drift. A reference may be tens of megabytes."""
    digest = hashlib.sha256()
    with suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        while chunk := file.read(_CHUNK):
            digest.update(chunk.encode())
        return digest.digest()
    return None


def _candidates(catalog: Catalog, manifest: Manifest, project: Path | None) -> Iterator[str]:
    """Each file that may be an orphan. Only links that hold outputs are followed."""
    parents = [Path(parent) for parent in sorted({os.path.dirname(output.path) for output in manifest.outputs})]
    linked = [path for path in parents if path.is_symlink() and any(map(path.is_relative_to, manifest.folders))]
    for folder in (*manifest.folders, *linked):
        yield from _files_under(folder)
    if project:
        # An output may be outside the project, or in a folder that git ignores.
        for parent in parents:
            yield from sorted(glob(os.path.join(escape(str(parent)), "*")))
        yield from sorted(map(str, manifest.former_paths))
        yield from _project_files(catalog.path, project)


def _project_files(catalog: Path, project: Path) -> list[str]:
    """Those of the catalog's repository, or else those under `project`."""
    too_wide = (Path(os.path.expanduser("~")), Path(catalog.anchor))
    roots = repository_roots(catalog.parent)
    if roots and roots[0] not in too_wide:
        # A module that git ignores can be imported all the same.
        excludes = [f"--exclude={pattern}" for pattern in ("!*.py", *_NOT_OWN)]
        with suppress(GitRefused):
            listing = git(roots[0], "ls-files", "-z", "--cached", "--others", "--exclude-standard", *excludes)
            names = os.fsdecode(listing).split("\0")[:-1]
            # The repository may ignore the whole project.
            if catalog.relative_to(roots[0]).as_posix() in names:
                return [f"{roots[0]}{os.sep}{name.replace('/', os.sep)}" for name in names]
    return [] if project in too_wide or not catalog.is_file() else list(_files_under(project))


def _files_under(folder: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        is_environment = "pyvenv.cfg" in names or "conda-meta" in folders
        folders[:] = sorted(name for name in folders if not (is_environment or name in _NOT_OWN or name[0] == "."))
        yield from (os.path.join(parent, name) for name in sorted(names))


def _generated_start(path: str) -> str:
    """The start of a regular file that may have a banner. Empty for any other."""
    with suppress(OSError):
        if stat.S_ISREG(os.lstat(path).st_mode):
            with open(path, "rb", buffering=0) as file:
                start = file.read(_OPENING_BYTES)
            return start.decode(errors="replace") if _BANNER_START in start else ""
    return ""


def _state_of_leftover(start: str, path: Path, manifest: Manifest) -> State | None:
    """Of a file that has the catalog's banner and is no output. None for a copy."""
    if banner.is_copy(start, path):
        return None
    if banner.names_path(start) or path in manifest.former_paths:
        return State.ORPHANED
    return None if path.name.endswith(_BUILT_ENDINGS) else State.UNCLAIMED


def _remove(orphan: Path, kept_folders: set[Path]) -> None:
    with accessing("remove", orphan):
        orphan.unlink(missing_ok=True)
    # Python would take a folder that is left empty for a namespace package.
    folder = orphan.parent
    with suppress(OSError):
        while folder not in kept_folders:
            if os.listdir(folder) == ["__pycache__"]:
                shutil.rmtree(folder / "__pycache__")
            folder.rmdir()
            folder = folder.parent
