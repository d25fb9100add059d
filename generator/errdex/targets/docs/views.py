"""What the pages need to know beyond the model, as plain data. The templates word it and lay it out."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TypeVar

from errdex.model import Catalog, ErrorClass, Placeholder, Template
from errdex.model.anchors import category_anchor
from errdex.model.names import letters_of
from errdex.model.target import Target, named_targets
from errdex.search.markup import without_markup
from errdex.targets import TARGETS
from errdex.targets.docs import escaping
from errdex.targets.problems import example_body, has_clients

_Item = TypeVar("_Item")
_MOST_CATEGORIES = 12


class View:
    """The catalog as seen from one place, where an error's address is `address_pattern` with its slug filled in."""

    def __init__(self, catalog: Catalog, address_pattern: str, home: str | None = None) -> None:
        self.catalog = catalog
        self._address_pattern = address_pattern
        # The way from here to the site's top folder. The one-file reference has none.
        self.home = home
        self.is_site = home is not None

    @cached_property
    def listings(self) -> list[str]:
        """The site's index pages that have something to list. Each has a template of the same name."""
        catalog = self.catalog
        contents = {
            "categories": catalog.categories,
            "components": catalog.components,
            "exit-codes": catalog.exit_codes,
            "hierarchy": self.classes.errors,
            "modules": any(self.by_module),
            "reason-codes": catalog.reasons,
            "troubleshooting": catalog.troubleshooting or any(catalog.advice.values()),
        }
        return [name for name, content in contents.items() if content and self.is_site]

    @cached_property
    def classes(self) -> Catalog:
        """What the hierarchy shows. An internal error is there only if one that users meet descends from it."""
        listed = (error for error in self.catalog.user_facing if not error.is_reported)
        shown = {name for error in listed for name in (error.name, *error.catalog_ancestors)}
        errors = {name: error for name, error in self.catalog.errors.items() if name in shown}
        return replace(self.catalog, errors=errors)

    @cached_property
    def addresses(self) -> dict[str, str]:
        return {name: self._address_pattern.format(slug=error.slug) for name, error in self.catalog.errors.items()}

    @cached_property
    def by_category(self) -> dict[str, list[ErrorClass]]:
        return _grouped((error.category, error) for error in self.catalog.user_facing)

    @cached_property
    def largest_categories(self) -> set[str]:
        sizes = Counter(error.category for error in self.catalog.user_facing if error.category)
        return {name for name, _size in sizes.most_common(_MOST_CATEGORIES)}

    @cached_property
    def by_module(self) -> dict[str, list[ErrorClass]]:
        return _grouped((error.module, error) for error in self.catalog.user_facing if error.is_generated)

    @cached_property
    def by_exit_status(self) -> dict[int, list[ErrorClass]]:
        """Every status that is named or given, in order, with the errors that state it."""
        groups: dict[int, list[ErrorClass]] = {item.value: [] for item in self.catalog.exit_codes.values()}
        for error in self.catalog.errors.values():
            listed = groups.setdefault(error.exit_status, []) if error.exit or error.is_generated else []
            if error.exit and not error.internal:
                listed.append(error)
        return dict(sorted(groups.items()))

    @cached_property
    def by_reason_set(self) -> dict[str, list[str]]:
        return _grouped((name, error.name) for error in self.catalog.user_facing for name in reason_sets(error))

    @cached_property
    def raisers(self) -> dict[str, list[str]]:
        """For each error that a component raises, the names of those components."""
        return _grouped((name, item.name) for item in self.catalog.components.values() for name in item.raises)

    def link(self, name: str) -> str:
        return f"[{escaping.text(name)}]({self.addresses[name]})"

    def links(self, names: Iterable[str]) -> str:
        return ", ".join(map(self.link, names))

    def place(self, page: str, anchor: str, label: str) -> str:
        """A link into one of the site's listings. Where there is no such page, the label alone."""
        return f"[{label}]({self.home}{page}.md#{anchor})" if page in self.listings else label

    def category_link(self, name: str) -> str:
        return self.place("categories", category_anchor(name), escaping.code(name))

    @cached_property
    def targets(self) -> list[Target]:
        return named_targets(self.catalog, TARGETS)

    @cached_property
    def has_clients(self) -> bool:
        return has_clients(self.catalog)

    def subclasses(self, error: ErrorClass) -> list[ErrorClass]:
        """Only an internal error's page names those that the hierarchy leaves out."""
        return (self.catalog if error.internal else self.classes).children.get(error.name, [])

    def topmost_with_status(self, status: int) -> list[str]:
        """The errors that have this exit status while none of their parents does."""
        names = {error.name for error in self.by_exit_status[status]}
        return [error.name for error in self.by_exit_status[status] if names.isdisjoint(error.parents)]


