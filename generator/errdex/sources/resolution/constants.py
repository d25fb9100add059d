"""Puts the texts of constants and functions, which may be in other files, into the texts that use them."""

from collections.abc import Callable, Iterator
from itertools import islice, product

from errdex.model import Placeholder
from errdex.sources.facts.records import FileFacts, InnerText, Piece, Pieces
from errdex.sources.facts.text_pieces import MOST_FORMS, as_template, is_phrase, label_of_name, word_count
from errdex.sources.facts.translation_calls import may_wrap_text

_DEEPEST = 8
# Functions that call each other could otherwise be followed along every path.
_MOST_STEPS = 500
# The texts that a function's parameters were given.
_Given = dict[str, list[Pieces]]


class TextResolver:
    def __init__(self, files: list[FileFacts], resolved: Callable[[str], str]) -> None:
        self._resolved = resolved
        self._constants = {address: forms for file in files for address, forms in file.constants.items()}
        self._functions = {address: function for file in files for address, function in file.functions.items()}
        self._bases = {cls.address: cls.bases for file in files for cls in file.classes}
        self._steps_left = 0

    def forms(self, pieces: Pieces) -> list[list[str | Placeholder]]:
        """Each text that the pieces may give. There is at least one."""
        self._steps_left = _MOST_STEPS
        found = dict.fromkeys(self._forms(pieces, {}, 0))
        return [[piece for piece in form if isinstance(piece, str | Placeholder)] for form in found]

    def _forms(self, pieces: Pieces, given: _Given, depth: int) -> list[Pieces]:
        choices = [self._choices(piece, pieces, given, depth + 1) for piece in pieces]
        return [sum(parts, ()) for parts in islice(product(*choices), MOST_FORMS)]

    def _each(self, forms: tuple[Pieces, ...], given: _Given, depth: int) -> list[Pieces]:
        return [found for form in forms for found in self._forms(form, given, depth)]

    def _choices(self, piece: Piece, whole: Pieces, given: _Given, depth: int) -> list[Pieces]:
        if isinstance(piece, str | Placeholder):
            return [(piece,)]
        label = piece.label if isinstance(piece, InnerText) or piece.label else piece.address.rpartition(".")[2]
        unknown: list[Pieces] = [(Placeholder(label_of_name(label)),)]
        self._steps_left -= 1
        if depth > _DEEPEST or self._steps_left < 0:
            return unknown
        if isinstance(piece, InnerText):
            return _as_part_of(whole, self._each(piece.forms, given, depth)) or unknown
        if piece.arguments is None:
            found = given[piece.address] if piece.address in given else self._constant(piece.address, depth)
        else:
            arguments = {key: self._each(forms, given, depth) for key, forms in piece.arguments}
            found = self._returned(piece.address, arguments, depth)
            found = found if len(whole) == 1 else _as_part_of(whole, found)
        if piece.style:
            found = self._each(tuple(as_template(form, piece.style, (), piece.values) for form in found), given, depth)
        return found or unknown

    def _constant(self, address: str, depth: int) -> list[Pieces]:
        is_inherited = address.rpartition(".")[2].isupper()
        for candidate in self._in_lineage(address) if is_inherited else [self._resolved(address)]:
            if candidate in self._constants:
                return self._each(self._constants[candidate], {}, depth)
        return []

    def _returned(self, address: str, arguments: dict[int | str, list[Pieces]], depth: int) -> list[Pieces]:
        found = []
        if function := next(filter(None, map(self._functions.get, self._in_lineage(address))), None):
            names: dict[int | str, str] = dict(enumerate(function.positional))
            given = {names.get(key, str(key)): forms for key, forms in arguments.items()}
            found = self._each(function.forms, given, depth)
        if any(map(word_count, found)):
            return found
        return [*filter(is_phrase, arguments.get(0, []))] if may_wrap_text(address.rpartition(".")[2]) else []

    def _in_lineage(self, address: str, depth: int = 0) -> Iterator[str]:
        """Where a name is defined: at its address or, for a member of a class, in one of the bases."""
        yield (address := self._resolved(address))
        owner, _, name = address.rpartition(".")
        for base in filter(None, self._bases.get(owner, ()) if depth < _DEEPEST else ()):
            yield from self._in_lineage(f"{base}.{name}", depth + 1)


def _as_part_of(whole: Pieces, forms: list[Pieces]) -> list[Pieces]:
    """Those forms of a value that become part of the text around it.

    A name or a single word stays a value, and so does what is only sometimes prose, unless the text has no other words.
    """
    # A choice of units or short phrases would only multiply the message.
    least_words = 2 if len(forms) > 1 else 1
    prose = [form for form in forms if is_phrase(form) and word_count(form) >= least_words]
    return prose if len(prose) == len(forms) or not word_count(whole) else []
