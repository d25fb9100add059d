"""Clues from the codes and class names in a text. Ordinary words are names too, so how one stands decides."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from errdex.search import patterns, thresholds
from errdex.search.clues import Clue
from errdex.search.index import Index, Topic
from errdex.search.thresholds import Strength
from errdex.search.tokenizer import flattened, loose, words_of


class IdentifierMatcher:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._topics = index["topics"]
        self._vocabulary = {key: frozenset(words.split()) for key, words in index["vocabulary"].items()}
        # The topics for each spelling, by what kind of spelling it is.
        self._by_spelling: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for at, topic in enumerate(self._topics):
            for kind, spellings in _spellings_of_topic(topic).items():
                for spelling in set(spellings) - {""}:
                    self._by_spelling[kind][spelling].append(at)
        self._packages = {*map(loose, index["packages"])}
        self._punctuated_codes = [code for code in self._by_spelling["code"] if not patterns.TOKEN.fullmatch(code)]

    def clues(self, segment: str) -> list[Clue]:
        segment = patterns.SCOPE.sub(".", segment)
        text = " ".join(segment.split())
        tokens = list(dict.fromkeys(patterns.TOKEN.findall(text)))
        marked = [*patterns.HEAD.findall(segment), *patterns.BRACKETED.findall(segment)]
        marked += [token for token in tokens if "." in token]
        classes = [name for name in dict.fromkeys(marked) if patterns.CLASS.search(name) or self._find("name", name)]
        return [
            *(self._whole_text_clues(text) if len(text) < thresholds.LONGEST_NAME else ()),
            *self._marked_codes(segment, text),
            *self._token_clues(text, tokens),
            *(clue for name in classes for clue in self._class_clues(name)),
            *self._rule_clues(text, tokens, [name for name in classes if not self._is_ours(name)]),
        ]

    def usage_clues(self, segment: str) -> list[Clue]:
        """The parser has many messages that no catalog lists."""
        found = [at for at, topic in enumerate(self._topics) if topic.get("is_usage")]
        return [*_clues(found, Strength.WORDS, thresholds.USAGE_WEIGHT)] if patterns.USAGE.search(segment) else []

    def unknown_code(self, segment: str) -> str | None:
        """One that stands where a code does, looks like the catalog's, and is not among them."""
        marked = [segment, *patterns.BRACKETED.findall(segment), *patterns.HEAD.findall(segment), *_labelled(segment)]
        alike = [
            *(text for text in marked if patterns.TOKEN.fullmatch(text) and self._find("shape", _code_shape(text))),
            *(text for text in (*marked, *patterns.TOKEN.findall(segment)) if self._find("mask", _code_mask(text))),
        ]
        unnamed = (text for text in alike if not any(self._find(kind, text) for kind in ("name", "label", "ending")))
        return next((text for text in unnamed if not self._codes(text)), None)

    def unknown_exit_code(self, segment: str) -> str | None:
        """Only a catalog that lists exit codes can lack one."""
        statuses = patterns.EXIT.findall(segment) if self._by_spelling["exit"] else []
        return next((status for status in statuses if not self._find("exit", status)), None)

    def is_standard_exception(self, segment: str) -> bool:
        """Whether it is an exception of the standard library, for which the catalog has no entry."""
        head = patterns.HEAD.match(segment)
        return head is not None and self._is_standard(head[1]) and not self._is_ours(head[1])

    def _find(self, kind: str, spelling: str) -> list[int]:
        return self._by_spelling[kind].get(spelling, [])

    def _codes(self, spelling: str) -> list[int]:
        return self._find("code", spelling) or self._find("loose code", loose(spelling))

    def _whole_text_clues(self, text: str) -> Iterator[Clue]:
        exit_code = patterns.EXIT.fullmatch(text)
        by_last_part = self._find("loose name", loose(text.rpartition(".")[2]))
        readings = [
            self._find("code", text),
            self._find("name", text),
            self._find("loose code", loose(text)),
            self._find("loose name", loose(text)) or [at for at in by_last_part if self._topics[at]["kind"] != "error"],
            self._find("exit", exit_code[1] if exit_code else text),
            self._find("ending", text) if text.isdigit() else [],
        ]
        for rank, found in enumerate(readings):
            for at in found:
                yield Clue(at, Strength.WHOLE, -rank, "is_builtin" not in self._topics[at] or at in self._codes(text))
        shared = self._find("label", text)
        yield from _clues(shared, Strength.WHOLE, -len(readings), is_sure=len(shared) == 1)

    def _marked_codes(self, segment: str, text: str) -> Iterator[Clue]:
        for match in patterns.BRACKETED.finditer(text):
            # A code that the catalog lacks may be a new member of a family that it has.
            found = self._codes(match[1]) or self._find("code", match[1].partition(".")[0])
            # A host may put the tool's name in front.
            found = found or self._find("code", patterns.TOOL_NAME.sub("", match[1]))
            yield from _clues(found, Strength.MARKED_CODE, 0 if match.start() else 1, is_sure=True)
        for spelling in patterns.HEAD.findall(segment):
            yield from _clues(self._codes(spelling), Strength.MARKED_CODE, is_sure=True)
        for spelling in _labelled(text):
            endings = self._find("ending", spelling) if patterns.LONG_NUMBER.match(spelling) else []
            found = self._find("code", spelling) or endings
            yield from _clues(found, Strength.MARKED_CODE, -1, is_sure=len(found) == 1)
        for match in patterns.EXIT.finditer(text):
            yield from _clues(self._find("exit", match[1]), Strength.HINT)

    def _token_clues(self, text: str, tokens: list[str]) -> Iterator[Clue]:
        for token in tokens:
            # Of two codes, the longer says more.
            if patterns.DISTINCTIVE.match(token):
                yield from _clues(self._find("code", token), Strength.CODE, len(token), is_sure=True)
                yield from _clues(self._find("name", token) or self._find("loose code", loose(token)), Strength.HINT)
        for code in self._punctuated_codes:
            yield from _clues(self._find("code", code) if code in text else [], Strength.CODE, len(code), is_sure=True)

    def _class_clues(self, path: str) -> Iterator[Clue]:
        name = path.rpartition(".")[2]
        is_ours = self._is_ours(path)
        if not is_ours and self._is_standard(path):
            return
        exact = self._find("name", path) or self._find("name", name)
        # A driver may have the catalog's errors under names of its own. One word, such as `Poetry:`, is a label.
        alike = [] if is_ours or len(words_of(path)) == 1 else self._find("stem", _stem(name))
        found = [at for at in dict.fromkeys([*exact, *alike]) if self._topics[at]["kind"] == "error"]
        found = [at for at in found if not self._topics[at].get("is_reported")]
        # Of two classes of one name, the one that stopped a program is not the warning.
        found = [at for at in found if "Warning" not in self._topics[at].get("ancestors", ())] or found
        is_specific = not self._vocabulary["generic"].issuperset(words_of(name))
        is_singled_out = is_ours or (is_specific and len(found) == 1)
        for at in found:
            is_sure = is_singled_out and not (patterns.LEVEL.fullmatch(path) or "is_vague" in self._topics[at])
            yield Clue(at, Strength.NAME if is_sure else Strength.HINT, 1, is_sure, names_class=True)

    def _rule_clues(self, text: str, tokens: list[str], classes: list[str]) -> Iterator[Clue]:
        lower = flattened(text) if self._index["rules"] else ""
        seen = {
            "provider_code": set(tokens),
            "status": {first or second for first, second in patterns.STATUS.findall(lower)},
            "type": {spelling for path in classes for spelling in _spellings_of_class(path)},
        }
        for rule in self._index["rules"]:
            has_words = any(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", lower) for words in rule.get("text", ()))
            keys = [key for key in seen if key in rule]
            if all(not seen[key].isdisjoint(rule[key]) for key in keys) and (has_words or "text" not in rule):
                found = self._find("name", rule["error"])[:1]
                yield from _clues(found, Strength.RULE if keys else Strength.HINT, is_sure=bool(keys))
                return

    def _is_ours(self, path: str) -> bool:
        """Python prints a builtin's name bare, so a bare name that is one's is not the catalog's class of that name."""
        if "." in path:
            return loose(path.partition(".")[0]) in self._packages or bool(self._find("name", path))
        is_builtin = path in self._vocabulary["builtins"] and path.endswith("Error")
        return bool(self._find("name", f"builtins.{path}" if is_builtin else path))

    def _is_standard(self, path: str) -> bool:
        return path.partition(".")[0] in self._vocabulary["standard" if "." in path else "builtins"]


def _clues(found: Iterable[int], strength: Strength, weight: float = 0, *, is_sure: bool = False) -> Iterator[Clue]:
    return (Clue(at, strength, weight, is_sure) for at in found)


def _spellings_of_topic(topic: Topic) -> dict[str, Iterable[str]]:
    names, code = [topic["name"], *topic.get("other_names", ())], topic.get("code", "")
    # A driver may put the base's name in front: `PostgresSyntaxError` is PostgresError's `SyntaxError`.
    stems = [prefix + _stem(name) for name in names for prefix in ("", *map(_stem, topic.get("ancestors", ())))]
    by_name = {"name": names, "loose name": [*map(loose, names)], "stem": stems, "label": topic.get("labels", [])}
    if topic["kind"] == "exit" or not code:
        return {**by_name, "exit": [code]}
    by_code = {"code": [code], "loose code": [loose(code)], "ending": [code.rpartition("-")[2]]}
    return {**by_name, **by_code, "shape": [_code_shape(code)], "mask": [_code_mask(code)]}


# Many errors have the same ancestors.
@lru_cache(maxsize=256)
def _stem(name: str) -> str:
    return loose(patterns.CLASS_SUFFIX.sub("", name))


def _labelled(text: str) -> list[str]:
    return [first or second for first, second in patterns.LABELLED.findall(text)]


def _spellings_of_class(path: str) -> list[str]:
    """`Timeout`, `requests.Timeout` and `requests.exceptions.Timeout`: libraries re-export from above."""
    *packages, name = path.split(".")
    return [".".join([*packages[:depth], name]) for depth in range(len(packages) + 1)]


def _code_mask(code: str) -> str:
    """`la999` for `LA-401` and `la 402` alike."""
    return re.sub("[0-9]", "9", loose(code)) if patterns.LETTERS_AND_DIGITS.search(code) else ""


def _code_shape(code: str) -> str:
    """What codes of one catalog share: a prefix, a number of digits, or being words in capitals."""
    if patterns.UPPERCASE_CODE.fullmatch(code):
        return "_"
    if patterns.NUMERIC_CODE.fullmatch(code):
        return "9" * len(code)
    prefix = patterns.CODE_PREFIX.match(code)
    return prefix[0] if prefix else ""
