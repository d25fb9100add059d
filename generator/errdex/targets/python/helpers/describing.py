"""Finds the entry for a hand-written exception. Classes are compared by name, so none is imported."""

import functools
import os
import sys
from typing import Any

from .catalog import _DESCRIPTIONS, _HANDWRITTEN_RULES, _OWN_PACKAGES, _TEXTS, WITH
from .entries import _fact, _is_generated
from .matching import _quietly, _strongest_rule
from .messages import _NO_FACTS, _fits, _shown_fits, _sure_fit, _with_message
from .originals import _originals, _translated_messages
from .translating import _translated, _translation
from .values import _attribute, _items_in, _shown, _unwrapped

# Where an exception may keep its code. The more telling names come first.
_CODE_ATTRIBUTES = "code errcode err_code errorcode error_code reference error_reference error_id id default_code"
_STATUS_ATTRIBUTES = {
    "starlette.exceptions": "status_code",
    "rest_framework.exceptions": "status_code",
    "werkzeug.exceptions": "code",
}


def describe(exc: BaseException | str, translations: Any = None) -> dict[str, Any] | None:
    """The `name`, `code`, `hint`, `docs_url` and `retryable` of an exception's, a code's or a message's entry."""
    if isinstance(exc, str):
        if WITH.translations:
            messages = _translated_messages(_TEXTS, translations)
            exc = next(_originals([*exc[:10_000].splitlines(), exc], messages), exc)
        # Among other lines, a warning is not what went wrong.
        shown = (fit for fit in _shown_fits(exc[:10_000]) if "warning" not in fit[0] or "\n" not in exc.strip())
        fit = _sure_fit([" ".join(exc.split())]) or next(shown, None)
        found = _with_message(fit[0], fit, translations) if fit else _by_own_code(exc)
        if WITH.translations:
            if found and not fit:
                found["hint"] = _translation(found["hint"], translations)
    else:
        found = _quietly(_description, _unwrapped(exc), translations)
    return found and {key: found[key] for key in ("name", "code", "hint", "docs_url", "retryable")}


def _by_own_code(text: str) -> dict[str, Any] | None:
    """The text is a code, or starts with one that is set apart, as in `[APP-1] ...` and `APP-1: ...`."""
    first = text.split(None, 1)[0] if text.strip() else ""
    code = first.strip("[]():") if first[-1:] in "]):" else text.strip()
    return next((_NO_FACTS | entry for entry in _DESCRIPTIONS if entry.get("code") == code), None)


def _description(exception: BaseException, translations: Any = None) -> dict[str, Any] | None:
    """Its entry, with what this very exception and its message add."""
    classes = _entries_by_class(type(exception).__mro__, len(sys.modules))
    texts = _texts(exception) if any(listed[1:] or "messages" in listed[0] for listed in classes) else [""]
    if WITH.translations:
        entries = [entry for listed in classes for entry in listed]
        if translations is not None and not _best_fit(exception, entries, texts):
            texts += [*_originals(texts, _translated_messages((entry["name"] for entry in entries), translations))]
    for at, listed in enumerate(classes):
        if entry := _chosen(exception, listed, texts):
            inherited = [other for others in classes[at + 1 :] for other in others if not other.get("foreign")]
            return _resolved(
                exception, entry, _best_fit(exception, [entry, listed[0], *inherited], texts), translations
            )
    if WITH.handwritten_rules:
        if entry := _by_rule(exception, _with_status(exception, _DESCRIPTIONS)):
            return _resolved(exception, entry, _best_fit(exception, [entry], _texts(exception)), translations)
    return None


def _chosen(exception: BaseException, entries: list[Any], texts: list[str]) -> Any:
    """The exception's entry, among those for one of its classes."""
    first, fit = entries[0], _best_fit(exception, entries, texts)
    is_known = fit or not all(item.get("foreign") for item in entries)
    if WITH.responses:
        if _response_status(exception):
            # A `detail` may quote the client, so there a message counts for more than a word.
            entries, is_known, texts = _with_status(exception, entries), True, [""] if fit else texts
    entry = fit and fit[0]
    if WITH.codes_tell_entries_apart:
        if entries[1:] or any(item.get("foreign") for item in entries):
            entry = _by_code(exception, entries, texts[0]) or entry
    if WITH.handwritten_rules:
        entry = entry or _by_rule(exception, entries)
    general = (item for item in entries if not item.get("foreign") and (item is first or "messages" not in item))
    return is_known and (entry or next(general, None))


def _resolved(exception: BaseException, entry: dict[str, Any], fit: Any, translations: Any) -> dict[str, Any]:
    found: dict[str, Any] = _NO_FACTS | entry
    if WITH.generated:
        if entry.get("generated"):
            found |= {key: _fact(exception, key) for key in entry["generated"]}
        elif _is_generated(exception):
            hint = entry.get("hint")
            found["hint"] = (hint(exception) if callable(hint) else hint) or _fact(exception, "hint")
    if WITH.translations:
        found["hint"] = _translated(exception, "hint", found["hint"], translations, entry["name"])
    return _with_message(found, fit, translations) if fit else found


