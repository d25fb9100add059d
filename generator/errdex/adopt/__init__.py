"""Turns a hand-written exceptions module into a catalog whose package behaves the same."""

import ast
import os
import re
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.adopt import exports
from errdex.adopt.catalog_text import catalog_text
from errdex.adopt.entries import Entries, Entry
from errdex.adopt.handwritten import Handwritten
from errdex.adopt.module import Module
from errdex.adopt.sorting import Sorting, reads_whole_module
from errdex.diagnostics import short_path
from errdex.model.catalog import FORMAT_VERSION
from errdex.reading import parse_catalog
from errdex.scaffold import create


class Adoption(NamedTuple):
    module: Path
    catalog: Path
    files: list[Path]
    class_count: int
    # The classes that need hand-written code, each with the reason.
    with_mixin: dict[str, str]
    by_hand: dict[str, str]
    notes: list[str]


def adopt(module_path: Path, catalog_path: Path) -> Adoption:
    """Creates the catalog and at most two modules. Deletes and overwrites nothing."""
    module_path, catalog_path = module_path.resolve(), catalog_path.resolve()
    module = _read(module_path)
    sorting, entries, text = _valid_catalog(module, catalog_path)
    handwritten = Handwritten(sorting, entries)
    modules = {module.mixins_name: handwritten.mixins(), module.extras_name: handwritten.extras()}
    files = {module_path.with_name(f"{name}.py"): source for name, source in modules.items() if source} | {
        catalog_path: text
    }
    for path in files:
        if os.path.lexists(path):
            raise _refusal(module_path, f"{short_path(path)} exists already, and nothing is overwritten")
    for path, source in files.items():
        create(path, source)
    with_mixin = {name: _why_mixin(entry) for name, entry in entries.items() if entry.mixin_members}
    return Adoption(module_path, catalog_path, list(files), len(entries), with_mixin, sorting.kept, _notes(sorting))


def _read(path: Path) -> Module:
    if path.suffix != ".py" or not path.is_file():
        raise _refusal(path, "it is not a Python file" if path.exists() else "there is no such file")
    try:
        return Module(path)
    except SyntaxError as error:
        raise _refusal(path, f"line {error.lineno}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise _refusal(path, str(error)) from None


def _valid_catalog(module: Module, path: Path) -> tuple[Sorting, dict[str, Entry], str]:
    """A class whose entry the catalog's rules refuse keeps its own constructor, and failing that stays by hand."""
    kept: dict[str, str] = {}
    kept_plain: dict[str, str] = {}
    while True:
        sorting = Sorting(module, kept)
        entries = Entries(sorting, kept_plain).by_name
        if not entries:
            why = "; ".join(f"{name} must stay hand-written, as {reason}" for name, reason in kept.items())
            raise _refusal(module.path, why or "it defines no exception class")
        text = _text(sorting, entries, path)
        try:
            parse_catalog(path, text.encode())
        except errors.InvalidCatalogError as invalid:
            finding = next(finding for finding in invalid.findings or () if finding.is_error)
            above = "\n".join(text.split("\n")[: finding.line])
            keys = re.findall(r"^(\w+):|^  '?(\w+)'?:", above, re.MULTILINE)
            section, name = next(key for key, _ in reversed(keys) if key), keys[-1][1]
            if section != "errors" or name not in entries:
                raise _refusal(module.path, finding.message) from None
            (kept if name in kept_plain else kept_plain)[name] = finding.message
        else:
            return sorting, entries, text


def _text(sorting: Sorting, entries: dict[str, Entry], path: Path) -> str:
    module = sorting.module
    package = module.path.parent if module.is_package else module.path.with_suffix("")
    project = {"name": module.name.partition(".")[0], "description": ast.get_docstring(module.tree)}
    opening = {
        "errdex": FORMAT_VERSION,
        "project": {key: value for key, value in project.items() if value},
        "outputs": {"python": Path(os.path.relpath(package, path.parent)).as_posix()},
    }
    passed_on = exports.reexports(sorting)
    return catalog_text(
        module.header, opening, entries, {"reexports": passed_on, "unlisted": exports.unlisted(sorting, passed_on)}
    )


def _why_mixin(entry: Entry) -> str:
    names = dict.fromkeys(name for member in entry.mixin_members for name in sorted(member.binds))
    held = ", ".join(names) or "type annotations"
    return f"{held} ({entry.inexact})" if entry.inexact else held


def _notes(sorting: Sorting) -> list[str]:
    module = sorting.module
    others = [*sorting.before, *sorting.after]
    sure = {name for item in others for name in item.surely_binds}
    unsure = sorted({name for item in others for name in item.binds} - sure)
    notes = [
        f"{name} loses its __slots__, which cannot move to a mixin; its attributes work as before."
        for name, cls in sorting.adopted.items()
        if cls.method("__slots__")
    ]
    if unsure:
        notes.append(f"Not re-exported, as they exist only on some paths: {', '.join(unsure)}.")
    notes += [
        f"The names from `{ast.unparse(node)}` are not re-exported; list those that callers use under `reexports`."
        for node in module.star_imports
    ]
    if any(map(reads_whole_module, others)):
        notes.append(
            "Code that uses globals() now sees the hand-written module's; names that it adds are not re-exported."
        )
    if module.exported is None and "__all__" in module.times_bound:
        notes.append("__all__ is computed, so the package lists every public name; adjust that with `unlisted`.")
    return notes


def _refusal(path: Path, reason: str) -> errors.CannotAdoptError:
    return errors.CannotAdoptError(path=short_path(path), reason=reason)
