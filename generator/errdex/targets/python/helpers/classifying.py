"""Turns any exception into a catalog error, by the catalog's match rules."""

from typing import TYPE_CHECKING, Any, overload

from .catalog import _FALLBACK, _RULES, WITH, _AnyError, _Classified
from .describing import _description
from .entries import _entry, _fact, _is_generated
from .exception_attributes import _is_shaped_like_a_code, _provider_codes, _retry_after, _status
from .finding import _BY_NAME, _build, _class_for
from .matching import _causes, _quietly, _strongest_rule
from .values import _attribute, _shown

if TYPE_CHECKING:

    @overload
    def classify_exception(exc: BaseException, default: type[_AnyError]) -> _AnyError: ...
    @overload
    def classify_exception(exc: BaseException, default: str | None = None) -> _Classified: ...


def classify_exception(exc: BaseException, default: Any = None) -> Any:
    """The catalog error for any exception. If no rule holds, `default` or else the fallback gives it."""
    if (error := _matched(exc)) is not None:
        return error
    if isinstance(default, BaseException):
        return default
    cls = default if hasattr(default, "_catalog_entry") else _class_for(default) or _BY_NAME.get(_FALLBACK)
    return cls and _caused_by(exc, cls, next(filter(_evidence, _causes(exc)), exc))


def format_error(exc: BaseException, action: str | None = None) -> str:
    """The classified error's text, which says that `action` failed if one is given."""
    import copy

    error: Any = classify_exception(exc)
    opening = f"Failed to {action}: " if action else ""
    if error is None:
        return opening + type(exc).__name__
    if not action or "plain" in _entry(error):
        return opening + _shown(error)
    reworded = copy.copy(error)
    reworded.message = opening + _shown(_attribute(error, "message"))
    return _shown(reworded)


def is_retryable(exc: BaseException) -> bool:
    """Whether the exception is, or classifies as, an error that may go away on another try."""
    if WITH.handwritten:
        for link in _causes(exc):
            if described := _quietly(_description, link):
                return bool(described["retryable"])
            if _is_sure(_strongest_rule(link, _RULES)):
                break
    return bool(_fact(_matched(exc), "retryable"))


def _matched(exception: BaseException) -> Any:
    chain = list(_causes(exception))
    wrapped = next(filter(_is_generated, chain), None)
    for link in chain:
        if link is wrapped:
            return wrapped
        rule = _strongest_rule(link, _RULES)
        if rule and (wrapped is None or _is_sure(rule)):
            return _caused_by(exception, _BY_NAME[rule["error"]], link)
    return None


def _is_sure(rule: dict[str, Any] | None) -> bool:
    """A wrapper's text often quotes the error that it wraps, so words alone do not overrule that error."""
    return rule is not None and bool(rule.keys() - {"error", "text"})


def _caused_by(exception: BaseException, cls: type, link: BaseException) -> Any:
    """None of the exception's text is copied: it may hold a key or a user's data."""
    error = _build(cls, _evidence(link), exception)
    error.__cause__ = exception
    return error


def _evidence(exception: BaseException) -> dict[str, object]:
    readers = {"status": _status, "provider_code": _public_code, "retry_after": _retry_after}
    return {name: value for name, read in readers.items() if (value := _quietly(read, exception)) is not None}


def _public_code(exception: BaseException) -> str | None:
    in_rules = {code for rule in _RULES for code in rule.get("provider_code", ())}
    for code in _provider_codes(exception):
        if code in in_rules or (code != str(_status(exception)) and _is_shaped_like_a_code(code)):
            return code
    return None
