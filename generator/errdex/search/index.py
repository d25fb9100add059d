"""What the lookup box and `errdex explain` search: one topic for each thing that a user may paste."""

import re
import sys
from collections.abc import Iterable
from typing import TypedDict

from errdex.model import Catalog, ErrorClass, Message, Part, Placeholder, Template, Troubleshooting
from errdex.model.anchors import all_troubleshooting, reason_anchor
from errdex.search.markup import without_markup


class Wording(TypedDict):
    """One of an error's `messages`."""

    anchor: str
    text: str
    fix: str
    is_former: bool
    # Its literal runs without console markup and, if it has any, with it.
    forms: list[list[str]]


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
    wordings: list[Wording]
    # Any program raises this class, so its name alone says little.
    is_common: bool
    # In an answer: the one of its wordings that was found.
    found: Wording | None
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
        wordings=[],
        is_common=False,
        found=None,
        words="",
    )


def _error(catalog: Catalog, error: ErrorClass) -> Topic:
    advice = catalog.advice[error.name]
    fix = error.hint.text if error.hint else next((item.fix for item in advice if item.fix), None)
    topic = _topic("error", error.name, f"errors/{error.slug}", error.summary, fix, error.code)
    topic["other_names"] = list(error.names[1:])
    topic["ancestors"] = error.catalog_ancestors
    topic["messages"] = ([] if error.defined_as else _forms(error, error.message_or_summary)) + _symptoms(advice)
    topic["wordings"] = [_wording(message) for message in error.messages]
    # A class's further entries are found as descendants of its first.
    if (real := error.defined_as) and catalog.by_class[real.full_name][0] is error:
        spellings = (real.name.rpartition(".")[2], real.full_name)
        topic["other_names"] += [name for name in spellings if name not in error.names]
        topic["is_common"] = real.module.partition(".")[0] in sys.stdlib_module_names
    topic["hints"] = _forms(error, error.hint) if error.hint else []
    explanations = [text for item in advice for text in (item.cause, item.fix) if text]
    topic["words"] = " ".join([*explanations, *(words for rule in error.match for words in rule.text)])
    return topic


def _wording(message: Message) -> Wording:
    shown = without_markup(message.template)
    forms = dict.fromkeys(_runs(_line_by_line(pieces)) for pieces in (shown, message.template.pieces))
    return Wording(
        anchor=message.anchor,
        text="".join([piece if isinstance(piece, str) else f"{{{piece.name}}}" for piece in shown]),
        fix=message.hint or "",
        is_former=message.former,
        forms=[list(form) for form in forms if form],
    )


def _line_by_line(pieces: list[str | Placeholder]) -> list[str | Placeholder]:
    """A log may put anything before each line, so a line break counts as a value."""
    broken: list[str | Placeholder] = []
    for piece in pieces:
        first, *rest = piece.split("\n") if isinstance(piece, str) else [piece]
        broken.append(first)
        for line in rest:
            broken += [" ", Placeholder(""), line]
    return broken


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
    return _runs(piece for part in parts for piece in part.pieces)


def _runs(pieces: Iterable[str | Placeholder]) -> tuple[str, ...]:
    runs = [""]
    for piece in pieces:
        if isinstance(piece, str):
            runs[-1] += piece
        else:
            runs.append("")
    runs[0] = runs[0].lstrip()
    runs[-1] = runs[-1].rstrip()
    return tuple(re.sub(r"\s+", " ", run) for run in runs if run.strip())
