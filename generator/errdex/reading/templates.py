"""Parses message, hint and format templates."""

import re
from collections.abc import Mapping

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
    document: Document, template: Template, known: Mapping[str, Field | None], kind: str, path: KeyPath
) -> None:
    for index, part in enumerate(template.parts):
        where = (*path, index) if template.is_list else path
        for name in part.names:
            if name not in known:
                choices = ", ".join(f"{{{choice}}}" for choice in known)
                advice = f"The placeholders here are {choices}." if known else "Add it under `fields`."
                document.report_unknown(kind, name, known, where, otherwise=advice + " Write {{ and }} for a brace.")
        count = part.singular and known.get(part.singular.count_field)
        if count and count.type.text and count.type.alternatives - {NONE} != {builtin_type("int")}:
            document.report_wrong((*where, "count"), "an int field", f"{count.name}, of type {count.type.text}")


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
    typed = shown(placeholder.source)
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
