"""Turns a sync plan into findings."""

import os
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Finding, Place, short_path
from errdex.model import Catalog
from errdex.model.names import importable_path
from errdex.sync import State, Step
from errdex.system.git import GitRefused, untracked_files
from errdex.system.symlinks import real_paths

_DIFF_LINES = 30
# difflib is quadratic, so it gets only a window from the first difference on.
_COMPARED_LINES = 400

_PROBLEMS = {
    State.CHANGED: errors.StaleFile,
    State.MISSING: errors.MissingFile,
    State.ORPHANED: errors.OrphanedFile,
    State.UNCLAIMED: errors.UnclaimedFile,
    State.FOREIGN: errors.ForeignFile,
}


def findings(catalog: Catalog, steps: list[Step], command: str) -> Iterator[Finding]:
    if {step.state for step in steps if step.is_output} == {State.MISSING}:
        yield Finding.of(errors.NothingGenerated(command=command), Place(catalog.path))
    for step in steps:
        if step.state is not State.UNCHANGED:
            line, diff = _difference(step) if step.state is State.CHANGED else (1, None)
            problem = _PROBLEMS[step.state](path=short_path(step.path), command=command)
            yield replace(Finding.of(problem, Place(step.path, line)), diff=diff)


def uncommitted(steps: list[Step]) -> list[Finding]:
    try:
        untracked = untracked_files()
    except GitRefused as refusal:
        raise errors.FileAccessError(action="read", path="git's index", reason=str(refusal)) from None
    paths = [step.path for step in steps if step.state is State.UNCHANGED]
    return [
        Finding.of(errors.UncommittedFile(path=short_path(path)), Place(path))
        for path, real_path in zip(paths, real_paths(paths), strict=True)
        if real_path in untracked or str(path) in untracked
    ]


def shadowed_module(catalog: Catalog) -> list[Finding]:
    """Of a module and a package of one name, Python imports the package."""
    if catalog.import_name is None:
        return []
    package = importable_path(catalog.output_paths["python"])
    rival = package / "__init__.py" if catalog.is_one_module else Path(f"{package}.py")
    if not os.path.isfile(rival):
        return []
    problem = errors.ShadowedModule(path=short_path(rival))
    if catalog.is_one_module:
        text = f"Python imports the package {short_path(package)} instead of the generated module beside it"
        problem = errors.ShadowedModule(text, path=problem.path, hint="Delete the package, or rename the module.")
    return [Finding.of(problem, Place(rival))]


def _difference(step: Step) -> tuple[int, str]:
    """The first line that differs, and the start of a diff from what is there to what belongs there."""
    found, wanted = step.found.split("\n"), step.wanted.split("\n")
    first = next(at for at, (old, new) in enumerate(zip_longest(found, wanted)) if old != new)
    start = max(0, first - 2)
    old, new = (lines[start : start + _COMPARED_LINES] for lines in (found, wanted))
    diff = ["--- on disk", "+++ from the catalog"]
    is_whole = max(len(found), len(wanted)) <= start + _COMPARED_LINES
    hunks = list(SequenceMatcher(None, old, new).get_grouped_opcodes(2))
    # The window's edge looks like a change.
    for hunk in hunks if is_whole else hunks[:-1] or hunks:
        diff.append(f"@@ line {start + hunk[0][1] + 1} @@")
        for kind, old_from, old_to, new_from, new_to in hunk:
            diff += [f"{' ' if kind == 'equal' else '-'}{line}" for line in old[old_from:old_to]]
            diff += [f"+{line}" for line in new[new_from:new_to] if kind != "equal"]
    return min(first + 1, len(found)), "\n".join(diff[:_DIFF_LINES] + ["..."] * (len(diff) > _DIFF_LINES))
