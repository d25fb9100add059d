"""`errdex import FOLDER` and `errdex harvest`: a catalog of the classes and messages that the sources have."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from errdex import errors
from errdex.adopt.gone_messages import MessageChange, MessageFollower
from errdex.adopt.numbering import number_edited
from errdex.diagnostics import Finding, KeyPath, Place, short_path
from errdex.editing.editor import Editor
from errdex.editing.new_file import create
from errdex.editing.yaml_writer import SCHEMA_LINE, Value, catalog_text
from errdex.model.catalog import FORMAT_VERSION, Catalog
from errdex.reading import Accepted, analyse, analyse_file
from errdex.reading.files import Overlay
from errdex.sources import read_sources
from errdex.sources.entries import CatalogDifference
from errdex.sources.entries.changes import Keys
from errdex.sources.texts.inventory import Inventory, unnameable_class
from errdex.system.paths import relative
from errdex.targets import TARGETS

_MOST_SUGGESTIONS = 5
_TRANSLATION_FOLDERS = ("locale", "locales", "translations", "i18n")


class Harvest:
    """What is added to a catalog or set in it, as the catalog spells it."""

    def __init__(self, difference: CatalogDifference) -> None:
        self.new_entries: dict[str, Keys] = {}
        self.new_values: dict[KeyPath, Any] = {}
        self.new_exit_codes = difference.statuses.new_exit_codes
        drafts = difference.entries.by_name.values()
        for entry in drafts:
            written = dict(entry.keys.maps[0])
            if entry.error:
                self.new_values |= {
                    ("errors", entry.name, key): written[key] for key in written if key != "reported_by"
                }
            else:
                self.new_entries[entry.name] = written | (
                    {"messages": entry.added_messages} if entry.added_messages else {}
                )
        # For entries that the catalog has.
        self.new_messages = {entry.name: entry.added_messages for entry in drafts if entry.error}
        self.new_calls = {entry.name: [*entry.added_calls] for entry in drafts if entry.error}
        # The new entries for the sources' own classes whose summaries are only their names.
        self.unsummarised = [entry.name for entry in drafts if entry.cls and not entry.cls.docstring]
        # No entry can hold the raises and error calls whose text was not read.
        self.unread = difference.entries.unread

    def add_to(self, editor: Editor, last_entry: str | None) -> None:
        for key_path, value in self.new_values.items():
            editor.set(key_path, value)
        for name, keys in self.new_exit_codes.items():
            editor.set(("exit_codes", name), keys)
        for name, messages in self.new_messages.items():
            for item in self.new_calls[name]:
                editor.append(("errors", name, "reported_by"), item)
            for message in messages:
                editor.append(("errors", name, "messages"), message)
        for name, keys in self.new_entries.items():
            editor.set(("errors", name), keys, after=last_entry)


class Harvested(NamedTuple):
    catalog: Path
    harvest: Harvest
    # What was not read: files, and tests or vendored files.
    findings: list[Finding]
    left_out: int
    is_whole: bool
    # The new entries that are most worth a person's words, with how often each is raised.
    most_raised: list[tuple[str, int]]
    # The codes that it has counted out, by entry.
    codes: Mapping[str, str] = {}
    message_changes: Sequence[MessageChange] = ()


def import_folder(folder: Path, path: Path, outputs: dict[str, Path]) -> Harvested:
    """Creates the catalog and nothing else."""
    if os.path.lexists(path):
        hint = "Run `errdex harvest` to bring that catalog up to date, or name another with `-c`."
        raise errors.CannotAdoptError(path=short_path(folder), reason=f"{short_path(path)} exists already", hint=hint)

    opening: dict[str, Value] = {
        "errdex": FORMAT_VERSION,
        "project": {"name": folder.parent.name if folder.name == "src" else folder.name},
        "outputs": {key: relative(target, path.parent) for key, target in outputs.items()},
        "sources": {
            "paths": [relative(folder, path.parent)],
            "complete": ["classes", "messages", "reports", "warnings"],
        },
    }
    if not outputs:
        del opening["outputs"]
    # A catalog needs one error to be read, and this one is to start with none.
    seed = analyse(path, catalog_text({**opening, "errors": {"A": {"summary": "s"}}}).encode(), TARGETS).or_raise()
    difference = _difference(replace(seed.catalog, errors={}))
    harvest, inventory = Harvest(difference), difference.entries.inventory
    if not harvest.new_entries:
        unread: list[Finding | errors.ErrdexError] = [
            *inventory.sources.unreadable.values(),
            *map(unnameable_class, inventory.unnameable),
        ]
        reason = "its Python files define no exception class, and raise or report no message"
        reason += f" ({len(unread)} could not be read; {unread[0].message})" if unread else ""
        raise errors.CannotAdoptError(path=short_path(folder), reason=reason)
    if translations := _translation_folders(folder, inventory):
        opening["translations"] = [relative(found, path.parent) for found in translations]
    if harvest.new_exit_codes:
        opening["exit_codes"] = {**harvest.new_exit_codes}
    text = SCHEMA_LINE + catalog_text({**opening, "errors": {**harvest.new_entries}})
    _verify(path, Overlay({path: text.encode()}))
    create(path, text)
    return _report(difference, harvest, [])


def _translation_folders(folder: Path, inventory: Inventory) -> list[Path]:
    """Those among the program's own modules, and one of a usual name beside them."""
    packages = {file.path.parent for file in inventory.sources.listed if file.module and file.is_own}
    root = folder.parent.parent if folder.parent.name == "src" else folder.parent
    beside = (found for name in _TRANSLATION_FOLDERS for found in root.glob(f"{name}/*/LC_MESSAGES/*.[pm]o"))
    within = (found for package in packages for found in package.glob("*/*/LC_MESSAGES/*.[pm]o"))
    return sorted({file.parents[2] for file in (*beside, *within)})


