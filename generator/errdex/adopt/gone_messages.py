"""Takes what people wrote on a message to where the message now is, and retires those that are gone."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

from errdex.adopt.harvest import Keys
from errdex.adopt.rewordings import Listed, rewordings
from errdex.editing.editor import Editor
from errdex.model import Catalog
from errdex.model.message import wording
from errdex.sources.catalog_comparison import Comparison

Kind = Literal["followed", "former", "returned", "removed", "left"]


class MessageChange(NamedTuple):
    # A message is `left` in the entry of a class that is gone.
    kind: Kind
    old: Listed
    new: Listed | None = None


class MessageFollower:
    """It edits the catalog as it is once the sources' new messages are in it."""

    def __init__(self, before: Catalog, catalog: Catalog, comparison: Comparison, editor: Editor) -> None:
        self._catalog = catalog
        self._comparison = comparison
        self._editor = editor
        self._listed = _listed(catalog)
        known = {(item.entry, item.message.wording) for item in _listed(before)}
        self._new = [item for item in self._listed if (item.entry, item.message.wording) not in known]
        self._changes: list[MessageChange] = []
        # The messages that have taken what another held.
        self._taken: set[Listed] = set()

    def follow(self) -> list[MessageChange]:
        raised: dict[str, list[Listed]] = defaultdict(list)
        for item in self._listed:
            if self._comparison.is_given_by(self._catalog.errors[item.entry], item.message.wording):
                raised[item.message.wording].append(item)
        for item in (item for item in self._listed if item.message.former):
            places = raised[item.message.wording]
            if item in places:
                self._editor.remove((*item.path, "former"))
                self._changes.append(MessageChange("returned", item))
            else:
                self._move(item, [place for place in places if place in self._new])
        gone = [Listed(error.name, index, error.messages[index]) for error, index in self._comparison.gone_messages([])]
        moved = {item.message.wording for item in gone} & {item.message.wording for item in self._new}
        pairs = rewordings(
            [item for item in gone if item.message.wording not in moved],
            [item for item in self._new if item.message.wording not in moved],
        )
        for item in gone:
            # An entry that had the same words all along is the last choice.
            same = raised[item.message.wording]
            places = [pairs[item]] if item in pairs else [place for place in same if place in self._new] or same
            if not (self._has_notes(item) and self._move(item, places)):
                self._retire(item)
        return self._changes

    def _keys(self, item: Listed) -> Keys:
        spelled: Any = self._editor.value(item.path)
        return dict(spelled) if isinstance(spelled, dict) else {"text": spelled}

    def _has_notes(self, item: Listed) -> bool:
        """`internal: true` may be the harvester's own."""
        keys = self._keys(item).keys() - {"text", *["internal"] * item.message.internal}
        return bool(keys or self._editor.comments(item.path))

    def _move(self, old: Listed, places: list[Listed]) -> bool:
        """False if no place can take it without losing what it holds itself."""
        fitting = [new for new in places if self._can_take(old, new)]
        for new in fitting:
            keys = self._merged(old, new)
            if new.entry == old.entry:
                self._reword(old, keys)
                self._editor.remove(new.path)
            else:
                self._editor.set(new.path, keys if len(keys) > 1 else keys["text"])
                self._editor.move_comments(old.path, new.path)
                self._editor.remove(old.path)
            self._taken.add(new)
            self._changes.append(MessageChange("followed", old, new))
        return bool(fitting)

    def _can_take(self, old: Listed, new: Listed) -> bool:
        ours, theirs = self._keys(old), self._keys(new)
        shared = (ours.keys() & theirs.keys()) - {"text", "was", "former", "internal"}
        return new not in self._taken and not new.message.former and all(ours[key] == theirs[key] for key in shared)

    def _merged(self, old: Listed, new: Listed) -> Keys:
        ours, theirs = self._keys(old), self._keys(new)
        texts = [*theirs.get("was", ()), *ours.get("was", ()), ours["text"]]
        was = [text for text in dict.fromkeys(texts) if wording(text) != new.message.wording]
        keys = {**theirs, **ours, "text": theirs["text"], "was": was}
        return {key: value for key, value in keys.items() if key != "former" and (key != "was" or was)}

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
