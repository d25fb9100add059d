"""Reads what a class's `_catalog_entry` says beyond the class's attributes."""

from collections.abc import Callable
from typing import Any

from .catalog import _ROOTS, WITH
from .values import _attribute, _masked, _shown


def _entry(error: object) -> dict[str, Any]:
    """What a generated class, of any package, tells the helpers. Empty for other values."""
    return getattr(type(error), "_catalog_entry", {})


def _is_generated(value: object) -> bool:
    return isinstance(value, _ROOTS) or bool(_entry(value))


def _name(error: object) -> str:
    """For a hand-written subclass, that of its nearest ancestor in the catalog."""
    return next(cls.__name__ for cls in type(error).__mro__ if "_catalog_entry" in vars(cls))


def _fact(error: object, name: str) -> Any:
    """Such as the error's code. A plain error's attribute of that name may mean something else."""
    if (facts := _entry(error).get("plain")) is None:
        return _attribute(error, name)
    return facts[name](error) if callable(facts.get(name)) else facts.get(name)


def _values(error: object, kind: str) -> list[Any]:
    """The values of its `fields`, or of those that are `private` or `secret`."""
    return [_attribute(error, name) for name in _entry(error).get(kind, ())]


def _without_secrets(error: object, data: Any) -> Any:
    return _entry(error)["mask"](data, _values(error, "secret")) if "mask" in _entry(error) else data


def _parts(template: Any) -> list[list[Any]]:
    """The pieces of each part: a text, then a field's name, its format and its conversion."""
    from string import Formatter

    if WITH.plurals:
        if isinstance(template, dict | tuple):
            given: Any = [template] if isinstance(template, dict) else template
            forms = ((part["other"], part["one"]) if isinstance(part, dict) else (part,) for part in given)
            template = [form for both in forms for form in both]
    return [list(Formatter().parse(part)) for part in ([template] if isinstance(template, str) else template or ())]


def _filled(error: object, template: Any, public: Callable[..., str] | None = None) -> Any:
    """None if no part of it is left. With `public`, that shows the values, and private parts are left out."""
    hidden, secret = _entry(error).get("private", ()) if public else (), _entry(error).get("secret", ())
    if WITH.plurals:
        template = _in_number(error, template, hidden)
    texts: list[str] = []
    for part in _parts(template):
        values = {name: _attribute(error, name) for _, name, _, _ in part if name}
        is_unset = not isinstance(template, str) and any(value is None for value in values.values())
        for text, name, spec, conversion in () if is_unset or values.keys() & hidden else part:
            form = f"{{!{conversion}:{spec}}}" if conversion else f"{{:{spec}}}"
            shown = _masked((public or _shown)(values[name], form), *_values(error, "secret")) if name else ""
            texts += [text, "***" if name in secret else shown]
    return "".join(texts) if texts else None


def _in_number(error: object, template: Any, hidden: Any) -> Any:
    """The template with one form for each plural. A plural is left out as a whole, whichever form lacks a value."""
    is_list, parts = isinstance(template, tuple), []
    for part in template if is_list else [template]:
        if isinstance(part, dict):
            names = {part["count"], *(name for _, name, _, _ in _parts(part["one"] + part["other"])[0] if name)}
            if any(name in hidden or (is_list and _attribute(error, name) is None) for name in names):
                continue
            part = part["one" if _attribute(error, part["count"]) == 1 else "other"]
        parts.append(part)
    return parts if is_list else next(iter(parts), None)


def _wording(error: object, name: str, public: Callable[..., str] | None = None) -> Any:
    """The `message` or `hint` that the catalog gives for the error's fields."""
    entry = _entry(error)
    for field in entry.get("reasons", ()) if name == "hint" else ():
        hint = _attribute(_attribute(error, field), "hint")
        if hint and not (public and field in entry.get("private", ())):
            return hint
    return _filled(error, entry.get(name), public)
