"""Creates files without ever overwriting one, and takes them back if the work that they belong to fails."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import takewhile
from pathlib import Path

from errdex.system.file_errors import accessing

_created: ContextVar[list[Path]] = ContextVar("created")


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """If the block fails, the files and folders that `create` made in it are removed."""
    outer = _created.get([])
    created: list[Path] = []
    token = _created.set(created)
    try:
        yield
        outer += created
    except BaseException:
        for path in reversed(created):
            # A folder that someone else has put a file in stays.
            with suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()
        raise
    finally:
        _created.reset(token)


def create(path: Path, text: str) -> bool:
    """Write a file that is the user's from then on. False if it exists already."""
    with accessing("write", path), all_or_nothing():
        if path.is_symlink() or path.exists():
            return False
        for folder in reversed([*takewhile(lambda folder: not folder.exists(), path.parents)]):
            folder.mkdir(exist_ok=True)
            _created.get().append(folder)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            _created.get().append(path)
            file.write(text)
    return True
