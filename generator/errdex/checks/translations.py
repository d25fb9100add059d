"""Finds the translations that ask for a value which their originals lack."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Finding, Place, shown
from errdex.model import Catalog
from errdex.reading.files import Files
from errdex.translations.files import contents_of
from errdex.translations.languages import Languages
from errdex.translations.placeholders import unknown_placeholders, unknown_values


def translation_findings(catalog: Catalog, files: Files) -> Iterator[Finding]:
    languages = Languages(catalog)
    # What `check` remembers of these findings, and of the site, holds only while the files stay as they are.
    files.ask(_digests, [path for paths in languages.files.values() for path in paths])
    for name in catalog.translation_files:
        for entry in languages.read(name).entries:
            # A program fills its own messages in ways that errdex can only guess.
            is_own = entry.msgids[0] in languages.own_texts and not entry.has_context
            find, fault = (
                (unknown_placeholders, errors.BadTranslation)
                if is_own
                else (unknown_values, errors.DoubtfulTranslation)
            )
            if unknown := [found for form in entry.translations for found in find(form, entry.msgids)]:
                problem = fault(text=shown(entry.msgids[0]), placeholders=", ".join(dict.fromkeys(unknown)))
                yield Finding.of(problem, Place(entry.path, entry.line))


def _digests(paths: list[Path]) -> list[bytes]:
    return [hashlib.sha256(content).digest() for _, content in contents_of(paths)]
