"""Keeps a built site in memory, and brings it up to date a few pages at a time."""

import json
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation

from errdex.reading.files import Stamp, stamp_of
from errdex.site.dirty_builds import leave_out, run_build

SEARCH_INDEX = "search/search_index.json"

# Any other plugin or hook may need to see every page in each build.
_PAGEWISE_PLUGINS = {"search", "material/search"}


@dataclass(frozen=True)
class Preview:
    """The site after a build. Files and pages go by their paths in the built site."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    # Each page that is up to date, with the stamp of its source.
    built: Mapping[str, Stamp] = field(default_factory=dict)
    pending: frozenset[str] = frozenset()
    # The title and front matter of each page in the menu.
    menu: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)


def advance(last: Preview, config: MkDocsConfig, wanted: Set[str], others: int) -> Preview:
    """Build the outdated pages that are `wanted`; if there are none, so many of the `others`."""
    is_partial = set(config.plugins) <= _PAGEWISE_PLUGINS
    selection = config.plugins["errdex-selection"] = _Selection(last, wanted, others, is_partial=is_partial)
    fresh = _built_files(config, is_partial=is_partial)
    skipped = {name: file for name, file in selection.pages.items() if name not in selection.chosen}
    if SEARCH_INDEX in fresh and SEARCH_INDEX in last.files:
        addresses = {file.page.url for file in skipped.values() if file.page}
        fresh[SEARCH_INDEX] = _merged_index(fresh[SEARCH_INDEX], last.files[SEARCH_INDEX], addresses)
    menu = {page.file.dest_uri: (page.title, page.meta) for page in selection.navigation.pages}
    # Every page carries the menu.
    still_valid = selection.current if menu == last.menu else set()
    built = {name: selection.stamps[name] for name in still_valid | selection.chosen}
    kept = {name: last.files[name] for name in skipped if name in last.files}
    return Preview(kept | fresh, built, frozenset(selection.pages.keys() - built.keys()), menu)


class _Selection(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Tells a dirty build which pages to make, and gives the menu the titles of the rest."""

    def __init__(self, last: Preview, wanted: Set[str], others: int, *, is_partial: bool) -> None:
        self._last, self._wanted, self._others, self._is_partial = last, wanted, others, is_partial

    def on_nav(self, nav: Navigation, /, *, files: Files, **_: Any) -> None:
        self.navigation = nav
        pages = files.documentation_pages(inclusion=InclusionLevel.is_in_serve)
        self.pages: dict[str, File] = {file.dest_uri: file for file in pages}
        self.stamps = {file.dest_uri: stamp_of(Path(file.abs_src_path or "")) for file in pages}
        self.current = {name for name, _ in self.stamps.items() & self._last.built.items()}
        self.chosen = self._choose() if self._is_partial else set(self.pages)
        for name in self.pages.keys() - self.chosen:
            leave_out(self.pages[name])
        for page in nav.pages:
            if page.file.dest_uri not in self.chosen and (known := self._last.menu.get(page.file.dest_uri)):
                page.title, page.meta = known

    def _choose(self) -> set[str]:
        outdated = self.pages.keys() - self.current
        untitled = {page.file.dest_uri for page in self.navigation.pages} - self._last.menu.keys()
        return (untitled & self.pages.keys()) | (outdated & self._wanted or set(sorted(outdated)[: self._others]))


def _built_files(config: MkDocsConfig, *, is_partial: bool) -> dict[str, bytes]:
    with TemporaryDirectory(prefix="errdex-") as scratch:
        config.site_dir = scratch
        run_build(config, is_dirty=is_partial, serve_url=config.site_url)
        paths = (path for path in Path(scratch).rglob("*") if path.is_file())
        return {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}


def _merged_index(fresh: bytes, last: bytes, skipped: Set[str]) -> bytes:
    """The theme indexes only the pages that were built, so the entries of the others are carried over."""
    index = json.loads(fresh)
    kept = [entry for entry in json.loads(last)["docs"] if entry["location"].partition("#")[0] in skipped]
    return json.dumps({"config": index["config"], "docs": kept + index["docs"]}).encode()
