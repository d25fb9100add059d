"""Parses message, hint and format templates."""

import re
from collections.abc import Collection, Mapping

from errdex import errors
from errdex.diagnostics import KeyPath, shown
from errdex.model import Field, Part, Placeholder, Template
from errdex.model.references import NONE, builtin_type
from errdex.model.template import Singular
from errdex.reading import limits
from errdex.reading.document import Document, describe
from errdex.reading.short_forms import Data


def parse_template(document: Document, source: str | Data | list[str | Data], path: KeyPath) -> Template:
    if not isinstance(source, list):
        return Template((_part(document, source, path),))
    return Template(tuple(_part(document, text, (*path, index)) for index, text in enumerate(source)), is_list=True)


def check_placeholders(
    document: Document, template: Template, known: Collection[str], kind: str, path: KeyPath
) -> None:
    for index, part in enumerate(template.parts):
        for name in part.names:
            if name not in known:
                choices = ", ".join(f"{{{choice}}}" for choice in known)
                advice = f"The placeholders here are {choices}." if known else "Add it under `fields`."
                where = (*path, index) if template.is_list else path
                advice += " Write {{ and }} for a brace."
                document.report_unknown(kind, name, known, where, otherwise=advice)


def check_counts(document: Document, template: Template, fields: Mapping[str, Field], path: KeyPath) -> None:
    for index, part in enumerate(template.parts):
        field = part.singular and fields.get(part.singular.count_field)
        if field and field.type.text and field.type.alternatives - {NONE} != {builtin_type("int")}:
            where = (*path, index, "count") if template.is_list else (*path, "count")
            found = f"{field.name}, of type {field.type.text}"
            document.report(errors.WrongValue(key=describe(where), expected="an int field", found=found), where)


def _part(document: Document, source: str | Data, path: KeyPath) -> Part:
    if not isinstance(source, str):
        one, other = (_part(document, source[form], (*path, form)) for form in ("one", "other"))
        return other._replace(singular=Singular(source["count"], one))
    try:
        part = Part.parsed(source)
        for piece in part.pieces:
            if isinstance(piece, Placeholder):
                _check_syntax(document, piece, path)
    except ValueError as error:
        document.report(errors.BadTemplate(key=describe(path), reason=str(error)), path)
        return Part(source, ())
    return part


def _check_syntax(document: Document, placeholder: Placeholder, path: KeyPath) -> None:
    if placeholder.name.isidentifier() and not placeholder.suffix:
        return
    typed = shown(f"{{{placeholder.name}{placeholder.suffix}}}")
    if not placeholder.name.isidentifier():
        raise ValueError(f"{typed} is not a plain field name")
    if placeholder.conversion not in (None, "r", "s", "a"):
        raise ValueError(f"the conversion in {typed} must be !r, !s or !a")
    if re.search(r'[{}"\\]', placeholder.spec) or not placeholder.spec.isprintable():
        raise ValueError(
            f"the format in {typed} cannot hold a brace, a double quote, a backslash or a control character"
        )
    if any(len(digits) > 9 or int(digits) > limits.FORMAT_WIDTH for digits in re.findall(r"\d+", placeholder.spec)):
        document.report(errors.LimitExceeded(what=f"the width in {typed}", limit=f"{limits.FORMAT_WIDTH:,}"), path)
