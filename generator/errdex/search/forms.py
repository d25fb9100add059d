"""The literal text that a paste must have for a template to fit."""

from collections.abc import Iterable, Iterator

from errdex.model import ErrorClass, Part, Placeholder, Template
from errdex.search.tokenizer import flattened

# The literal runs of a template, between its values. An empty run stands before a first value, and after a last one.
Form = list[str]


def literal_forms(text: str) -> list[Form]:
    return _distinct([_runs([text])])


def listed_forms(shown: list[str | Placeholder], typed: list[str | Placeholder]) -> list[Form]:
    """A message's pieces without their console tags, and with them, as a traceback has them."""
    return _distinct([_runs(_line_by_line(pieces)) for pieces in ([shown] if shown == typed else [shown, typed])])


def generated_forms(error: ErrorClass, template: Template) -> list[Form]:
    """The whole template and, where parts may be left out, the bare one and the bare one plus each part."""
    optional = [
        part
        for part in template.parts
        if template.is_list and not all(error.fields[name].required for name in part.names)
    ]
    choices: list[list[Part]] = [optional, [], *([part] for part in optional)] if optional else [optional]
    chosen = (tuple(part for part in template.parts if part in kept or part not in optional) for kept in choices)
    return _distinct(_runs(reading.pieces) for parts in chosen for reading in Template(parts).in_each_number)


def _line_by_line(pieces: list[str | Placeholder]) -> Iterator[str | Placeholder]:
    """A log may put anything before each line, so a line break counts as a value."""
    for piece in pieces:
        first, *rest = piece.split("\n") if isinstance(piece, str) else [piece]
        yield first
        for line in rest:
            yield from (" ", Placeholder(""), line)


def _distinct(forms: Iterable[tuple[str, ...]]) -> list[Form]:
    return [list(form) for form in dict.fromkeys(forms) if any(form)]


def _runs(pieces: Iterable[str | Placeholder]) -> tuple[str, ...]:
    """In lower case, with single spaces, and less a final full stop: programs differ in all three."""
    runs = [""]
    for piece in pieces:
        if isinstance(piece, str):
            runs[-1] += piece.replace("`", "")
        else:
            runs.append("")
    runs[0] = runs[0].lstrip()
    runs[-1] = runs[-1].rstrip().removesuffix(".").removesuffix("。")
    return tuple(
        [flattened(f"x{run}x")[1:-1] for at, run in enumerate(runs) if run.strip() or at in (0, len(runs) - 1)]
    )
