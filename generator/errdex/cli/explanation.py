"""What `errdex explain` prints."""

from errdex.api.explaining import OWN_CATALOG
from errdex.model import Catalog
from errdex.search.finder import Answer
from errdex.search.index import Topic

_OTHER_MATCHES = 3
_KINDS = {"reason": "reason code", "symptom": "troubleshooting", "retired": "retired"}


def explanation(catalog: Catalog, answer: Answer) -> str:
    found, is_guess = answer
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
        lines += ["", "Other matches:", *(f"  {_title(topic)}" for topic in others)]
    text = "\n".join(lines)
    return text.replace("{command}", "errdex generate") if catalog.path == OWN_CATALOG else text


def _title(topic: Topic) -> str:
    detail = f"exit code {topic['code']}" if topic["kind"] == "exit" else _KINDS.get(topic["kind"], topic["code"])
    return " ".join(topic["name"].split()) + (detail and f" ({detail})")


def _causes_and_fixes(catalog: Catalog, topic: Topic) -> list[str]:
    if topic["kind"] != "error":
        return [
            *([f"  Trigger: {topic['words']}"] if topic["words"] else []),
            *([f"  → {topic['fix']}"] if topic["fix"] else []),
        ]
    error = catalog.errors[topic["name"]]
    found = topic["found"]
    lines = []
    if found:
        label = "Message of older releases" if found["is_former"] else "Message"
        lines.append(f"  {label}: " + found["text"].replace("\n", "\n    "))
    if hint := (found and found["fix"]) or (error.hint and error.hint.text):
        lines.append(f"  → {hint}")
    if error.deprecated:
        lines.append("Deprecated." + (f" Use {error.deprecated.use} instead." if error.deprecated.use else ""))
    for advice in catalog.advice[error.name]:
        details = {"Likely cause": advice.cause, "Fix": advice.fix, "See": ", ".join(advice.see)}
        lines += ["", advice.symptom, *(f"  {label}: {text}" for label, text in details.items() if text)]
    return [*lines, "", error.description] if error.description else lines
