"""Puts a new build in the place of the last, and refuses if that would lose anything that no build made."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import clean_directory, get_theme_dir, get_theme_names

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model.banner import BANNER_START
from errdex.reading import Accepted
from errdex.system.git import is_ignored

# Holds a digest of each file that errdex built.
BUILD_MARKER = ".errdex-build"

# What the themes of MkDocs, Material and Zensical put in each page, and what they write besides pages.
_GENERATOR_TAG = re.compile(
    rb'<meta name="?generator"? content="?(mkdocs|zensical)-\d'
    rb'|id="mkdocs_keyboard_modal"|var mkdocs_page_name = |MkDocs</a> using a <a href='
)
_THEME_FILES = re.compile(
    r"sitemap\.xml(\.gz)?|objects\.inv|search\.(json|js)|search/(search_index\.js(on)?|(lunr[\w.]*|main|worker)\.js)"
    r"|assets/javascripts/LICENSE|assets/(javascripts|stylesheets)/.+\.[0-9a-f]{8}\.min\.(js|css)(\.map)?"
)


def safe_site_dir(accepted: Accepted, config: MkDocsConfig) -> Path:
    """The folder to build into, unless the project's own files belong in it."""
    site_dir = Path(config.site_dir).resolve()
    catalog, manifest = accepted.catalog, accepted.manifest
    outputs = [output for output in manifest.outputs if not any(map(output.path.is_relative_to, manifest.folders))]
    project_paths = [
        catalog.path,
        Path(config.config_file_path or catalog.path),
        Path(config.docs_dir),
        *manifest.folders,
        *(path for output in outputs for path in (output.source, output.path) if path),
        *catalog.source_paths,
    ]
    if victim := next((path for path in project_paths if path.resolve().is_relative_to(site_dir)), None):
        raise _unsafe_error(site_dir, victim)
    return site_dir


def _unsafe_error(site_dir: Path, victim: Path) -> errors.UnsafeSiteDirError:
    return errors.UnsafeSiteDirError(site_dir=f"the site_dir {short_path(site_dir)}", victim=short_path(victim))


def replace_build(site_dir: Path, fresh: Path) -> None:
    """Empty `site_dir` as MkDocs does, which leaves the hidden files at its top, and fill it from `fresh`."""
    marker = site_dir / BUILD_MARKER
    recorded = marker.read_bytes().split() if marker.exists() else []
    old, new = _digests(site_dir), _digests(fresh)
    known = {*recorded, *new.values()}
    unrecorded = [name for name, digest in old.items() if digest not in known]
    if victim := next(_user_files(site_dir, fresh, unrecorded), None):
        raise _unsafe_error(site_dir, victim)
    site_dir.mkdir(parents=True, exist_ok=True)
    # Both builds are recorded first, so that the next run accepts whatever an interruption leaves.
    marker.write_bytes(b"\n".join(sorted({*old.values(), *new.values()})))
    clean_directory(str(site_dir))
    shutil.copytree(fresh, site_dir, dirs_exist_ok=True, copy_function=shutil.move)
    marker.write_bytes(b"\n".join(sorted(new.values())))


def hide_from_git(site_dir: Path) -> None:
    """Gives the folder a .gitignore of its own, unless git ignores it already."""
    ignore_file = site_dir / ".gitignore"
    if not (os.path.lexists(ignore_file) or is_ignored(site_dir / BUILD_MARKER)):
        ignore_file.write_text("# errdex builds this folder.\n*\n", encoding="utf-8")


def _digests(folder: Path) -> dict[str, bytes]:
    """Each file that emptying the folder would remove, with a digest of its name and content."""
    digests = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not name.startswith(".") and (path.is_symlink() or not path.is_dir()):
            digests[name] = hashlib.sha256(os.fsencode(name) + b"\0" + _content(path)).hexdigest().encode()
    return digests


def _user_files(site_dir: Path, fresh: Path, names: list[str]) -> Iterator[Path]:
    """Of files that errdex has no record of, those that do not show that a build made them."""
    pages = {name for name in names if name.endswith(".html") and _GENERATOR_TAG.search(_content(site_dir / name))}
    sources = [fresh, *(Path(get_theme_dir(theme)) for theme in get_theme_names())]

    def comes_with_pages(name: str) -> bool:
        return not name.endswith(".html") and bool(
            _THEME_FILES.fullmatch(name)
            or any((source / name).is_file() for source in sources)
            or _content(site_dir / name).startswith(f"/* {BANNER_START}".encode())
        )

    for name in names:
        if name not in pages and not (pages and comes_with_pages(name)):
            yield site_dir / name


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
