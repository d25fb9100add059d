"""Gives a message that an entry lists an entry of its own, for the same class or calls."""

from typing import Any, NamedTuple

from errdex import errors
from errdex.diagnostics import KeyPath, short_path
from errdex.model import Catalog, ErrorClass
from errdex.model.message import wording

# An entry for calls has no parent to inherit these from.
_COPIED_KEYS = ("reported_by", "hint", "category", "exit", "http_status", "headers", "retryable", "internal")


class MessageInEntry(NamedTuple):
    error: ErrorClass
    position: int

    @property
    def key_path(self) -> KeyPath:
        return ("errors", self.error.name, "messages", self.position)

    @property
    def commented_path(self) -> KeyPath:
        """The comments of a list that has one message are about that message."""
        return self.key_path if len(self.error.messages) > 1 else self.key_path[:-1]


def find_listed(catalog: Catalog, text: str, within: str | None) -> MessageInEntry | None:
    """Labels and layout may differ from the catalog's. `within` chooses among several entries that list it."""
    wanted = wording(text)
    found = {
        error.name: MessageInEntry(error, position)
        for error in catalog.errors.values()
        for position, message in enumerate(error.messages)
        if message.wording == wanted and not error.is_generated
    }
    if within in found:
        return found[within]
    if len(found) > 1 or (found and within):
        raise errors.CannotEditError(
            path=short_path(catalog.path),
            reason=f"the message is listed by {' and by '.join(found)}",
            hint="Give `--extends` the entry that it is to move from.",
        )
    return next(iter(found.values()), None)


def keys_to_take(catalog: Catalog, listed: MessageInEntry, entry: Any) -> dict[str, Any]:
    """The keys of the new entry that come from the old one, as they are written in that `entry`."""
    if class_path := listed.error.class_path:
        # The entries of a class descend from its first without saying so.
        is_first = catalog.by_class[class_path][0].name == listed.error.name
        keys = {"class": class_path, "extends": None if is_first else listed.error.name}
    else:
        keys = {key: entry[key] for key in _COPIED_KEYS if key in entry}
    return {**keys, "messages": [entry["messages"][listed.position]]}
