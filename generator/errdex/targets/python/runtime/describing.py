"""Finds the entry for a hand-written exception. Classes are compared by name, so none is imported."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from . import classifying
from .catalog import catalog, fact, is_generated
from .classifying import causes, quietly, strongest_rule
from .cli_runner import ExitReport, current_hint, report_of
from .description_rows import CODE_ATTRIBUTES, Description, KnownMessage
from .formatting import attribute, render, safe_text
from .groups import members_of

_HTTP_EXCEPTION = "starlette.exceptions.HTTPException"


class _Fit(NamedTuple):
    # The entry that lists the message, and so the page that has its anchor.
    owner: Description
    message: KnownMessage


class _Found(NamedTuple):
    entry: Description
    fit: _Fit | None


def describe(exception: BaseException) -> dict[str, Any] | None:
    entry: Description | None = quietly(_described, exception)
    return entry and {key: getattr(entry, key) for key in ("name", "code", "hint", "docs_url", "retryable")}


def is_retryable(exception: BaseException) -> bool:
    for link in causes(exception):
        if entry := quietly(_described, link):
            return bool(entry.retryable)
        rule = strongest_rule(link, catalog().rules)
        # As in classifying, words alone do not overrule the error that a wrapper quotes.
        if rule and (rule.provider_code or rule.status or rule.type):
            break
    return classifying.is_retryable(exception)


def report(exception: BaseException) -> ExitReport | None:
    """What `run_cli` says of the exception or, failing that, of its cause. A group's members speak for themselves."""
    for link in [exception] if members_of(exception) else causes(exception):
        found: _Found | None = quietly(_find, link)
        if is_generated(link) and not (found and (found.entry.path or found.fit)):
            break
        if found:
            entry = _resolved(link, found)
            text = safe_text(exception) or type(exception).__name__
            if safe_text(link) not in text:
                text += f"\n{safe_text(link)}"
            advice = [f"  → {line}\n" for line in (entry.hint, entry.docs_url) if line and line not in text]
            return ExitReport("".join([f"{text}\n", *advice]), entry.exit_status)
    return report_of(exception)


def _described(exception: BaseException) -> Description | None:
    found = _find(exception)
    return found and _resolved(exception, found)


def _resolved(exception: BaseException, found: _Found) -> Description:
    """The entry, with what this very exception and its message add."""
    entry, fit = found
    if is_generated(exception):
        if entry.path is None:
            keys = ("code", "docs_url", "retryable", "exit_status")
            entry = entry._replace(**{key: fact(exception, key) for key in keys})
        hint = entry.hint or render(exception, entry.hint_template) or current_hint(exception)
        entry = entry._replace(hint=hint or None)
    if fit is None:
        return entry
    page = fit.owner.docs_url
    return entry._replace(hint=fit.message.hint or entry.hint, docs_url=page and f"{page}#{fit.message.anchor}")


def _find(exception: BaseException) -> _Found | None:
    if _is_from_router(exception):
        return None
    status, texts = _status_of(exception), _texts_of(exception)
    classes = [entries for cls in _classes_of(exception) if (entries := _entries_of(cls))]
    for at, listed in enumerate(classes):
        entries = _with_status(listed, status)
        fit = _best_fit(entries, texts)
        if listed[0].is_foreign and not (fit or status):
            continue
        general = (entry for entry in entries if not entry.is_foreign and (entry is listed[0] or not entry.messages))
        entry = (
            _by_code(exception, entries)
            # A `detail` may quote the client, so there a message counts for more than a word.
            or (None if status and fit else _by_word(exception, entries))
            or (fit.owner if fit else _by_rule(exception, entries))
            or next(general, None)
        )
        if entry:
            inherited = [other for others in classes[at + 1 :] for other in others if not other.is_foreign]
            return _Found(entry, _best_fit(_with_status([entry, listed[0], *inherited], status), texts))
    everything = [entry for entries in _by_key().values() for entry in entries]
    matched = _by_rule(exception, _with_status(everything, status))
    return matched and _Found(matched, _best_fit([matched], texts))


def _status_of(exception: BaseException) -> int | None:
    """Only an HTTPException's status is that of the response. Another's may be one that it received."""
    is_http = any(_HTTP_EXCEPTION in _paths_of(cls) for cls in type(exception).__mro__)
    return attribute(exception, "status_code") if is_http else None


def _is_from_router(exception: BaseException) -> bool:
    is_starlettes = _HTTP_EXCEPTION in _paths_of(type(exception))
    return is_starlettes and attribute(exception, "detail") in ("Not Found", "Method Not Allowed")


def _with_status(entries: list[Description], status: int | None) -> list[Description]:
    """Those that have the status come before those that have none."""
    if status is None:
        return entries
    return [entry for wanted in (status, None) for entry in entries if entry.http_status == wanted]


