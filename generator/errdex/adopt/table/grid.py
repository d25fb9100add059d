"""What every format is read into: rows of cells. Every number stays the text that was written."""

from dataclasses import dataclass

from errdex.reading import limits

# The headings of the columns that a map gives no name.
KEY, VALUE, GROUP = "(key)", "(value)", "(group)"

Record = dict[str, object]


class UnreadableTable(Exception):
    def __init__(self, reason: str, hint: str | None = None) -> None:
        super().__init__(reason)
        self.hint = hint or "Correct the file, and import it again."


@dataclass(frozen=True)
class Grid:
    """One table. Without `headings`, the format does not say whether one of the rows holds them."""

    rows: list[list[object]]
    headings: list[str] | None = None

    @classmethod
    def of(cls, records: list[Record]) -> "Grid":
        headings = list(dict.fromkeys(heading for record in records for heading in record))
        limit_cells(len(records) * len(headings))
        # One text may stand in many rows, as a constant does.
        limit_size(sum(len(cell) for record in records for cell in record.values() if isinstance(cell, str)))
        return cls([[record.get(heading, "") for heading in headings] for record in records], headings)


def over_limit(what: str, limit: str) -> UnreadableTable:
    hint = "The limits are far above real use, so check that this is the right file."
    return UnreadableTable(f"{what} is over the limit of {limit}", hint)


def too_deep() -> UnreadableTable:
    return over_limit("nesting", f"{limits.NESTING} levels")


def limit_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise over_limit("its size", f"{limits.FILE_BYTES // 2**20} MiB")


def limit_cells(count: int) -> None:
    """Short rows are padded, so a small file can expand as aliases do."""
    if count > limits.TABLE_CELLS:
        raise over_limit("the number of its cells", f"{limits.TABLE_CELLS:,}")


def is_text(cell: object) -> bool:
    return all(isinstance(line, str) for line in cell) if isinstance(cell, list) else isinstance(cell, str | bool)


def as_text(cell: object) -> str:
    """A cell as text, with a list of lines joined."""
    return "\n".join(map(str, cell)).strip() if isinstance(cell, list) else str(cell).strip()


def filled(cells: list[object]) -> list[str]:
    return [text for text in map(as_text, cells) if text]


def excerpt(cells: list[object]) -> str:
    text = " | ".join(filled(cells)).replace("\n", " ")
    return text if len(text) <= 60 else text[:57] + "..."
