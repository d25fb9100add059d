"""What the lookup box and `errdex explain` search: one topic for each thing that a user may paste.

The index is plain data, since the site gets it as JSON. Keys that would be empty are left out.
"""

import re
import sys
from collections.abc import Iterator
from typing import Any, Required, TypedDict

from errdex.model import Catalog, ErrorClass, MatchRule, Message, Troubleshooting
from errdex.model.anchors import all_troubleshooting, reason_anchor
from errdex.model.issue_search import issue_search_url
from errdex.model.names import UNTRACED
from errdex.model.standard_library import BUILTIN_ERRORS
from errdex.model.template import as_read
from errdex.search import patterns, thresholds
from errdex.search.forms import Form, generated_forms, listed_forms, literal_forms
from errdex.search.hint_values import Blanks, blanks_of
from errdex.search.markup import without_markup
from errdex.search.tokenizer import GENERIC_WORDS, STOP_WORDS, SYNONYMS, flattened, is_catch_all

_SHORTEST_USEFUL_SUMMARY = 4


class IndexedMessage(TypedDict, total=False):
    """One text that leads to a topic: its message, one of its `messages`, or a symptom."""

    forms: Required[list[Form]]
    # Set where this text has a place, or advice, of its own.
    text: str
    page: str
    anchor: str
    earlier_anchors: list[str]
    fix: str
    # Set where the fix uses this wording's placeholders.
    blanks: Blanks
    # Set where it has no fix of its own, and the project's issues can be searched.
    issue_search: str
    # Its fix is on its page, or it says its own.
    needs_no_fix: bool
    is_former: bool
    is_internal: bool
    # Any program could say this.
    is_catch_all: bool
    # It only reads like a failure: the way by which it reaches a user is not known.
    is_untraced: bool


class Topic(TypedDict, total=False):
    kind: Required[str]
    name: Required[str]
    # A Markdown page under the site's folder, less its `.md`, and an anchor on it.
    page: Required[str]
    anchor: str
    code: str
    summary: str
    # Its summary only respells its name.
    hides_summary: bool
    fix: str
    # It cannot have a fix, or its messages have theirs.
    needs_no_fix: bool
    issue_search: str
    # Its message, where the summary says too little.
    message: str
    other_names: list[str]
    ancestors: list[str]
    # Its category and its constants' values, which many errors share.
    labels: list[str]
    # The anchors of the reason codes that it may carry.
    reasons: list[str]
    # Its name alone says little: any program raises this class, or it is only a base of others.
    is_vague: bool
    is_builtin: bool
    # Its messages are those of the source, word for word.
    is_handwritten: bool
    # A call shows it, so its name is in no output.
    is_reported: bool
    # That call is a warning, or it is how a parser refuses a command line.
    is_warning: bool
    is_usage: bool
    messages: list[IndexedMessage]
    hints: list[Form]
    # More text, for ranking by words.
    words: str


class Index(TypedDict):
    topics: list[Topic]
    # Strongest first, each with the name of its `error`.
    rules: list[dict[str, Any]]
    # The top-level packages that hold the catalog's classes.
    packages: list[str]
    language: str
    # 0 or 1, so that the index is no larger for it.
    is_translated: int
    vocabulary: dict[str, str]
    synonyms: dict[str, str]
    strengths: dict[str, int]
    thresholds: dict[str, float]
    # Each as its source and its JavaScript flags.
    patterns: dict[str, tuple[str, str]]