def _texts_of(exception: BaseException) -> list[str]:
    """Its class may frame the message, as KeyError does with quotes."""
    given = [*exception.args, *(attribute(exception, name) for name in ("message", "msg", "detail"))]
    return [f"^ {' '.join(text.split())} $" for text in (safe_text(exception), *_strings_in(given))]


def _classes_of(exception: BaseException) -> list[type]:
    """A library's subclass of a builtin is not what the builtin's entry describes."""
    from .._catalog import OWN_PACKAGES

    is_own = str(attribute(type(exception), "__module__")).partition(".")[0] in ("builtins", "__main__", *OWN_PACKAGES)
    return [cls for cls in type(exception).__mro__ if is_own or attribute(cls, "__module__") != "builtins"]


def _strings_in(detail: object) -> list[str]:
    if isinstance(detail, Mapping):
        detail = list(detail.values())
    if isinstance(detail, list | tuple):
        return [text for item in detail for text in _strings_in(item)]
    return [detail] if isinstance(detail, str) else []


@cache
def _by_key() -> dict[str, list[Description]]:
    """Hand-written classes by their dotted paths, and generated ones by their names."""
    from .._catalog import DESCRIPTIONS

    entries: dict[str, list[Description]] = {}
    for entry in DESCRIPTIONS:
        entries.setdefault(entry.path or entry.name, []).append(entry)
    return entries


def _entries_of(cls: type) -> list[Description]:
    if generated := catalog().entries.get(cls):
        return _by_key().get(generated.name) or [Description(generated.name)]
    paths = dict.fromkeys([*_paths_of(cls), *(path for path in _by_key() if _loaded(path) is cls)])
    return [entry for path in paths for entry in _by_key().get(path, ())]


def _loaded(path: str) -> object:
    module, _, name = path.rpartition(".")
    return getattr(sys.modules.get(module), "__dict__", {}).get(name)


def _paths_of(cls: type) -> Iterator[str]:
    """`requests.exceptions.HTTPError`, then `requests.HTTPError`, unless that is another class."""
    module = str(attribute(cls, "__module__"))
    yield f"{module}.{cls.__qualname__}"
    if module == "__main__":
        module = _name_of_main()
        yield f"{module}.{cls.__qualname__}"
    while module := module.rpartition(".")[0]:
        if getattr(sys.modules.get(module), "__dict__", {}).get(cls.__qualname__, cls) is cls:
            yield f"{module}.{cls.__qualname__}"


def _name_of_main() -> str:
    """The name by which the running script would be imported."""
    main = sys.modules.get("__main__")
    script = os.path.basename(attribute(main, "__file__") or "").removesuffix(".py")
    return str(attribute(attribute(main, "__spec__"), "name") or script)


def _by_code(exception: BaseException, entries: list[Description]) -> Description | None:
    coded = {entry.code: entry for entry in entries if entry.code}
    detail = attribute(exception, "detail")
    for name in CODE_ATTRIBUTES if coded else ():
        code = detail[name] if isinstance(detail, Mapping) and name in detail else attribute(exception, name)
        # It may be a number, or a member of an enum.
        for spelling in (code, attribute(code, "value"), attribute(code, "name")):
            if spelling is not None and safe_text(spelling) in coded:
                return coded[safe_text(spelling)]
    return None


def _by_word(exception: BaseException, entries: list[Description]) -> Description | None:
    coded = {entry.code: entry for entry in entries if entry.code}
    if not coded:
        return None
    # `A-1` is no word of `A-12` or `A-1.B`, but it is one of `A-1. Try again`.
    codes = "|".join(map(re.escape, sorted(coded, key=len, reverse=True)))
    word = re.search(rf"(?<!\w)(?<!\w[-.])(?:{codes})(?![-.]?\w)", safe_text(exception))
    return coded[word[0]] if word else None


def _by_rule(exception: BaseException, entries: list[Description]) -> Description | None:
    from .._catalog import DESCRIBING_RULES

    named = {entry.name: entry for entry in entries}
    rule = strongest_rule(exception, [rule for rule in DESCRIBING_RULES if rule.error in named])
    return named[rule.error] if rule else None


def _best_fit(entries: Iterable[Description], texts: list[str]) -> _Fit | None:
    fits = [
        _Fit(entry, message)
        for entry in entries
        for message in entry.messages
        if any(_has_in_order(text, message.runs) for text in texts)
    ]
    return max(fits, key=lambda fit: sum(map(len, fit.message.runs)), default=None)


def _has_in_order(text: str, runs: tuple[str, ...]) -> bool:
    start = 0
    for run in runs:
        found = text.find(run, start)
        if found < 0:
            return False
        # Around an empty value, two runs share one space.
        start = found + len(run.rstrip())
    return True
