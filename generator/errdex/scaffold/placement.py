"""Chooses a new project's name, and paths that are not taken for its module, reference and pages."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from errdex.model.banner import opening, owner_sentence
from errdex.model.names import why_not_identifier
from errdex.model.site import DEFAULT_FOLDER, SiteLayout
from errdex.scaffold.hosts import find_hosts

_NOT_THE_PRODUCT = {"test", "tests", "testing", "docs", "examples", "scripts", "tools", "benchmarks", "migrations"}


def project_name(folder: Path) -> str:
    return _distribution_name(folder) or folder.name.encode(errors="replace").decode() or "My project"


def first_outputs(folder: Path, catalog: Path, *, full: bool) -> dict[str, Path]:
    """Those of a new catalog, less its pages."""
    stem = _import_name(_distribution_name(folder) or folder.name)
    standalone = "app_errors" if why_not_identifier(stem) else f"{stem}_errors"
    source, generated = folder / "src", folder / "generated"
    if package := _own_package(folder):
        module = _free_path(catalog, package, ".py", "errors", "catalog_errors")
    else:
        module = _free_path(catalog, source if any(source.glob("*.py")) else folder, ".py", standalone)
    if full:
        python = module.with_suffix("") if package else generated / standalone
        return {"python": python, "markdown": generated / "error-reference.md", "json": generated / "errors.json"}
    # Sphinx and MkDocs warn of a page that their navigation lacks, so the reference stays out of their way.
    docs = folder / ("catalog" if find_hosts(folder) else "docs")
    return {"python": module, "markdown": _free_path(catalog, docs, ".md", "errors", "error-reference")}


def place_for_pages(folder: Path, site: SiteLayout | None) -> Path:
    """The pages join a site that the project already has."""
    is_shared = site is not None and site[1:] != (folder / "site", folder / "build/site")
    return site.docs_dir / DEFAULT_FOLDER if site and is_shared else folder / "site"


def new_site(folder: Path, pages: Path) -> SiteLayout:
    usual = folder / "build/site"
    overlaps = usual.is_relative_to(pages) or pages.is_relative_to(usual)
    return SiteLayout(folder / "mkdocs.yml", pages, folder / "_site" if overlaps else usual)


def free_folder(docs_dir: Path, name: str) -> str:
    """A page of the same name would have the folder's address."""
    taken = {entry.stem.lower() for entry in docs_dir.glob("*")}
    return next(stem for stem in _stems(name) if stem not in taken)


def _own_package(folder: Path) -> Path | None:
    """The package that is named after the project, or else the only one."""
    names = [_import_name(_distribution_name(folder)), _import_name(folder.name)]
    in_src, flat = _packages(folder / "src"), _packages(folder)
    named = [package for name in names for package in (*in_src, *flat) if package.name.lower() == name]
    candidates = named[:1] or in_src or flat
    return candidates[0] if len(candidates) == 1 else None


def _packages(parent: Path) -> list[Path]:
    folders = sorted(file.parent for file in parent.glob("*/__init__.py"))
    return [folder for folder in folders if folder.name.isidentifier() and folder.name not in _NOT_THE_PRODUCT]


def _distribution_name(folder: Path) -> str:
    with suppress(OSError, ValueError, KeyError, TypeError):
        settings = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8-sig"))
        return str((settings.get("project") or settings["tool"]["poetry"])["name"]).strip()
    return ""


def _import_name(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")


def _free_path(catalog: Path, parent: Path, suffix: str, *preferred: str) -> Path:
    """A folder of the same name would hide a module, and some file systems ignore case."""
    taken = {name.lower() for name in os.listdir(parent)} if parent.is_dir() else set()
    stems = _stems(*preferred)
    unhidden = (stem for stem in stems if stem not in taken or _is_output_of(catalog, parent / stem / "__init__.py"))
    paths = (parent / f"{stem}{suffix}" for stem in unhidden)
    return next(path for path in paths if path.name not in taken or _is_output_of(catalog, path))


def _is_output_of(catalog: Path, path: Path) -> bool:
    """A catalog that is made anew takes over what the one before it generated."""
    with suppress(OSError):
        return owner_sentence(catalog, str(path.parent)) in opening(path.read_text(encoding="utf-8", errors="replace"))
    return False


def _stems(*preferred: str) -> Iterator[str]:
    yield from preferred
    yield from (f"{preferred[-1]}_{number}" for number in count(2))
