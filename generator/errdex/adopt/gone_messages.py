"""Takes what people wrote on a message to where the message now is, and retires those that are gone."""

from typing import Any, Literal, NamedTuple

from errdex.adopt.harvest import Keys
from errdex.adopt.rewordings import Listed, Rewordings
from errdex.editing.editor import Editor
from errdex.model import Catalog
from errdex.model.message import wording
from errdex.sources.entries.comparison import Comparison
from errdex.sources.texts.inventory import Inventory

Kind = Literal["followed", "former", "returned", "removed", "left"]


class MessageChange(NamedTuple):
    # A message is `left` in the entry of a class that is gone.
    kind: Kind
    old: Listed
    new: Listed | None = None


class MessageFollower:
    """It edits the catalog as it is once the sources' new messages are in it."""

    def __init__(self, before: Catalog, catalog: Catalog, inventory: Inventory, editor: Editor) -> None:
        self._catalog = catalog
        self._inventory = inventory
        self._comparison = Comparison(catalog, inventory)
        self._editor = editor
        self._listed = _listed(catalog)
        known = {(item.entry, item.message.wording) for item in _listed(before)}
        self._new = [item for item in self._listed if (item.entry, item.message.wording) not in known]
        self._changes: list[MessageChange] = []

    def follow(self) -> list[MessageChange]:
        for item in (item for item in self._listed if item.message.former):
            if self._comparison.is_given_by(self._catalog.errors[item.entry], item.message.wording):
                self._editor.remove((*item.path, "former"))
                self._changes.append(MessageChange("returned", item))
        gone = [Listed(error.name, index, error.messages[index]) for error, index in self._comparison.gone_messages([])]
        noted = set(filter(self._has_notes, gone))
        # A message without notes takes part too, since it may have the better claim to a new one.
        pairs = Rewordings(self._catalog, self._inventory, gone, self._new).pairs() if noted and self._new else {}
        for item in gone:
            if item in noted and item in pairs and self._can_take(item, pairs[item]):
                self._move(item, pairs[item])
            else:
                self._retire(item)
        return self._changes

    def _keys(self, item: Listed) -> Keys:
        spelled: Any = self._editor.value(item.path)
        return dict(spelled) if isinstance(spelled, dict) else {"text": spelled}

    def _has_notes(self, item: Listed) -> bool:
        """`internal: true` may be the harvester's own."""
        keys = self._keys(item).keys() - {"text", *["internal"] * item.message.internal}
        return bool(keys or self._editor.comments(item.path))

    def _move(self, old: Listed, new: Listed) -> None:
        keys = self._merged(old, new)
        if new.entry == old.entry:
            self._reword(old, keys)
            self._editor.remove(new.path)
        else:
            self._editor.set(new.path, keys if len(keys) > 1 else keys["text"])
            self._editor.move_comments(old.path, new.path)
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

    def _reword(self, item: Listed, keys: Keys) -> None:
        """Key by key where it can, so that its layout stays."""
        if isinstance(self._editor.value(item.path), dict):
            self._editor.set((*item.path, "text"), keys["text"])
            self._editor.set((*item.path, "was"), keys["was"])
        else:
            self._editor.set(item.path, keys)

    def _retire(self, item: Listed) -> None:
        if self._catalog.errors[item.entry].class_path in self._comparison.gone_classes:
            self._changes += [MessageChange("left", item)] if self._has_notes(item) else []
        elif self._has_notes(item):
            if isinstance(self._editor.value(item.path), dict):
                self._editor.set((*item.path, "former"), True)
            else:
                self._editor.set(item.path, {**self._keys(item), "former": True})
            self._changes.append(MessageChange("former", item))
        else:
            self._editor.remove(item.path)
            self._changes.append(MessageChange("removed", item))


def _listed(catalog: Catalog) -> list[Listed]:
    return [
        Listed(name, position, message)
        for name, error in catalog.errors.items()
        for position, message in enumerate(error.messages)
    ]
