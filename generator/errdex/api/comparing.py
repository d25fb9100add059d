"""`diff`: what has changed for a catalog's users."""

import os

from errdex.api.catalogs import CatalogPath, find_catalog, read
from errdex.api.checking import Report
from errdex.checks.compatibility import Verdict, as_problem, differences_since, release_notes
from errdex.system.garbage_collection import without_collections


@without_collections()
def diff(against: str | os.PathLike[str], path: CatalogPath = None) -> Report:
    """Compare the catalog with another file, or with itself at a git ref. The report fails on an undeclared break."""
    accepted = read(path)
    changes = differences_since(os.fspath(against), accepted)
    findings = [accepted.finding(as_problem(change), change.path) for change in changes]
    return Report(tuple(findings), ok=not any(finding.is_error for finding in findings))


def accept_breaks(against: str, reason: str, path: CatalogPath) -> int:
    """Write each undeclared break into the catalog, and give their number."""
    from errdex.editing.editor import Editor, locked

    found = find_catalog(path)
    with locked(found.parent):
        editor, changes = Editor([found]), differences_since(against, read(found))
        texts = dict.fromkeys(change.text for change in changes if change.verdict is Verdict.BREAKING)
        for text in texts:
            editor.append(("accepted_breaks",), {"change": text, "reason": reason})
        editor.save()
    return len(texts)


def diff_as_markdown(against: str, path: CatalogPath = None) -> tuple[str, bool]:
    """The same changes as Markdown, and whether `diff` passes."""
    differences = differences_since(against, read(path))
    is_broken = any(difference.verdict is Verdict.BREAKING for difference in differences)
    return release_notes(differences), not is_broken
