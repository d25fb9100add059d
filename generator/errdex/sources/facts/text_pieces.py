"""What can be done with the pieces of a text: fill it as a template, and tell prose from a name."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from string import Formatter

from errdex.model import Placeholder
from errdex.model.percent_templates import likely_conversions, percent_pieces
from errdex.sources.facts.records import Arguments, ConstantReference, InnerText, Piece, Pieces

MOST_FORMS = 8
LETTER = re.compile(r"[^\W\d_]")
_BRACES = re.compile(r"\{(\w*)(?:[.\[!:][^{}]*)?\}")
# These hold the values of a template whatever it calls them.
_MAPPINGS = frozenset({"**", "params", "kwargs", "context", "ctx", "values", "placeholders"})
_WORD = re.compile(r"[^\W\d_]{2,}")
# Chinese and Japanese are written without spaces.
_WORD_BREAK = re.compile(r"\s|[\u3040-\u9fff]{4}")


def template_style(text: str, has_positional: bool, keywords: Collection[int | str]) -> str:
    """How values that are given beside the text fill it: with `%`, with `{`, or not at all."""
    if "%" in text and any(keywords if item.key else has_positional for item in likely_conversions(text)):
        return "%"
    for name in _BRACES.findall(text):
        if has_positional if not name or name.isdigit() else name in keywords or not _MAPPINGS.isdisjoint(keywords):
            return "{"
    return ""


def as_template(pieces: Pieces, style: str, labels: Sequence[str] = (), values: Arguments = ()) -> Pieces:
    """The pieces once `%` or `.format` has been applied to them.

    `labels` name the values given by position, and `values` are those that may be texts themselves.
    """
    texts, position = dict(values), -1

    def field(name: str | None, is_verbatim: bool, values_taken: int = 1) -> Piece:
        nonlocal position
        position += 0 if name else values_taken
        key: int | str = position if not name else int(name) if name.isdecimal() else name
        if isinstance(key, int):
            label = labels[key] if key < len(labels) else "value"
        else:
            label = label_of_name(re.split(r"[.\[]", key)[0])
        return InnerText(label, texts[key]) if is_verbatim and key in texts else Placeholder(label)

    result: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, ConstantReference) and not piece.style:
            result.append(piece._replace(style=style, values=values))
        elif isinstance(piece, InnerText):
            result.append(piece._replace(forms=tuple(as_template(form, style) for form in piece.forms)))
        elif not isinstance(piece, str):
            result.append(piece)
        elif style == "%":
            for part in percent_pieces(piece):
                result.append(part if isinstance(part, str) else field(part.key, part.type == "s", part.values_taken))
        else:
            try:
                fields = list(Formatter().parse(piece))
            except ValueError:
                fields = [(piece, None, None, None)]
            for text, name, spec, conversion in fields:
                result += [text] if name is None else [text, field(name, not spec and conversion in (None, "s"))]
    return tuple(result)


@cache
def label_of_name(name: str) -> str:
    return name.strip("_") if name.strip("_").isidentifier() else "value"


def literal_text(pieces: Pieces) -> str:
    """With `{}` for whatever is not literal."""
    return "".join([piece if isinstance(piece, str) else "{}" for piece in pieces])


def written_text(pieces: Iterable[Piece]) -> str:
    """Less whatever is not literal."""
    return "".join([piece for piece in pieces if type(piece) is str])


def word_count(pieces: Pieces) -> int:
    return len(_WORD.findall(literal_text(pieces)))


def is_phrase(pieces: Pieces) -> bool:
    """As against a key, a name or a path."""
    text = literal_text(pieces)
    return bool(_WORD_BREAK.search(text) and _WORD.search(text))