@functools.lru_cache(256)
def _entries_by_class(lineage: tuple[type, ...], imported: int) -> list[list[dict[str, Any]]]:
    """The answer may change once more modules are `imported`."""
    # A library's subclass of a builtin is not what the builtin's entry describes.
    is_ours = str(_attribute(lineage[0], "__module__")).partition(".")[0] in _OWN_PACKAGES
    ancestors = [base for base in lineage if is_ours or _attribute(base, "__module__") != "builtins"]
    return list(filter(None, map(_entries_for, ancestors)))


def _entries_for(cls: type) -> list[dict[str, Any]]:
    """The catalog may name a class as any module re-exports it, and a script's as it would be imported."""
    home = str(_attribute(cls, "__module__"))
    if WITH.handwritten:
        if home == "__main__":
            main = sys.modules[home]
            script = os.path.basename(_attribute(main, "__file__") or "").removesuffix(".py")
            home = _attribute(_attribute(main, "__spec__"), "name") or script

    def is_its(path: str) -> bool:
        module, _, name = path.rpartition(".")
        # A package above the class may give it out lazily.
        assumed = cls if name == cls.__qualname__ and home.startswith(f"{module}.") else None
        return getattr(sys.modules.get(module), "__dict__", {}).get(name, assumed) is cls

    own = f"{home}.{cls.__qualname__}"
    return [entry for entry in _DESCRIPTIONS if "class" in entry and (entry["class"] == own or is_its(entry["class"]))]


def _response_status(exception: BaseException) -> Any:
    """Only a web framework's error has the status of the response. Another's may be one that it received."""
    for cls in type(exception).__mro__:
        if name := _STATUS_ATTRIBUTES.get(cls.__module__):
            return _attribute(exception, name)
    return None


def _with_status(exception: BaseException, entries: list[Any]) -> list[Any]:
    """Those that have its status come first. DRF may change its class's, as from 401 to 403."""
    if (status := _response_status(exception)) is None:
        return entries
    text = _attribute(exception, "detail")
    if type(exception).__module__ == "starlette.exceptions" and text in ("Not Found", "Method Not Allowed"):
        # A template may fit the router's few words by chance.
        entries = [entry for entry in entries if (text,) in (item[0] for item in entry.get("messages", [[(text,)]]))]
    statuses = dict.fromkeys([status, getattr(type(exception), "status_code", status), None])
    return [entry for wanted in statuses for entry in entries if entry.get("http_status") == wanted]


def _by_code(exception: BaseException, entries: list[Any], text: str) -> Any:
    """The entry whose code the exception carries, or else is a whole word of the text."""
    import re

    coded = {entry["code"]: entry for entry in entries if "code" in entry}
    detail = _attribute(exception, "detail")
    if WITH.responses:
        # DRF keeps the code that a raise was given on each of its texts.
        if entry := next(filter(None, (coded.get(_attribute(item, "code")) for item in _items_in(detail))), None):
            return entry
    for name in _CODE_ATTRIBUTES.split() if coded else ():
        code = detail[name] if isinstance(detail, dict) and name in detail else _attribute(exception, name)
        # It may be a number, or a member of an enum.
        for spelling in (code, _attribute(code, "value"), _attribute(code, "name")):
            if spelling is not None and _shown(spelling) in coded:
                return coded[_shown(spelling)]
    # `A-1` is no word of `A-12` or `A-1.B`, but it is one of `A-1. Try again`.
    codes = "|".join(map(re.escape, sorted(coded, key=len, reverse=True)))
    word = re.search(rf"(?<!\w)(?<!\w[-.])(?:{codes})(?![-.]?\w)", text)
    return word and coded.get(word[0])


def _by_rule(exception: BaseException, entries: list[Any]) -> Any:
    named = {entry["name"]: entry for entry in entries}
    rule = _strongest_rule(exception, [rule for rule in _HANDWRITTEN_RULES if rule["error"] in named])
    return rule and named[rule["error"]]


def _texts(exception: BaseException) -> list[str]:
    """Its class may frame the message, as KeyError does with quotes."""
    given = [*exception.args, *(_attribute(exception, name) for name in ("message", "msg", "detail"))]
    if WITH.responses:
        given = _items_in([*given, _attribute(exception, "description")])
    return [" ".join(text.split()) for text in (_shown(exception), *given) if isinstance(text, str)]


def _best_fit(exception: BaseException, entries: list[Any], texts: list[str]) -> Any:
    entries = [entry for entry in entries if "messages" in entry]
    if WITH.responses:
        entries = entries and _with_status(exception, entries)
    fits = entries and _fits([(entry, item) for entry in entries for item in entry["messages"]], texts)
    return fits[0] if fits else None