def index_of(catalog: Catalog, public: Catalog | None = None) -> Index:
    """A paste may have a private part, so the whole of each text is matched. What is shown comes from `public`."""
    advice: dict[str, list[tuple[str, Troubleshooting]]] = {}
    for anchor, entry in all_troubleshooting(catalog):
        for name in entry.errors or [""]:
            advice.setdefault(name, []).append((anchor, entry))
    # Of two topics that fit equally well, the earlier wins.
    errors = sorted(catalog.errors.values(), key=lambda error: error.internal)
    topics = [_error(public or catalog, error, advice.get(error.name, [])) for error in errors]
    for reasons in catalog.reasons.values():
        for name, reason in reasons.codes.items():
            details = {"summary": reason.summary, "fix": reason.hint, "words": reason.trigger}
            topics.append(_topic("reason", name, "reason-codes", anchor=reason_anchor(reasons.name, name), **details))
    for name, item in catalog.exit_codes.items():
        topics.append(_topic("exit", name, "exit-codes", summary=item.summary, code=str(item.value), needs_no_fix=True))
    for anchor, entry in advice.get("", []):
        details, messages = {"summary": entry.cause, "fix": entry.fix}, [{"forms": literal_forms(entry.symptom)}]
        topics.append(_topic("symptom", entry.symptom, "troubleshooting", anchor=anchor, **details, messages=messages))
    for name, old in catalog.retired.items():
        details = {"summary": old.summary, "fix": old.use and f"See {old.use}.", "code": name}
        topics.append(_topic("retired", name, f"errors/{old.slug}", **details, needs_no_fix=not old.use))
    packages = {catalog.import_name, *(error.package for error in catalog.errors.values())}
    return Index(
        topics=topics,
        rules=[_rule(rule, error) for rule, error in catalog.match_rules],
        packages=sorted({name.partition(".")[0] for name in packages if name}),
        language=catalog.project.language,
        is_translated=int(catalog.is_translated),
        vocabulary={
            "stop": STOP_WORDS,
            "generic": GENERIC_WORDS,
            "builtins": " ".join(sorted(BUILTIN_ERRORS)),
            "standard": _STANDARD_MODULES,
        },
        synonyms=SYNONYMS,
        strengths={strength.name: strength.value for strength in thresholds.Strength},
        thresholds={name: value for name, value in vars(thresholds).items() if name.isupper()},
        patterns={name: _for_javascript(value) for name, value in vars(patterns).items() if name.isupper()},
    )


# Those whose exceptions people meet. A fixed list, since the index must not follow the Python version.
_STANDARD_MODULES = (
    "argparse asyncio binascii builtins concurrent configparser copy csv ctypes dataclasses decimal email ftplib "
    "gzip http imaplib importlib io ipaddress json locale lzma multiprocessing pickle _pickle _csv queue re shutil "
    "smtplib socket sqlite3 ssl statistics struct subprocess tarfile threading tomllib urllib xml zipfile zlib"
)


def _for_javascript(pattern: re.Pattern[str]) -> tuple[str, str]:
    r"""In JavaScript, `\w` knows only ASCII."""
    source = pattern.pattern.replace(r"[^\W_]", r"[\p{L}\p{N}]").replace(r"[\w", r"[\p{L}\p{N}_")
    flags = [letter for letter, flag in (("i", re.IGNORECASE), ("m", re.MULTILINE)) if pattern.flags & flag]
    return source.replace(r"\w", r"[\p{L}\p{N}_]"), "".join(["gu", *flags])


def _present(**keys: Any) -> Any:
    return {key: value for key, value in keys.items() if value}


def _topic(kind: str, name: str, page: str, **details: Any) -> Topic:
    topic: Topic = _present(kind=kind, name=name, page=page, **details)
    return topic


