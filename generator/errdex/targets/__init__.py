"""Each target is a function from the catalog to files. None of them writes."""

import os
from pathlib import Path

from errdex import errors
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.targets import docs, export, python
from errdex.targets.export import user_templates

TARGETS = {
    "outputs.python": python.render,
    "outputs.markdown": docs.render_reference,
    "outputs.site": docs.render_site,
    "outputs.json": export.render,
}


def render(catalog: Catalog) -> dict[Path, str]:
    """The text of every output, by its path."""
    outputs = [(owner, path, text) for owner, target in TARGETS.items() for path, text in target(catalog).items()]
    outputs += [
        (f"the template {template.name}", path, text) for template, path, text in user_templates.render(catalog)
    ]
    inputs = [
        ("the catalog", catalog.path),
        *((f"the source of {path.name}", path) for path in catalog.outputs.templates),
    ]
    _refuse_clashes([*inputs, *((owner, path) for owner, path, _ in outputs)])
    return {path: text for _, path, text in outputs}


def _refuse_clashes(claims: list[tuple[str, Path]]) -> None:
    """Paths are compared without case, so that a catalog that works on Linux works on a Mac."""
    files: dict[str, tuple[str, Path]] = {}
    folders: dict[str, str] = {}
    for owner, path in claims:
        key = str(path).casefold()
        if key in files:
            raise errors.OutputClashError(first=files[key][0], second=owner, path=short_path(path))
        files[key] = (owner, path)
        while (key := os.path.dirname(key)) not in folders:
            folders[key] = owner
    for key, (owner, path) in files.items():
        if key in folders:
            raise errors.OutputClashError(first=owner, second=folders[key], path=short_path(path))
