"""Takes what people wrote on a message to where the message now is, and retires those that are gone."""

from collections import Counter
from typing import Literal, NamedTuple

from errdex.adopt.rewordings import Rewordings
from errdex.editing.editor import Editor
from errdex.model import Catalog
from errdex.model.message import wording
from errdex.sources.entries import CatalogDifference
from errdex.sources.entries.changes import HintAdded, Keys, Listed, MessageLost, MessageMoved, MessageReturned

Kind = Literal["followed", "hinted", "former", "returned", "removed", "left"]


class MessageChange(NamedTuple):
    # A message is `left` in the entry of a class that is gone.
    kind: Kind
    old: Listed
    new: Listed | None = None


class MessageFollower:
    """It edits the catalog as it is once the sources' new messages are in it."""

    def __init__(self, difference: CatalogDifference, catalog: Catalog, editor: Editor) -> None:
        self._difference = difference
        self._catalog = catalog
        self._editor = editor
        listed = (item for error in catalog.errors.values() for item in Listed.all_in(error))
        self._listed = {(item.entry, item.message.wording): item for item in listed}
        # The site leads a link on to another entry that has the same message.
        self._copies = Counter(words for _, words in self._listed)
        self._changes: list[MessageChange] = []

    def follow(self) -> list[MessageChange]:
        successors = self._successors()
        for change in self._difference.changes:
            match change:
                case HintAdded(item, hint):
                    self._set(item, {"hint": hint})
                    self._changes.append(MessageChange("hinted", item))
                case MessageReturned(item):
                    self._editor.remove((*item.path, "former"))
                    self._changes.append(MessageChange("returned", item))
                case MessageMoved(item, entry):
                    self._move(item, self._listed[entry, item.message.wording])
                case MessageLost(item) if item in successors:
                    self._move(item, successors[item])
                case MessageLost(item, with_its_class=True) if self._has_notes(item):
                    self._changes.append(MessageChange("left", item))
                case MessageLost(item, with_its_class=False):
                    self._retire(item)
        return self._changes

    def _successors(self) -> dict[Listed, Listed]:
        """The new message that takes the notes of each lost one."""
        entries = self._difference.entries
        lost = [change.listed for change in self._difference.changes if isinstance(change, MessageLost)]
        known = {(entry.name, text) for entry in entries.by_name.values() for text in entry.listed}
        moves = (change for change in self._difference.changes if isinstance(change, MessageMoved))
        known.update((move.entry, move.listed.message.wording) for move in moves)
        new = [item for key, item in self._listed.items() if key not in known]
        # With a `docs_url`, each message has an address, which only its earlier wording keeps alive.
        noted = {item for item in lost if self._catalog.project.docs_url or self._has_notes(item)}
        # A message without notes takes part too, since it may have the better claim to a new one.
        pairs = Rewordings(self._catalog, entries.inventory, lost, new).pairs() if noted and new else {}
        return {old: new for old, new in pairs.items() if old in noted and self._can_take(old, new)}

    def _keys(self, item: Listed) -> Keys:
        spelled = self._editor.value(item.path)
        return dict(spelled) if isinstance(spelled, dict) else {"text": spelled}

    def _has_notes(self, item: Listed) -> bool:
        """`internal: true` may be the harvester's own."""
        keys = self._keys(item).keys() - {"text", *["internal"] * item.message.internal}
        return bool(keys or self._editor.comments(item.path))

    def _move(self, old: Listed, new: Listed) -> None:
        keys = self._merged(old, new)
        if new.entry == old.entry:
            self._set(old, {key: value for key, value in keys.items() if self._keys(old).get(key) != value})
            self._editor.remove(new.path)
        else:
            self._editor.set(new.path, keys if len(keys) > 1 else keys["text"])
            self._editor.add_comments(new.path, self._editor.take_comments(old.path))
            self._editor.remove(old.path)
        self._changes.append(MessageChange("followed", old, new))

    def _can_take(self, old: Listed, new: Listed) -> bool:
        """False if the new one would lose what it holds itself."""
        ours, theirs = self._keys(old), self._keys(new)
        return all(ours[key] == theirs[key] for key in (ours.keys() & theirs.keys()) - {"text", "was", "internal"})

    def _merged(self, old: Listed, new: Listed) -> Keys:
        ours, theirs = self._keys(old), self._keys(new)
        texts = [*theirs.get("was", ()), *ours.get("was", ()), ours["text"]]
        was = [text for text in dict.fromkeys(texts) if wording(text) != new.message.wording]
        keys = {**theirs, **ours, "text": theirs["text"], "was": was}
        return {key: value for key, value in keys.items() if key != "was" or was}

    def _retire(self, item: Listed) -> None:
        is_linked = self._catalog.prints_links and self._copies[item.message.wording] == 1
        if is_linked or self._has_notes(item):
            self._set(item, {"former": True})
            self._changes.append(MessageChange("former", item))
        else:
            self._editor.remove(item.path)
            self._changes.append(MessageChange("removed", item))

    def _set(self, item: Listed, keys: Keys) -> None:
        """Key by key where it can, so that its layout stays."""
        if isinstance(self._editor.value(item.path), dict):
            for key, value in keys.items():
                self._editor.set((*item.path, key), value)
        else:
            self._editor.set(item.path, self._keys(item) | keys)
