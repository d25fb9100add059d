"""Finds the docs that a project already has."""

from itertools import islice
from pathlib import Path

from errdex.model.site import MKDOCS_CONFIGS, ZENSICAL_CONFIG
from errdex.scaffold.hosts.mkdocs_host import MkDocsHost
from errdex.scaffold.hosts.sphinx_host import SphinxHost

DocsHost = MkDocsHost | SphinxHost

# The nearest first. Of several folders, one that is usual for the main docs comes before a translation or a sample.
_PLACES = (".", *(f"{top}/{name}" for name in (".", "source", "en", "*") for top in ("[Dd]ocs", "[Dd]oc")))


def find_hosts(folder: Path) -> list[DocsHost]:
    """At most one for each tool."""
    # Zensical takes no plugin, and a project that has moved to it may have kept its mkdocs.yml.
    configs = _files(folder, *MKDOCS_CONFIGS)
    mkdocs = (MkDocsHost(file) for file in configs if not file.with_name(ZENSICAL_CONFIG).is_file())
    sphinx = (host for host in map(SphinxHost, _files(folder, "conf.py")) if host.is_sphinx)
    return [*islice(mkdocs, 1), *islice(sphinx, 1)]


def builds(host: DocsHost, pages: Path) -> bool:
    """Whether the docs take in this folder, as an `outputs.site`. Its pages are written for MkDocs."""
    return isinstance(host, MkDocsHost) and pages.resolve().is_relative_to(host.docs_dir)


def _files(folder: Path, *names: str) -> list[Path]:
    files = (file for place in _PLACES for name in names for file in sorted(folder.glob(f"{place}/{name}")))
    return list(filter(Path.is_file, files))
