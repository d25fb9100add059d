"""Which new message a gone one has become. A wrong pair is worse than none."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, product
from pathlib import Path
from typing import NamedTuple

from errdex.adopt.word_changes import WordChange, Words, are_english
from errdex.model import Catalog, Message
from errdex.sources.entries.changes import Listed
from errdex.sources.files.listing import bytes_of
from errdex.sources.texts.history import branches, earlier_contents
from errdex.sources.texts.inventory import Inventory

# Any file may say so little, as in "The video is not available".
_COMMONPLACE_WORDS = 3
# What more changed messages than this share, such as the condition `not value`, pairs none of them.
_MOST_SHARERS = 50


class _Pair(NamedTuple):
    change: WordChange
    is_same_entry: bool
    is_earlier_wording: bool
    # Both are errors, or both are warnings.
    is_as_grave: bool
    # Only git can tell these four. A branch is a condition in a function.
    is_same_branch: bool
    is_same_function: bool
    is_same_condition: bool
    has_same_operators: bool
    is_near: bool


def _returns_to_earlier_wording(pair: _Pair) -> bool:
    return pair.is_earlier_wording


def _is_same_raise(pair: _Pair) -> bool:
    """Where an error has become a warning, the program now goes on, and says how."""
    return pair.is_same_branch and pair.is_as_grave and not pair.change.is_swap


def _keeps_its_words(pair: _Pair) -> bool:
    return pair.change.keeps_words and (pair.is_near or pair.change.shares_several_words)


def _gains_or_loses_words(pair: _Pair) -> bool:
    return pair.change.only_adds(pair.is_same_function) and (pair.is_near or pair.change.shares_several_words)


def _is_same_check(pair: _Pair) -> bool:
    """Its variables were renamed, or it moved to another function."""
    is_alike = (pair.is_same_condition and pair.is_near) or (pair.is_same_function and pair.has_same_operators)
    return pair.is_same_entry and is_alike and pair.change.shares_most_words and not pair.change.is_swap


def _is_partly_rewritten(pair: _Pair) -> bool:
    change = pair.change
    keeps_its_point = change.shares_many_words and (pair.is_same_function or change.keeps_first_sentence)
    return pair.is_same_entry and pair.is_near and keeps_its_point and not change.is_swap


# The surest comes first.
_REASONS: tuple[Callable[[_Pair], bool], ...] = (
    _returns_to_earlier_wording,
    _is_same_raise,
    _keeps_its_words,
    _gains_or_loses_words,
    _is_same_check,
    _is_partly_rewritten,
)


class Rewordings:
    def __init__(self, catalog: Catalog, inventory: Inventory, gone: Sequence[Listed], new: Sequence[Listed]) -> None:
        self._catalog, self._gone, self._new = catalog, gone, new
        self._words = {item: Words.of(item.message) for item in (*gone, *new)}
        self._is_english = are_english([message for error in catalog.errors.values() for message in error.messages])
        self._neighbours = cache(self._files_beside)
        self._fresh = {item.message.wording for item in new}
        self._files: dict[str, set[Path]] = defaultdict(set)
        for message in (*inventory.messages, *inventory.beside_codes):
            self._files[message.wording].add(message.file)
        was = branches(earlier_contents(catalog, {file.path for file in inventory.sources.files if file.is_own}))
        files = {file for wording in self._fresh for file in self._files[wording]} if was else ()
        now = branches((file, bytes_of(file)) for file in files)
        self._branches = {
            item: known.get(item.message.wording, set()) for items, known in ((gone, was), (new, now)) for item in items
        }

    def pairs(self) -> dict[Listed, Listed]:
        """Each has surer reasons than any other pair with one of its two messages."""
        choices: dict[Listed, list[tuple[list[bool], Listed]]] = defaultdict(list)
        for old, new in set(self._candidates()):
            pair = self._pair(old, new)
            reasons = [reason(pair) for reason in _REASONS]
            if any(reasons) and (pair.is_same_entry or self._has_taken_over(old, pair)):
                claim = [*reasons, pair.is_same_entry]
                choices[old].append((claim, new))
                choices[new].append((claim, old))
        best = {item: _only_best(rivals) for item, rivals in choices.items()}
        return {old: match for old in self._gone if (match := best.get(old)) and best[match] == old}

    def _candidates(self) -> Iterator[tuple[Listed, Listed]]:
        """Those that share a key, or of which one has the other's rarest word."""
        for ours, theirs in ((self._gone, self._new), (self._new, self._gone)):
            index = defaultdict(list)
            for item in theirs:
                for key in {*self._words[item].words, *self._keys(item)}:
                    index[key].append(item)
            for item in ours:
                rarest = sorted(self._words[item].words, key=lambda word: len(index[word]))[:1]
                sharers = (index[key] for key in (*rarest, *self._keys(item)) if len(index[key]) <= _MOST_SHARERS)
                for other in chain.from_iterable(sharers):
                    yield (item, other) if ours is self._gone else (other, item)

    def _keys(self, item: Listed) -> set[object]:
        places = {key for at in self._branches[item] for key in (at.function, (at.file, at.condition))}
        words = self._words[item]
        return {*places, *_earlier_wordings(item), item.message.wording, words.letters, words.first_sentence}

    def _pair(self, old: Listed, new: Listed) -> _Pair:
        places = list(product(self._branches[old], self._branches[new]))
        is_same_function = any(was.function == now.function for was, now in places)
        return _Pair(
            WordChange(self._words[old], self._words[new], self._is_english),
            is_same_entry=old.entry == new.entry,
            is_earlier_wording=new.message.wording in _earlier_wordings(old),
            is_as_grave=self._catalog.errors[old.entry].is_warning == self._catalog.errors[new.entry].is_warning,
            is_same_branch=any(was.condition and was == now for was, now in places),
            is_same_function=is_same_function,
            is_same_condition=any(was.condition and was.condition == now.condition for was, now in places),
            has_same_operators=any(was.operators == now.operators for was, now in places),
            is_near=is_same_function or self._is_near(old, new),
        )

    def _has_taken_over(self, old: Listed, pair: _Pair) -> bool:
        """Another class may just happen to have the text. Only one that took the old one's place has its error."""
        if self._branches[old]:
            return pair.is_same_function or pair.is_same_condition
        return pair.is_near and not any(self._is_near(old, item) for item in self._new if item.entry == old.entry)

    def _is_near(self, old: Listed, new: Listed) -> bool:
        """In its file. Where git does not know that, between its neighbours: `import` lists messages file by file."""
        files = self._files[new.message.wording]
        if self._branches[old]:
            return any(branch.file in files for branch in self._branches[old])
        above, below = (side[old.position] for side in self._neighbours(old.entry))
        if min(len(self._words[item].words) for item in (old, new)) <= _COMMONPLACE_WORDS and (above or below):
            return not files.isdisjoint(above | below)
        return any(min(above or files) <= file <= max(below or files) for file in files)

    def _files_beside(self, entry: str) -> tuple[list[set[Path]], list[set[Path]]]:
        """For each message of an entry, the files of the nearest unchanged one above it, and of that below it."""
        wordings = (message.wording for message in self._catalog.errors[entry].messages)
        files = [set() if wording in self._fresh else self._files[wording] for wording in wordings]
        return _filled_on(files), _filled_on(files[::-1])[::-1]


def _filled_on(files: list[set[Path]]) -> list[set[Path]]:
    """An empty set gives way to the last that is not."""
    return list(accumulate(files, lambda last, own: own or last, initial=set[Path]()))[1:]


def _earlier_wordings(item: Listed) -> list[str]:
    return [Message(template).wording for template in item.message.was]


def _only_best(rivals: list[tuple[list[bool], Listed]]) -> Listed | None:
    surest = max(claim for claim, _ in rivals)
    first, *others = (item for claim, item in rivals if claim == surest)
    return None if others else first
