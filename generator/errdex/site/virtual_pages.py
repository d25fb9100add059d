"""Puts pages that exist only in memory among a site's files, and into its navigation."""

import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel, file_sort_key
from mkdocs.structure.pages import Page

from errdex.model.banner import named_owner
from errdex.targets.jinja import COMPILED_TEMPLATES

# What renders each page and asset, by its path.
Pages = Mapping[str, Callable[[], str]]
UNPUBLISHED = (InclusionLevel.DRAFT, InclusionLevel.EXCLUDED)


class WholeSitePlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Gives MkDocs the pages as it would find them in `docs_dir`."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        pages = [_KeptFile.generated(config, name, content=render().encode()) for name, render in self._pages.items()]
        for file in sorted(pages, key=file_sort_key):
            files.append(file)

    def on_env(self, env: Environment, /, **_: object) -> None:
        """Compiling the theme's templates is half of a small build."""
        env.bytecode_cache = COMPILED_TEMPLATES


class _KeptFile(File):
    def is_modified(self) -> bool:
        """A dirty build would make every page in memory again. The preview removes those that have changed."""
        return not Path(self.abs_dest_path).exists()


def add_to_site(generated: list[File], files: Files, config: MkDocsConfig, folder: str, catalog_path: Path) -> None:
    _make_room(generated, files, catalog_path)
    _set_inclusion(generated, config)
    menu = []
    for file in generated:
        files.append(file)
        if file.inclusion in UNPUBLISHED:
            continue
        parent, name = posixpath.split(file.src_uri)
        # Each page carries the whole navigation, so listing every error there would make the site's size quadratic.
        is_listing = file.is_documentation_page() and (parent == folder or name == "index.md")
        if is_listing:
            menu.append(file.src_uri)
        if config.nav or not is_listing:
            file.inclusion = InclusionLevel.NOT_IN_NAV
    if config.nav and menu and not _names_any(config.nav, [folder, *menu]):
        title = posixpath.basename(folder).replace("-", " ").replace("_", " ").capitalize()
        config.nav.append({title: menu})


def _set_inclusion(generated: list[File], config: MkDocsConfig) -> None:
    """The lookup's index has every error, so the assets are left out wherever all the pages are."""
    pages = [file for file in generated if file.is_documentation_page()]
    for patterns, level in (config.draft_docs, InclusionLevel.DRAFT), (config.exclude_docs, InclusionLevel.EXCLUDED):
        matched = [file for file in generated if patterns and patterns.match_file(file.src_uri)]
        for file in generated if set(matched).issuperset(pages) else matched:
            file.inclusion = level


@contextmanager
def shown_in_menu(page: Page, listing: Page) -> Iterator[None]:
    """An error follows its listing in the menu on its own page alone. At the top, it would become a tab."""
    siblings = listing.parent.children if listing.parent else [listing]
    siblings.insert(place := siblings.index(listing) + 1, page)
    page.parent = listing.parent
    # This marks its sections too.
    current = page if listing.parent else listing
    current.active = True
    yield
    current.active = False
    del siblings[place]


def _make_room(generated: list[File], files: Files, catalog_path: Path) -> None:
    """Two sources can make one address, as README.md and index.md do."""
    by_address = {file.dest_uri: file for file in generated}
    for file in [file for file in files if file.dest_uri in by_address]:
        if not (file.inclusion is InclusionLevel.EXCLUDED or _is_made_from(file, catalog_path)):
            raise PluginError(
                f"errdex: the site already has {file.src_uri}, at the address of {by_address[file.dest_uri].src_uri}."
                "\n  → Move that file, or give the plugin another `folder`."
            )
        files.remove(file)


def _is_made_from(file: File, catalog_path: Path) -> bool:
    """Whether `outputs.site` has written it."""
    if not file.abs_src_path:
        return False
    folder = Path(file.abs_src_path).parent.resolve()
    return named_owner(file.content_bytes.decode(errors="replace"), str(folder)) == str(catalog_path)


def _names_any(entry: object, paths: list[str]) -> bool:
    if isinstance(entry, dict):
        entry = list(entry.values())
    if isinstance(entry, list):
        return any(_names_any(item, paths) for item in entry)
    return posixpath.normpath(str(entry).lstrip("/")) in paths
