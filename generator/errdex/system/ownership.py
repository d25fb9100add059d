"""A file that is replaced stays its owner's."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def copy_owner_and_mode(original: Path, replacement: Path) -> None:
    if sys.platform != "win32":
        status = original.stat()
        # Only root may give a file away, and only root's files would lock the owner out.
        with suppress(PermissionError):
            os.chown(replacement, status.st_uid, status.st_gid)
    shutil.copymode(original, replacement)
