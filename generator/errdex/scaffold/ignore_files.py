"""Tells other tools which files are generated: prettier must not change them, and a review need not show them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from errdex.model.site import SiteLayout
from errdex.model.target import Manifest
from errdex.reading import Accepted
from errdex.scaffold.editor_schema import SCHEMA_FILE
from errdex.system.git import is_ignored
from errdex.system.paths import relative


def lines_to_ignore(
    folder: Path, root: Path, accepted: Accepted, site: SiteLayout | None
) -> Iterator[tuple[Path, list[str]]]:
    """Each file, with the lines that it needs. A project that commits no pages gets only what it cannot do without."""
    manifest, pages = accepted.manifest, accepted.catalog.output_paths.get("site")
    schema = accepted.catalog.path.with_name(SCHEMA_FILE)
    # What errdex writes and nobody commits, unless git ignores it already.
    lines = [] if pages or is_ignored(schema) else [_pattern(schema, folder)]
    if site and folder in site.site_dir.parents and not is_ignored(site.site_dir / "index.html"):
        lines.append(f"{_pattern(site.site_dir, folder)}/")
    yield folder / ".gitignore", lines
    if pages:
        yield folder / ".gitattributes", _attribute_lines(folder, manifest, pages)
    files = [output.path for output in manifest.outputs if not any(map(output.path.is_relative_to, manifest.folders))]
    # prettier reads only the ignore files of the folder that it runs in, .gitignore among them.
    for place in (place for place in dict.fromkeys([folder, root]) if pages or _uses_prettier(place)):
        paths = [*manifest.folders, *(file for file in files if pages or file.suffix != ".py")]
        paths += [schema] if pages or place != folder else []
        yield place / ".prettierignore", [_pattern(path, place) for path in paths if place in path.parents]


def _uses_prettier(folder: Path) -> bool:
    if any(folder.glob(".prettier*")) or any(folder.glob("prettier.config.*")):
        return True
    settings = (folder / name for name in ("package.json", "package.yaml", ".pre-commit-config.yaml"))
    return any(file.is_file() and b"prettier" in file.read_bytes() for file in settings)


def _attribute_lines(folder: Path, manifest: Manifest, pages: Path) -> list[str]:
    """A folder is marked as a whole only if all its files are generated, and never the one for the user's pages."""
    names: dict[Path, list[str]] = defaultdict(list)
    for output in manifest.outputs:
        if folder in output.path.parents:
            names[output.path.parent].append(output.path.name)
    patterns = []
    for parent, generated in names.items():
        is_owned = parent not in (pages, folder) and any(map(parent.is_relative_to, manifest.folders))
        if is_owned and {path.name for path in parent.glob("[!.]*") if path.is_file()} <= set(generated):
            patterns.append(f"{_pattern(parent, folder)}/*")
        else:
            patterns += [_pattern(parent / name, folder) for name in generated]
    return [f"{pattern.replace(' ', '[[:space:]]')} linguist-generated" for pattern in patterns]


def append_missing(file: Path, lines: list[str]) -> bool:
    """Append the lines that the file lacks. False if it lacks none."""
    present = file.read_bytes() if file.exists() else b""
    if missing := [line for line in map(os.fsencode, lines) if line not in present.splitlines()]:
        with file.open("ab") as stream:
            stream.write(b"\n" * bool(present) + b"\n".join([b"# errdex generates these.", *missing, b""]))
    return bool(missing)


def _pattern(path: Path, folder: Path) -> str:
    return "/" + re.sub(r"[\\*?\[\]]", r"\\\g<0>", relative(path, folder))
