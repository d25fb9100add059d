"""The two catalogs that are compared, and one difference between them as their users would feel it."""

from collections.abc import Hashable, Iterable, Mapping
from enum import Enum
from typing import NamedTuple

from errdex.diagnostics import KeyPath
from errdex.model import Catalog, ErrorClass, Kind, Reference


class CatalogPair(NamedTuple):
    old: Catalog
    new: Catalog

    def new_name(self, name: str) -> str:
        """The name that an error has now. One that is gone keeps its own."""
        error = self.new.by_any_name.get(name)
        return error.name if error else name

    def renamed(self, reference: Reference) -> Reference:
        return Reference.error(self.new_name(reference.name)) if reference.kind is Kind.ERROR else reference

    def is_retired(self, name: str) -> bool:
        """Whether the error is gone on purpose. One that stays under another code is not, though its old code is."""
        error = self.old.known.get(name)
        if error is None or name in self.new.by_any_name:
            return False
        return name in self.new.all_retired or error.code in self.new.all_retired


class Verdict(Enum):
    BREAKING = "Breaking changes"
    INTENDED = "Breaking, but intended"
    ADDED = "Added"
    CHANGED = "Changed"


class Difference(NamedTuple):
    verdict: Verdict
    # Names stand in `code spans`.
    text: str
    # Where to look in the new catalog.
    path: KeyPath
    who: str = ""
    # In place of the general advice.
    hint: str | None = None
    # Why it was accepted.
    reason: str | None = None

    def accepted_for(self, reasons: Mapping[str, str]) -> "Difference":
        """A break is known by its text, which therefore must stay as it is from one errdex to the next."""
        reason = reasons.get(" ".join(self.text.split())) if self.who else None
        return self._replace(verdict=Verdict.INTENDED, reason=reason) if reason else self

    def concerning(self, old: ErrorClass) -> "Difference":
        """Nobody may rely on an error that the baseline marks internal, so no change to it is a break."""
        return changed(self.text, self.path) if old.internal and self.who else self


def breaking(text: str, who: str, path: KeyPath, *, is_intended: bool = False, hint: str | None = None) -> Difference:
    return Difference(Verdict.INTENDED if is_intended else Verdict.BREAKING, text, path, who, hint)


def added(text: str, path: KeyPath) -> Difference:
    return Difference(Verdict.ADDED, text, path)


def changed(text: str, path: KeyPath) -> Difference:
    return Difference(Verdict.CHANGED, text, path)


def is_reordered(old: Iterable[Hashable], new: Iterable[Hashable]) -> bool:
    """Whether the items that both have stand in another order."""
    before, after = dict.fromkeys(old), dict.fromkeys(new)
    return [item for item in before if item in after] != [item for item in after if item in before]
