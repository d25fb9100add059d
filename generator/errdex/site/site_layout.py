"""Reads the folders of a site that a project already has."""

import tomllib
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model.site import MKDOCS_CONFIGS, ZENSICAL_CONFIG, SiteLayout
from errdex.site.config import reading_config


def existing_site(folder: Path) -> SiteLayout | None:
    config = next((folder / name for name in (*MKDOCS_CONFIGS, ZENSICAL_CONFIG) if (folder / name).is_file()), None)
    if config is None:
        return None
    with reading_config(config):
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
