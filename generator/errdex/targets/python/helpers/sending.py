"""Errors as JSON and as RFC 9457 problems, without what is private in them."""

from typing import Any

from .catalog import WITH
from .entries import _entry, _fact, _name, _values, _without_secrets
from .translating import _translated
from .values import _attribute, _members, _shown


def _problem(error: object, translations: Any = None) -> tuple[int, dict[str, str], dict[str, Any]]:
    data, entry = _PublicView().error(error), _entry(error)
    status = int(_fact(error, "http_status") or 500)
    headers = {"Content-Type": "application/problem+json", **entry.get("headers", {})}
    body: dict[str, Any] = {"type": url} if (url := entry.get("type", data["docs_url"])) else {}
    body |= {"title": entry["summary"], "status": status, "detail": data["message"]}
    body |= {key: data[key] for key in ("name", "code", "hint", "fields", "retryable")}
    if WITH.translations:
        body = _PublicView().translated(body, error, translations)
    return status, _with_retry_after(headers, data["fields"].get("retry_after")), body


def _with_retry_after(headers: dict[str, str], seconds: Any) -> dict[str, str]:
    if type(seconds) not in (int, float) or seconds < 0:
        return headers
    import math

    others = {name: value for name, value in headers.items() if name.lower() != "retry-after"}
    return others | {"Retry-After": str(math.ceil(seconds))}


