"""Asks the targets that a catalog names what they need, and reports where two need the same path."""

import os
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import KeyPath, short_path
from errdex.model import Catalog
from errdex.model.target import Manifest, Output, Target
from errdex.reading.document import Document
from errdex.reading.files import Files
from errdex.reading.windows_paths import report_unportable
from errdex.system.symlinks import real_paths


class _Claim(NamedTuple):
    owner: str
    path: Path
    key_path: KeyPath


def manifest_of(catalog: Catalog, targets: list[Target]) -> Manifest:
    return _manifest(catalog, targets, [output for target in targets for output in target.outputs(catalog)])


def _manifest(catalog: Catalog, targets: list[Target], outputs: list[Output]) -> Manifest:
    folders = dict.fromkeys(folder for target in targets for folder in target.folders(catalog))
    former_paths = frozenset(path for target in targets for path in target.former_paths(catalog))
    return Manifest(outputs, list(folders), former_paths)


def checked_manifest(document: Document, catalog: Catalog, targets: list[Target], files: Files) -> Manifest:
    for target in targets:
        for fault in target.faults(catalog):
            document.report(*fault)
    if document.has_errors:
        # A clash of pages or modules has been reported as such.
        return Manifest([], [])
    outputs = [(target.key, output) for target in targets for output in target.outputs(catalog)]
    claims = [_Claim("the catalog", catalog.path, ())]
    sources = [(key, output.source) for key, output in outputs if output.source]
    claims += (_Claim(f"the source of {path.name}", path, ("outputs", key)) for key, path in sources)
    for key, output in outputs:
        owner = f"the template {output.source.name}" if output.source else f"outputs.{key}"
        claims.append(_Claim(owner, output.path, ("outputs", key)))
    if clash := _first_clash(claims, files.ask(real_paths, [str(claim.path) for claim in claims])):
        first, second = clash
        problem = errors.OutputClashError(first=first.owner, second=second.owner, path=short_path(first.path))
        document.report(problem, second.key_path, other=document.place(first.key_path) if first.key_path else None)
    report_unportable(document, catalog, ((key, output.path) for key, output in outputs))
    return _manifest(catalog, targets, [output for _, output in outputs])


def _first_clash(claims: list[_Claim], destinations: list[str]) -> tuple[_Claim, _Claim] | None:
    """Links are followed. Case is ignored, so that a catalog that works on Linux works on a Mac."""
    files: dict[str, _Claim] = {}
    folders: dict[str, _Claim] = {}
    for claim, real_path in zip(claims, destinations, strict=True):
        key = real_path.casefold()
        if key in files:
            return files[key], claim
        files[key] = claim
        while (key := os.path.dirname(key)) not in folders:
            folders[key] = claim
    return next(((claim, folders[key]) for key, claim in files.items() if key in folders), None)
