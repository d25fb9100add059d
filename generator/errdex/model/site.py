"""Where a project's site is configured, written and built."""

from pathlib import Path
from typing import NamedTuple

ZENSICAL_CONFIG = "zensical.toml"


class SiteLayout(NamedTuple):
    config: Path
    docs_dir: Path
    site_dir: Path
