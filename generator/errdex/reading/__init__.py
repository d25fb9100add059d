"""From a catalog's bytes to an analysis. A fault in the catalog is a finding, never an exception."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from errdex import errors
from errdex.diagnostics import KeyPath, Place, in_file_order, short_path
from errdex.model.target import Targets
from errdex.reading import limits, rules
from errdex.reading.analysis import Accepted, Analysis
from errdex.reading.document import Document
from errdex.reading.footprint import footprint_of
from errdex.reading.resolve import resolve
from errdex.reading.schema import catalog_schema, conforms
from errdex.reading.source import Source, Unreadable
from errdex.reading.syntax import parse
from errdex.reading.values import to_data

__all__ = ["Accepted", "Analysis", "analyse", "analyse_file"]


def analyse_file(path: Path, targets: Targets) -> Analysis:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise errors.FileAccessError(action="read", path=short_path(path), reason=str(error.strerror)) from None
    return analyse(path, content, targets)


def analyse(path: Path, content: bytes, targets: Targets) -> Analysis:
    try:
        source = Source.decode(path, content)
    except Unreadable as stop:
        return Analysis([stop.finding])
    parsed = parse(source)
    if parsed.root is None:
        return Analysis(in_file_order(parsed.findings))
    document = Document(parsed.root, parsed)
    schema = catalog_schema(*targets)
    data = to_data(document, document.root, schema)
    if not conforms(data, *targets):
        from errdex.reading.shape import mend

        data = mend(document, data, schema)
    catalog = resolve(document, data)
    rules.check(document, data, catalog)
    named = [load() for key, load in targets.items() if key in data.get("outputs", ())]
    footprint = footprint_of(document, catalog, named)
    # Stray characters have changed the structure, so the other findings are about a catalog that nobody wrote.
    findings = in_file_order(document.strays or document.findings)
    if any(finding.is_error for finding in findings):
        return Analysis(findings)
    return Analysis(findings, Accepted(catalog, footprint, findings, _locator(source)))


def _locator(source: Source) -> Callable[[KeyPath], Place]:
    """The tree is larger than the catalog itself and seldom needed again, so it is parsed anew if it is."""

    @cache
    def document() -> Document:
        parsed = parse(source)
        assert parsed.root
        return Document(parsed.root, parsed)

    return lambda key_path: document().place(key_path, "key")
