"""Fills in the blanks of the files under files/."""

import math
from pathlib import Path
from string import Template

import yaml


class _Blanks(Template):
    # Workflows are full of dollar signs.
    delimiter = "@@"


def filled(file: str, **values: str) -> str:
    return _Blanks((Path(__file__).parent / "files" / file).read_text(encoding="utf-8")).substitute(values)


def address_settings(site_url: str | None, page_suffix: str) -> str:
    """The lines of mkdocs.yml that put each page where its error links to."""
    line = f"site_url: {quoted(site_url)}" if site_url else "# site_url: https://docs.example.com/"
    return f"{line}\nuse_directory_urls: false" if page_suffix == ".html" else line


def quoted(text: str) -> str:
    """The text as one line of YAML, in the quotes that prettier would choose."""
    style = "'" if '"' in text and text.isprintable() else '"'
    return yaml.safe_dump(text, default_style=style, width=math.inf, allow_unicode=True).strip()
