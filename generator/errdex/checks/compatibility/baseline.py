"""Reads the catalog that `diff` compares with."""

import os
from pathlib import Path

from errdex import errors
from errdex.model import Catalog
from errdex.reading import analyse, analyse_file
from errdex.system.git import GitRefused, git
from errdex.targets import TARGETS


def read_baseline(against: str, path: Path) -> Catalog | None:
    """A file, or the catalog at `path` as a git ref has it. None if the ref is older than the catalog."""
    if os.path.isfile(against):
        return analyse_file(Path(against).absolute(), TARGETS).or_raise().catalog
    folder = path.parent
    try:
        is_shallow = git(folder, "rev-parse", "--is-shallow-repository").strip() == b"true"
    except GitRefused as refusal:
        raise errors.UnknownBaselineError(against=against, reason=str(refusal)) from None
    try:
        commit = git(folder, "rev-parse", "--verify", "--end-of-options", f"{against}^{{commit}}").decode().strip()
    except GitRefused:
        if is_shallow:
            raise errors.ShallowCloneError(against=against) from None
        raise errors.UnknownBaselineError(against=against, reason="the repository has no such commit") from None
    try:
        name = _name_at(commit, path)
        content = name and git(folder, "cat-file", "blob", f"{commit}:{name}")
    except GitRefused as refusal:
        raise errors.UnknownBaselineError(against=against, reason=str(refusal)) from None
    # Findings about the old text must not pass for findings about the file on disk.
    return (
        analyse(path.with_name(f"{path.name}@{commit[:10]}"), content, TARGETS).or_raise().catalog
        if isinstance(content, bytes)
        else None
    )


def _name_at(commit: str, path: Path) -> str | None:
    """The catalog's path in the commit, following a move."""
    name = os.fsdecode(git(path.parent, "rev-parse", "--show-prefix").rstrip(b"\n")) + path.name
    if git(path.parent, "ls-tree", commit, "--", path.name):
        return name
    moves = git(
        path.parent, "diff", "--no-relative", "--name-status", "--find-renames", "--diff-filter=R", "-z", commit
    )
    cells = [*map(os.fsdecode, moves.split(b"\0"))]
    return next((old for old, new in zip(cells[1::3], cells[2::3], strict=True) if new == name), None)
