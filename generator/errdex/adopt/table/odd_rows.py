"""Rows that have the cells of an error and are none: headings in any language, and totals."""

import re
from collections.abc import Mapping

# What the errors of a table tend to share, and its headings and totals to lack. Each is sought in "code\nmessage".
_TRAITS = {
    "numbered": re.compile(r"^.*\d"),
    "in capitals": re.compile(r"^[A-Z\d_.-]+\n"),
    "in lower case": re.compile(r"^[a-z]"),
    "of several words": re.compile(r"[\d _.-]|[a-z][A-Z]"),
}
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum|count)( .*|\W*)", re.IGNORECASE)
_NUMBER = re.compile(r"\d[\d.,]*( \w+)?")


def traits_of_most(rows: list[dict[str, str]]) -> set[str]:
    traits = [_traits(row) for row in rows if "code" in row]
    return {name for name in _TRAITS if 2 * sum(name in each for each in traits) > len(traits)}


def is_like_heading(row: Mapping[str, str], usual: set[str]) -> bool:
    return "code" in row and "numbered" not in _traits(row) and not usual <= _traits(row)


def is_total(row: Mapping[str, str], cells: list[str], usual: set[str], *, is_last: bool) -> bool:
    """An error may show one of the signs, as `TOTAL, The total is wrong` does, but hardly two."""
    says_total = bool(_TOTAL.fullmatch(cells[0].strip("*")))
    only_counts = all(map(_NUMBER.fullmatch, cells[1:])) and (says_total or len(cells) > 1)
    return says_total + only_counts + (is_last and is_like_heading(row, usual)) > 1


def _traits(row: Mapping[str, str]) -> set[str]:
    text = f"{row['code']}\n{row.get('message', '')}"
    return {name for name, pattern in _TRAITS.items() if pattern.search(text)}
