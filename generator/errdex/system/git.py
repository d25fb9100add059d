"""Asks git about the folder that a file is in."""

import os
import subprocess
from pathlib import Path

# Git sets these for a hook, relative to the repository's root; from any other folder they mislead.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")


class GitRefused(Exception):
    """Git is missing, or said no."""


def git(folder: Path, *arguments: str) -> bytes:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    try:
        result = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, env=environment, check=False)
    except OSError as error:
        raise GitRefused(f"git does not run ({error.strerror})") from None
    if result.returncode:
        raise GitRefused(result.stderr.decode(errors="replace").strip().partition("\n")[0])
    return result.stdout
