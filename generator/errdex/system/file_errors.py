"""Turns a failure of the disk into one of errdex's own, which names the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from errdex import errors
from errdex.diagnostics import short_path


@contextmanager
def accessing(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise errors.FileAccessError(action=action, path=short_path(path), reason=str(error.strerror)) from None
