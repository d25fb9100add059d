"""Lists the files under a source path, less those that git ignores."""

import os
from pathlib import Path

from errdex.system.git import GitRefused, git


def files_under(root: Path) -> list[Path]:
    if not root.is_dir():
        return [root]
    try:
        names = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    except GitRefused:
        return _walked(root)
    paths = [root / os.fsdecode(name) for name in names.split(b"\0") if name]
    # Git lists a submodule, or any repository inside this one, as a single folder.
    return [file for path in paths for file in (files_under(path) if os.path.exists(path / ".git") else [path])]


def _walked(root: Path) -> list[Path]:
    """Outside a repository, what a repository would ignore is told by its looks."""
    found: list[Path] = []
    for parent, folders, names in os.walk(root):
        if "pyvenv.cfg" in names:
            folders.clear()
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        found += (Path(parent, name) for name in names)
    return found
