"""Asks git about the folder that a file is in."""

import os
from pathlib import Path

# Git sets these for a hook, relative to the repository's root; from any other folder they mislead.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")


class GitRefused(Exception):
    """Git is missing, or said no."""


def repository_roots(folder: Path) -> list[Path]:
    """The working trees that hold the folder, from the nearest outwards."""
    return [parent for parent in (folder, *folder.parents) if os.path.exists(parent / ".git")]


def untracked_files() -> set[str]:
    """The real paths of the files here that are neither ignored nor in the index, which in a hook is the commit's."""
    listing = git(Path.cwd(), "ls-files", "-z", "--others", "--exclude-standard", ":/", keeps_index=True)
    return {os.path.abspath(os.fsdecode(name)) for name in listing.split(b"\0") if name}


def is_ignored(file: Path) -> bool:
    """Whether git ignores the file, which need not exist. A tracked file is not ignored, nor one outside git."""
    roots = repository_roots(file.parent)
    if not roots:
        return False
    try:
        git(roots[0], "check-ignore", "--quiet", "--", str(file))
    except GitRefused:
        return False
    return True


def git(folder: Path, *arguments: str, keeps_index: bool = False) -> bytes:
    # Most commands never run git, and must start quickly.
    import subprocess

    dropped = {*_HOOK_VARIABLES} - ({"GIT_INDEX_FILE"} if keeps_index else set())
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    try:
        result = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, env=environment, check=False)
    except OSError as error:
        raise GitRefused(f"git does not run ({error.strerror})") from None
    if result.returncode:
        raise GitRefused(result.stderr.decode(errors="replace").strip().partition("\n")[0])
    return result.stdout
