"""Changes a catalog in place, so that a diff shows only the change.

It edits the text, because ruamel.yaml's round trip rewrites line ends, document markers and indentation.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from errdex.diagnostics import KeyPath
from errdex.editing.catalog_file import CatalogFile
from errdex.editing.changes import ValueChange
from errdex.editing.item_comments import ItemComments
from errdex.editing.yaml_writer import Value
from errdex.reading.files import Overlay
from errdex.system.drafts import replacing
from errdex.system.file_errors import accessing


class Editor:
    """Queues operations against the files as they were read: a list index means the original one."""

    def __init__(self, paths: Sequence[Path], read_through: Overlay | None = None) -> None:
        """`paths` is the catalog's main file, then its parts. Those that `read_through` has parsed, it need not."""
        self._parsed = Overlay(earlier=read_through)
        self._files = [CatalogFile(path, _content(path), self._parsed) for path in paths]

    def set(self, key_path: KeyPath, value: Value, *, after: str | None = None) -> None:
        """Replace a value, or add its key: after the existing sibling `after`, else last."""
        change = self._change(key_path, after)
        change.replace(value)
        change.after = after

    def append(self, key_path: KeyPath, item: Value) -> None:
        """Add to a list, which is created or widened from a single value if need be."""
        self._change(key_path).appended.append(item)

    def remove(self, key_path: KeyPath) -> None:
        """Remove a key or a list item, if it is there, and keep its comments. An emptied list loses its key."""
        self._change(key_path).replace(None)

    def value(self, key_path: KeyPath) -> Any:
        """As it was read. It must be there."""
        value = self._file_of(key_path).data()
        for key in key_path:
            value = value[key]
        return value

    def comments(self, item: KeyPath) -> list[str]:
        return ItemComments(self._file_of(item).spans, item).texts()

    def take_comments(self, item: KeyPath) -> list[str]:
        file = self._file_of(item)
        file.comment_edits.update(ItemComments(file.spans, item).removal())
        return self.comments(item)

    def add_comments(self, item: KeyPath, comments: list[str]) -> None:
        file = self._file_of(item)
        file.comment_edits.add(ItemComments(file.spans, item).addition(comments))

    def apply(self) -> None:
        """Make the queued operations in memory. Later ones refer to the result."""
        for file in self._files:
            file.apply()

    def edited(self) -> dict[Path, bytes]:
        """The new content of each file that changes."""
        return {file.path: content for file in self._files if (content := file.edited()) != file.original}

    def overlay(self) -> Overlay:
        """The disk as it will be, for a reading of the edited catalog."""
        return Overlay(self.edited(), self._parsed)

    def save(self) -> None:
        with replacing(self.edited()):
            for file in self._files:
                if _content(file.path) != file.original:
                    raise file.refusal("it has changed since errdex read it")

    def _change(self, key_path: KeyPath, after: str | None = None) -> ValueChange:
        return self._file_of(key_path, after).change.at(key_path)

    def _file_of(self, key_path: KeyPath, after: str | None = None) -> CatalogFile:
        sibling = [(*key_path[:-1], after)] if after and len(key_path) <= 2 else []
        owners = (file for known in (key_path[:2], *sibling, key_path[:1]) for file in self._files if file.has(known))
        return next(owners, self._files[0])


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Runs that edit one catalog take turns. The lock leaves no file. Windows and some network disks have none."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _content(path: Path) -> bytes:
    with accessing("read", path):
        return path.read_bytes()
