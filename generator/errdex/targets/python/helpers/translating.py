"""Puts the catalog's texts into the reader's language, where they are shown. The error itself stays as it is."""

from collections.abc import Callable
from typing import Any

from .catalog import _TEXTS
from .entries import _fact, _filled, _is_generated, _parts
from .values import _attribute, _shown


def _translation(source: Any, translations: Any, count: Any = None) -> Any:
    """Of a text, or of a plural. One that is missing or broken, or shows more than its original, gives that."""
    if not source or not isinstance(source, str | dict):
        return source
    forms: Any = (source,) if isinstance(source, str) else (source["one"], source["other"])
    try:
        text = translations.ngettext(*forms, count) if forms[1:] else translations.gettext(source)
        allowed = {piece[1:] for part in _parts(forms) for piece in part}
        if text and all(piece[1] is None or piece[1:] in allowed for piece in _parts(text)[0]):
            return text
    except Exception:
        pass
    return forms[0 if count == 1 else -1]


def _translated(
    error: object, key: str, text: Any, translations: Any, entry: str = "", public: Callable[..., str] | None = None
) -> Any:
    """The error's `message` or `hint`, filled again. A text that its caller gave is looked up as it is."""
    import re

    if translations is None or not isinstance(text, str):
        return text
    names = [entry, *(cls.__name__ for cls in type(error).__mro__)]
    row: Any = next((_TEXTS[name] for name in names if key in _TEXTS.get(name, ())), {key: ()})
    attributes, is_list = row.get("attributes", {}), isinstance(row[key], tuple)

    def respelled(part: Any) -> Any:
        if not isinstance(part, str):
            return {name: respelled(value) for name, value in part.items()}
        return re.sub(r"\{\{|\{\w+", lambda start: "{" + attributes.get(start[0][1:], start[0][1:]), part)

    def filled(part: Any) -> Any:
        return _filled(error, (respelled(part),) if is_list else respelled(part), public)

    parts = [part for part in (row[key] if is_list else [row[key]]) if filled(part)]
    if "".join(map(filled, parts)) != text:
        return _translation(text, translations)
    counts = [None if isinstance(part, str) else _attribute(error, part["count"]) for part in parts]
    return "".join(filled(_translation(part, translations, count)) for part, count in zip(parts, counts, strict=True))


def _translated_str(error: object, translations: Any) -> str:
    """Its `format` may frame its message and its hint."""
    text = _shown(error)
    texts = {"message": _attribute(error, "message") or text, "hint": _fact(error, "hint")}
    for key, own in texts.items():
        if _is_generated(error) and own and isinstance(own, str):
            text = _translated(error, key, own, translations).join(text.rsplit(own, 1))
    return text
