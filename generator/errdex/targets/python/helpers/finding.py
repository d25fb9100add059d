"""Finds a class by its code or its name, and builds an error of it from the values at hand."""

from typing import Any

from .catalog import _ERRORS, _AnyError
from .pickling import _builtin_base
from .values import _attribute, _is_group

_BY_NAME = {name: cls for cls in _ERRORS for name in (cls.__name__, *cls._catalog_entry.get("aliases", ()))}
_BY_CODE = {code: cls for cls in _ERRORS if (code := cls._catalog_entry.get("plain", vars(cls)).get("code"))}


def lookup(code_or_name: str) -> type[_AnyError]:
    """The class for a code, a name, or an error's text that starts with its code; else `KeyError`."""
    found: type[_AnyError] | None = _class_for(code_or_name)
    if found is None:
        raise KeyError(code_or_name)
    return found


def _class_for(text: object) -> Any:
    import re

    if not isinstance(text, str):
        return None
    if found := _BY_CODE.get(text) or _BY_NAME.get(text):
        return found
    # `A-1` does not start `A-12` or `A-1.B`, but it does start `A-1. Try again`.
    codes = [
        code
        for opening in (text.lstrip(), text.lstrip().lstrip("[(<"))
        for code in _BY_CODE
        if opening.startswith(code) and not re.match(r"[-.]?\w", opening[len(code) :])
    ]
    return _BY_CODE.get(max(codes, key=len, default=""))


def _build(cls: Any, values: dict[Any, Any], cause: BaseException | None = None, **texts: Any) -> Any:
    """`texts` are its message and hint. A field that is not among the `values` gets its default, or None."""
    entry = cls._catalog_entry
    names = {field: entry.get("names", {}).get(field, field) for field in entry.get("fields", ())}
    defaulted = entry.get("defaulted", ())
    fields = {field: values.get(name) for field, name in names.items() if name in values or field not in defaulted}
    text = entry["summary"] if texts.get("message") is None else texts["message"]
    arguments = _group_arguments(text, cause) if _is_group(cls) else (text,)
    try:
        if "plain" not in entry:
            return cls(**texts, **fields)
        error = cls(*arguments)
    except Exception:
        # The constructor is hand-written, and wants something else.
        error = _builtin_base(cls).__new__(cls, *arguments)
        error.args = arguments
        vars(error)["message"] = text
    vars(error).update({field: None for field in names if _attribute(error, field) is None})
    vars(error).update({field: values[name] for field, name in names.items() if name in values})
    return error


def _group_arguments(text: str, cause: BaseException | None) -> tuple[str, list[Exception]]:
    """A group cannot be empty. Its members are not sent, but their count is, at the end of its text."""
    import re

    if isinstance(cause, Exception):
        return text, [cause]
    counted = re.search(r" \(([1-9][0-9]{0,8}) sub-exceptions?\)\Z", text)
    message, count = (text[: counted.start()], int(counted[1])) if counted else (text, 1)
    return message, [Exception(message) for _ in range(min(count, 100))]
