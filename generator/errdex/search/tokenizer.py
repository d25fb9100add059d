"""How the lookup cuts text into words."""

import re
from functools import lru_cache
from itertools import pairwise

from errdex.search import patterns, thresholds

STOP_WORDS = (
    "a an and are as at be but by can do does error for from get got has have how i if in is it me my no not of on "
    "or so that the this to was what when why with"
)
# Many libraries have a class whose name is made of these alone.
GENERIC_WORDS = (
    "abort access api argument auth authentication bad base cancelled client config configuration connect connection "
    "data database decode denied error exception failed file found http interface internal invalid io json key limit "
    "not operational os parse permission process programming rate request response runtime server syntax timeout "
    "type unknown validation value warning"
)
# A message that has only these, generic words and stop words could come from any program.
_CATCH_ALL_WORDS = (
    "already attribute been bug callable cannot caught could directory exist exists expected failure fatal happened "
    "iterable later module must name named object occurred out please problem required s something subscriptable "
    "such supported t timed try again unable unexpected unhandled unsupported went while wrong"
)
# The word that an error's name tends to use, and a pattern for the ways in which a message says the same.
SYNONYMS = {
    "unknown": "do(?:es)? not exists?|not exists?|not (?:be )?found|(?:cannot|failed to|unable to|not) (?:find|resolve)"
    "|no such|undefined|unresolved|unrecognized",
    "duplicate": "already exists?",
    "unsupported": "not (?:yet )?support(?:ed|s)?",
    "invalid": "not (?:a )?valid|wrong|illegal|incorrect",
    "datatype": "data type|type",
    "datasource": "data source",
    "function": "routine",
    "schema": "database|namespace",
    "privilege": "permissions?",
    "temp": "temporary",
    "num": "number",
    "args": "arguments?|parameters?",
    "diff": "differ(?:ent|ing)",
}
_STOP = frozenset(STOP_WORDS.split())
_COMMON = frozenset(f"{STOP_WORDS} {GENERIC_WORDS} {_CATCH_ALL_WORDS}".split())
_SYNONYM = re.compile(rf"\b(?:{'|'.join(f'({pattern})' for pattern in SYNONYMS.values())})\b")
_MEANINGS = [*SYNONYMS]


def flattened(text: str) -> str:
    """Backticks are lost wherever a text is shown as Markdown."""
    return " ".join(text.lower().replace("`", "").split())


def size_of(text: str) -> int:
    """A character of Chinese, Japanese or Korean says as much as several letters."""
    return len(text) if text.isascii() else len(text) + (thresholds.WIDE_SIZE - 1) * len(patterns.WIDE.findall(text))


def is_catch_all(text: str) -> bool:
    """A flag is the program's own, whatever its words."""
    return "--" not in text and all(word[0] in _COMMON for word in patterns.WORD.finditer(text))


def loose(text: str) -> str:
    return "".join(patterns.WORD.findall(text.lower()))


def words_of(text: str) -> list[str]:
    """A name in camel case is several."""
    return patterns.WORD.findall(patterns.CAMEL_CASE_BREAK.sub(r"\1\3 \2\4", text).lower())


def terms_of(texts: list[str]) -> list[str]:
    """The stems of the words that are no stop words, and of each pair of neighbouring words."""
    terms = []
    for text in texts:
        words = _SYNONYM.sub(lambda match: _MEANINGS[(match.lastindex or 0) - 1], " ".join(words_of(text))).split()
        stems = [_stem(word) for word in words if word not in _STOP]
        terms += [*stems, *map(" ".join, pairwise(stems))]
    return list(dict.fromkeys(terms))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    if len(word) <= thresholds.LONGEST_UNSTEMMED:
        return word
    return patterns.INFLECTION.sub("", word)[: thresholds.STEM_LENGTH]
