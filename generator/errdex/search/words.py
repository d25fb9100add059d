"""The last resort: scores a text by the words that it shares with each topic, the rarer the better."""

import math
import re
from collections import Counter

from errdex.search.index import Topic
from errdex.search.templates import TAIL

_COMMON = (
    "a an and are as at be but by can do does error for from get got has have how i if in is it me my no not of on "
    "or so that the this to was what when why with"
)
_STOP_WORDS = frozenset(_COMMON.split())


def word_scores(topics: list[Topic], text: str) -> dict[int, float]:
    asked = _stems(text[-TAIL:])
    shared = [{stem: weight for stem, weight in _weights(topic).items() if stem in asked} for topic in topics]
    holders = Counter(stem for weights in shared for stem in weights)
    # An unknown code shares its prefix with every known one.
    needed = len(asked) if re.fullmatch(r"\S{1,200}", text) and re.search("[0-9]", text) else min(3, len(asked) / 2)
    return {
        at: sum(weight * round(100 * math.log(1 + len(topics) / holders[stem])) for stem, weight in weights.items())
        for at, weights in enumerate(shared)
        if weights and len(weights) >= needed
    }


def _weights(topic: Topic) -> dict[str, int]:
    forms = [*topic["messages"], *(form for wording in topic["wordings"] for form in wording["forms"][:1])]
    minor = " ".join([topic["fix"], topic["words"], *(run for runs in forms for run in runs)])
    return dict.fromkeys(_stems(minor), 1) | dict.fromkeys(
        _stems(f"{topic['name']} {topic['code']} {topic['summary']}"), 2
    )


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"[^\W_]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", text).lower())) - _STOP_WORDS
    return {re.sub(r"(ing|ed|es|e|s)$", "", word) if len(word) > 4 else word for word in words}
