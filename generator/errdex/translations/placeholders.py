"""The places for values in a translation, and in its original."""

import re
from collections.abc import Iterable
from functools import lru_cache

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
    if not (values := _values(translation)):
        return []
    known = {key for original in originals for key in _keys(original)}
    return list(dict.fromkeys(value[0] for value, key in values if key not in known and (known or not key.isdigit())))


def as_template(translation: str, msgid: str, original: Template) -> Template:
    """With the labels that the catalog gives those values. A translation may have them in another order."""
    if not (values := _values(translation)):
        return Template.literal(_undoubled(translation).strip())
    placeholders = [piece for piece in original.pieces if isinstance(piece, Placeholder)]
    keys = _keys(msgid)
    labelled = dict(zip(keys, placeholders, strict=True)) if len(keys) == len(placeholders) else {}
    pieces: list[str | Placeholder] = []
    end = 0
    for value, key in values:
        pieces += [_undoubled(translation[end : value.start()]), labelled.get(key, Placeholder("…"))]
        end = value.end()
    return Template.of([*pieces, _undoubled(translation[end:])])


def _values(text: str) -> list[tuple[re.Match[str], str]]:
    """Each with its name, or else its position."""
    if "%" not in text and "{" not in text:
        return []
    values = (value for value in _VALUE.finditer(text) if not value["doubled"])
    return [(value, value["key"] or value["name"] or str(at)) for at, value in enumerate(values)]


# Every language has the same msgids.
@lru_cache(4096)
def _keys(msgid: str) -> list[str]:
    return [key for _, key in _values(msgid)]


def _undoubled(text: str) -> str:
    return text.replace("%%", "%").replace("{{", "{").replace("}}", "}")


def _as_typed(template: str) -> list[str]:
    return [piece.source for piece in Part.parsed(template).pieces if not isinstance(piece, str)]
