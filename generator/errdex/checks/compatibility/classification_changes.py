"""How `classify_exception` differs: which error each exception becomes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from errdex.model import ErrorClass, MatchRule
from errdex.model.difference import CatalogPair, Difference, added, breaking, changed, is_reordered
from errdex.model.names import CLASSIFYING
from errdex.model.standard_library import BUILTIN_ERRORS, builtin_lineage

_RESTORE = "Restore the rules, or their order: of equally strong rules, the first one wins."
# A longer phrase is found only as a whole, which bounds the work for one case.
_LONGEST_PHRASE = 12


class _Case(NamedTuple):
    """An exception that has just what a rule asks for: one alternative of each of its keys."""

    provider_code: str | None
    status: int | None
    type: str | None
    text: str | None

    def __str__(self) -> str:
        return " and ".join(f"`{key}: {value}`" for key, value in self._asdict().items() if value is not None)


class _Outcome(NamedTuple):
    # Of two rules that hold, the lower rank wins.
    rank: int
    error: str
    case: _Case


class _Rules:
    def __init__(self, rules: list[tuple[MatchRule, ErrorClass]]) -> None:
        self.outcomes: dict[_Case, _Outcome] = {}
        for rank, (rule, error) in enumerate(rules):
            phrases = tuple(" ".join(text.lower().split()) for text in rule.text)
            for values in product(*(alternatives or (None,) for alternatives in rule._replace(text=phrases))):
                case = _Case._make(values)
                self.outcomes.setdefault(case, _Outcome(rank, error.name, case))

    def winner(self, case: _Case) -> _Outcome | None:
        wider = product(
            {case.provider_code, None},
            {case.status, None},
            {*_types(case.type or "Exception"), None},
            {*_phrases(case.text), None},
        )
        outcomes = filter(None, (self.outcomes.get(_Case._make(values)) for values in wider))
        return min(outcomes, key=lambda outcome: (outcome.rank, str(outcome.case)), default=None)


def _types(name: str) -> list[str]:
    """The names that surely match a class of this name."""
    *packages, bare = name.split(".")
    if bare in BUILTIN_ERRORS and packages in ([], ["builtins"]):
        return [name, *(text for base in builtin_lineage(bare) for text in (base.name, base.full_name))]
    return [".".join([*packages[:depth], bare]) for depth in range(len(packages) + 1)] + _types("Exception")


def _phrases(text: str | None) -> list[str]:
    """The text, and each run of whole words in it."""
    if text is None:
        return []
    words = list(re.finditer(r"\w+", text))
    return [text] + [
        text[first.start() : last.end()] for at, first in enumerate(words) for last in words[at : at + _LONGEST_PHRASE]
    ]


def classification_differences(catalogs: CatalogPair) -> Iterator[Difference]:
    """The fallback and the rules matter only where a helper reads them."""
    if all(catalog.offers(*CLASSIFYING, "from_dict") for catalog in catalogs):
        yield from _compare_fallback(catalogs)
    if all(catalog.has_classification for catalog in catalogs):
        yield from _compare_rules(catalogs, of_classes=False)
    # The rules of `class` entries are for `describe` and what calls it, and never compete with the others.
    if all(catalog.integrations or catalog.offers(*CLASSIFYING, "describe", "run_cli") for catalog in catalogs):
        yield from _compare_rules(catalogs, of_classes=True)


def _compare_rules(catalogs: CatalogPair, *, of_classes: bool) -> Iterator[Difference]:
    had, has = ([pair for pair in catalog.match_rules if pair[1].is_generated != of_classes] for catalog in catalogs)
    before = [(rule, catalogs.new_name(error.name)) for rule, error in had]
    after = [(rule, error.name) for rule, error in has]
    if before == after:
        return
    who = f"code that handles what `{'describe' if of_classes else 'classify_exception'}` gives"
    breaks = list(_compare_outcomes(catalogs, _Rules(had), _Rules(has), who))
    yield from breaks
    explained = {change.path for change in breaks}
    for old in catalogs.old.errors.values():
        new = catalogs.new.by_any_name.get(old.name)
        was, now = (error.match if error and error.is_generated != of_classes else () for error in (old, new))
        if new and was != now and (path := ("errors", new.name, "match")) not in explained:
            yield changed(f"the match rules of `{new.name}`", path)
    if not breaks and is_reordered(before, after):
        yield changed("the order of equally strong match rules", ("errors",))


def _compare_fallback(catalogs: CatalogPair) -> Iterator[Difference]:
    before, after = catalogs.old.fallback, catalogs.new.fallback
    if before and catalogs.new_name(before) != after:
        text = f"the `fallback` changed from `{before}` to `{after}`" if after else "the `fallback` is removed"
        who = "callers that count on what `classify_exception` or `from_dict` gives for the unknown"
        yield breaking(text, who, ("fallback",), is_intended=catalogs.is_retired(before))
    elif after and not before:
        yield added(f"the `fallback` `{after}`", ("fallback",))


def _compare_outcomes(catalogs: CatalogPair, before: _Rules, after: _Rules, who: str) -> Iterator[Difference]:
    """Each exception that a rule named must become the error that it did. A new rule may claim any other."""
    kept: list[_Outcome] = []
    lost: dict[tuple[str, str | None], list[_Case]] = defaultdict(list)
    for case, old in before.outcomes.items():
        winner = before.winner(case)
        if winner and winner.rank < old.rank:
            continue
        new = after.winner(case)
        if new and new.error == catalogs.new_name(old.error):
            kept.append(new._replace(case=case))
        else:
            lost[old.error, new.error if new else None].append(case)
    for (name, new_error), cases in lost.items():
        others = f" (and {len(cases) - 1} more)" if cases[1:] else ""
        now = f"now classifies as `{new_error}`, not" if new_error else "no longer classifies as"
        text = f"an exception with {cases[0]}{others} {now} `{name}`"
        path = ("errors", new_error or catalogs.new_name(name), "match")
        change = breaking(text, who, path, is_intended=catalogs.is_retired(name), hint=_RESTORE)
        yield change.concerning(catalogs.old.known[name])
    for first, second in _swapped_priorities(kept):
        text = f"an exception with both {first.case} and {second.case} now classifies as `{second.error}`"
        change = breaking(f"{text}, not `{first.error}`", who, ("errors", second.error, "match"), hint=_RESTORE)
        loser = catalogs.old.known.get(first.error)
        yield change.concerning(loser) if loser else change


def _swapped_priorities(outcomes: list[_Outcome]) -> Iterator[tuple[_Outcome, _Outcome]]:
    """Cases come in their old order, with new ranks. One exception can fit two, unless their statuses differ."""
    # For each status, and for all together: the two errors so far that now rank last.
    last: dict[int | str | None, list[_Outcome]] = defaultdict(list)
    reported = set()
    for outcome in outcomes:
        status = outcome.case.status
        for earlier in last["all"] if status is None else last[status] + last[None]:
            if earlier.rank > outcome.rank and earlier.error != outcome.error and outcome.error not in reported:
                reported.add(outcome.error)
                yield earlier, outcome
        for group in (status, "all"):
            by_error = {each.error: each for each in sorted([*last[group], outcome], key=attrgetter("rank"))}
            last[group] = sorted(by_error.values(), key=attrgetter("rank"))[-2:]
