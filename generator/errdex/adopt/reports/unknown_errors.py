"""Groups the errors that fit no entry by their wording, less whatever may be a value."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

MASK = "…"
MOST_ADDRESSES = 3

_MOST_GROUPS, _LONGEST_TEXT = 1000, 400
# A logger's name, and context in brackets.
_PREFIX = re.compile(r"(?:(?:[a-z_][\w.]*\.[a-z_]\w*:?|[a-z_]+:(?=\S)|\[[^]]*\]|[-|])\s*)*")
_CLASS = re.compile(r"(?:[a-z_]\w*\.)*([A-Z][A-Za-z]*(?:Error|Exception|Warning|Exit|Interrupt))(?::|$)")
_SPANS = re.compile(
    r"""
      (?<!\w) [bfru]? (["'`]) .*? (?:\1(?!\w)|$)    # quoted text, even if it is cut short
    | [“„«‘].*?(?:[”“»’]|$) | \[.*?(?:\]|$) | [{<].*    # other quotes, lists, and the text of an object
    | (?<==).*
    | (?:(?<=\bbearer)|(?<=\bbasic)|(?<=password)|(?<=secret)|(?<=token)|(?<=key)) (?::.*|\ \S+$)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Any other word may be a number, a path, an address, a name or a token.
_PLAIN_WORD = re.compile(r"\(?(?:[A-Z]{1,8}|[^\W\d_]?[^\W\d_A-Z]{1,18}(?:['’][a-z]{1,2})?)(?:=…)?\)?[.,:;!?]?")


@dataclass(eq=False)
class Hits:
    # The wording of an unknown error.
    words: list[str] = field(default_factory=list)
    count: int = 0
    # Those of the first few issues.
    addresses: list[str] = field(default_factory=list)

    def add(self, address: str | None) -> None:
        self.count += 1
        if address and len(self.addresses) < MOST_ADDRESSES:
            self.addresses.append(address)


class UnknownErrors:
    def __init__(self) -> None:
        self._keep([])

    def group_of(self, text: str) -> Hits:
        """A word in which the text differs from its group is masked from then on."""
        words = masked(text)
        if self._size >= _MOST_GROUPS:
            self._keep(self.most_common(_MOST_GROUPS // 2))
        alike = self._groups[words[0], len(words)]
        for group in alike:
            merged = [ours if ours == theirs else MASK for ours, theirs in zip(group.words, words, strict=True)]
            differing = merged.count(MASK) - group.words.count(MASK)
            if not differing or len(merged) - merged.count(MASK) >= max(2, 2 * differing):
                group.words = merged
                return group
        alike.append(Hits(words))
        self._size += 1
        return alike[-1]

    def most_common(self, count: int) -> list[Hits]:
        groups = (group for alike in self._groups.values() for group in alike)
        return sorted(groups, key=lambda group: -group.count)[:count]

    def _keep(self, groups: list[Hits]) -> None:
        # By their first word and their number of words.
        self._groups: dict[tuple[str, int], list[Hits]] = defaultdict(list)
        for group in groups:
            self._groups[group.words[0], len(group.words)].append(group)
        self._size = len(groups)


def masked(text: str) -> list[str]:
    """Its plain words, with one mask for each stretch between them. An exception's class stays."""
    text = text.strip()[:_LONGEST_TEXT]
    if not (cls := _CLASS.match(text)):
        text = _PREFIX.sub("", text, count=1)
        cls = _CLASS.match(text)
    words = [f"{cls[1]}:"] if cls else []
    rest = _SPANS.sub(lambda span: f" {MASK}" if span[0][:1] in (":", " ") else MASK, text[cls.end() if cls else 0 :])
    for word in rest.split():
        if _PLAIN_WORD.fullmatch(word):
            words.append(word)
        elif words[-1:] != [MASK]:
            words.append(MASK)
    return words or [MASK]
