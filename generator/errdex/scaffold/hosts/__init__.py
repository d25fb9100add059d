"""Finds the docs that a project already has."""

from pathlib import Path

from errdex.model.site import MKDOCS_CONFIGS, ZENSICAL_CONFIG
from errdex.scaffold.hosts.host import DocsHost
from errdex.scaffold.hosts.mkdocs_host import MkDocsHost
from errdex.scaffold.hosts.sphinx_host import SphinxHost

# The nearest first. Of several folders, one that is usual for the main docs comes before a translation or a sample.
_PLACES = (".", *(f"{top}/{name}" for name in (".", "source", "en", "*") for top in ("[Dd]ocs", "[Dd]oc")))


def find_hosts(folder: Path) -> list[DocsHost]:
    """At most one for each tool."""
    mkdocs = (MkDocsHost(file) for file in _files(folder, *MKDOCS_CONFIGS) if not _is_for_zensical(file))
    sphinx = (host for host in map(SphinxHost, _files(folder, "conf.py")) if host.is_sphinx)
    return [host for host in (next(mkdocs, None), next(sphinx, None)) if host]


def _files(folder: Path, *names: str) -> list[Path]:
    files = (file for place in _PLACES for name in names for file in sorted(folder.glob(f"{place}/{name}")))
    return list(filter(Path.is_file, files))


def _is_for_zensical(config: Path) -> bool:
    """Zensical takes no plugin, and a project that has moved to it may have kept its mkdocs.yml."""
    return config.with_name(ZENSICAL_CONFIG).is_file()
