"""Where a project's site is configured, written and built."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

# Where errdex's pages go within a site that has others too.
DEFAULT_FOLDER = "error-reference"
MKDOCS_CONFIGS = ("mkdocs.yml", "mkdocs.yaml")
ZENSICAL_CONFIG = "zensical.toml"


class SiteLayout(NamedTuple):
    config: Path
    docs_dir: Path
    site_dir: Path


def site_url_of(docs_url: str | None, pages: Path | None, docs_dir: Path) -> str | None:
    """The address of the whole site, given that of the pages' folder within it. None if the two do not agree."""
    if not (docs_url and pages and pages.resolve().is_relative_to(docs_dir.resolve())):
        return None
    address = docs_url.rstrip("/")
    for folder in reversed(pages.resolve().relative_to(docs_dir.resolve()).parts):
        address, _, last = address.rpartition("/")
        if unquote(last) != folder:
            return None
    return f"{address}/" if re.match(r"https?://[^/]", address) else None
