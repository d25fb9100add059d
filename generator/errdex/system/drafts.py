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
    destinations = dict(zip(contents, map(Path, real_paths(contents)), strict=True))
    drafts = {}
    try:
        for path, content in contents.items():
            with accessing("write", path):
                drafts[path] = _draft(destinations[path], content)
        yield
        for path, content in contents.items():
            with accessing("write", path):
                _put_in_place(drafts[path], destinations[path], content)
    finally:
        for folder in {destination.parent for destination in destinations.values()}:
            clear_drafts(folder)


def clear_drafts(folder: Path) -> None:
    shutil.rmtree(folder / _FOLDER, ignore_errors=True)


def _draft(destination: Path, content: bytes) -> Path:
    """Writes the content near its destination, under a name that no other run uses."""
    draft = destination.parent / _FOLDER / os.urandom(8).hex()
    with suppress(FileNotFoundError):
        with suppress(FileExistsError):
            draft.parent.mkdir(parents=True)
            draft.with_name(".gitignore").write_bytes(b"*\n")
        draft.write_bytes(content)
        if sys.platform != "win32":
            status = destination.stat()
            # Only root may give a file away, and only root's files would lock the owner out.
            with suppress(PermissionError):
                os.chown(draft, status.st_uid, status.st_gid)
        shutil.copymode(destination, draft)
    return draft


def _put_in_place(draft: Path, destination: Path, content: bytes) -> None:
    # A run that works at the same time cannot tell a draft from a dead run's leftover, and removes it.
    for _ in range(_ATTEMPTS):
        with suppress(FileNotFoundError):
            os.replace(draft, destination)
            return
        draft = _draft(destination, content)
    os.replace(draft, destination)
