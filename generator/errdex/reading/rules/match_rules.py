"""Classification must be able to build its errors, and to reach every rule."""

import re
from collections import defaultdict

from errdex import errors
from errdex.diagnostics import KeyPath
from errdex.model import Catalog
from errdex.model.standard_library import BUILTIN_ERRORS, builtin_lineage
from errdex.reading.document import Document


def check_classifiable(document: Document, catalog: Catalog) -> None:
    for error in catalog.known.values() if catalog.has_classification else ():
        if error.match or error.name == catalog.fallback:
            for field in error.fields.values():
                if field.required:
                    path = ("errors", error.name, "match") if error.match else ("fallback",)
                    document.report(errors.Unclassifiable(error=error.name, field=field.name), path, "key")


def check_reachable(document: Document, catalog: Catalog) -> None:
    """A rule with more keys always beats one with fewer, so only earlier rules with the same keys can hide one."""
    if document.has_errors:
        # A rule that has lost a key would seem to hide others.
        return
    rules: list[KeyPath] = []
    # For rules with the same keys: which of them accept each value of each key.
    accepting: dict[tuple[tuple[bool, ...], str, object], set[int]] = defaultdict(set)
    for error in catalog.errors.values():
        for index, rule in enumerate(error.match):
            path = ("errors", error.name, "match", index)
            keys = [(key, alternatives) for key, alternatives in rule._asdict().items() if alternatives]
            rivals = [
                [
                    set().union(*(accepting.get((rule.strength, key, wider), ()) for wider in _wider(key, value)))
                    for value in alternatives
                ]
                for key, alternatives in keys
            ]
            if keys and (winner := _winner(rivals)) is not None:
                other, owner = document.place(rules[winner]), str(rules[winner][1])
                problem = errors.UnreachableRule(error=error.name, winner=owner, winner_line=other.line)
                document.report(problem, path, other=other)
            for key, alternatives in keys:
                for value in alternatives:
                    accepting[rule.strength, key, _wider(key, value)[0]].add(len(rules))
            rules.append(path)


def _winner(rivals: list[list[set[int]]]) -> int | None:
    """An earlier rule that takes a case of this one, provided that every case is taken by some rule."""
    candidates: set[frozenset[int]] = {frozenset(rules) for rules in rivals[0]}
    for alternatives in rivals[1:]:
        candidates = {so_far & rules for so_far in candidates for rules in alternatives}
    return min(map(min, candidates)) if all(candidates) else None


def _wider(key: str, value: object) -> list[object]:
    """The value in its comparable form, then every value that matches whatever it matches."""
    if key == "text":
        words = re.findall(r"\w+|[^\w\s]", str(value).lower())[:30]
        runs = [tuple(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1)]
        return [tuple(words), *runs]
    if key == "type":
        name = str(value).rpartition(".")[2]
        is_builtin = name in BUILTIN_ERRORS and value in (name, f"builtins.{name}")
        ancestors = [base.name for base in builtin_lineage(name)] if is_builtin else []
        # A bare name also matches other libraries' classes, of which only this much is sure.
        root = "Exception" if "Exception" in ancestors else "BaseException"
        return [value, name, *(ancestors if "." in str(value) else []), root, "BaseException"]
    return [value]
