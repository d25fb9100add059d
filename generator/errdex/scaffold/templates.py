"""Fills in the blanks of the files under files/."""

import os
from pathlib import Path
from string import Template


class _Blanks(Template):
    # Workflows are full of dollar signs.
    delimiter = "@@"


def filled(file: str, **values: str) -> str:
    return _Blanks((Path(__file__).parent / "files" / file).read_text(encoding="utf-8")).substitute(values)


def relative(path: Path, start: Path) -> str:
    return os.path.relpath(path, start).replace(os.sep, "/")
