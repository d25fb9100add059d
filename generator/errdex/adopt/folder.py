"""`errdex import FOLDER` and `errdex harvest`: a catalog of the classes and messages that the sources have."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.adopt.gone_messages import MessageChange, MessageFollower
from errdex.adopt.harvest import Harvest
from errdex.adopt.harvester import Harvester
from errdex.adopt.numbering import number_edited
from errdex.diagnostics import Finding, Place, Problem, short_path
from errdex.editing.editor import Editor
from errdex.editing.new_file import create
from errdex.editing.yaml_writer import SCHEMA_LINE, Value, catalog_text
from errdex.model.catalog import FORMAT_VERSION, Catalog
from errdex.reading import Accepted, analyse, analyse_file
from errdex.reading.files import Overlay
from errdex.sources import read_sources
from errdex.sources.texts.inventory import Inventory
from errdex.system.paths import relative
from errdex.targets import TARGETS

_MOST_SUGGESTIONS = 5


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
        "sources": {"paths": [relative(folder, path.parent)], "complete": ["classes", "messages", "reports"]},
    }
    if not outputs:
        del opening["outputs"]
    # A catalog needs one error to be read, and this one is to start with none.
    seed = analyse(path, catalog_text({**opening, "errors": {"A": {"summary": "s"}}}).encode(), TARGETS).or_raise()
    catalog = replace(seed.catalog, errors={})
    harvest, inventory = _settled_harvest(catalog)
    if not harvest.new_entries:
        unread: list[Finding | Problem] = [
            *inventory.sources.unreadable.values(),
            *(cls.as_unnameable() for cls in inventory.unnameable),
        ]
        reason = "its Python files define no exception class, and raise or report no message"
        reason += f" ({len(unread)} could not be read; {unread[0].message})" if unread else ""
        raise errors.CannotAdoptError(path=short_path(folder), reason=reason)
    if harvest.new_exit_codes:
        opening["exit_codes"] = {**harvest.new_exit_codes}
    text = SCHEMA_LINE + catalog_text({**opening, "errors": {**harvest.new_entries}})
    _verify(path, {path: text.encode()})
    create(path, text)
    return _report(path, harvest, inventory, [])


def harvest_into(accepted: Accepted, first_code: str | None = None) -> Harvested:
    catalog = accepted.catalog
    if not catalog.source_paths:
        hint = "Say where the code is, as in `sources: {paths: [../src]}`."
        raise errors.CannotEditError(path=short_path(catalog.path), reason="the catalog has no `sources`", hint=hint)
    harvest, inventory = _settled_harvest(catalog)
    editor = Editor([catalog.path, *catalog.parts])
    for key_path, value in harvest.new_values.items():
        editor.set(key_path, value)
    for name, keys in harvest.new_exit_codes.items():
        editor.set(("exit_codes", name), keys)
    for name, items in harvest.new_calls.items():
        for item in items:
            editor.append(("errors", name, "reported_by"), item)
    for name, texts in harvest.new_messages.items():
        for text in texts:
            editor.append(("errors", name, "messages"), text)
    for key_path in harvest.removals:
        editor.remove(key_path)
    last = next(reversed(list(catalog.errors)), None)
    for name, keys in harvest.new_entries.items():
        editor.set(("errors", name), keys, after=last)
    codes = number_edited(editor, catalog, harvest.new_entries, first_code)
    editor.apply()
    extended = _verify(catalog.path, editor.edited())
    changes = MessageFollower(catalog, extended, inventory, editor).follow()
    if changes:
        _verify(catalog.path, editor.edited())
    editor.save()
    gone = [
        accepted.finding(errors.GoneClass(path=path), ("errors", catalog.by_class[path][0].name, "class"))
        for path in harvest.gone
    ]
    faults = [accepted.finding(problem, key_path) for problem, key_path, _ in inventory.sources.faults]
    return _report(catalog.path, harvest, inventory, [*gone, *faults])._replace(codes=codes, message_changes=changes)


def _settled_harvest(catalog: Catalog) -> tuple[Harvest, Inventory]:
    """Listing a call makes more places count, so the sources are judged again until no further call is listed."""
    sources = read_sources(catalog)
    listed: set[str] = set()
    while True:
        inventory = Inventory(catalog, sources, listed)
        harvest = Harvester(catalog, inventory).harvest()
        lists = [*harvest.new_calls.values(), *(keys.get("reported_by", ()) for keys in harvest.new_entries.values())]
        if all(map(listed.issuperset, lists)):
            return harvest, inventory
        listed.update(*lists)


def _verify(path: Path, contents: dict[Path, bytes]) -> Catalog:
    analysis = analyse_file(path, TARGETS, Overlay(contents))
    if not analysis.accepted:
        reason = f"with what the sources have, the catalog would be invalid: {analysis.first_error.message}"
        raise errors.CannotEditError(path=short_path(path), reason=reason)
    return analysis.accepted.catalog


def _report(path: Path, harvest: Harvest, inventory: Inventory, findings: list[Finding]) -> Harvested:
    sources = inventory.sources
    # A class's further entries, for its codes and statuses, each stand for only some of its raises.
    firsts = {keys.get("class"): key for key, keys in reversed(harvest.new_entries.items())}
    own = {
        key: path for path, key in reversed(firsts.items()) if not {"hint", "internal"} & {*harvest.new_entries[key]}
    }
    raised = Counter({key: inventory.raised[address] for key, address in own.items() if address in inventory.classes})
    unnameable = [Finding.of(cls.as_unnameable(), Place(cls.file, cls.fact.span.line)) for cls in harvest.unnameable]
    return Harvested(
        path,
        harvest,
        [*sources.unreadable.values(), *unnameable, *findings],
        left_out=sum(
            bool(file.module) and not file.is_own for file in sources.listed if file.path not in sources.excluded
        ),
        is_whole=sources.is_whole,
        most_raised=(+raised).most_common(_MOST_SUGGESTIONS),
    )
