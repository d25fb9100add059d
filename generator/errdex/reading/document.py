"""A parsed catalog file: finds the place of any key, and collects the findings about it."""

from bisect import bisect_right
from collections.abc import Collection
from difflib import get_close_matches

from errdex import errors
from errdex.diagnostics import Finding, KeyPath, Place, Side, shown
from errdex.errors import ErrdexError
from errdex.reading.short_forms import Data
from errdex.reading.syntax import stray_character
from errdex.reading.tree import Node

# Comparing a typo with every name is slow, and nobody reads the suggestions of a flood.
_MOST_COMPARISONS = 100_000


class Document:
    def __init__(self, root: Node, findings: list[Finding]) -> None:
        self.root = root
        self.findings = findings
        # The tree as plain data of the schema's shape, once that has been checked.
        self.data: Data = {}
        # The user's own `x-` keys, which are taken out of the data.
        self.extras: dict[KeyPath, dict[str, object]] = {}
        # Invisible characters that YAML took for part of a key or a value.
        self.strays: list[Finding] = []
        # The errors of which a fault hides some ancestor, or what it declares. Their inherited keys cannot be judged.
        self.broken_lineages: set[str] = set()
        self._damaged: set[KeyPath] = set()
        self._comparisons_left = _MOST_COMPARISONS

    @property
    def has_errors(self) -> bool:
        return bool(self.strays) or any(finding.is_error for finding in self.findings)

    def nodes(self, path: KeyPath) -> tuple[Node, Node]:
        """The key and value at the path, or the nearest above it where a short form hides the rest."""
        key = node = self.root
        for step in path:
            if isinstance(node.value, dict) and step in node.value:
                key, node = node.value[step]
            elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                key = node = node.value[step]
            else:
                break
        return key, node

    def place(self, path: KeyPath, side: Side = "value", within: str = "") -> Place:
        key, node = self.nodes(path)
        if side == "key" or node.is_blank or not (node.style or isinstance(node.value, str)):
            node = key
        start = node.source.text.find(within, node.start, node.end) if within else -1
        return node.place if start < 0 else node.source.place(start, start + len(within))

    def report(
        self,
        problem: ErrdexError,
        path: KeyPath,
        side: Side = "value",
        *,
        within: str = "",
        other: Place | None = None,
    ) -> None:
        """Add a finding, unless it is about a value that an earlier fault has already spoiled."""
        if side == "key" or not (self._is_stand_in(path) or self._is_overwritten(path)):
            self.findings.append(Finding.of(problem, self.place(path, side, within), other=other, key_path=path))

    def report_doubt(self, path: KeyPath, reading: str, hint: str) -> None:
        self.report(errors.DoubtfulValue(key=describe(path), reading=reading, hint=hint), path)

    def report_wrong(self, path: KeyPath, expected: str, found: str) -> None:
        self.report(errors.WrongValue(key=describe(path), expected=expected, found=shown(found)), path)

    def report_unquoted(self, path: KeyPath, reason: str) -> None:
        self.report(errors.NeedsQuotes(value=shown(self.nodes(path)[1].typed), reason=reason), path)

    def report_unless_stray(self, problem: ErrdexError, path: KeyPath, side: Side = "value") -> None:
        """An invisible character on the line is the real cause of whatever else looks wrong there."""
        source = self.nodes(path)[0].source
        if stray := stray_character(source, self.place(path, side).line):
            self.strays.append(Finding.of(stray.problem, source.place(stray.start, stray.end), key_path=path))
        else:
            self.report(problem, path, side)

    def report_unknown(
        self, kind: str, name: str, known: Collection[str], path: KeyPath, *, otherwise: str | None = None
    ) -> None:
        hint = self.did_you_mean(name, known) or otherwise
        problem = errors.UnknownName(kind=kind, name=shown(name), owner=describe(path), hint=hint)
        self.report(problem, path, within=name)

    def nearest(self, word: str, known: Collection[str]) -> str | None:
        if len(known) > self._comparisons_left:
            return None
        self._comparisons_left -= len(known)
        by_lower_case = {name.lower(): name for name in known}
        matches = get_close_matches(word.lower()[:200], by_lower_case, n=1, cutoff=0.65)
        return by_lower_case[matches[0]] if matches else None

    def did_you_mean(self, word: str, known: Collection[str]) -> str | None:
        nearest = self.nearest(word, known)
        return nearest and f"Did you mean {nearest}?"

    def mark_damaged(self, path: KeyPath) -> None:
        """Record that the value here is lost, so that its absence draws no further findings."""
        self._damaged.add(path)

    def is_lost(self, path: KeyPath) -> bool:
        return path in self._damaged

    def is_damaged(self, *path: str | int) -> bool:
        """Whether this value, or one that holds it, is lost."""
        return bool(self._damaged) and any(path[:length] in self._damaged for length in range(len(path) + 1))

    def _is_stand_in(self, path: KeyPath) -> bool:
        # A field's short form is its `type`, and a single value is the first of a list.
        return self.is_lost(path) or (bool(path) and path[-1] in ("type", 0) and self.is_lost(path[:-1]))

    def _is_overwritten(self, path: KeyPath) -> bool:
        node = self.nodes(path)[1]
        return isinstance(node.value, str) and any(start <= node.start < end for start, end in node.source.overwritten)


def path_to(node: Node, place: Place) -> KeyPath:
    """The key path of the last entry that starts at or before the place."""
    steps: list[tuple[str | int, Node, Node]] = []
    if isinstance(node.value, dict):
        steps = [(name, key, value) for name, (key, value) in node.value.items()]
    elif isinstance(node.value, list):
        steps = [(index, item, item) for index, item in enumerate(node.value)]
    at = bisect_right(steps, place[1:3], key=lambda step: step[1].place[1:3])
    return (steps[at - 1][0], *path_to(steps[at - 1][2], place)) if at else ()


def describe(path: KeyPath) -> str:
    """A key path as a reader would write it: `errors.AcmeError.match[0]`."""
    text = "".join(f"[{step}]" if isinstance(step, int) else f".{shown(step)}" for step in path)
    return text.removeprefix(".") or "the catalog"
