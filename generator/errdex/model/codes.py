"""Codes that count, such as APP-009, and the code that comes next."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from errdex.model.catalog import Catalog
from errdex.model.names import slug

_NUMBERED = re.compile(r"(?P<prefix>.*?)(?P<digits>[0-9]{1,18})(?P<suffix>[^0-9]*)")


def next_code(code: str, taken: Collection[str]) -> str | None:
    """The first free code after this one, in its format. None if it has no number.

    `taken` holds codes or pages. A code is not free if it would share a page with one of them.
    """
    return next(free_codes(code, {code, *taken}), None)


def free_codes(first: str, taken: Collection[str]) -> Iterator[str]:
    """The free codes from this one on, in its format. There are none if it has no number."""
    if numbered := _NUMBERED.fullmatch(first):
        prefix, digits, suffix = numbered.groups()
        pages = set(map(slug, taken))
        codes = (f"{prefix}{number:0{len(digits)}}{suffix}" for number in count(int(digits)))
        yield from (code for code in codes if slug(code) not in pages)


def taken_pages(catalog: Catalog) -> set[str]:
    """The pages of the errors, redirects and retired entries of a catalog and of all that it uses."""
    pages = {page for error in catalog.known.values() for page in (error.slug, *error.redirects)}
    return pages | {retired.slug for retired in catalog.all_retired.values()}


def highest_code(codes: Sequence[str]) -> str | None:
    """The highest of the commonest series, the later one if two tie. None unless most of the codes have a number."""
    series = _series(codes)
    if 2 * sum(map(len, series)) <= len(codes):
        return None
    commonest = max(series, key=len)
    return max(reversed(commonest), key=lambda numbered: int(numbered["digits"])).string


def has_clear_format(codes: Sequence[str]) -> bool:
    """Whether most of the codes differ only in their number."""
    return any(2 * len(members) > len(codes) for members in _series(codes))


def _series(codes: Sequence[str]) -> list[list[re.Match[str]]]:
    """The codes that have a number, from the last to the first, grouped by what stands around it."""
    series = defaultdict(list)
    for numbered in filter(None, map(_NUMBERED.fullmatch, reversed(codes))):
        series[numbered["prefix"], numbered["suffix"]].append(numbered)
    return list(series.values())
