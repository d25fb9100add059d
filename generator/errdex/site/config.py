"""Finds and loads mkdocs.yml, and refuses one under which a build would erase something."""

from pathlib import Path
from typing import Any

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.reading import Accepted

# MkDocs leaves hidden files when it empties a folder, so this outlasts a build that was interrupted.
BUILD_MARKER = ".errdex-build"


def find_config(catalog_path: Path, given: Path | None) -> Path:
    candidates = (
        [given]
        if given
        else [folder / name for folder in catalog_path.parents for name in ("mkdocs.yml", "mkdocs.yaml")]
    )
    for candidate in candidates:
        if candidate.is_file():
            return candidate.resolve()
    raise errors.SiteSetupError(
        reason=f"there is no {given}" if given else "there is no mkdocs.yml at or above the catalog"
    )


def load(catalog: Catalog | None, path: Path, **overrides: Any) -> MkDocsConfig:
    pages = catalog.outputs.site if catalog else None
    if catalog and not pages:
        raise errors.SiteSetupError(
            reason="the catalog has no `outputs.site`",
            hint="Add the pages' folder under `outputs`, as in `site: ../site`.",
        )
    try:
        config = load_config(str(path), **overrides)
    except (MkDocsException, UnicodeError) as error:
        raise errors.SiteSetupError(
            reason=f"MkDocs refuses {short_path(path)}: {error}",
            hint="Mend it; `docs_dir` must hold the pages, and `site_dir` must be a folder apart, such as build/site.",
        ) from None
    docs_dir = Path(config.docs_dir)
    if pages and not pages.resolve().is_relative_to(docs_dir.resolve()):
        raise errors.SiteSetupError(
            reason=f"the pages are in {short_path(pages)}, outside the docs_dir {short_path(docs_dir)}"
        )
    return config


def claim_site_dir(accepted: Accepted, config: MkDocsConfig) -> None:
    """Mark the folder as a build's, unless emptying it would lose anything but an earlier build."""
    site_dir = Path(config.site_dir).resolve()
    catalog, footprint = accepted.catalog, accepted.footprint
    outputs = [output for output in footprint.outputs if not any(map(output.path.is_relative_to, footprint.folders))]
    precious = [
        catalog.path,
        Path(config.config_file_path),
        Path(config.docs_dir),
        *footprint.folders,
        *(path for output in outputs for path in (output.source, output.path) if path),
        *catalog.source_paths,
    ]
    victim = next((path for path in precious if path.resolve().is_relative_to(site_dir)), None)
    try:
        is_earlier_build = (site_dir / BUILD_MARKER).exists() or all(
            (site_dir / name).exists() for name in ("sitemap.xml", "404.html")
        )
        if victim is None and site_dir.exists() and not is_earlier_build:
            victim = next((path for path in sorted(site_dir.iterdir()) if not path.name.startswith(".")), None)
        if victim is not None:
            raise errors.UnsafeSiteDirError(site_dir=f"the site_dir {short_path(site_dir)}", victim=short_path(victim))
        site_dir.mkdir(parents=True, exist_ok=True)
        (site_dir / BUILD_MARKER).touch()
    except OSError as error:
        raise errors.FileAccessError(action="write", path=short_path(site_dir), reason=str(error.strerror)) from None
