"""Lists a catalog's gettext files. They are read only by what needs their texts."""

import os
import re
from pathlib import Path

from errdex import errors
from errdex.diagnostics import shown
from errdex.reading.document import Document
from errdex.reading.files import Files, beside
from errdex.reading.short_forms import Data, located

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*")


def translation_files(document: Document, data: Data, path: Path, files: Files) -> dict[str, tuple[Path, ...]]:
    if not _LANGUAGE.fullmatch(language := data["project"].get("language", "en")):
        problem = errors.WrongValue(key="project.language", expected="a tag such as pt-BR", found=shown(language))
        document.report(problem, ("project", "language"))
    by_language: dict[str, list[Path]] = {}
    for relative, key_path in located(data, (), "translations"):
        folder = beside(path, relative if relative.isprintable() else "?")
        if not files.ask(os.path.isdir, folder):
            hint = "Create it, or correct the path. Until then, nothing is translated."
            document.report_doubt(key_path, "names no folder", hint)
        found = set(files.matching(folder, "*/LC_MESSAGES/*.[pm]o"))
        for file in sorted(found):
            if file.suffix == ".po" or file.with_suffix(".po") not in found:
                by_language.setdefault(file.parts[-3], []).append(file)
    return {language: tuple(by_language[language]) for language in sorted(by_language)}
