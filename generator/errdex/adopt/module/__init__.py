"""Turns a hand-written exceptions module into a catalog whose generated module behaves the same."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.adopt.module import breakages
from errdex.adopt.module.catalog_text import catalog_text
from errdex.adopt.module.companion_modules import CompanionModules
from errdex.adopt.module.entry_drafts import Draft, Drafts
from errdex.adopt.module.exceptions_module import ExceptionsModule
from errdex.adopt.module.partition import Partition, reads_whole_module
from errdex.adopt.module.project_code import ProjectCode, python_files
from errdex.diagnostics import short_path
from errdex.editing.new_file import all_or_nothing, create
from errdex.reading import analyse
from errdex.sources.files.listing import bytes_of
from errdex.system.import_paths import module_parts, project_root
from errdex.system.paths import relative
from errdex.targets import TARGETS

# Lines of other code beside a module's exceptions.
_MUCH = 25
# A finding may cite a line of a catalog that is never written.
_DRAFTS_LINE = re.compile(r" \(line \d+\)")


class Adoption(NamedTuple):
    module: Path
    catalog: Path
    files: list[Path]
    class_count: int
    # The classes that need hand-written code, each with the reason.
    with_mixin: list[str]
    by_hand: list[str]
    notes: list[str]
    # The folder of the code that raises the errors, as `sources.paths` would name it.
    source_path: str


def adopt(module_path: Path, catalog_path: Path, *, as_folder: bool = False) -> Adoption:
    """Creates the catalog and at most two modules. Deletes and overwrites nothing."""
    module_path, catalog_path = module_path.resolve(), catalog_path.resolve()
    module, code = _read(module_path, catalog_path)
    partition, drafts, files = _valid_catalog(module, catalog_path, code, as_folder=as_folder)
    if places := breakages.broken_uses(partition, code):
        hint = (
            "Import each name from where it is defined, and patch it where it will be used, as in"
            f" `{module.mixins_module}`. Or change no code, and run `errdex import FOLDER`."
        )
        raise errors.CannotAdoptError(path=short_path(module_path), reason="; ".join(places), hint=hint)
    with all_or_nothing():
        for path, source in files.items():
            if not create(path, source):
                raise _refusal(module_path, f"{short_path(path)} exists already, and nothing is overwritten")
    with_mixin = [f"{name}: {_why_mixin(draft)}" for name, draft in drafts.items() if draft.mixin_members]
    by_hand = [f"{name}: {reason}" for name, reason in partition.kept.items()]
    notes = list(_notes(partition))
    top_package = module_path.parents[module.package.count(".")]
    sources = relative(top_package, catalog_path.parent)
    return Adoption(module_path, catalog_path, list(files), len(drafts), with_mixin, by_hand, notes, sources)


def _read(path: Path, catalog: Path) -> tuple[ExceptionsModule, ProjectCode]:
    if not path.exists():
        raise _refusal(path, "there is no such file")
    if path.suffix != ".py" or not path.is_file():
        raise _refusal(path, "it is not a Python file, nor a table in JSON, YAML, TOML, CSV, TSV or Markdown")
    files = python_files(path, catalog)
    try:
        module = ExceptionsModule(path, ".".join(module_parts(path, (bytes_of(file.path) for file in files))))
    except SyntaxError as error:
        raise _refusal(path, f"line {error.lineno}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise _refusal(path, str(error)) from None
    return module, ProjectCode(module, files)


def _valid_catalog(
    module: ExceptionsModule, path: Path, code: ProjectCode, *, as_folder: bool
) -> tuple[Partition, dict[str, Draft], dict[Path, str]]:
    """A class whose entry the rules refuse or call unusable keeps its constructor, and failing that stays by hand."""
    kept = breakages.classes_to_keep(module, code, as_folder=as_folder)
    relied_on = breakages.constructors_to_keep(module, code)
    kept_plain: dict[str, str] = {}
    while True:
        partition = Partition(module, kept)
        if obstacles := partition.obstacles():
            kept |= obstacles
            continue
        drafts = Drafts(partition, kept_plain, relied_on).by_name
        if not drafts:
            why = "; ".join(f"{name} must stay hand-written, as {reason}" for name, reason in kept.items())
            raise _refusal(module.path, why or "it defines no exception class")
        companions = CompanionModules(partition, drafts)
        modules = {module.mixins_name: companions.mixins(), module.extras_name: companions.extras()}
        files = {module.path.with_name(f"{name}.py"): source for name, source in modules.items() if source}
        files[path] = catalog_text(partition, drafts, path, files.values(), as_folder=as_folder)
        findings = analyse(path, files[path].encode(), TARGETS).findings
        faults = [item for item in findings if item.is_error]
        faults = faults or [item for item in findings if item.code == errors.UnusableClass.code]
        if not faults:
            return partition, drafts, files
        refused: dict[str, str] = {}
        for fault in faults:
            match fault.key_path:
                case ("errors", str(name), *_) if name in drafts:
                    refused.setdefault(name, _DRAFTS_LINE.sub("", fault.message))
        if not refused:
            raise _refusal(module.path, faults[0].message)
        for name, reason in refused.items():
            (kept if name in kept_plain else kept_plain)[name] = reason


def _why_mixin(draft: Draft) -> str:
    names = dict.fromkeys(name for member in draft.mixin_members for name in sorted(member.binds))
    held = ", ".join(names) or "type annotations"
    return f"{held} ({draft.inexact})" if draft.inexact else held


def _notes(partition: Partition) -> Iterator[str]:
    module, others = partition.module, partition.others
    for name, cls in partition.adopted.items():
        if cls.method("__slots__"):
            yield f"{name} loses its __slots__, which cannot move to a mixin; its attributes work as before."
    lines_of_others = sum(item.source.count("\n") + 1 for item in others)
    if lines_of_others > max(_MUCH, sum(cls.statement.source.count("\n") + 1 for cls in module.classes.values()) // 2):
        yield (
            "This module holds much besides exceptions, and all of that has to move. To leave your code as it is,"
            " delete the new files and run `errdex import FOLDER` on its package's folder instead."
        )
    if project_root(module.path) is None:
        yield (
            f"No project root was found, and the module is taken to be imported as `{module.name}`."
            " If it is not, set `project.package`, and correct any path under `mixin` and `reexports`."
        )
    sure = {name for item in others for name in item.surely_binds}
    if unsure := sorted({name for item in others for name in item.binds} - sure):
        yield f"Not re-exported, as they exist only on some paths: {', '.join(unsure)}."
    for statement in map(ast.unparse, module.star_imports):
        yield f"The names from `{statement}` are not re-exported; list those that callers use under `reexports`."
    if any(map(reads_whole_module, others)):
        yield "Code that uses globals() now sees the hand-written module's; names that it adds are not re-exported."
    if module.exported is None and "__all__" in module.times_bound:
        yield "__all__ is computed, so the generated module lists every public name; adjust that with `unlisted`."


def _refusal(path: Path, reason: str) -> errors.CannotAdoptError:
    return errors.CannotAdoptError(path=short_path(path), reason=reason)
