"""What can be done with the pieces of a text: fill it as a template, dedent it, and tell prose from a name."""

import re
from collections.abc import Sequence
from string import Formatter

from errdex.model import Placeholder
from errdex.sources.facts.records import Arguments, ConstantReference, GivenText, InnerText, Piece, Pieces

MOST_FORMS = 8
_PERCENT = re.compile(r"%(?:\(([^)]*)\))?[-#0+ ]*[\d*]*(?:\.[\d*]*)?[hlL]?([a-zA-Z%])")
_WORD = re.compile(r"[^\W\d_]{2,}")
# Chinese and Japanese are written without spaces.
_WORD_BREAK = re.compile(r"\s|[\u3040-\u9fff]{4}")


def as_template(pieces: Pieces, style: str, labels: Sequence[str] = (), values: Arguments = ()) -> Pieces:
    """The pieces once `%` or `.format` has been applied to them.

    `labels` name the values given by position, and `values` are those that may be texts themselves.
    """
    texts, position = dict(values), -1

    def field(name: str | None, is_verbatim: bool) -> Piece:
        nonlocal position
        position += not name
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
        elif isinstance(piece, GivenText):
            result.append(GivenText(piece.name, piece.style or style))
        elif isinstance(piece, InnerText):
            result.append(piece._replace(forms=tuple(as_template(form, style) for form in piece.forms)))
        elif not isinstance(piece, str):
            result.append(piece)
        elif style == "%":
            parts = _PERCENT.split(piece)
            for text, name, kind in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
                result += [text, "%" if kind == "%" else field(name, kind == "s")]
            result.append(parts[-1])
        else:
            try:
                fields = list(Formatter().parse(piece))
            except ValueError:
                fields = [(piece, None, None, None)]
            for text, name, spec, conversion in fields:
                result += [text] if name is None else [text, field(name, not spec and conversion in (None, "s"))]
    return tuple(result)


def label_of_name(name: str) -> str:
    return name.strip("_") if name.strip("_").isidentifier() else "value"


def literal_text(pieces: Pieces) -> str:
    """With `{}` for whatever is not literal."""
    return "".join([piece if isinstance(piece, str) else "{}" for piece in pieces])


def has_words(pieces: Pieces) -> bool:
    return bool(_WORD.search(literal_text(pieces)))


def word_count(pieces: Pieces) -> int:
    return len(_WORD.findall(literal_text(pieces)))


def is_phrase(pieces: Pieces) -> bool:
    """As against a key, a name or a path."""
    text = literal_text(pieces)
    return bool(_WORD_BREAK.search(text) and _WORD.search(text))


def dedented(pieces: Pieces) -> Pieces:
    margin = min(re.findall(r"\n( *)\S", literal_text(pieces)), default="")
    return tuple(piece.replace(f"\n{margin}", "\n") if isinstance(piece, str) else piece for piece in pieces)
