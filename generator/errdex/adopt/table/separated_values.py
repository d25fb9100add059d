"""CSV and TSV."""

import csv
import io
import re

from errdex.adopt.table.grid import Grid, UnreadableTable, limit_cells

_SEPARATORS = "\t;,|"
_SAMPLE_CHARACTERS = 64 * 1024
_WORD = re.compile(rf"[^\s{_SEPARATORS}]+ *")
_QUOTING = "Put quotation marks around the whole cell, and double those inside it."


def separated_values(text: str) -> Grid:
    separator = _separator(text[:_SAMPLE_CHARACTERS])
    limit_cells(text.count(separator))
    try:
        return _grid(text, separator, '"')
    except csv.Error as error:
        if separator != "\t":
            raise UnreadableTable(f"a cell's quotation marks do not pair up ({error})", _QUOTING) from error
        # Only spreadsheets quote cells between tabs; elsewhere a quotation mark is text.
        return _grid(text, separator, None)


def _separator(sample: str) -> str:
    """The sign that sets a code apart in most rows. csv.Sniffer is misled by a title, and by apostrophes."""

    def fit(separator: str) -> tuple[int, int, bool]:
        rows = [row for row in csv.reader(io.StringIO(sample), delimiter=separator) if len(row) > 1]
        return sum(any(map(_WORD.fullmatch, row)) for row in rows), len(rows), separator == "\t"

    best, second, *_ = sorted(_SEPARATORS, key=fit, reverse=True)
    if fit(best) == fit(second):
        raise UnreadableTable(
            f"it is not clear whether {best!r} or {second!r} separates the cells",
            f"Add a row of headings, such as Code{best}Message or Code{second}Message.",
        )
    return best


def _grid(text: str, separator: str, quote: str | None) -> Grid:
    start_of_row = re.compile(r"\n.*\t" if separator == "\t" else rf"\n[A-Z\d_.-]+[{separator}][^\W\d]")
    rows: list[list[object]] = []
    width = 0
    for row in csv.reader(io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True):
        if any(map(start_of_row.search, row)):
            reason = f"a quotation mark in row {len(rows) + 1} is closed only in a later row, which would be lost"
            raise UnreadableTable(reason, _QUOTING)
        rows.append([cell.strip() for cell in row])
        width = max(width, len(row))
        limit_cells(len(rows) * width)
    return Grid(rows)
