"""Makes an error again from its JSON."""

from typing import Any

from .catalog import _FALLBACK, _AnyError
from .finding import _BY_CODE, _BY_NAME, _build
from .values import _shown


def from_dict(data: object) -> _AnyError:
    """The error that `to_dict` or `to_problem` made this data from."""
    received = _as_dict(data)
    texts = {key: value for key, value in received.items() if isinstance(value, str)}
    code, name, hint = map(texts.get, ("code", "name", "hint"))
    if type(received.get("code")) is int:
        code = _shown(received["code"])
    named = _BY_CODE.get(code) or _BY_NAME.get(name)
    cls = named or _BY_NAME.get(_FALLBACK)
    if cls is None:
        raise KeyError(code or name)
    types = cls._catalog_entry.get("types", {})
    fields = {key: _revived(value, types.get(key, ())) for key, value in _as_dict(received.get("fields")).items()}
    error: _AnyError = _build(cls, fields, message=texts.get("message", texts.get("detail")), hint=hint)
    if "plain" in cls._catalog_entry:
        return error
    if "hint" in received and hint is None:
        vars(error)["hint"] = None
    if named is None or (code and code != cls.code):
        # The sender knows an error that this catalog does not.
        if code:
            vars(error)["code"] = code
        if isinstance(status := received.get("status"), int) and 400 <= status <= 599:
            vars(error)["http_status"] = status
        if isinstance(retryable := received.get("retryable"), bool):
            vars(error)["retryable"] = retryable
    return error


def _as_dict(value: Any) -> dict[Any, Any]:
    from collections.abc import Mapping

    return dict(value) if isinstance(value, Mapping) else {}


def _revived(value: Any, types: tuple[str, ...]) -> Any:
    """Each of `types` follows its way through containers, as `value/item/uuid.UUID` does."""

    def under(*steps: str) -> tuple[str, ...]:
        return tuple(rest for step, _, rest in (path.partition("/") for path in types) if step in steps)

    if types and isinstance(value, list):
        return [_revived(item, under("item", str(at))) for at, item in enumerate(value)]
    if types and isinstance(value, dict):
        return {_revived(key, under("key")): _revived(item, under("value")) for key, item in value.items()}
    return _parsed(value, [path for path in types if "/" not in path]) if isinstance(value, str) else value


def _parsed(text: str, types: list[str]) -> object:
    """The first of the types that takes the text wins. What none takes stays as it was sent."""
    from importlib import import_module

    for module, _, name in (path.partition(".") for path in types):
        cls = getattr(import_module(module), name)
        try:
            # Python 3.10 does not know `Z`.
            value = cls.fromisoformat(text.replace("Z", "+00:00")) if module == "datetime" else cls(text)
            hash(value)  # A signalling NaN raises when it is hashed or compared.
        except (ValueError, ArithmeticError, TypeError):
            continue
        return value
    return text
