"""What reading a catalog gives."""

from collections.abc import Callable
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import Finding, KeyPath, Place
from errdex.model import Catalog
from errdex.model.target import Manifest


class Accepted(NamedTuple):
    """A catalog in which nothing is an error."""

    catalog: Catalog
    manifest: Manifest
    warnings: list[Finding]
    # The place of a key in its file, or of the nearest key above it.
    place_of: Callable[[KeyPath], Place]

    def finding(self, problem: errors.ErrdexError, key_path: KeyPath, *, other: Place | None = None) -> Finding:
        return Finding.of(problem, self.place_of(key_path), other=other, key_path=key_path)


class Analysis(NamedTuple):
    # In the order of the file.
    findings: list[Finding]
    accepted: Accepted | None = None

    @property
    def first_error(self) -> Finding:
        return next(finding for finding in self.findings if finding.is_error)

    def or_raise(self) -> Accepted:
        """For a caller that cannot go on without a catalog."""
        if self.accepted:
            return self.accepted
        first = self.first_error
        if first.code == errors.OutputClashError.code:
            # It has an exit status of its own.
            raise errors.OutputClashError(first.message, first="", second="", path="", findings=self.findings)
        raise errors.InvalidCatalogError(first=str(first), findings=self.findings)
