"""The files of an earlier commit."""

import errno
import os
import re
from functools import cached_property
from pathlib import Path

from errdex import errors
from errdex.model.globs import fits
from errdex.reading.files import Files
from errdex.system.git import GitRefused, git

_FORMAT_KEY = re.compile(
    rb"""(?:^|[{,]|\xef\xbb\xbf|\xff\xfe|\xfe\xff)\s*["']?errdex["']?\s*:\s*["']?\d""", re.MULTILINE
)
_LINK_MODE = b"120000"


class Commit(Files):
    """Paths are absolute, as if the commit were checked out. What its repository does not hold is on the disk."""

    def __init__(self, ref: str, folder: Path) -> None:
        self.root = Path(os.fsdecode(git(folder, "rev-parse", "--show-toplevel").removesuffix(b"\n"))).resolve()
        try:
            self.id = git(self.root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").decode().strip()
        except GitRefused:
            if git(self.root, "rev-parse", "--is-shallow-repository").strip() == b"true":
                raise errors.ShallowCloneError(against=ref) from None
            raise GitRefused("the repository has no such commit") from None

    def has(self, path: Path) -> bool:
        return bool(self._entry(path))

    def content(self, path: Path) -> bytes:
        """A link is followed, as it is on disk."""
        seen = set()
        while path not in seen and path.is_relative_to(self.root):
            seen.add(path)
            content = git(self.root, "cat-file", "blob", f"{self.id}:{path.relative_to(self.root).as_posix()}")
            if not self._entry(path).startswith(_LINK_MODE):
                return content
            path = Path(os.path.normpath(path.parent / os.fsdecode(content)))
        raise GitRefused(f"the link to {path.name} leads to no file of the commit")

    def earlier_path(self, path: Path) -> Path | None:
        """Where the commit has this file of the working tree, following a move."""
        if self.has(path):
            return path
        cells = self._changes("R")
        moved_from = {self.root / new: self.root / old for old, new in zip(cells[1::3], cells[2::3], strict=True)}
        return moved_from.get(path)

    def deleted_catalogs(self) -> list[Path]:
        """Those that the working tree has neither in their place nor, as far as git can tell, in another."""
        names = [name for name in self._changes("D")[1::2] if name.lower().endswith((".yaml", ".yml", ".json"))]
        files = [self.root / name for name in names if not self._entry(self.root / name).startswith(_LINK_MODE)]
        # Without its zero bytes, the key reads the same in UTF-16.
        return [path for path in files if _FORMAT_KEY.search(self.content(path).replace(b"\0", b""))]

    def read(self, path: Path) -> bytes:
        if not self._is_versioned(path):
            return super().read(path)
        if path not in self._paths:
            raise FileNotFoundError(errno.ENOENT, "the commit has no such file")
        return self.content(path)

    def matching(self, folder: Path, pattern: str) -> list[Path]:
        wanted = Path(os.path.normpath(folder / pattern))
        if not self._is_versioned(wanted):
            return super().matching(folder, pattern)
        if wanted in self._paths:
            return [wanted]
        found = (path for path in self._paths if path.is_relative_to(folder) or ".." in pattern)
        segments = os.path.relpath(wanted, folder).split(os.sep)
        return sorted(
            (path for path in found if fits(os.path.relpath(path, folder).split(os.sep), segments)), key=Path.as_posix
        )

    def label(self, path: Path) -> Path:
        # Findings about the old text must not pass for findings about the file on disk.
        return path.with_name(f"{path.name}@{self.id[:10]}")

    def _entry(self, path: Path) -> bytes:
        return git(self.root, "--literal-pathspecs", "ls-tree", self.id, "--", path.relative_to(self.root).as_posix())

    def _changes(self, kind: str) -> list[str]:
        options = ("--name-status", "--find-renames", f"--diff-filter={kind}", "-z")
        return os.fsdecode(git(self.root, "diff", *options, self.id, "--")).split("\0")

    def _is_versioned(self, path: Path) -> bool:
        """Git lists a submodule, and a link to a folder, as one entry."""
        return path.is_relative_to(self.root) and self._paths.keys().isdisjoint(path.parents)

    @cached_property
    def _paths(self) -> dict[Path, None]:
        names = git(self.root, "ls-tree", "-r", "--name-only", "-z", self.id).split(b"\0")
        return dict.fromkeys(self.root / os.fsdecode(name) for name in names if name)
