"""The base of every generated error, and the slow paths of the generated methods."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, SupportsIndex, TypeVar

    _Error = TypeVar("_Error", bound=BaseException)
    _Base = BaseException
else:
    # With no exception base, constructor or text of its own, it changes nothing about a builtin beside it.
    _Base = object


class CatalogError(_Base):
    """Serialises, pickles and copies any error of the catalog."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The error as JSON-safe data, without its private fields."""
        from .serialisation import to_dict

        return to_dict(self)

    def to_problem(self) -> tuple[int, dict[str, str], dict[str, Any]]:
        """The status, headers and body of an RFC 9457 response, without private fields."""
        from .serialisation import to_problem

        return to_problem(self)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        from .pickling import reduce

        return reduce(self, int(protocol), sys._getframe().f_back)  # pyright: ignore[reportPrivateUsage]

    def __copy__(self: _Error) -> _Error:
        from .pickling import duplicate

        return duplicate(self, None)

    def __deepcopy__(self: _Error, memo: dict[int, Any]) -> _Error:
        from .pickling import duplicate

        return duplicate(self, memo)


def keeps_inherited_methods(cls: type[_Error]) -> type[_Error]:
    """Lets an imported base keep its own `to_dict` and the like, though `CatalogError` comes before it."""
    behind = cls.__mro__[cls.__mro__.index(CatalogError) + 1 :]
    for name in ("to_dict", "to_problem", "__reduce_ex__", "__copy__", "__deepcopy__"):
        owner = next((base for base in behind if name in vars(base)), object)
        if owner is not object and getattr(cls, name) is vars(CatalogError)[name]:
            setattr(cls, name, vars(owner)[name])
    return cls


def salvage(error: BaseException, template: str) -> str:
    """The error's `message` or `hint`, when one of its values would not format."""
    from .catalog import entry_of
    from .formatting import render

    return render(error, getattr(entry_of(error), template)) or ""


def message_text(error: Any) -> str:
    """The text of an error that shows only its message, which may be any object that the caller gave."""
    try:
        return f"{error.message}"
    except Exception:
        return salvage_text(error)


def salvage_text(error: BaseException) -> str:
    """The error's text, when its message or hint would not format."""
    from .formatting import safe_text

    return safe_text(getattr(error, "message", ""))


def former_name(module: str, name: str, renames: dict[str, str]) -> object:
    """The class that was once called `name`, for a module's `__getattr__`."""
    if name not in renames:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    # `from package import name` asks twice, first through this function of importlib.
    if sys._getframe(2).f_code.co_name != "_handle_fromlist":  # pyright: ignore[reportPrivateUsage]
        import warnings

        warnings.warn(f"{name} was renamed to {renames[name]}", DeprecationWarning, stacklevel=3)
    return getattr(sys.modules[module], renames[name])
