"""Message, hint and format templates, already parsed."""

from collections.abc import Iterable
from typing import NamedTuple


class Placeholder(NamedTuple):
    name: str
    conversion: str | None = None
    spec: str = ""

    @property
    def suffix(self) -> str:
        """What follows the name between the braces, such as `!r:>8`."""
        return (f"!{self.conversion}" if self.conversion else "") + (f":{self.spec}" if self.spec else "")


class Part(NamedTuple):
    source: str
    pieces: tuple[str | Placeholder, ...]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(piece.name for piece in self.pieces if isinstance(piece, Placeholder)))


class Template(NamedTuple):
    parts: tuple[Part, ...]
    # Only a template written as a list leaves out the parts that would show None.
    is_list: bool = False

    @classmethod
    def literal(cls, text: str) -> "Template":
        return cls((Part(text.replace("{", "{{").replace("}", "}}"), (text,)),))

    @classmethod
    def of(cls, pieces: Iterable[str | Placeholder]) -> "Template":
        """Neighbouring texts are joined, and white space at the ends is dropped."""
        joined: list[str | Placeholder] = [""]
        for piece in pieces:
            if isinstance(piece, str):
                joined[-1] = f"{joined[-1]}{piece}"
            else:
                joined += [piece, ""]
        joined[0] = str(joined[0]).lstrip()
        joined[-1] = str(joined[-1]).rstrip()
        source = "".join(
            piece.replace("{", "{{").replace("}", "}}") if isinstance(piece, str) else f"{{{piece.name}{piece.suffix}}}"
            for piece in joined
        )
        return cls((Part(source, tuple(piece for piece in joined if piece)),))

    @property
    def names(self) -> list[str]:
        return [name for part in self.parts for name in part.names]

    @property
    def pieces(self) -> list[str | Placeholder]:
        return [piece for part in self.parts for piece in part.pieces]

    @property
    def source(self) -> str | list[str]:
        """The template as the catalog has it."""
        return [part.source for part in self.parts] if self.is_list else self.parts[0].source

    @property
    def text(self) -> str:
        """The template as a reader would see it, with `{name}` where a value goes."""
        return "".join(piece if isinstance(piece, str) else f"{{{piece.name}}}" for piece in self.pieces)
