"""An entry while it is worked out. One that the catalog has, and one that it lacks, look alike."""

from collections import ChainMap
from typing import Any, NamedTuple

from errdex.model import ErrorClass
from errdex.model.message import wording_of
from errdex.sources.entries.changes import Keys, Listed
from errdex.sources.facts.records import ClassFact
from errdex.sources.texts.inventory import Occurrence


class Statuses(NamedTuple):
    http: int | None = None
    exit: int | None = None

    @classmethod
    def of_entry(cls, error: ErrorClass) -> "Statuses":
        return cls(error.http_status, error.exit_status if error.exit else None)


class EntryDraft:
    def __init__(self, name: str) -> None:
        self.name = name
        # As the catalog has it.
        self.error: ErrorClass | None = None
        # What is set goes into the first mapping. The catalog's values stand behind it.
        self.keys = ChainMap[str, Any]()
        self.statuses = Statuses()
        # The class of the sources' own for which it was added.
        self.cls: ClassFact | None = None
        # The items that are added to its `reported_by`, each with the first message that calls for it.
        self.added_calls: dict[str, Occurrence] = {}
        # As the catalog is to spell them.
        self.added_messages: list[str | Keys] = []
        # Where one of those is raised or reported, and no entry lists it yet.
        self.missing: list[Occurrence] = []
        # By wording, the messages that the catalog lists in it, and all the texts that the catalog has for it.
        self.listed: dict[str, list[Listed]] = {}
        self.wordings: set[str] = set()
        # False for an error of a used catalog.
        self.is_own = True
        self.is_generated = False

    @classmethod
    def of(cls, error: ErrorClass) -> "EntryDraft":
        entry = cls(error.name)
        entry.error, entry.statuses = error, Statuses.of_entry(error)
        entry.is_own, entry.is_generated = not error.package, error.is_generated
        said = {"class": error.class_path, "reported_by": [*error.reported_by], "code": error.code, "hint": error.hint}
        entry.keys.maps.append(said | {"internal": error.internal})
        for item in Listed.all_in(error):
            entry.listed.setdefault(item.message.wording, []).append(item)
        entry.wordings = {*entry.listed, *(wording_of(text.pieces) for text in (error.message, error.hint) if text)}
        return entry

    @property
    def calls(self) -> list[str]:
        return [*self.keys.get("reported_by", ())]

    @property
    def is_described_by_sources(self) -> bool:
        """A generated error has its code, hint and statuses from the catalog alone."""
        return self.is_own and not self.is_generated
