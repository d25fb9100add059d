"""The places for values in a translation, and in its original."""

import re
from collections.abc import Iterable

from errdex.model import Part, Placeholder, Template
from errdex.model.percent_templates import IN_ANY_TEXT

# A program fills its own texts with `%` or with `format`.
_VALUE = re.compile(rf"(?P<doubled>%%|\{{\{{|\}}\}})|{IN_ANY_TEXT}|\{{(?P<name>\w*)[^{{}}]*\}}")


def unknown_placeholders(translation: str, originals: Iterable[str]) -> list[str]:
    """For the catalog's own texts. As in the generated code, a placeholder must keep its format too."""
    try:
        known = {placeholder for original in originals for placeholder in _as_typed(original)}
    except ValueError:
        return []
    try:
        return [placeholder for placeholder in dict.fromkeys(_as_typed(translation)) if placeholder not in known]
    except ValueError:
        return ["an unpaired brace"]


def unknown_values(translation: str, originals: Iterable[str]) -> list[str]:
    """For a hand-written message. A `%` in a text without values is no placeholder."""
    known = {key for original in originals for key in _keys(original)}
    values = [value for value in _VALUE.finditer(translation) if not value["doubled"]]
    found = zip(values, _keys(translation), strict=True)
    return list(dict.fromkeys(value[0] for value, key in found if key not in known and (known or not key.isdigit())))


def as_template(translation: str, msgid: str, original: Template) -> Template:
    """With the labels that the catalog gives those values. A translation may have them in another order."""
    placeholders = [piece for piece in original.pieces if isinstance(piece, Placeholder)]
    keys = _keys(msgid)
    labelled = dict(zip(keys, placeholders, strict=True)) if len(keys) == len(placeholders) else {}
    own_keys, end = iter(_keys(translation)), 0
    pieces: list[str | Placeholder] = []
    for value in _VALUE.finditer(translation):
        piece = value[0][0] if value["doubled"] else labelled.get(next(own_keys), Placeholder("…"))
        pieces += [translation[end : value.start()], piece]
        end = value.end()
    return Template.of([*pieces, translation[end:]])


def _keys(text: str) -> list[str]:
    """The name of each value, or else its position."""
    values = (value for value in _VALUE.finditer(text) if not value["doubled"])
    return [value["key"] or value["name"] or str(at) for at, value in enumerate(values)]


def _as_typed(template: str) -> list[str]:
    return [f"{{{piece.name}{piece.suffix}}}" for piece in Part.parsed(template).pieces if not isinstance(piece, str)]
