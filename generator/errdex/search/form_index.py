"""Picks the few forms that may fit a text, so that a line of a log is not tried against them all."""

from collections import Counter, defaultdict
from itertools import pairwise

from errdex.search import patterns
from errdex.search.forms import Form
from errdex.search.thresholds import MANY
from errdex.search.tokenizer import size_of


class FormIndex:
    """A text may be cut, so a form is filed under the rarest word or pair of the start that any sure fit has."""

    def __init__(self, forms: list[Form]) -> None:
        starts = [_start(form) for form in forms]
        # A run's first and last word may be joined to a value.
        keys = [[key for run in start for key in _keys(run, run.split(" ")[1:-1])] for start in starts]
        counts = Counter(key for held in keys for key in held)
        self._filed: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for number, (start, held) in enumerate(zip(starts, keys, strict=True)):
            self._filed[min(held, key=counts.__getitem__, default="")].append((number, max(start, key=len)))

    def candidates(self, text: str) -> list[int]:
        keys = self._filed.keys() & ["", *_keys(text, text.split(" "))]
        return sorted([number for key in keys for number, run in self._filed[key] if run in text])


def _keys(text: str, words: list[str]) -> list[str]:
    """Where a language has no spaces, each character is one."""
    return [*map(" ".join, pairwise(words)), *words, *([] if text.isascii() else patterns.WIDE.findall(text))]


def _start(form: Form) -> list[str]:
    start, room = [], MANY
    for run in form:
        kept = run[: max(0, room)]
        while kept and size_of(kept[:-1]) >= room:
            kept = kept[:-1]
        start.append(kept)
        room -= size_of(kept)
    return start
