"""What changed for a catalog's users since an earlier catalog, and what of it breaks them."""

from collections import Counter

from errdex import errors
from errdex.checks.compatibility.baseline import read_baseline
from errdex.checks.compatibility.class_changes import follow_moved_classes
from errdex.checks.compatibility.classification_changes import classification_differences
from errdex.checks.compatibility.error_changes import error_differences
from errdex.checks.compatibility.output_changes import output_differences
from errdex.checks.compatibility.section_changes import section_differences
from errdex.model.difference import CatalogPair, Difference, Verdict, added
from errdex.reading import Accepted
from errdex.system.progress import stage
from errdex.targets.docs.escaping import prose

__all__ = ["Verdict", "as_problem", "differences_since", "release_notes"]


@stage("Comparing the catalogs")
def differences_since(against: str, accepted: Accepted) -> list[Difference]:
    """The changes, the gravest first."""
    old, new = read_baseline(against, accepted), accepted.catalog
    if old is None:
        return [added(f"the whole catalog, which `{against}` does not have", ())]
    old, moves = follow_moved_classes(CatalogPair(old, new))
    catalogs = CatalogPair(old, new)
    changes = [
        *moves,
        *error_differences(catalogs),
        *classification_differences(catalogs),
        *section_differences(old, new),
        *output_differences(catalogs),
    ]
    # What the baseline had accepted lies before it, and excuses no later change that happens to read the same.
    accepted_since = Counter(new.accepted_breaks) - Counter(old.accepted_breaks)
    reasons = {item.change: item.reason for item in accepted_since}
    changes = [change.accepted_for(reasons) for change in changes]
    return [change for verdict in Verdict for change in changes if change.verdict is verdict]


def as_problem(change: Difference) -> errors.Change:
    match change.verdict:
        case Verdict.BREAKING:
            return errors.BreakingChange(change=change.text, who=change.who, hint=change.hint)
        case Verdict.INTENDED:
            return errors.IntendedBreak(change=change.text, who=change.who, reason=change.reason)
        case Verdict.ADDED:
            return errors.Addition(change=change.text)
        case Verdict.CHANGED:
            return errors.CompatibleChange(change=change.text, hint=change.hint)


def release_notes(changes: list[Difference]) -> str:
    sections = ["## Errors"]
    for verdict in Verdict:
        if items := [_item(change) for change in changes if change.verdict is verdict]:
            sections += [f"### {verdict.value}", "\n".join(items)]
    return "\n\n".join(sections if changes else [*sections, "No changes."])


def _item(change: Difference) -> str:
    text = f"{change.text}. This breaks {change.who}." if change.who else f"{change.text.removesuffix('.')}."
    return " ".join(["-", *(prose(part) for part in (text[0].upper() + text[1:], change.reason) if part)])