def _error(catalog: Catalog, error: ErrorClass, advice: list[tuple[str, Troubleshooting]]) -> Topic:
    real, other_names = error.defined_as, list(error.names[1:])
    # A class's further entries are found as descendants of its first.
    if real and not catalog.is_further_entry(error):
        other_names += [name for name in (real.name.rpartition(".")[2], real.full_name) if name not in error.names]
    is_reported = error.is_reported
    is_handwritten = is_reported or real is not None
    is_builtin = real is not None and real.package in sys.stdlib_module_names
    own: list[IndexedMessage] = [] if is_handwritten else [{"forms": generated_forms(error, error.message_or_summary)}]
    listed = [item for message in error.messages for item in wordings(catalog, message, message.anchor)]
    messages = marked(error, [*own, *listed, *(_symptom(*item) for item in advice)])
    shown = catalog.errors[error.name]
    fix = shown.hint.text if shown.hint else next((item.fix for _, item in advice if item.fix), None)
    is_terse = len(error.summary.split()) < _SHORTEST_USEFUL_SUMMARY
    explanations = [text for _, item in advice for text in (item.cause, item.fix) if text]
    sets = {field.type.reason_set for field in error.fields.values() if field.type.reason_set}
    return _topic(
        "error",
        error.name,
        page=f"errors/{error.slug}",
        code=error.code,
        summary=error.summary,
        hides_summary=error.summary_respells_name,
        fix=fix or (error.internal and _internal_fix(catalog)),
        needs_no_fix=not fix and any("fix" in message for message in messages),
        issue_search=not fix and issue_search_url(catalog.project.issues_url, [error.code or error.name]),
        message=shown.message.text if shown.message and is_terse and shown.message.text != error.summary else None,
        other_names=other_names,
        ancestors=error.catalog_ancestors,
        labels=[str(value) for value in (error.category, *error.constants.values()) if type(value) in (str, int)],
        reasons=[reason_anchor(name, code) for name in sorted(sets) for code in catalog.reasons[name].codes],
        is_vague=is_builtin if real else not error.code and bool(catalog.children[error.name]),
        is_builtin=is_builtin,
        is_handwritten=is_handwritten,
        is_reported=is_reported,
        is_warning=error.is_warning,
        is_usage=any(call.lower().endswith("parser.error") for call in error.reported_by),
        messages=messages,
        hints=generated_forms(error, error.hint) if error.hint else None,
        words=" ".join([*explanations, *(words for rule in error.match for words in rule.text)]),
    )


def marked(error: ErrorClass, messages: list[IndexedMessage]) -> list[IndexedMessage]:
    """Those that have words, with what lowers their rank."""
    marks = _present(is_internal=error.internal, is_untraced=UNTRACED in error.reported_by)
    return [
        message | marks | ({"is_catch_all": True} if is_catch_all(" ".join(message["forms"][0])) else {})
        for message in messages
        # `ERROR: {reason}` is only how a program prints its messages.
        if message["forms"] and not patterns.LEVEL.fullmatch("".join(message["forms"][0]).strip(" :[]"))
    ]


def _rule(rule: MatchRule, error: ErrorClass) -> dict[str, Any]:
    """A paste shows a class but not its ancestors, so a builtin in a rule also stands for its descendants."""
    builtins = tuple(
        BUILTIN_ERRORS[name] for text in rule.type if (name := text.removeprefix("builtins.")) in BUILTIN_ERRORS
    )
    types = [*rule.type, *(name for name, cls in sorted(BUILTIN_ERRORS.items()) if issubclass(cls, builtins))]
    keys = {**rule._asdict(), "type": list(dict.fromkeys(types)), "text": [*map(flattened, rule.text)]}
    return {"error": error.name, **{key: [*map(str, values)] for key, values in keys.items() if values}}


def _internal_fix(catalog: Catalog) -> str:
    """The mark may be a guess, and a library's caller can cause almost any of its errors."""
    name, url = catalog.project.name, catalog.project.issues_url
    advice = f"Check your input, and how you call {name}. If both are right, this may be a bug: report it"
    return f"{advice} at {url}" if url else f"{advice} to the maintainers."


def wordings(catalog: Catalog, message: Message, anchor: str) -> Iterator[IndexedMessage]:
    """An earlier wording leads to the same text, place and fix. It comes second, so it loses a tie."""
    current = without_markup(message.template)
    fix = message.hint or (message.internal and _internal_fix(catalog))
    shared = _present(
        text=as_read(current),
        anchor=anchor,
        is_internal=message.internal,
        fix=fix,
        needs_no_fix=message.has_fix and not message.hint,
        issue_search=not fix and issue_search_url(catalog.project.issues_url, current),
        is_former=message.former,
    )
    for at, template in enumerate((message.template, *message.was)):
        shown = without_markup(template) if at else current
        blanks = message.hint and blanks_of(shown, message.hint)
        own = _present(earlier_anchors=message.was and not at and list(message.earlier_anchors), blanks=blanks)
        yield {"forms": listed_forms(shown, template.pieces)} | shared | own


def _symptom(anchor: str, entry: Troubleshooting) -> IndexedMessage:
    details: IndexedMessage = _present(text=entry.symptom, page="troubleshooting", anchor=anchor, fix=entry.fix)
    return details | {"forms": literal_forms(entry.symptom)}
