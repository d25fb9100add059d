"""Compares generated files with the disk. The one place that writes or removes them."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.model.banner import banner, opening, vanished_owner
from errdex.model.target import Manifest, Output
from errdex.system.file_errors import accessing
from errdex.system.ownership import copy_owner_and_mode
from errdex.system.symlinks import real_paths

_PENDING_SUFFIX = ".errdex-pending"
_CHUNK = 64 * 1024
_ATTEMPTS = 20


class State(StrEnum):
    UNCHANGED = "unchanged"
    CHANGED = "changed"
    MISSING = "missing"
    ORPHANED = "orphaned"
    FOREIGN = "foreign"


class Step(NamedTuple):
    path: Path
    state: State
    # The text that belongs there; empty for an orphan.
    wanted: str = ""
    # The text that is there, where it differs.
    found: str = ""
    # Of the text that belongs there.
    digest: bytes = b""


def plan(catalog: Catalog, manifest: Manifest, digests: Mapping[str, bytes] = {}) -> list[Step]:
    """`digests` are from an earlier plan for the same catalog. A file that still has its digest is not rendered."""
    steps = [_compare(catalog, output, digests.get(str(output.path))) for output in manifest.outputs]
    # A catalog that has moved finds its former path in the banners of its outputs, and owns what else names it.
    former = {vanished_owner(step.found, str(step.path.parent)) for step in steps if step.state is State.FOREIGN}
    expected = set(real_paths(step.path for step in steps))
    for path, real_path in _owned_files(manifest):
        if real_path not in expected and _is_orphan(catalog, path, former - {None}):
            expected.add(real_path)
            steps.append(Step(Path(path), State.ORPHANED))
    return steps


def apply(steps: list[Step], manifest: Manifest, *, force: bool) -> None:
    foreign = [short_path(step.path) for step in steps if step.state is State.FOREIGN]
    if foreign and not force:
        raise errors.OverwriteRefusedError(paths=", ".join(foreign))
    writes = [step for step in steps if step.state not in (State.UNCHANGED, State.ORPHANED)]
    drafts = [
        _Draft(step, Path(real)) for step, real in zip(writes, real_paths(step.path for step in writes), strict=True)
    ]
    kept = {*manifest.folders, *(output.path.parent for output in manifest.outputs)}
    try:
        # Everything is on disk before anything is replaced, so a full disk changes nothing.
        for draft in drafts:
            draft.stage()
        for step in steps:
            if step.state is State.ORPHANED:
                _remove(step.path, kept)
        for draft in drafts:
            draft.put_in_place()
    except BaseException:
        for draft in drafts:
            draft.discard()
        raise


class _Draft:
    """An output's new text, beside the file that its path leads to, under a name that no other run uses."""

    def __init__(self, step: Step, destination: Path) -> None:
        self._step = step
        self._destination = destination
        self._path = destination.with_name(f".{os.urandom(8).hex()}{_PENDING_SUFFIX}")

    def stage(self) -> None:
        with accessing("write", self._step.path), suppress(FileNotFoundError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(self._step.wanted.encode())
            if self._step.state is State.CHANGED:
                copy_owner_and_mode(self._destination, self._path)

    def put_in_place(self) -> None:
        with accessing("write", self._step.path):
            # A run that works at the same time cannot tell a draft from a dead run's leftover, and removes it.
            for _ in range(_ATTEMPTS):
                with suppress(FileNotFoundError):
                    os.replace(self._path, self._destination)
                    return
                self.stage()
            os.replace(self._path, self._destination)

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()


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
    is_ours = banner(catalog.path, str(path.parent)) in opening(found)
    return Step(path, State.CHANGED if is_ours else State.FOREIGN, wanted, found, digest)


def _digest_on_disk(path: Path) -> bytes | None:
    """Reading as text turns CRLF into LF, so a Windows checkout is no drift. A reference may be tens of megabytes."""
    digest = hashlib.sha256()
    with suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        while chunk := file.read(_CHUNK):
            digest.update(chunk.encode())
        return digest.digest()
    return None


def _owned_files(manifest: Manifest) -> Iterator[tuple[str, str]]:
    """Each file that may be an orphan, and its real path. Only links that hold outputs are followed."""
    for single in (output for output in manifest.outputs if output.is_only_of_its_kind):
        for sibling in sorted(single.path.parent.glob("*")):
            if sibling.suffix == single.path.suffix and not sibling.name.endswith(single.derived_endings):
                yield str(sibling), os.path.realpath(sibling)
    replaced = [output.replaces for output in manifest.outputs if output.replaces]
    yield from ((str(path), os.path.realpath(path)) for path in replaced)
    parents = sorted({os.path.dirname(output.path) for output in manifest.outputs})
    linked = [
        path for path in map(Path, parents) if path.is_symlink() and any(map(path.is_relative_to, manifest.folders))
    ]
    for folder in dict.fromkeys([*manifest.folders, *linked, *replaced]):
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(name for name in folders if name != "__pycache__" and not name.startswith("."))
            real_parent = os.path.realpath(parent)
            yield from ((os.path.join(parent, name), os.path.join(real_parent, name)) for name in sorted(names))


def _is_orphan(catalog: Catalog, path: str, former: set[str | None]) -> bool:
    if os.path.islink(path) or not os.path.isfile(path):
        return False
    if path.endswith(_PENDING_SUFFIX):
        return True
    with accessing("read", Path(path)):
        try:
            with open(path, encoding="utf-8", errors="replace") as file:
                start = file.read(_CHUNK)
        except FileNotFoundError:
            return False
    folder = os.path.dirname(path)
    return banner(catalog.path, folder) in opening(start) or (bool(former) and vanished_owner(start, folder) in former)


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
