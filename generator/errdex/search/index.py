"""What the lookup box and `errdex explain` search: one topic for each thing that a user may paste."""

import re
from typing import TypedDict

from errdex.model import Catalog, ErrorClass, Part, Template, Troubleshooting
from errdex.model.anchors import all_troubleshooting, reason_anchor


class Topic(TypedDict):
    kind: str
    name: str
    code: str
    # A Markdown page under the site's folder, less its `.md`, and an anchor on it.
    page: str
    anchor: str
    summary: str
    fix: str
    other_names: list[str]
    ancestors: list[str]
    # For each form that its text can take, the literal runs between the values.
    messages: list[list[str]]
    hints: list[list[str]]
    # More text, for ranking by words.
    words: str


def topics(catalog: Catalog) -> list[Topic]:
    found = [_error(catalog, error) for error in catalog.errors.values()]
    for reasons in catalog.reasons.values():
        for reason in reasons.codes.values():
            topic = _topic("reason", reason.name, "reason-codes", reason.summary, reason.hint)
            topic.update({"anchor": reason_anchor(reasons.name, reason.name), "words": reason.trigger or ""})
            found.append(topic)
    for exit_code in catalog.exit_codes.values():
        found.append(_topic("exit", exit_code.name, "exit-codes", exit_code.summary, None, str(exit_code.value)))
    for name, advice in all_troubleshooting(catalog):
        if not advice.errors:
            topic = _topic("symptom", advice.symptom, "troubleshooting", advice.cause or "", advice.fix)
            topic.update({"anchor": name, "messages": _symptoms([advice])})
            found.append(topic)
    for retired in catalog.retired.values():
        fix = retired.use and f"See {retired.use}."
        found.append(_topic("retired", retired.name, f"errors/{retired.slug}", retired.summary, fix, retired.name))
    return found


def _topic(kind: str, name: str, page: str, summary: str, fix: str | None, code: str | None = None) -> Topic:
    return Topic(
        kind=kind,
        name=name,
        code=code or "",
        page=page,
        anchor="",
        summary=summary,
        fix=fix or "",
        other_names=[],
        ancestors=[],
        messages=[],
        hints=[],
        words="",
    )


def _error(catalog: Catalog, error: ErrorClass) -> Topic:
    advice = catalog.advice[error.name]
    fix = error.hint.text if error.hint else next((item.fix for item in advice if item.fix), None)
    topic = _topic("error", error.name, f"errors/{error.slug}", error.summary, fix, error.code)
    topic["other_names"] = list(error.names[1:])
    topic["ancestors"] = error.catalog_ancestors
    topic["messages"] = _forms(error, error.message_or_summary) + _symptoms(advice)
    topic["hints"] = _forms(error, error.hint) if error.hint else []
    explanations = [text for item in advice for text in (item.cause, item.fix) if text]
    topic["words"] = " ".join([*explanations, *(words for rule in error.match for words in rule.text)])
    return topic


def _symptoms(advice: list[Troubleshooting]) -> list[list[str]]:
    return [[" ".join(item.symptom.replace("`", "").split())] for item in advice if item.symptom.strip("` \n")]


def _forms(error: ErrorClass, template: Template) -> list[list[str]]:
    """The whole template and, where parts may be left out, the bare one and the bare one plus each part."""
    optional = [
        part
        for part in template.parts
        if template.is_list and not all(error.fields[name].required for name in part.names)
    ]
    choices = [optional, [], *([part] for part in optional)] if optional else [optional]
    forms = (_literals([part for part in template.parts if part in kept or part not in optional]) for kept in choices)
    return [list(form) for form in dict.fromkeys(forms) if form]


def _literals(parts: list[Part]) -> tuple[str, ...]:
    runs = [""]
    for piece in (piece for part in parts for piece in part.pieces):
        if isinstance(piece, str):
            runs[-1] += piece
        else:
            runs.append("")
    runs[0] = runs[0].lstrip()
    runs[-1] = runs[-1].rstrip()
    return tuple(re.sub(r"\s+", " ", run) for run in runs if run.strip())
