"""What depends on the catalog. `tables.py` gives each its value, so these lines only declare them."""

from typing import TYPE_CHECKING, Any, TypeAlias

WITH: Any

if TYPE_CHECKING:
    _AnyError: TypeAlias = BaseException

if TYPE_CHECKING:
    _Classified: TypeAlias = _AnyError | None

_ROOTS: tuple[type[BaseException], ...]
_FALLBACK: str | None
_ISSUES_URL: str | None
_INTERRUPT_STATUS: int
_UNEXPECTED_STATUS: int
_OWN_PACKAGES: tuple[str, ...]
_ERRORS: list[Any]
# The strongest rule comes first.
_RULES: list[dict[str, Any]]
_HANDWRITTEN_RULES: list[dict[str, Any]]
# A message has the words around its values, its anchor, its hint and the labels of the values that
# the hint shows. `texts` are those of a generated constructor.
_DESCRIPTIONS: list[dict[str, Any]]
_TEXTS: dict[str, dict[str, Any]]
_LANGUAGE: str
_LOCALEDIR: str
_ON_VALIDATION: type[BaseException]
_PROBLEMS_FORM: str
# The answer to each hand-written error that has a status.
_SENT: dict[str, dict[str, Any]]
# What an OpenAPI document says of each error.
_RESPONSES: dict[str, dict[str, Any]]
