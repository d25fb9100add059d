"""Finds the entry for a hand-written exception. Classes are compared by name, so none is imported."""

import os
import sys
from typing import Any

from .catalog import _DESCRIPTIONS, _HANDWRITTEN_RULES, _OWN_PACKAGES, WITH_HANDWRITTEN_RULES
from .entries import _fact, _is_generated
from .matching import _causes, _quietly, _strongest_rule
from .values import _attribute, _items_in, _members, _shown

# Where an exception may keep its code. The more telling names come first.
_CODE_ATTRIBUTES = "code errcode err_code errorcode error_code reference error_reference error_id id default_code"


def describe(exc: BaseException) -> dict[str, Any] | None:
    """The `name`, `code`, `hint`, `docs_url` and `retryable` of the exception's entry; else None."""
    found = _quietly(_description, exc)
    return found and {key: found[key] for key in ("name", "code", "hint", "docs_url", "retryable")}


def _described_report(exception: BaseException) -> tuple[str, int] | None:
    """What `run_cli` says of the exception or, failing that, of its cause. A group's members speak for themselves."""
    for link in [exception] if _members(exception) else _causes(exception):
        found = _quietly(_description, link)
        if _is_generated(link) and (not found or (found.get("generated") and not found.get("fits"))):
            break
        if found:
            text = _shown(exception) or type(exception).__name__
            lines = [text] if _shown(link) in text else [text, _shown(link)]
            advice = [line for line in (found["hint"], found["docs_url"]) if line and line not in "".join(lines)]
            return "\n  → ".join(["\n".join(lines), *advice]) + "\n", int(found["exit_status"])
    return None


def _description(exception: BaseException) -> dict[str, Any] | None:
    """Its entry, with what this very exception and its message add."""
    texts, status = _texts(exception), _response_status(exception)
    is_starlettes = status and type(exception).__module__ == "starlette.exceptions"
    if is_starlettes and {"Not Found", "Method Not Allowed"} & {*texts}:
        return None  # The router's own.
    classes = [entries for cls in _ancestors(exception) if (entries := _entries_for(cls))]
    for at, listed in enumerate(classes):
        if entry := _chosen(exception, listed, texts, status):
            inherited = [other for others in classes[at + 1 :] for other in others if not other.get("foreign")]
            return _resolved(exception, entry, _best_fit(_with_status([entry, listed[0], *inherited], status), texts))
    if WITH_HANDWRITTEN_RULES:
        everything = [entry for entries in _DESCRIPTIONS.values() for entry in entries]
        if entry := _by_rule(exception, _with_status(everything, status)):
            return _resolved(exception, entry, _best_fit([entry], texts))
    return None


def _chosen(exception: BaseException, listed: list[Any], texts: list[str], status: int | None) -> Any:
    """The exception's entry, among those for one of its classes."""
    entries = _with_status(listed, status)
    fit = _best_fit(entries, texts)
    if listed[0].get("foreign") and not (fit or status):
        return None
    # A `detail` may quote the client, so there a message counts for more than a word.
    entry = _by_code(exception, entries, "" if status and fit else _shown(exception)) or (fit and fit[0])
    if WITH_HANDWRITTEN_RULES:
        entry = entry or _by_rule(exception, entries)
    general = (item for item in entries if not item.get("foreign") and (item is listed[0] or "messages" not in item))
    return entry or next(general, None)


def _resolved(exception: BaseException, entry: dict[str, Any], fit: Any) -> dict[str, Any]:
    found: dict[str, Any] = {"code": None, "hint": None, "docs_url": None, "retryable": False, "exit_status": 1}
    if entry.get("generated"):
        found |= {key: value for key in found if (value := _fact(exception, key)) is not None}
    found |= entry
    if callable(found["hint"]):
        found["hint"] = found["hint"](exception)
    if _is_generated(exception) and not found["hint"]:
        found["hint"] = _fact(exception, "hint")
    if fit:
        # The entry that lists the message has the page with its anchor.
        page, (_, anchor, hint) = fit[0].get("docs_url"), fit[1]
        found |= {"fits": True, "hint": hint or found["hint"], "docs_url": page and f"{page}#{anchor}"}
    return found


def _ancestors(exception: BaseException) -> list[type]:
    """A library's subclass of a builtin is not what the builtin's entry describes."""
    package = str(_attribute(type(exception), "__module__")).partition(".")[0]
    is_ours = package in ("builtins", "__main__", *_OWN_PACKAGES)
    return [cls for cls in type(exception).__mro__ if is_ours or _attribute(cls, "__module__") != "builtins"]


def _entries_for(cls: type) -> list[dict[str, Any]]:
    """The catalog may name a class as any module re-exports it, and a script's as it would be imported."""
    home = str(_attribute(cls, "__module__"))
    if home == "__main__":
        main = sys.modules[home]
        script = os.path.basename(_attribute(main, "__file__") or "").removesuffix(".py")
        home = _attribute(_attribute(main, "__spec__"), "name") or script
    entries: list[dict[str, Any]] = list(_DESCRIPTIONS.get(own := f"{home}.{cls.__qualname__}", ()))
    for path, listed in _DESCRIPTIONS.items():
        module, _, name = path.rpartition(".")
        # A package above the class may give it out lazily.
        assumed = cls if name == cls.__qualname__ and home.startswith(f"{module}.") else None
        if path != own and getattr(sys.modules.get(module), "__dict__", {}).get(name, assumed) is cls:
            entries += listed
    return entries


def _response_status(exception: BaseException) -> int | None:
    """Only an HTTPException's status is that of the response. Another's may be one that it received."""
    is_http = any(_attribute(cls, "__module__") == "starlette.exceptions" for cls in type(exception).__mro__)
    return _attribute(exception, "status_code") if is_http else None


def _with_status(entries: list[Any], status: int | None) -> list[Any]:
    """Those that have the status come before those that have none."""
    if status is None:
        return entries
    return [entry for wanted in (status, None) for entry in entries if entry.get("http_status") == wanted]


def _by_code(exception: BaseException, entries: list[Any], text: str) -> Any:
    """The entry whose code the exception carries, or else is a whole word of the text."""
    import re

    coded = {entry["code"]: entry for entry in entries if "code" in entry}
    detail = _attribute(exception, "detail")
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
    return [" ".join(text.split()) for text in (_shown(exception), *_items_in(given)) if isinstance(text, str)]


def _best_fit(entries: list[Any], texts: list[str]) -> Any:
    """The longest message that fits a whole text, after its entry."""
    messages = [(entry, message) for entry in entries for message in entry.get("messages", ())]
    fits = [(entry, message) for entry, message in messages if any(_fits(text, message[0]) for text in texts)]
    return max(fits, key=lambda fit: len("".join(fit[1][0])), default=None)


def _fits(text: str, runs: tuple[str, ...]) -> bool:
    """`runs` are the words before, between and after a message's values."""
    if len(runs) == 1:
        return text == runs[0]
    # Around an empty value, two runs share one space.
    text, first, last = f" {text} ", f" {runs[0]}", f"{runs[-1]} "
    end = len(first.rstrip())
    for run in runs[1:-1]:
        if (start := text.find(run, end)) < 0:
            return False
        end = start + len(run.rstrip())
    return text.startswith(first) and text.endswith(last, end)
