"""A dirty build is MkDocs's way to make only some of a site's pages."""

import logging

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File


def leave_out(file: File) -> None:
    file.is_modified = lambda: False  # type: ignore[method-assign]


def run_build(config: MkDocsConfig, *, is_dirty: bool, serve_url: str | None = None) -> None:
    logging.getLogger(build.__module__).addFilter(_is_not_about_dirty_builds)
    build(config, serve_url=serve_url, dirty=is_dirty)


def _is_not_about_dirty_builds(record: logging.LogRecord) -> bool:
    """MkDocs warns of stale menus, which our callers see to."""
    return not record.getMessage().startswith("A 'dirty' build")
