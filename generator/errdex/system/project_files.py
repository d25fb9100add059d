"""Lists the files of the project that a catalog belongs to, less what is installed in it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from errdex.system.git import GitRefused, git, repository_roots

_NOT_OWN = ("node_modules", "site-packages", "__pycache__")


def project_files(catalog: Path, project: Path) -> list[str]:
    """Those of the catalog's repository, or else those under `project`."""
    too_wide = (Path(os.path.expanduser("~")), Path(catalog.anchor))
    roots = repository_roots(catalog.parent)
    if roots and roots[0] not in too_wide:
        # A module that git ignores can be imported all the same.
        excludes = [f"--exclude={pattern}" for pattern in ("!*.py", *_NOT_OWN)]
        with suppress(GitRefused):
            listing = git(roots[0], "ls-files", "-z", "--cached", "--others", "--exclude-standard", *excludes)
            names = os.fsdecode(listing).split("\0")[:-1]
            # The repository may ignore the whole project.
            if catalog.relative_to(roots[0]).as_posix() in names:
                return [f"{roots[0]}{os.sep}{name.replace('/', os.sep)}" for name in names]
    return [] if project in too_wide or not catalog.is_file() else list(files_under(project))


def files_under(folder: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        is_environment = "pyvenv.cfg" in names or "conda-meta" in folders
        folders[:] = sorted(name for name in folders if not (is_environment or name in _NOT_OWN or name[0] == "."))
        yield from (os.path.join(parent, name) for name in sorted(names))
