"""What is to happen to a message that the catalog lists. `entry` is an entry's key."""

from typing import Any, NamedTuple

from errdex.diagnostics import KeyPath
from errdex.model import ErrorClass, Message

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


Change = HintAdded | MessageMoved | MessageLost | MessageReturned
