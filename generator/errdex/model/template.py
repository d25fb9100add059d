"""Message, hint and format templates, already parsed."""

from collections.abc import Collection, Iterable
from itertools import combinations, islice
from string import Formatter
from typing import NamedTuple

# Each further count doubles them.
_MOST_READINGS = 16


class Placeholder(NamedTuple):
    name: str
    conversion: str | None = None
    spec: str = ""

    @property
    def suffix(self) -> str:
        """What follows the name between the braces, such as `!r:>8`."""
        return (f"!{self.conversion}" if self.conversion else "") + (f":{self.spec}" if self.spec else "")

    @property
    def source(self) -> str:
        return f"{{{self.name}{self.suffix}}}"


class Part(NamedTuple):
    source: str
    pieces: tuple[str | Placeholder, ...]
    # Set for a plural. Then the source and the pieces are those for any count but one.
    singular: "Singular | None" = None

    @classmethod
    def parsed(cls, source: str) -> "Part":
        """Raises `ValueError` for a brace without its partner."""
        pieces: list[str | Placeholder] = []
        for text, name, spec, conversion in Formatter().parse(source):
            if text and pieces and isinstance(pieces[-1], str):
                pieces[-1] += text
            elif text:
                pieces.append(text)
            if name is not None:
                pieces.append(Placeholder(name, conversion, spec or ""))
        return cls(source, tuple(pieces))

    @property
    def names(self) -> list[str]:
        own = [piece.name for piece in self.pieces if isinstance(piece, Placeholder)]
        if self.singular:
            own += [self.singular.count_field, *self.singular.part.names]
        return list(dict.fromkeys(own))

    @property
    def typed(self) -> str | dict[str, str]:
        """The part as the catalog has it."""
        if not self.singular:
            return self.source
        return {"count": self.singular.count_field, "one": self.singular.part.source, "other": self.source}


class Singular(NamedTuple):
    count_field: str
    part: Part


class Template(NamedTuple):
    parts: tuple[Part, ...]
    # Only a template written as a list leaves out the parts that would show None.
    is_list: bool = False

    @classmethod
    def literal(cls, text: str) -> "Template":
        return cls((Part(text.replace("{", "{{").replace("}", "}}"), (text,)),))

    @classmethod
    def of(cls, pieces: Iterable[str | Placeholder]) -> "Template":
        joined = tidied(pieces)
        source = "".join(
            piece.replace("{", "{{").replace("}", "}}") if isinstance(piece, str) else piece.source for piece in joined
        )
        return cls((Part(source, tuple(joined)),))

    @property
    def names(self) -> list[str]:
        return [name for part in self.parts for name in part.names]

    @property
    def pieces(self) -> list[str | Placeholder]:
        return [piece for part in self.parts for piece in part.pieces]

    @property
    def all_pieces(self) -> list[str | Placeholder]:
        """Those of its singular forms too."""
        return [*self.pieces, *(piece for part in self.parts if part.singular for piece in part.singular.part.pieces)]

    @property
    def source(self) -> str | dict[str, str] | list[str | dict[str, str]]:
        """The template as the catalog has it."""
        return [part.typed for part in self.parts] if self.is_list else self.parts[0].typed

    @property
    def counts(self) -> list[str]:
        """The fields by which its plurals choose their forms."""
        return list(dict.fromkeys(part.singular.count_field for part in self.parts if part.singular))

    @property
    def in_each_number(self) -> list["Template"]:
        """The ways in which it may read, as templates without plurals. The one with no singular comes first."""
        counts = self.counts
        choices = (ones for size in range(len(counts) + 1) for ones in combinations(counts, size))
        return [*map(self.in_singular, islice(choices, _MOST_READINGS))] if counts else [self]

    def in_singular(self, counts: Collection[str]) -> "Template":
        """As it reads where these fields are 1, and no other."""
        parts = (
            part.singular.part if part.singular and part.singular.count_field in counts else Part(*part[:2])
            for part in self.parts
        )
        return self._replace(parts=tuple(parts))

    @property
    def text(self) -> str:
        return as_read(self.pieces)


def as_read(pieces: Iterable[str | Placeholder], value: str = "") -> str:
    """The text as a reader would see it, with `value` or else `{name}` where a value goes."""
    return "".join([piece if isinstance(piece, str) else value or f"{{{piece.name}}}" for piece in pieces])


def tidied(pieces: Iterable[str | Placeholder]) -> list[str | Placeholder]:
    """Neighbouring texts are joined, and white space at the ends is dropped."""
    joined: list[str | Placeholder] = [""]
    for piece in pieces:
        if isinstance(piece, str):
            joined[-1] = f"{joined[-1]}{piece}"
        else:
            joined += [piece, ""]
    joined[0] = str(joined[0]).lstrip()
    joined[-1] = str(joined[-1]).rstrip()
    return [piece for piece in joined if piece]
