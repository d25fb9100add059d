"""The last resort: scores a text by the words that it shares with each entry, the rarer the better."""

import math
import re
from collections import Counter

from errdex.lookup.templates import TAIL
from errdex.targets.docs.search_index import Entry

_COMMON = (
    "a an and are as at be but by can do does error for from get got has have how i if in is it me my no not of on "
    "or so that the this to was what when why with"
)
_STOP_WORDS = frozenset(_COMMON.split())


def word_scores(entries: list[Entry], text: str) -> dict[int, float]:
    asked = _stems(text[-TAIL:])
    shared = [{stem: weight for stem, weight in _weights(entry).items() if stem in asked} for entry in entries]
    holders = Counter(stem for weights in shared for stem in weights)
    # An unknown code shares its prefix with every known one.
    needed = len(asked) if re.fullmatch(r"\S{1,200}", text) and re.search("[0-9]", text) else min(3, len(asked) / 2)
    return {
        at: sum(weight * round(100 * math.log(1 + len(entries) / holders[stem])) for stem, weight in weights.items())
        for at, weights in enumerate(shared)
        if weights and len(weights) >= needed
    }


def _weights(entry: Entry) -> dict[str, int]:
    minor = " ".join([entry["fix"], entry["words"], *(run for runs in entry["messages"] for run in runs)])
    return dict.fromkeys(_stems(minor), 1) | dict.fromkeys(
        _stems(f"{entry['name']} {entry['code']} {entry['summary']}"), 2
    )


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"[^\W_]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", text).lower())) - _STOP_WORDS
    return {re.sub(r"(ing|ed|es|e|s)$", "", word) if len(word) > 4 else word for word in words}
