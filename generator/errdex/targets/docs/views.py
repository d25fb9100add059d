"""What the reference and the site say about the catalog, as Markdown cells for the templates to lay out."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from errdex.model import Catalog, ErrorClass, Field, MatchRule, Placeholder
from errdex.model.anchors import reason_anchor
from errdex.targets.docs.escaping import code, prose, template, text

Row = list[str]

_RULE_WORDS = {
    "provider_code": "the provider's code is",
    "status": "the HTTP status is",
    "type": "the exception is a",
    "text": "its text has the words",
}

_LINKS_PER_LINE = 12
_LINKS_PER_LIST = 200


class Views:
    def __init__(self, catalog: Catalog, address: Callable[[ErrorClass], str]) -> None:
        self.catalog = catalog
        self._address = address

    def link(self, name: str) -> str:
        if name not in self.catalog.errors:
            return code(name.removeprefix("builtins."))
        return f"[{text(name)}]({self._address(self.catalog.errors[name])})"

    def links(self, names: Iterable[str]) -> str:
        return ", ".join(map(self.link, names))

    def error_table(self, errors: Iterable[ErrorClass]) -> str:
        rows = [
            [self.link(error.name), code(error.code) if error.code else "", prose(error.summary)] for error in errors
        ]
        return table(["Error", "Code", "What happened"], rows)

    def many_subclasses(self, error: ErrorClass) -> list[str]:
        """Too many for one line: it would be hard to read, and Python-Markdown takes quadratic time over it."""
        children = self.catalog.children[error.name]
        if len(children) <= _LINKS_PER_LINE:
            return []
        items = [self.link(child.name) for child in children[:_LINKS_PER_LIST]]
        left_out = len(children) - len(items)
        return [*items, f"and {left_out:,} more, which the hierarchy lists"] if left_out else items

    def facts(self, error: ErrorClass) -> list[tuple[str, str]]:
        children = [child.name for child in self.catalog.children[error.name]]
        facts = [
            ("Code", error.code and code(error.code)),
            ("Extends", self.links(error.bases)),
            ("Subclasses", self.links(children) if len(children) <= _LINKS_PER_LINE else ""),
            (
                "Category",
                error.category and f"{code(error.category)}: {prose(self.catalog.categories[error.category].summary)}",
            ),
            ("Retry", "yes, it may go away by itself" if error.retryable else "no"),
            ("Exit status", f"{error.exit_status} ({code(error.exit)})" if error.exit else ""),
            ("HTTP status", str(error.http_status or "")),
            ("Module", error.module and code(error.module)),
            ("Raised by", ", ".join(map(code, self._raisers.get(error.name, ())))),
            ("Other names", ", ".join(map(code, error.aliases))),
            ("Formerly", ", ".join(map(code, error.renamed_from))),
            ("Added in", text(error.since) if error.since else ""),
            *(
                (f"Attribute {code(alias)}", f"the same as {code(target)}")
                for alias, target in error.attribute_aliases.items()
            ),
            *((f"Constant {code(name)}", code(value)) for name, value in error.constants.items()),
        ]
        return [(label, value) for label, value in facts if value]

    def deprecation(self, error: ErrorClass) -> str:
        if error.deprecated is None:
            return ""
        since, use, note = error.deprecated
        return " ".join(
            filter(
                None,
                [
                    f"**Deprecated{f' since {text(since)}' if since else ''}.**",
                    use and f"Use {self.link(use)} instead.",
                    prose(note),
                ],
            )
        )

    def field_table(self, error: ErrorClass) -> str:
        rows = [[code(field.attribute), code(field.type.text), _field_notes(field)] for field in error.fields.values()]
        return table(["Field", "Type", "Notes"], rows)

    def reason_table(self, name: str) -> str:
        rows = [
            [
                anchor(reason_anchor(name, reason.name)) + code(reason.name),
                prose(reason.summary),
                prose(reason.trigger),
                prose(reason.hint),
            ]
            for reason in self.catalog.reasons[name].codes.values()
        ]
        return table(["Reason", "Meaning", "Trigger", "What to do"], rows)

    def category_table(self) -> str:
        rows = [
            [
                code(category.name),
                prose(category.summary),
                {True: "yes", False: "no", None: ""}[category.retryable],
                ", ".join(map(prose, category.examples)),
            ]
            for category in self.catalog.categories.values()
        ]
        return table(["Category", "Meaning", "Retry", "Examples"], rows)

    def exit_table(self) -> str:
        catalog = self.catalog
        rows = []
        for name, exit_code in catalog.exit_codes.items():
            # Naming each family's top is enough: its descendants follow it.
            tops = [
                error.name
                for error in catalog.errors.values()
                if error.exit == name and all(catalog.errors[parent].exit != name for parent in error.parents)
            ]
            causes = [
                self.links(tops),
                "Ctrl-C" if catalog.on_interrupt == name else "",
                "an unexpected exception" if catalog.on_unexpected == name else "",
            ]
            rows.append([str(exit_code.value), code(name), prose(exit_code.summary), ", ".join(filter(None, causes))])
        return table(["Status", "Name", "Meaning", "Given for"], rows)

    def component_table(self) -> str:
        rows = [
            [code(item.name), self.links(item.raises), text(item.actionability or ""), prose(item.note)]
            for item in self.catalog.components.values()
        ]
        return table(["Component", "Raises", "Actionability", "Note"], rows)

    def retired_table(self) -> str:
        rows = [
            [
                code(item.name),
                text(item.since or ""),
                prose(item.summary),
                self.link(item.use) if item.use else "",
            ]
            for item in self.catalog.retired.values()
        ]
        return table(["Code or name", "Removed in", "What became of it", "Use instead"], rows)

    def grouped(self, key: str) -> dict[str, list[ErrorClass]]:
        """The errors of each category or module; those with none are under the empty name."""
        groups: dict[str, list[ErrorClass]] = defaultdict(list)
        for error in self.catalog.errors.values():
            groups[getattr(error, key) or ""].append(error)
        return dict(groups)

    def classified_from(self, error: ErrorClass) -> list[str]:
        cases = [_rule_in_words(rule) for rule in error.match]
        return [*cases, "no rule matches it"] if error.name == self.catalog.fallback else cases

    @cached_property
    def _raisers(self) -> dict[str, list[str]]:
        raisers = defaultdict(list)
        for component in self.catalog.components.values():
            for name in component.raises:
                raisers[name].append(component.name)
        return raisers


def table(headings: Row, rows: list[Row]) -> str:
    """A table, less the columns that no row fills."""
    used = [at for at in range(len(headings)) if not rows or any(row[at] for row in rows)]
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line[at] for at in used)} |" for line in lines)


def anchor(name: str) -> str:
    return f'<a id="{name}"></a>'


def reason_sets(error: ErrorClass) -> list[str]:
    return list(dict.fromkeys(field.type.reason_set for field in error.fields.values() if field.type.reason_set))


def printed_form(error: ErrorClass) -> str:
    """The message as `str(error)` shows it, less what the page has already said: the hint, or the summary alone."""
    if error.plain:
        return template(error.message.pieces) if error.message else ""
    message = error.message_or_summary.pieces
    pieces = _in_format(error, message) if "message" in error.format.names else message
    return "" if pieces == [error.summary] else template(pieces)


def _in_format(error: ErrorClass, message: list[str | Placeholder]) -> list[str | Placeholder]:
    known = {"message": message}
    if error.code:
        known["code"] = [error.code]
    pieces: list[str | Placeholder] = []
    for part in error.format.parts:
        names = part.names
        if not error.format.is_list or "message" in names or known.keys() >= set(names):
            for piece in part.pieces:
                pieces += [piece] if isinstance(piece, str) else known.get(piece.name, [piece])
    return pieces


def _field_notes(field: Field) -> str:
    presence = (
        "Required."
        if field.required
        else "Optional."
        if field.default is None
        else f"Default: {code(repr(field.default))}."
    )
    privacy = "Secret." if field.secret else "Private." if field.private else ""
    return " ".join(filter(None, [prose(field.summary), presence, privacy]))


def _rule_in_words(rule: MatchRule) -> str:
    return ", and ".join(
        f"{_RULE_WORDS[key]} {' or '.join(map(code, values))}" for key, values in rule._asdict().items() if values
    )
