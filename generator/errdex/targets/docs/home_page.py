"""The things that the home page offers to try in the lookup."""

from collections import Counter
from collections.abc import Iterator

from errdex.model import Catalog, ErrorClass
from errdex.model.template import as_read

# Long enough to tell one error from the rest, and short enough for a button.
_EXAMPLE_LENGTHS = range(20, 61)
_FRAMES = 'Traceback (most recent call last):\n  File "app.py", line 12, in <module>\n'


def examples_to_try(catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Each with its kind. They are of errors without children: people seldom meet a base class."""
    bases = {name for error in catalog.user_facing for name in error.catalog_ancestors}
    leaves = [error for error in catalog.user_facing if error.name not in bases]
    if code := next((error.code for error in leaves if error.code), None):
        yield "code", code
    if raised := [error for error in leaves if not error.is_reported]:
        # Where it can be, it is another than the one that the code leads to.
        error = min(raised, key=lambda error: bool(code) and error.code == code)
        yield "name", error.name
        path = error.class_path or f"{catalog.import_name or 'app'}.{error.name}"
        message = next(filter(str.isprintable, _messages(error)), None)
        yield "traceback", _FRAMES + (f"{path}: {message}" if message else path)
    counts = Counter(text for error in leaves for text in _messages(error))
    unique = [text for text, count in counts.items() if count == 1]
    if fitting := [text for text in unique if len(text) in _EXAMPLE_LENGTHS and text.isprintable()]:
        yield "message", min(fitting, key=lambda text: text.count("…"))


def _messages(error: ErrorClass) -> Iterator[str]:
    """What the error says to users today, with an ellipsis for each value."""
    current = (message.template for message in error.messages if not (message.former or message.internal))
    for template in filter(None, (error.message, *current)):
        yield as_read(template.pieces, "…")
