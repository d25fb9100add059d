"""From a catalog's files to an analysis. A fault in the catalog is a finding, never an exception."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Finding, KeyPath, Place, in_file_order, short_path
from errdex.model.names import why_not_identifier
from errdex.model.target import Targets, named_targets
from errdex.reading.analysis import Accepted, Analysis
from errdex.reading.document import Document
from errdex.reading.files import Files, beside
from errdex.reading.manifest import checked_manifest
from errdex.reading.parts import JoinedFiles
from errdex.reading.resolve import resolve
from errdex.reading.rules import RULES
from errdex.reading.rules.across_catalogs import check_across, check_dotted_bases
from errdex.reading.rules.description_links import check_description_links
from errdex.reading.schema import catalog_schema, conforms
from errdex.reading.short_forms import Data
from errdex.reading.used_catalogs import UsedCatalog, UsedCatalogs
from errdex.reading.values import to_data
from errdex.system.file_errors import accessing
from errdex.system.garbage_collection import without_collections
from errdex.system.progress import stage

__all__ = ["Accepted", "Analysis", "analyse", "analyse_file", "locator"]

_DISK = Files()
_DEEPEST_USES = 32


def analyse_file(path: Path, targets: Targets, files: Files = _DISK) -> Analysis:
    with accessing("read", path):
        content = files.read(path)
    return analyse(path, content, targets, files)


def analyse(path: Path, content: bytes, targets: Targets, files: Files = _DISK) -> Analysis:
    with without_collections(), stage("Reading the catalog"):
        return _Reader(targets, files).analyse(path, content, (path,))[0]


class _Reader:
    """Reads a catalog and, once each, those that it uses."""

    def __init__(self, targets: Targets, files: Files) -> None:
        self._targets = targets
        self._files = files
        # A used catalog, or why it cannot be used, with the findings that say more.
        self._used: dict[Path, UsedCatalog | tuple[str, list[Finding]]] = {}

    def analyse(self, path: Path, content: bytes, chain: tuple[Path, ...]) -> tuple[Analysis, dict[str, Data]]:
        joined = JoinedFiles(path, content, self._files)
        if (document := joined.document) is None:
            return Analysis(in_file_order(joined.findings)), {}
        document.data = self._data(document)
        imports = self._imports(document, path, chain)
        if imports is None:
            return Analysis(in_file_order(document.findings)), {}
        catalog, inheritable = resolve(document, path, tuple(joined.contents)[1:], imports, self._files)
        for rule in RULES:
            rule(document, catalog)
        check_across(document, catalog, imports)
        check_dotted_bases(document, catalog, self._files)
        # A used catalog's outputs are its own affair.
        named = named_targets(catalog, self._targets) if len(chain) == 1 else []
        manifest = checked_manifest(document, catalog, named, self._files)
        if len(chain) == 1:
            check_description_links(document, catalog, self._targets, self._files)
        # Stray characters have changed the structure, so the other findings are about a catalog that nobody wrote.
        findings = in_file_order(document.strays or document.findings)
        if any(finding.is_error for finding in findings):
            return Analysis(findings), {}
        accepted = Accepted(catalog, manifest, findings, locator(path, content, self._files))
        return Analysis(findings, accepted), inheritable

    def _data(self, document: Document) -> Data:
        schema = catalog_schema(*self._targets)
        data: Data = to_data(document, document.root, schema)
        if not conforms(data, *self._targets):
            from errdex.reading.schema_errors import mend

            data = mend(document, data, schema)
        return data

    def _imports(self, document: Document, path: Path, chain: tuple[Path, ...]) -> UsedCatalogs | None:
        """None if a catalog cannot be used: every name of it would seem unknown."""
        uses, used = document.data.get("uses", {}), {}
        for alias, relative in uses.items():
            other = beside(path, relative if relative.isprintable() else "?")
            other = Path(self._files.ask(os.path.realpath, other.parent), other.name)
            if reason := why_not_identifier(alias):
                bad_name = errors.BadName(name=alias, kind="a used catalog", reason=reason)
                document.report(bad_name, ("uses", alias), "key")
            elif isinstance(result := self._use(other, chain), UsedCatalog):
                used[alias] = result
            else:
                unusable = errors.UnusableFile(action="use", path=short_path(other), reason=result[0])
                document.report(unusable, ("uses", alias))
                document.findings += result[1]
        return UsedCatalogs(used) if len(used) == len(uses) else None

    def _use(self, path: Path, chain: tuple[Path, ...]) -> UsedCatalog | tuple[str, list[Finding]]:
        if path in chain:
            cycle = (*chain[chain.index(path) :], path)
            return f"`uses` goes round in a cycle: {' → '.join(map(short_path, cycle))}", []
        if len(chain) > _DEEPEST_USES:
            return f"`uses` goes over {_DEEPEST_USES} catalogs deep", []
        if path not in self._used:
            try:
                analysis, inheritable = self.analyse(path, self._files.read(path), (*chain, path))
            except OSError as error:
                return str(error.strerror), []
            if analysis.accepted is None:
                self._used[path] = "it is invalid", [finding for finding in analysis.findings if finding.is_error]
            elif analysis.accepted.catalog.import_name is None:
                self._used[path] = "it has no `outputs.python`, so there is no module to import from", []
            else:
                self._used[path] = UsedCatalog.of(analysis.accepted, inheritable)
        return self._used[path]


def locator(path: Path, content: bytes, files: Files) -> Callable[[KeyPath], Place]:
    """The tree is larger than the catalog itself and seldom needed again, so it is parsed anew if it is."""
    document = cache(lambda: JoinedFiles(path, content, files).document)
    return lambda key_path: found.place(key_path, "key") if (found := document()) else Place(path)
