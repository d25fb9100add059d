"""Compares generated files with the disk. The one place that writes or removes them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.model.banner import banner, opening
from errdex.model.target import Footprint

_PENDING_SUFFIX = ".errdex-pending"
_CHUNK = 64 * 1024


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


def plan(catalog: Catalog, footprint: Footprint) -> list[Step]:
    steps = [_compare(catalog, output.path, output.render()) for output in footprint.outputs]
    expected = {str(output.path) for output in footprint.outputs}
    for folder in footprint.folders:
        for path in _files_under(folder):
            if path not in expected and _is_orphan(catalog, path):
                expected.add(path)
                steps.append(Step(Path(path), State.ORPHANED))
    return steps


def apply(steps: list[Step], footprint: Footprint, *, force: bool) -> None:
    foreign = [short_path(step.path) for step in steps if step.state is State.FOREIGN]
    if foreign and not force:
        raise errors.OverwriteRefusedError(paths=", ".join(foreign))
    pending: dict[Path, Path] = {}
    try:
        # Everything is on disk before anything is replaced, so a full disk changes nothing.
        for step in steps:
            if step.state not in (State.UNCHANGED, State.ORPHANED):
                pending[step.path] = step.path.with_name(f".{step.path.name}{_PENDING_SUFFIX}")
                _stage(step, pending[step.path])
        staged = set(pending.values())
        for step in steps:
            if step.state is State.ORPHANED and step.path not in staged:
                _remove(step.path, footprint)
        for path in list(pending):
            with _accessing("write", path):
                os.replace(pending[path], path)
            del pending[path]
    finally:
        for leftover in pending.values():
            with suppress(OSError):
                leftover.unlink()


def _compare(catalog: Catalog, path: Path, wanted: str) -> Step:
    with _accessing("read", path):
        try:
            # Reading turns CRLF into LF, so a Windows checkout is no drift.
            if _holds(path, wanted.replace("\r", "\n")):
                return Step(path, State.UNCHANGED)
        except FileNotFoundError:
            return Step(path, State.FOREIGN if path.is_symlink() else State.MISSING, wanted)
        found = path.read_text(encoding="utf-8", errors="replace")
    is_ours = banner(catalog.path, str(path.parent)) in opening(found)
    return Step(path, State.CHANGED if is_ours else State.FOREIGN, wanted, found)


def _holds(path: Path, text: str) -> bool:
    """Compares piece by piece, since a large catalog's reference and export run to tens of megabytes."""
    with open(path, encoding="utf-8", errors="replace") as file:
        starts = range(0, len(text) + 1, _CHUNK)
        return all(file.read(_CHUNK) == text[start : start + _CHUNK] for start in starts)


def _files_under(folder: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "__pycache__" and not name.startswith("."))
        yield from (os.path.join(parent, name) for name in sorted(names))


def _is_orphan(catalog: Catalog, path: str) -> bool:
    if os.path.islink(path) or not os.path.isfile(path):
        return False
    if path.endswith(_PENDING_SUFFIX):
        return True
    with _accessing("read", Path(path)), open(path, encoding="utf-8", errors="replace") as file:
        return banner(catalog.path, os.path.dirname(path)) in opening(file.read(_CHUNK))


def _stage(step: Step, pending: Path) -> None:
    with _accessing("write", step.path):
        pending.parent.mkdir(parents=True, exist_ok=True)
        pending.write_bytes(step.wanted.encode())
        if step.state is State.CHANGED:
            shutil.copymode(step.path, pending)


def _remove(orphan: Path, footprint: Footprint) -> None:
    with _accessing("remove", orphan):
        orphan.unlink()
    if orphan.parent not in footprint.folders:
        with suppress(OSError):
            orphan.parent.rmdir()


@contextmanager
def _accessing(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise errors.FileAccessError(action=action, path=short_path(path), reason=str(error.strerror)) from None
