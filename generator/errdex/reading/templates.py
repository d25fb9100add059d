"""Parses message, hint and format templates."""

import re
from collections.abc import Collection
from string import Formatter

from errdex import errors
from errdex.diagnostics import KeyPath, shown
from errdex.model import Part, Placeholder, Template
from errdex.reading import limits
from errdex.reading.document import Document, describe


def parse_template(document: Document, source: str | list[str], path: KeyPath) -> Template:
    if isinstance(source, str):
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


def _part(document: Document, source: str, path: KeyPath) -> Part:
    pieces: list[str | Placeholder] = []
    try:
        for text, name, spec, conversion in Formatter().parse(source):
            if text and pieces and isinstance(pieces[-1], str):
                pieces[-1] += text
            elif text:
                pieces.append(text)
            if name is not None:
                pieces.append(_placeholder(document, Placeholder(name, conversion, spec or ""), path))
    except ValueError as error:
        document.report(errors.BadTemplate(key=describe(path), reason=str(error)), path)
        return Part(source, ())
    return Part(source, tuple(pieces))


def _placeholder(document: Document, placeholder: Placeholder, path: KeyPath) -> Placeholder:
    if placeholder.name.isidentifier() and not placeholder.suffix:
        return placeholder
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
    return placeholder
