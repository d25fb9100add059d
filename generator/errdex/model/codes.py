"""Codes that count, such as APP-009, and the code that comes next."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from errdex.model.catalog import Catalog
from errdex.model.names import slug

_NUMBERED = re.compile(r"(.*?)([0-9]{1,18})([^0-9]*)")


class _NumberedCode(NamedTuple):
    prefix: str
    digits: str
    suffix: str

    @property
    def series(self) -> tuple[str, str]:
        return self.prefix, self.suffix


def next_code(code: str, taken: Collection[str]) -> str | None:
    """The first free code after this one, in its format. None if it has no number.

    `taken` holds codes or pages. A code is not free if it would share a page with one of them.
    """
    return next(free_codes(code, {code, *taken}), None)


def free_codes(first: str, taken: Collection[str]) -> Iterator[str]:
    """The free codes from this one on, in its format. There are none if it has no number."""
    if numbered := _numbered(first):
        prefix, digits, suffix = numbered
        pages = set(map(slug, taken))
        codes = (f"{prefix}{number:0{len(digits)}}{suffix}" for number in count(int(digits)))
        yield from (code for code in codes if slug(code) not in pages)


def taken_pages(catalog: Catalog) -> set[str]:
    """The pages of the errors, redirects and retired entries of a catalog and of all that it uses."""
    pages = {page for error in catalog.known.values() for page in (error.slug, *error.redirects)}
    return pages | {retired.slug for retired in catalog.all_retired.values()}


def highest_code(codes: Sequence[str]) -> str | None:
    """The highest of the commonest series, the later one if two tie. None unless most of the codes have a number."""
    numbered = [*filter(None, map(_numbered, codes))]
    if 2 * len(numbered) <= len(codes):
        return None
    series = Counter(code.series for code in reversed(numbered)).most_common(1)[0][0]
    return "".join(max((code for code in numbered if code.series == series), key=lambda code: int(code.digits)))


def has_clear_format(codes: Sequence[str]) -> bool:
    """Whether most of the codes differ only in their number."""
    sizes = Counter(code.series for code in filter(None, map(_numbered, codes)))
    return 2 * max(sizes.values(), default=0) > len(codes)


def _numbered(code: str) -> _NumberedCode | None:
    match = _NUMBERED.fullmatch(code)
    return _NumberedCode(*match.groups()) if match else None