def harvest_into(accepted: Accepted, first_code: str | None = None) -> Harvested:
    catalog = accepted.catalog
    if not catalog.source_paths:
        hint = "Say where the code is, as in `sources: {paths: [../src]}`."
        raise errors.CannotEditError(path=short_path(catalog.path), reason="the catalog has no `sources`", hint=hint)
    difference = _difference(catalog)
    harvest, editor = Harvest(difference), Editor([catalog.path, *catalog.parts])
    harvest.add_to(editor, last_entry=next(reversed(list(catalog.errors)), None))
    codes = number_edited(editor, catalog, harvest.new_entries, first_code)
    editor.apply()
    changes = MessageFollower(difference, _verify(catalog.path, editor.overlay()), editor).follow()
    if changes:
        _verify(catalog.path, editor.overlay())
    editor.save()
    return _report(difference, harvest, _left_to_do(accepted, difference))._replace(
        codes=codes, message_changes=changes
    )


def _difference(catalog: Catalog) -> CatalogDifference:
    """A call whose name does not give it away counts in more places once it is listed, and those are then read too."""
    sources = read_sources(catalog)
    listed = {item for error in catalog.known.values() for item in error.reported_by}
    while True:
        difference = CatalogDifference(catalog, Inventory(catalog, sources, listed))
        new = {item for entry in difference.entries.reported for item in entry.calls} - listed
        if not new:
            return difference
        listed |= new


def _left_to_do(accepted: Accepted, difference: CatalogDifference) -> list[Finding]:
    lost = {path: accepted.catalog.by_class[path][0] for path, cls in difference.lost_classes.items() if not cls}
    gone = [accepted.finding(errors.GoneClass(path=path), ("errors", lost[path].name, "class")) for path in lost]
    faults = difference.entries.inventory.sources.faults
    return [*gone, *(accepted.finding(problem, key_path) for problem, key_path, _ in faults)]


def _verify(path: Path, files: Overlay) -> Catalog:
    analysis = analyse_file(path, TARGETS, files)
    if not analysis.accepted:
        reason = f"with what the sources have, the catalog would be invalid: {analysis.first_error.message}"
        raise errors.CannotEditError(path=short_path(path), reason=reason)
    return analysis.accepted.catalog


def _report(difference: CatalogDifference, harvest: Harvest, findings: list[Finding]) -> Harvested:
    entries, inventory = difference.entries, difference.entries.inventory
    sources = inventory.sources
    lacking = (entry for entry in entries.by_name.values() if not {"hint", "internal"} & entry.keys.keys())
    raised = Counter({entry.name: inventory.hierarchy.raised[entry.cls.address] for entry in lacking if entry.cls})
    unnameable = [Finding.of(unnameable_class(cls), Place(cls.file, cls.span.line)) for cls in entries.unnameable]
    return Harvested(
        entries.catalog.path,
        harvest,
        [*sources.unreadable.values(), *unnameable, *findings],
        left_out=sum(
            bool(file.module) and not file.is_own for file in sources.listed if file.path not in sources.excluded
        ),
        is_whole=sources.is_whole,
        most_raised=(+raised).most_common(_MOST_SUGGESTIONS),
    )
