"""What `errdex explain` prints."""

from errdex.model import Catalog
from errdex.targets.docs.search_index import Entry

_OTHER_MATCHES = 3
_KINDS = {"reason": "reason code", "symptom": "troubleshooting", "retired": "retired"}


def explanation(catalog: Catalog, found: list[Entry], *, is_guess: bool) -> str:
    best = found[0]
    lines = [_title(best), best["summary"], *_causes_and_fixes(catalog, best)]
    if is_guess:
        lines.insert(1, "(No code, name or message fits, so this goes by shared words.)")
    if catalog.project.docs_url:
        lines += [
            "",
            f"{catalog.project.docs_url.rstrip('/')}/{best['page']}/" + (best["anchor"] and f"#{best['anchor']}"),
        ]
    if others := found[1 : 1 + _OTHER_MATCHES]:
        lines += ["", "Other matches:", *(f"  {_title(entry)}" for entry in others)]
    return "\n".join(lines)


def _title(entry: Entry) -> str:
    detail = f"exit code {entry['code']}" if entry["kind"] == "exit" else _KINDS.get(entry["kind"], entry["code"])
    return " ".join(entry["name"].split()) + (detail and f" ({detail})")


def _causes_and_fixes(catalog: Catalog, entry: Entry) -> list[str]:
    if entry["kind"] != "error":
        return [
            *([f"  Trigger: {entry['words']}"] if entry["words"] else []),
            *([f"  → {entry['fix']}"] if entry["fix"] else []),
        ]
    error = catalog.errors[entry["name"]]
    lines = [f"  → {error.hint.text}"] if error.hint else []
    if error.deprecated:
        lines.append("Deprecated." + (f" Use {error.deprecated.use} instead." if error.deprecated.use else ""))
    for advice in catalog.advice[error.name]:
        details = {"Likely cause": advice.cause, "Fix": advice.fix, "See": ", ".join(advice.see)}
        lines += ["", advice.symptom, *(f"  {label}: {text}" for label, text in details.items() if text)]
    return [*lines, "", error.description] if error.description else lines
