"""Collects the scan's findings, less those on a line that says `errdex: ignore`."""

from functools import lru_cache
from pathlib import Path

from errdex.diagnostics import Finding, KeyPath, Place
from errdex.errors import ErrdexError
from errdex.reading import Accepted
from errdex.sources.facts.records import Span
from errdex.sources.files.places import IGNORE_MARK, SourceText


class Reporter:
    def __init__(self, accepted: Accepted) -> None:
        self._accepted = accepted
        self._text = lru_cache(maxsize=16)(SourceText)
        self.findings: list[Finding] = []

    def place(self, path: Path, span: Span) -> Place:
        return self._text(path).place(span)

    def in_source(self, problem: ErrdexError, place: Place, last_line: int | None = None) -> None:
        """A string or call of several lines can also be silenced from its last."""
        if self._text(place.path).ignored_lines.isdisjoint((place.line, last_line)):
            self.findings.append(Finding.of(problem, place))

    def in_catalog(self, problem: ErrdexError, key_path: KeyPath, other: Place | None = None) -> None:
        finding = self._accepted.finding(problem, key_path, other=other)
        if not (finding.place and IGNORE_MARK.search(str(finding.place.source_line))):
            self.findings.append(finding)
