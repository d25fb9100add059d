"""The ways in which a catalog can differ from the entries that its sources call for. `entry` is an entry's key."""

from typing import Any, NamedTuple

from errdex.diagnostics import KeyPath
from errdex.model import ErrorClass, Message
from errdex.sources.texts.inventory import Occurrence, SourceClass, SourceMessage

# An entry or a message, as the catalog spells it.
Keys = dict[str, Any]


class Listed(NamedTuple):
    """A message where the catalog lists it."""

    entry: str
    position: int
    message: Message

    @classmethod
    def all_in(cls, error: ErrorClass) -> list["Listed"]:
        return [cls(error.name, position, message) for position, message in enumerate(error.messages)]

    @property
    def path(self) -> KeyPath:
        return ("errors", self.entry, "messages", self.position)


class EntryAdded(NamedTuple):
    entry: str
    # Its messages are changes of their own.
    keys: Keys
    # The class of the sources' own that had no entry until now.
    cls: SourceClass | None


class ValueSet(NamedTuple):
    entry: str
    key: str
    value: Any


class CallAdded(NamedTuple):
    entry: str
    item: str
    # The first that the call shows.
    message: SourceMessage


class ExitCodeAdded(NamedTuple):
    name: str
    keys: Keys


class ClassLost(NamedTuple):
    entry: str
    path: str
    # The class that it has become. Without one, only a person may remove the entry.
    cls: SourceClass | None


class BasesChanged(NamedTuple):
    error: ErrorClass
    cls: SourceClass


class MessageAdded(NamedTuple):
    entry: str
    keys: Keys
    # Where it is raised or reported, and no entry lists it. Empty if it only changes entry, or stands beside a code.
    missing: list[SourceMessage]


class HintAdded(NamedTuple):
    listed: Listed
    hint: str


class MessageMoved(NamedTuple):
    """To another entry of its class or call."""

    listed: Listed
    entry: str


class MessageLost(NamedTuple):
    listed: Listed
    with_its_class: bool


class MessageReturned(NamedTuple):
    listed: Listed


class CodeConflict(NamedTuple):
    """The place carries the code of another entry than the one that lists its message."""

    entry: str
    coded: str
    place: Occurrence


class StatusConflict(NamedTuple):
    entry: str
    key: str
    expected: int
    found: int
    place: Occurrence


Change = (
    (EntryAdded | ValueSet | CallAdded | ExitCodeAdded | ClassLost | BasesChanged)
    | (MessageAdded | HintAdded | MessageMoved | MessageLost | MessageReturned)
    | (CodeConflict | StatusConflict)
)
