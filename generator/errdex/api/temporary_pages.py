"""The pages of a catalog that has no `outputs.site`, in a temporary folder with the mkdocs.yml of `init`."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from errdex import sync
from errdex.api.catalogs import project_folder
from errdex.api.hosting import site_manifest
from errdex.model import Catalog
from errdex.model.site import site_url_of
from errdex.scaffold.templates import address_settings, filled, quoted


class TemporaryPages:
    def __init__(self, catalog_path: Path, scratch: Path) -> None:
        top = project_folder(catalog_path)
        self.config = scratch / "mkdocs.yml"
        self.folder = scratch / "site"
        self._site_dir = top / "build/site"
        # Banners reach the built site, so they name the catalog as from within the project, not by this machine's path.
        self._named_catalog = scratch / catalog_path.relative_to(top)
        self.folder.mkdir()
        self._configure("Errors", None, "/")

    def write(self, catalog: Catalog) -> Catalog:
        """Returns the catalog with this folder as its `outputs.site`."""
        catalog = replace(catalog, output_paths={**catalog.output_paths, "site": self.folder})
        owner = replace(catalog, path=self._named_catalog)
        manifest = site_manifest(owner, self.folder)
        sync.apply(sync.plan(owner, manifest), manifest, force=False)
        self._configure(f"{catalog.project.name} errors", catalog.project.docs_url, catalog.project.page_suffix)
        return catalog

    def _configure(self, title: str, docs_url: str | None, page_suffix: str) -> None:
        text = filled(
            "mkdocs.yml",
            # Themes take the name for HTML, in attributes too.
            site_name=quoted(html.escape(title)),
            address_settings=address_settings(site_url_of(docs_url, self.folder, self.folder), page_suffix),
            docs_dir=self.folder.name,
            site_dir=quoted(str(self._site_dir)),
        )
        # `serve` rebuilds every page when this file is saved.
        if not self.config.exists() or self.config.read_text(encoding="utf-8") != text:
            self.config.write_text(text, encoding="utf-8")


@contextmanager
def temporary_pages(catalog_path: Path) -> Iterator[TemporaryPages]:
    with TemporaryDirectory(prefix="errdex-") as scratch:
        yield TemporaryPages(catalog_path, Path(scratch).resolve())
