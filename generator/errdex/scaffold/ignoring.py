"""Keeps prettier off the generated files, where its changes would be drift."""

import os
import re
from pathlib import Path

from errdex.model.target import Footprint
from errdex.scaffold.blanks import relative

IGNORE_FILE = ".prettierignore"


def ignore_outputs(folder: Path, footprint: Footprint) -> bool:
    """Append the lines that the folder's ignore file lacks. False if it lacks none."""
    files = [output.path for output in footprint.outputs if not any(map(output.path.is_relative_to, footprint.folders))]
    paths = [relative(path, folder) for path in (*footprint.folders, *files) if folder in path.parents]
    wanted = [os.fsencode("/" + re.sub(r"[\\*?\[\]]", r"\\\g<0>", path)) for path in paths]
    file = folder / IGNORE_FILE
    present = file.read_bytes() if file.exists() else b""
    if missing := [line for line in wanted if line not in present.splitlines()]:
        with file.open("ab") as stream:
            stream.write(b"\n" * bool(present) + b"\n".join([b"# errdex generates these.", *missing, b""]))
    return bool(missing)
