"""How the lookup cuts text into words."""

import re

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
# Ways to say one thing. A message tends to use one, and the error's name another.
SYNONYMS = (
    ("does not exist", "not found", "undefined", "unresolved"),
    ("already exists", "duplicate"),
    ("not support", "unsupported"),
    ("data type", "datatype"),
    ("data source", "datasource"),
)
_STOP = frozenset(STOP_WORDS.split())


def flattened(text: str) -> str:
    return " ".join(text.lower().split())


def loose(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def words_of(text: str) -> list[str]:
    """A name in camel case is several."""
    return re.findall(r"[^\W_]+", re.sub(r"([a-z])([A-Z])|([A-Z])([A-Z][a-z])", r"\1\3 \2\4", text).lower())


def terms_of(texts: list[str]) -> list[str]:
    """The stems of the telling words, and of each pair of neighbouring words."""
    terms = []
    for text in texts:
        words = words_of(text)
        stems = [re.sub(r"(ing|ed|es|e|s)$", "", word) if len(word) > 4 else word for word in words]
        terms += [stem for stem, word in zip(stems, words, strict=True) if word not in _STOP]
        terms += [f"{stems[at]} {stems[at + 1]}" for at in range(len(words) - 1)]
    return list(dict.fromkeys(terms))
