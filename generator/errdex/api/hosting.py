"""What the Sphinx extension and the MkDocs plugin share. A host is the tool that builds a project's own docs."""

from dataclasses import replace
from pathlib import Path

from errdex.api.catalogs import find_catalog
from errdex.model import Catalog
from errdex.model.target import Manifest
from errdex.reading import Analysis, analyse_file
from errdex.reading.files import Files
from errdex.reading.manifest import manifest_of
from errdex.targets import TARGETS

DEFAULT_FOLDER = "error-reference"


def analyse_for_host(setting: str | None, config_folder: Path, files: Files) -> Analysis:
    """`setting` is the catalog's path as the host's configuration gives it."""
    path = find_catalog(config_folder / setting if setting else None, also_from=config_folder)
    return analyse_file(path, TARGETS, files)


def site_manifest(catalog: Catalog, folder: Path) -> Manifest:
    """The site's pages and assets in `folder`, whether or not the catalog has `outputs.site`."""
    return manifest_of(replace(catalog, output_paths={**catalog.output_paths, "site": folder}), [TARGETS["site"]()])
