"""Says what site to build, and loads its configuration."""

import errno
import io
import os
import posixpath
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.model.site import MKDOCS_CONFIGS, ZENSICAL_CONFIG, SiteLayout, site_url_of
from errdex.site.virtual_pages import Pages, WholeSitePlugin

SITE_SCRIPT = "assets/errdex-site.js"
_STYLESHEET = "assets/errdex-pages.css"
# The docs_dir, and so the `outputs.site`, of a site whose pages are in memory. It is empty.
NO_DOCS = Path(__file__).with_name("no_docs")


class Site(NamedTuple):
    # None while the catalog has never been valid.
    catalog: Catalog | None
    # The project's mkdocs.yml, or the text of errdex's own.
    config: Path | str
    # Those that are not on the disk.
    pages: Pages


def find_config(catalog_path: Path, given: Path | None) -> Path:
    candidates = [given] if given else [folder / name for folder in catalog_path.parents for name in MKDOCS_CONFIGS]
    for candidate in candidates:
        if candidate.is_file():
            return candidate.resolve()
    raise errors.SiteSetupError(
        reason=f"there is no {given}" if given else "there is no mkdocs.yml at or above the catalog"
    )


def load(site: Site, **overrides: Any) -> MkDocsConfig:
    if isinstance(site.config, str):
        config = load_config(io.StringIO(site.config), **overrides)
        config.plugins["errdex-pages"] = WholeSitePlugin(site.pages)
        return config
    pages = site.catalog.output_paths.get("site") if site.catalog else None
    if site.catalog and not pages:
        raise errors.SiteSetupError(
            reason="the catalog has no `outputs.site`",
            hint="Leave out `-f`, or add the pages' folder under `outputs`, as in `site: ../site`. "
            "If the file has the errdex plugin, run MkDocs itself.",
        )
    with _reading_config(site.config):
        config = load_config(str(site.config), **overrides)
    docs_dir = Path(config.docs_dir)
    if pages and not pages.resolve().is_relative_to(docs_dir.resolve()):
        raise errors.SiteSetupError(
            reason=f"the pages are in {short_path(pages)}, outside the docs_dir {short_path(docs_dir)}"
        )
    return config


def existing_site(folder: Path) -> SiteLayout | None:
    config = next((folder / name for name in (*MKDOCS_CONFIGS, ZENSICAL_CONFIG) if (folder / name).is_file()), None)
    if config is None:
        return None
    with _reading_config(config):
        keys = _settings(config)
    folders = keys.get("docs_dir") or "docs", keys.get("site_dir") or "site"
    if not all(isinstance(name, str) for name in folders):
        raise errors.SiteSetupError(
            reason=f"`docs_dir` or `site_dir` in {short_path(config)} is no path", hint="Give each one folder."
        )
    return SiteLayout(config, *((folder / name).resolve() for name in folders))


def _settings(config: Path) -> dict[str, Any]:
    with config.open("rb") as file:
        if config.name == ZENSICAL_CONFIG:
            document = tomllib.load(file)
            return dict(document.get("project", document))
        # It is not validated: its plugins need not be installed here, nor its docs_dir exist yet.
        settings = MkDocsConfig(config_file_path=str(config))
        settings.load_file(file)
        return dict(settings)


def page_suffix(config: MkDocsConfig) -> str:
    return "/" if config.use_directory_urls else ".html"


def pages_folder(config: MkDocsConfig, pages: Path) -> str:
    """The folder's path within the site. It is empty for the top."""
    return "/".join(pages.resolve().relative_to(Path(config.docs_dir).resolve()).parts)


def add_stylesheet(config: MkDocsConfig, folder: str) -> None:
    config.extra_css = list(dict.fromkeys([*config.extra_css, posixpath.join(folder, _STYLESHEET)]))


def supply_defaults(config: MkDocsConfig, catalog: Catalog) -> None:
    """Fills in the pages' stylesheet and what the 404 page needs, where mkdocs.yml does not say it."""
    pages, docs_dir = catalog.output_paths.get("site"), Path(config.docs_dir)
    config.site_url = (
        config.site_url
        or site_url_of(catalog.project.docs_url, pages, docs_dir)
        or site_url_of(os.environ.get("ERRDEX_SITE_URL"), docs_dir, docs_dir)
    )
    if pages:
        add_stylesheet(config, pages_folder(config, pages))
    # A site that has other pages too keeps its own search and 404 page, unless it asks.
    if pages and pages.resolve() == docs_dir.resolve() and SITE_SCRIPT not in map(str, config.extra_javascript):
        config.extra_javascript.append(SITE_SCRIPT)


@contextmanager
def _reading_config(path: Path) -> Iterator[None]:
    """Turns whatever stops the reading of a site's configuration into a failure that names the cause."""
    try:
        yield
    except (MkDocsException, RecursionError, OSError, TypeError, ValueError) as error:
        # MkDocs follows INHERIT until the stack or the open files run out.
        if isinstance(error, RecursionError) or getattr(error, "errno", None) == errno.EMFILE:
            raise errors.SiteSetupError(
                reason=f"`INHERIT` in {short_path(path)} goes round in a circle",
                hint="No configuration may inherit from itself, directly or through others.",
            ) from None
        raise errors.SiteSetupError(
            reason=f"{short_path(path)} is refused: {error}",
            hint="Mend it; `docs_dir` must hold the pages, and `site_dir` must be a folder apart, such as build/site.",
        ) from None
