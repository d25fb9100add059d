"""The try/except that a page shows."""

import re
from collections import Counter, defaultdict

from errdex.model import Catalog, ErrorClass, Kind, Reference, Template
from errdex.model.standard_library import is_standard
from errdex.targets.problems import public_fields

_MOST_PHRASES, _MOST_ATTRIBUTES, _LONGEST_IMPORT = 8, 3, 88
_TELLING_APART = """\
    # The class stands for other errors too.
    patterns = [
%s    ]
    text = f"{error} {getattr(error, 'code', '')} {vars(error)}"
    if not re.search("|".join(patterns), text):
        raise
"""
_ON_WARNINGS = '# Python only prints a warning, unless a filter raises it. "ignore" would hide it.\n'

# Each class and its entries, by its spelling in an `except` clause.
_Classes = dict[str, tuple[Reference, list[ErrorClass]]]


def catch_one(catalog: Catalog, error: ErrorClass) -> str:
    if not (classes := _classes(catalog, [error])):
        return ""
    [caught], body, modules = classes, "", []
    if _is_told_by_code(catalog, error):
        body = "    # This also catches the other errors that the class stands for.\n"
        if patterns := _telling_patterns(error):
            body, modules = _TELLING_APART % "".join(f'        r"{pattern}",\n' for pattern in patterns), ["re"]
    attributes = "".join(f", error.{field.attribute}" for field in public_fields(error)[:_MOST_ATTRIBUTES])
    return f"{_opening(classes, modules)}except {caught} as error:\n{body}    print(error{attributes})"


def catch_all(catalog: Catalog, errors: list[ErrorClass]) -> str:
    classes, lines = _classes(catalog, errors), []
    for caught, (_, entries) in classes.items():
        coded = (error for error in entries if _is_told_by_code(catalog, error))
        notes = (f"    # With the code {error.code!r}, this is {error.name}." for error in coded)
        lines += [f"except {caught}:", *notes, "    ..."]
    return _opening(classes, []) + "\n".join(lines) if classes else ""


def _classes(catalog: Catalog, errors: list[ErrorClass]) -> _Classes:
    """An error that is never raised has none, and a class inside a function cannot be imported."""
    found: dict[Reference, list[ErrorClass]] = {}
    for error in errors:
        cls = error.defined_as or Reference(Kind.ERROR, error.name, error.package or catalog.import_name or "")
        if error.raised and not error.is_reported and "<locals>" not in cls.full_name:
            # A class stands where its last entry does, which is after all of its subclasses.
            found[cls] = [*found.pop(cls, []), error]
    namesakes = Counter(name for _module, name in {(cls.module, _outermost(cls)) for cls in found})
    return {
        cls.full_name if cls.kind is Kind.IMPORTED and namesakes[_outermost(cls)] > 1 else cls.name: (cls, entries)
        for cls, entries in found.items()
    }


def _opening(classes: _Classes, standard_modules: list[str]) -> str:
    """All that comes before the first `except`."""
    warnings = [caught for caught, (_, entries) in classes.items() if _is_warning(entries[0])]
    modules, names = set(), defaultdict(set)
    for caught, (cls, _) in classes.items():
        if caught != cls.name:
            modules.add(cls.module)
        elif cls.module and cls.kind is not Kind.BUILTIN:
            names[cls.module].add(_outermost(cls))
    paragraphs = [
        [f"import {module}\n" for module in standard_modules + ["warnings"] * bool(warnings)],
        [f"import {module}\n" for module in sorted(modules)] + [_import(*item) for item in sorted(names.items())],
        warnings and [_ON_WARNINGS, *(f'warnings.simplefilter("error", {name})\n' for name in warnings)],
        ["try:\n    ...\n"],
    ]
    return "\n".join("".join(lines) for lines in paragraphs if lines)


def _import(module: str, names: set[str]) -> str:
    line = f"from {module} import {', '.join(sorted(names))}"
    wrapped = "".join(f"    {name},\n" for name in sorted(names))
    return f"{line}\n" if len(line) <= _LONGEST_IMPORT else f"from {module} import (\n{wrapped})\n"


def _telling_patterns(error: ErrorClass) -> list[str]:
    """Regular expressions for its code and its messages, or none if a few cannot cover it.

    The code may stand in the catalog alone, so the messages count too.
    """
    phrases = dict.fromkeys(_longest_phrase(message.template) for message in error.messages if not message.former)
    if not error.code or error.match or "" in phrases or len(phrases) > _MOST_PHRASES:
        return []
    return [rf"(?<![\w-]){_literal(error.code)}(?![\w-])", *map(_literal, phrases)]


def _longest_phrase(template: Template) -> str:
    lines = (line.strip() for piece in template.pieces if isinstance(piece, str) for line in piece.splitlines())
    return max(filter(str.isprintable, lines), key=len, default="")


def _literal(text: str) -> str:
    """A regular expression for the text, fit to stand in a raw string between double quotes."""
    return re.sub(r'[\\.^$*+?{}\[\]|()"]', r"\\\g<0>", text)


def _is_warning(error: ErrorClass) -> bool:
    """Where errdex does not know a class's bases, only its name can tell."""
    ends = [base for base in error.lineage if base.kind is Kind.IMPORTED and not is_standard(base)]
    if error.defined_as and (error.is_builtin or "extends" not in error.stated):
        ends.append(error.defined_as)
    return error.has_builtin_ancestor("Warning") or any(end.name.endswith("Warning") for end in ends)


def _outermost(reference: Reference) -> str:
    return reference.name.partition(".")[0]


def _is_told_by_code(catalog: Catalog, error: ErrorClass) -> bool:
    """Only their codes tell the further entries of a class from its first."""
    return bool(error.code) and catalog.is_further_entry(error)
