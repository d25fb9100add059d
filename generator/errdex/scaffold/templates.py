"""Fills in the blanks of the files under files/."""

import math
import os
from pathlib import Path
from string import Template

import yaml


class _Blanks(Template):
    # Workflows are full of dollar signs.
    delimiter = "@@"


def filled(file: str, **values: str) -> str:
    return _Blanks((Path(__file__).parent / "files" / file).read_text(encoding="utf-8")).substitute(values)


def quoted(text: str) -> str:
    """The text as one line of YAML, in the quotes that prettier would choose."""
    style = "'" if '"' in text and text.isprintable() else '"'
    return yaml.safe_dump(text, default_style=style, width=math.inf, allow_unicode=True).strip()


def relative(path: Path, start: Path) -> str:
    return os.path.relpath(path, start).replace(os.sep, "/")
