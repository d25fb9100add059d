"""The changes that add to a catalog or set one of its values, as the catalog spells them."""

from collections import defaultdict
from typing import Any

from errdex.diagnostics import KeyPath
from errdex.editing.editor import Editor
from errdex.sources.entries import CatalogDifference, changes
from errdex.sources.entries.changes import Keys


class Harvest:
    def __init__(self, difference: CatalogDifference) -> None:
        self.new_entries: dict[str, Keys] = {}
        # For entries that the catalog has.
        self.new_messages: dict[str, list[str | Keys]] = defaultdict(list)
        self.new_calls: dict[str, list[str]] = defaultdict(list)
        self.new_values: dict[KeyPath, Any] = {}
        self.new_exit_codes: dict[str, Keys] = {}
        # The new entries for the sources' own classes whose summaries are only their names.
        self.unsummarised: list[str] = []
        # No entry can hold the raises and error calls whose text was not read.
        self.unread = difference.entries.unread
        for change in difference.changes:
            self._take(change)

    def _take(self, change: changes.Change) -> None:
        match change:
            case changes.EntryAdded(entry, keys, cls):
                self.new_entries[entry] = dict(keys)
                self.unsummarised += [entry] if cls and not (cls.fact.docstring or "").strip() else []
            case changes.MessageAdded(entry, keys):
                added = self.new_entries.get(entry)
                messages = added.setdefault("messages", []) if added else self.new_messages[entry]
                messages.append(keys if len(keys) > 1 else keys["text"])
            case changes.CallAdded(entry, item):
                self.new_calls[entry].append(item)
            case changes.ValueSet(entry, key, value):
                self.new_values["errors", entry, key] = value
            case changes.ExitCodeAdded(name, keys):
                self.new_exit_codes[name] = keys

    def add_to(self, editor: Editor, last_entry: str | None) -> None:
        for key_path, value in self.new_values.items():
            editor.set(key_path, value)
        for name, keys in self.new_exit_codes.items():
            editor.set(("exit_codes", name), keys)
        for name, items in self.new_calls.items():
            for item in items:
                editor.append(("errors", name, "reported_by"), item)
        for name, messages in self.new_messages.items():
            for message in messages:
                editor.append(("errors", name, "messages"), message)
        for name, keys in self.new_entries.items():
            editor.set(("errors", name), keys, after=last_entry)
