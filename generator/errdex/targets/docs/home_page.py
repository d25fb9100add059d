"""What the home page shows of a catalog: things to try in the lookup, and the largest categories."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from errdex.model import Catalog, Category, ErrorClass

_MOST_CATEGORIES = 12
# Long enough to tell one error from the rest, and short enough for a button.
_EXAMPLE_LENGTHS = range(20, 61)


class Home:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def sizes(self) -> Counter[str]:
        """How many errors each category has. One with none is left out."""
        return Counter(error.category for error in self._catalog.user_facing if error.category)

    @property
    def categories(self) -> list[Category]:
        """The largest, in the catalog's order."""
        largest = dict(self.sizes.most_common(_MOST_CATEGORIES))
        return [category for name, category in self._catalog.categories.items() if name in largest]

    @property
    def uncategorised(self) -> int:
        return len(self._catalog.user_facing) - self.sizes.total()

    @property
    def example_code(self) -> str | None:
        return next((error.code for error in self._leaves if error.code), None)

    @property
    def example_error(self) -> ErrorClass | None:
        """One with a class and, where it can be, another than the one that the code leads to."""
        code = self.example_code
        raised = (error for error in self._leaves if not error.is_reported)
        return min(raised, key=lambda error: bool(code) and error.code == code, default=None)

    @property
    def example_message(self) -> str | None:
        counts = Counter(text for error in self._leaves for text in _messages(error))
        unique = [text for text, count in counts.items() if count == 1]
        fitting = [text for text in unique if len(text) in _EXAMPLE_LENGTHS and text.isprintable()]
        return min(fitting, key=lambda text: text.count("…"), default=None)

    def last_traceback_line(self, error: ErrorClass) -> str:
        name = error.class_path or f"{self._catalog.import_name or 'app'}.{error.name}"
        message = next(filter(str.isprintable, _messages(error)), None)
        return f"{name}: {message}" if message else name

    @cached_property
    def _leaves(self) -> list[ErrorClass]:
        """People meet these, and seldom their base classes."""
        bases = {name for error in self._catalog.user_facing for name in error.catalog_ancestors}
        return [error for error in self._catalog.user_facing if error.name not in bases]


def _messages(error: ErrorClass) -> Iterator[str]:
    """What the error says to users today, with an ellipsis for each value."""
    current = (message.template for message in error.messages if not (message.former or message.internal))
    for template in (error.message, *current):
        if template:
            yield "".join([piece if isinstance(piece, str) else "…" for piece in template.pieces])
