"""What only some classes need: a base for their methods, decorators, and parts of their constructors."""

import sys
from typing import TYPE_CHECKING, Any, TypeVar

from .catalog import WITH
from .pickling import _duplicate, _reduce_safely
from .sending import _problem, _PublicView

if TYPE_CHECKING:
    _Class = TypeVar("_Class", bound=type)


class _CatalogError:
    """The methods of every error here."""

    if WITH.to_dict:

        def to_dict(self, translations: Any = None) -> dict[str, Any]:
            """The error as JSON-safe data, without its private fields."""
            if WITH.translations:
                return _PublicView().translated(_PublicView().error(self), self, translations)
            else:
                return _PublicView().error(self)

    if WITH.to_problem:

        def to_problem(self, translations: Any = None) -> tuple[int, dict[str, str], dict[str, Any]]:
            """The status, headers and body of an RFC 9457 response, without private fields."""
            return _problem(self, translations)

    if WITH.pickling:

        def __reduce_ex__(self, protocol: Any) -> Any:
            # Only the caller's frame tells whether the pickler is cloudpickle, which can carry more.
            return _reduce_safely(self, int(protocol), sys._getframe().f_back)

        def __copy__(self) -> Any:
            return _duplicate(self, None)

        def __deepcopy__(self, memo: dict[int, Any]) -> Any:
            return _duplicate(self, memo)


def _keeps_inherited_methods(cls: _Class) -> _Class:
    """Lets an imported base keep its own `to_dict` and the like, though ours come before it."""
    for name in ("to_dict", "to_problem", "__reduce_ex__", "__copy__", "__deepcopy__"):
        owners = [base for base in cls.__mro__[:-1] if name in vars(base)]
        if len(owners) > 1 and owners[0].__name__ == "_CatalogError":
            setattr(cls, name, vars(owners[1])[name])
    return cls


if TYPE_CHECKING:
    import typing_extensions  # pyright: ignore[reportMissingModuleSource]

    _deprecated = typing_extensions.deprecated
else:

    def _deprecated(advice):
        """Makes type checkers and editors warn of a class. At run time it does nothing."""
        return lambda cls: cls


def _member(reasons: Any, value: Any) -> Any:
    """The member that has this value. Anything else stays as it is, since a newer peer may know more codes."""
    try:
        return reasons(value) if isinstance(value, str) else value
    except ValueError:
        return value


# The default of a required parameter that follows an optional one.
_MISSING: Any = object()


def _require(error: BaseException, /, **values: object) -> None:
    if missing := [repr(name) for name, value in values.items() if value is _MISSING]:
        raise TypeError(f"{type(error).__name__}() is missing the required {', '.join(missing)}")


def _initialise_base(error: BaseException, base: Any) -> None:
    """Runs a hand-written base's constructor with the message and the fields that it takes."""
    import inspect

    if not inspect.isfunction(base.__init__):
        return
    own, args = vars(error).copy(), error.args
    code = base.__init__.__code__
    names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    values = {name: own[name] for name in names if name in own and name != "hint"}
    if names and names[0] in ("message", "msg", "detail", "description", "reason", "text"):
        values.setdefault(names[0], own["message"])
    texts = [own["message"]] if code.co_argcount <= 1 and code.co_flags & inspect.CO_VARARGS else []
    try:
        base.__init__(error, *texts, **values)
    except Exception:
        pass  # It wants something else, and making an error must not raise another.
    # What the catalog says stays in force.
    classes = type(error).__mro__
    for name in vars(error).keys() - own.keys():
        if any(name in vars(cls) for cls in classes[: classes.index(base)]):
            del vars(error)[name]
    vars(error).update(own)
    error.args = args


def _former_name(module: str, name: str, renames: dict[str, str]) -> object:
    """The class that was once called `name`, for a module's `__getattr__`."""
    import warnings

    if name not in renames:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    # `from package import name` asks twice, and only the frame tells importlib's question from the caller's.
    if sys._getframe(2).f_code.co_name != "_handle_fromlist":
        warnings.warn(f"{name} was renamed to {renames[name]}", DeprecationWarning, stacklevel=3)
    return getattr(sys.modules[module], renames[name])
