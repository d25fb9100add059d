"""What `errdex explain` prints."""

import json
from dataclasses import asdict

from errdex import errors
from errdex.api.explaining import Explanation, Match
from errdex.model import Catalog

_OTHER_MATCHES = 3
_KINDS = {"reason": "reason code", "symptom": "troubleshooting", "retired": "retired"}


def explanation_json(found: Explanation) -> str:
    return json.dumps(asdict(found), indent=2)


def explanation_text(catalog: Catalog, found: Explanation) -> str:
    unknown = found.unknown_code and f"the code {found.unknown_code} is unknown: it is not in the catalog"
    if not found.matches:
        raise errors.NothingFoundError(unknown)
    best, *others = found.matches
    error = catalog.known.get(best.name) if best.kind == "error" else None
    summary = [] if error and error.summary_respells_name else [best.summary]
    lines = [_title(best), *summary, *_causes_and_fixes(catalog, best)]
    if best.sure and not found.sure:
        lines.insert(1, "(The text has this, but its main error is another, which may not be listed.)")
    elif not found.sure:
        doubt = unknown or "your error may be another, or may not be listed"
        lines.insert(1, f"(Unsure: this goes by shared words, and {doubt}.)")
    if best.url:
        lines += ["", best.url]
    for match in (match for match in others if match.sure):
        lines += [
            "",
            f"Also in the text: {_title(match)}",
            *_causes_and_fixes(catalog, match),
            *filter(None, [match.url]),
        ]
    if guesses := [match for match in others if not match.sure][:_OTHER_MATCHES]:
        lines += ["", "Other matches:", *(f"  {_title(match)}" for match in guesses)]
    return "\n".join(lines)


def _title(match: Match) -> str:
    detail = f"exit code {match.code}" if match.kind == "exit" else _KINDS.get(match.kind, match.code)
    return " ".join(match.name.split()) + (f" ({detail})" if detail else "")


def _causes_and_fixes(catalog: Catalog, match: Match) -> list[str]:
    lines = []
    if match.message:
        label = "Message of older releases" if match.is_former else "Message"
        lines.append(f"  {label}: " + match.message.replace("\n", "\n    "))
    if match.kind == "reason":
        reasons = (item.codes[match.name] for item in catalog.reasons.values() if match.name in item.codes)
        lines += [f"  Trigger: {reason.trigger}" for reason in reasons if reason.trigger][:1]
    if match.fix:
        lines.append(f"  → {match.fix}")
    if match.see:
        lines.append(f"  See: {', '.join(match.see)}")
    if match.description:
        lines += ["", match.description.rstrip()]
    if match.lacks_fix:
        search = f" Search the project's issues: {match.issue_search}" if match.issue_search else ""
        lines.append(f"  No fix is written yet.{search}")
    error = catalog.known.get(match.name) if match.kind == "error" else None
    if error is None:
        return lines
    if error.deprecated:
        lines.append("Deprecated." + (f" Use {error.deprecated.use} instead." if error.deprecated.use else ""))
    entries = catalog.advice[error.name]
    for advice in [entry for entry in entries if entry.symptom == match.message] or entries:
        details = {"Likely cause": advice.cause, "Fix": advice.fix, "See": ", ".join(advice.see)}
        lines += ["", advice.symptom, *(f"  {label}: {text}" for label, text in details.items() if text)]
    return [*lines, "", error.description] if error.description else lines
