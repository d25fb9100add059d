"""What the Sphinx extension and the MkDocs plugin share. A host is the tool that builds a project's own docs."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from errdex import errors
from errdex.api.catalogs import find_catalog, project_folder
from errdex.model import Catalog
from errdex.model.site import DEFAULT_FOLDER
from errdex.model.target import Manifest
from errdex.reading.manifest import manifest_of
from errdex.targets import TARGETS


def catalog_for_host(setting: str | None, config_folder: Path) -> Path:
    """`setting` is the catalog's path as the host's configuration gives it."""
    return find_catalog(config_folder / setting if setting else None, also_from=config_folder)


def checked_folder(setting: object) -> str:
    """The folder as it stands in addresses."""
    folder = PurePosixPath(str(setting))
    if not (setting and folder.parts and all(re.fullmatch(r"\w[\w .-]*", part) for part in folder.parts)):
        raise errors.SiteSetupError(
            reason=f"the pages' folder is given as {setting!r}",
            hint=f"Name a folder inside the docs, such as {DEFAULT_FOLDER}.",
        )
    return str(folder)


def site_manifest(catalog: Catalog, folder: Path) -> Manifest:
    """The site's pages and assets in `folder`, whether or not the catalog has `outputs.site`."""
    return manifest_of(replace(catalog, output_paths={**catalog.output_paths, "site": folder}), [TARGETS["site"]()])


def pages_in_memory(catalog: Catalog, folder: str) -> dict[str, Callable[[], str]]:
    """What renders each page and asset, by its path within `folder`."""
    # Banners give the way from a page to the catalog. From `docs_dir`, it could lead through this machine's folders.
    top = project_folder(catalog.path) / folder
    return {page.path.relative_to(top).as_posix(): cache(page.render) for page in site_manifest(catalog, top).outputs}
