"""What depends on the catalog. `tables.py` gives each its value, so these lines only declare them."""

from typing import TYPE_CHECKING, Any, TypeAlias

WITH_TO_DICT: bool
WITH_TO_PROBLEM: bool
WITH_PICKLING: bool
WITH_GENERATED: bool
WITH_HANDWRITTEN: bool
WITH_MESSAGES: bool
WITH_RESPONSES: bool
WITH_SHARED_CLASSES: bool
WITH_HANDWRITTEN_RULES: bool
WITH_CLASSIFICATION: bool
WITH_ON_VALIDATION: bool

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
# The entries for each class. A message has the words around its values, its anchor, its hint and the
# labels of the values that the hint shows. `texts` are those of a generated constructor.
_DESCRIPTIONS: dict[str, list[dict[str, Any]]]