class _PublicView:
    """Shows values without any private field or other library's exception, however deep it lies."""

    def __init__(self) -> None:
        # By id. The values are kept, so that their ids are not used again.
        self._harmless: dict[int, object] = {}
        self._written: dict[int, object] = {}
        self._barred: dict[int, object] = {}
        self._showing: list[int] = []
        self._size = self._repeats = self._cuts = 0

    def data(self, value: Any, depth: int = 0) -> Any:
        """The value as JSON-safe data. Circles, and large repeats of repeats, are written only once."""
        key, self._size = id(value), self._size + 1
        if (
            value is None
            or (type(value) in (bool, int) and abs(value) < 1e15)
            or (type(value) is str and value.isascii())
        ):
            return value
        if key in self._barred or depth > 50:
            self._cuts += 1
            return "..."
        self._barred[key] = value
        size, repeats, cuts = self._size, self._repeats, self._cuts
        try:
            data = self._converted(value, depth + 1)
        except Exception:
            data = f"<unprintable {type(value).__name__}>"
        if self._cuts == cuts and (self._repeats == repeats or self._size - size <= 100):
            del self._barred[key]
        if self._size > size + 1:
            self._repeats += key in self._written
            self._written[key] = value
        return data

    def _converted(self, value: Any, depth: int) -> Any:
        import enum
        import math
        from collections.abc import Mapping

        def inner(item: object) -> Any:
            return self.data(item, depth)

        if "summary" in _entry(value):
            return self.error(value, depth)
        if isinstance(value, Mapping):
            return {_shown(inner(key)): inner(item) for key, item in value.items()}
        if isinstance(value, list | tuple | set | frozenset):
            items = [inner(item) for item in value]
            return sorted(items, key=repr) if isinstance(value, set | frozenset) else items
        match value:
            case enum.Enum():
                return inner(value.value)
            case int():
                # json.dumps refuses an integer of more than 4,300 digits.
                return int(value) if value.bit_length() < 14_000 else hex(value)
            case float():
                return float(value) if math.isfinite(value) else None
            case bytes() | bytearray():
                text = value.decode("utf-8", "backslashreplace")
            case _ if _is_model(value):
                return inner(_dumped(value))
            case _:
                text = value.isoformat() if hasattr(value, "isoformat") else self._text(value)
        # A lone surrogate, as in a file name that is not UTF-8, cannot be sent.
        return text.encode("utf-8", "backslashreplace").decode()

    def error(self, error: object, depth: int = 0) -> dict[str, Any]:
        entry = _entry(error)
        facts = {
            "name": _name(error),
            "code": _fact(error, "code"),
            "message": self._message(error),
            "hint": self._wording(error, "hint", _fact(error, "hint")),
            **{name: _fact(error, name) for name in ("category", "retryable", "docs_url")},
        }
        public = [name for name in entry.get("fields", ()) if name not in entry.get("private", ())]
        fields = {entry.get("names", {}).get(name, name): self.data(_attribute(error, name), depth) for name in public}
        fields = {name: _without_secrets(error, data) for name, data in fields.items()}
        return {name: self.data(value, depth) for name, value in facts.items()} | {"fields": fields}

    if WITH.translations:

        def translated(self, data: dict[str, Any], error: object, translations: Any, entry: str = "") -> dict[str, Any]:
            """What `error` gave, or a problem's body. Its fields stay as they are."""
            keys = {"title": "title", "detail": "message", "message": "message", "hint": "hint"}
            return data | {
                name: self.data(_translated(error, key, data[name], translations, entry, self._text))
                for name, key in keys.items()
                if name in data
            }

    def _message(self, error: Any) -> str:
        given = _attribute(error, "message")
        if "plain" in _entry(error):
            # A group's text only counts its members.
            is_harmless = _members(error) or not self._may_leak(*_contents(error))
            given = _shown(error) if is_harmless else error.args[0] if len(error.args) == 1 else error.args or None
        message = self._wording(error, "message", given)
        return str(_entry(error)["summary"] if message is None else message)

    def _wording(self, error: object, name: str, given: object) -> Any:
        """The message or hint, which the catalog or the caller gave. None if nothing of it is public."""
        text = None if given is None else self._text(given)
        if text and "reword" in _entry(error):
            text = _entry(error)["reword"](error, name, text, self._text)
        for value in filter(self._may_leak, _values(error, "fields")):
            # Whatever its type says, a field may hold an exception, which the text may quote.
            for form in ("{!r}", "{!s}") if len(_shown(value)) > 3 else ():
                text = text and text.replace(_shown(value, form), self._text(value, form))
        return text

    def _text(self, value: Any, form: str = "{!s}") -> str:
        if type(value) is str or not self._may_leak(value):
            return _shown(value, form)
        if id(value) in self._showing or len(self._showing) > 50:
            return "..."
        self._showing.append(id(value))
        try:
            return self._stand_in(value, is_repr=form.startswith(("{!r", "{!a")))
        finally:
            self._showing.pop()

    def _stand_in(self, value: Any, *, is_repr: bool) -> str:
        def inner(item: object) -> str:
            return self._text(item, "{!r}")

        cls: Any = value.__class__
        if "summary" in _entry(value):
            return f"{cls.__name__}({self._message(value)!r})" if is_repr else self._message(value)
        if _is_model(value):
            return str(_dumped(value))
        if cls is dict:
            return "{" + ", ".join(f"{inner(key)}: {inner(item)}" for key, item in value.items()) + "}"
        if brackets := {list: "[]", tuple: "()", set: "{}"}.get(cls):
            return brackets[0] + ", ".join(map(inner, value)) + brackets[1]
        # A dataclass or a named tuple keeps those members that its own text shows.
        names = _attribute(cls, "__dataclass_fields__") or _attribute(cls, "_fields")
        members = {name: _attribute(value, name) for name in names or () if not isinstance(value, BaseException)}
        kept = [name for name, item in members.items() if f"{name}={_shown(item, '{!r}')}" in _shown(value)]
        listed = ", ".join(f"{name}={inner(members[name])}" for name in kept)
        return f"{cls.__name__}({listed})" if listed else str(cls.__name__)

    def _may_leak(self, *values: object) -> bool:
        import gc
        import types

        # These lead to the whole program, and their text shows none of it.
        dead_ends = (type, types.ModuleType, types.FunctionType, types.FrameType)
        seen: dict[int, object] = {}
        waiting = list(values)
        while waiting:
            value = waiting.pop()
            if id(value) in seen or id(value) in self._harmless or issubclass(type(value), dead_ends):
                continue
            seen[id(value)] = value
            if "summary" in _entry(value) and "private" not in _entry(value):
                waiting += _contents(value)
            elif isinstance(value, BaseException) or _is_model(value):
                return True
            else:
                # Any `__repr__` may show anything that its object holds.
                waiting += gc.get_referents(value)
        self._harmless |= seen
        return False


def _contents(error: Any) -> list[object]:
    """What a generated error's text can be made from. OSError keeps its file names out of `args`."""
    files = [_attribute(error, "filename"), _attribute(error, "filename2")]
    return [*error.args, *vars(error).values(), *_values(error, "fields"), *files]


def _is_model(value: object) -> bool:
    """The text of a pydantic model shows the members that it excludes."""
    return hasattr(type(value), "__pydantic_serializer__") or hasattr(type(value), "__exclude_fields__")


def _dumped(model: Any) -> object:
    try:
        if hasattr(model, "model_dump"):
            return model.model_dump(mode="json", by_alias=True)
        return model.__pydantic_serializer__.to_python(model, mode="json", by_alias=True)
    except Exception:
        return type(model).__name__