def _grouped(pairs: Iterable[tuple[str | None, _Item]]) -> dict[str, list[_Item]]:
    """Items with no group are under the empty name."""
    groups = defaultdict(list)
    for group, item in pairs:
        groups[group or ""].append(item)
    return dict(groups)


def summary(error: ErrorClass) -> str:
    """Nothing, if it only respells the name or the code."""
    return "" if error.summary_respells_name else error.summary


def current_messages(error: ErrorClass) -> list[list[str | Placeholder]]:
    """What the error says to users today, each wording once, less what its summary says already."""
    current = {one.wording: one.template for one in error.messages if not (one.former or one.internal)}
    messages = [*([error.message.pieces] if error.message else []), *map(without_markup, current.values())]
    said = _words(summary(error))
    return [pieces for pieces in messages if (words := _words_of(pieces)) == said or words not in said]


def summary_beside(error: ErrorClass, messages: list[list[str | Placeholder]]) -> str:
    """Nothing, if one of the messages has all of it."""
    text = summary(error)
    return "" if text and any(_words(text) in _words_of(pieces) for pieces in messages) else text


def code_respells_name(error: ErrorClass) -> bool:
    return letters_of(error.code or "") == letters_of(error.name)


def _words_of(pieces: list[str | Placeholder]) -> str:
    return _words("".join([piece if isinstance(piece, str) else f" {piece.name} " for piece in pieces]))


@lru_cache(maxsize=8192)
def _words(text: str) -> str:
    """With a space around each, so that `in` finds whole words. A summary may write `<name>` for `{name}`."""
    return re.sub(r"[\W_]+", " ", f" {text.casefold()} ")


def has_fix(catalog: Catalog, error: ErrorClass) -> bool:
    """Whether its page says what to do, whatever the message."""
    reasons = (reason for name in reason_sets(error) for reason in catalog.reasons[name].codes.values())
    return bool(error.internal or error.hint or catalog.advice[error.name] or any(reason.hint for reason in reasons))


def reason_sets(error: ErrorClass) -> list[str]:
    return list(dict.fromkeys(field.type.reason_set for field in error.fields.values() if field.type.reason_set))


def problem_text(catalog: Catalog, error: ErrorClass) -> str:
    return json.dumps(example_body(catalog, error), indent=2, ensure_ascii=False)


def printed_forms(error: ErrorClass) -> list[list[str | Placeholder]]:
    """The message as `str(error)` shows it, less what the page has already said: the hint, or the summary alone."""
    if not error.is_generated or (error.plain and not error.message):
        return []
    forms = both_numbers(error.message_or_summary)
    if error.plain:
        return [*filter(None, forms)]
    forms = [_in_format(error, form) if "message" in error.constructor.format.names else form for form in forms]
    return [form for form in forms if form and form != [error.summary]]


def both_numbers(template: Template) -> list[list[str | Placeholder]]:
    """Its singular, if it has plurals, and its usual form."""
    return [template.in_singular(template.counts).pieces, template.pieces] if template.counts else [template.pieces]


def _in_format(error: ErrorClass, message: list[str | Placeholder]) -> list[str | Placeholder]:
    known = {"message": message}
    if error.code:
        known["code"] = [error.code]
    pieces: list[str | Placeholder] = []
    for part in error.constructor.format.parts:
        names = part.names
        if not error.constructor.format.is_list or "message" in names or known.keys() >= set(names):
            for piece in part.pieces:
                pieces += [piece] if isinstance(piece, str) else known.get(piece.name, [piece])
    return pieces
