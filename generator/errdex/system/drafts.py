"""Replaces files whole, by way of drafts that git does not see even if the run is killed."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from errdex.system.file_errors import accessing
from errdex.system.symlinks import real_paths

_FOLDER = ".errdex-pending"
_ATTEMPTS = 20


@contextmanager
def replacing(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """The body runs once every draft is on disk. So neither a full disk nor a failure of the body replaces a file."""
    drafts = [
        _Draft(path, Path(real), contents[path]) for path, real in zip(contents, real_paths(contents), strict=True)
    ]
    try:
        for draft in drafts:
            draft.stage()
        yield
        for draft in drafts:
            draft.put_in_place()
    finally:
        for folder in {draft.destination.parent for draft in drafts}:
            clear_drafts(folder)


def clear_drafts(folder: Path) -> None:
    shutil.rmtree(folder / _FOLDER, ignore_errors=True)


class _Draft:
    """A file's new content, near the file that its path leads to, under a name that no other run uses."""

    def __init__(self, path: Path, destination: Path, content: bytes) -> None:
        self.destination = destination
        self._named = path
        self._content = content
        self._path = destination.parent / _FOLDER / os.urandom(8).hex()

    def stage(self) -> None:
        with accessing("write", self._named), suppress(FileNotFoundError):
            with suppress(FileExistsError):
                self._path.parent.mkdir(parents=True)
                self._path.with_name(".gitignore").write_bytes(b"*\n")
            self._path.write_bytes(self._content)
            _copy_owner_and_mode(self.destination, self._path)

    def put_in_place(self) -> None:
        with accessing("write", self._named):
            # A run that works at the same time cannot tell a draft from a dead run's leftover, and removes it.
            for _ in range(_ATTEMPTS):
                with suppress(FileNotFoundError):
                    os.replace(self._path, self.destination)
                    return
                self.stage()
            os.replace(self._path, self.destination)


def _copy_owner_and_mode(original: Path, replacement: Path) -> None:
    if sys.platform != "win32":
        status = original.stat()
        # Only root may give a file away, and only root's files would lock the owner out.
        with suppress(PermissionError):
            os.chown(replacement, status.st_uid, status.st_gid)
    shutil.copymode(original, replacement)
