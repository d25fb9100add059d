"""Finds error codes in strings and in Markdown."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

from errdex import errors
from errdex.checks.scan.files import SourceFile
from errdex.diagnostics import Place
from errdex.model import Catalog, ErrorClass

# Without `code_pattern`, only the catalog's own codes can be recognised.
_TOKEN = r"\w+(?:[.-]\w+)*"


class CodeSearch:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._pattern = re.compile(catalog.code_pattern or _TOKEN)
        self._errors = catalog.by_code

    def search_markdown(self, file: SourceFile) -> None:
        for number, line in enumerate(file.lines, 1):
            for match in self._matches(line):
                if problem := self._problem(match[0], is_code=False):
                    file.report(problem, Place(file.path, number, match.start() + 1, len(match[0]), line))

    def search_string(self, file: SourceFile, node: ast.Constant | ast.JoinedStr) -> Iterator[str]:
        """Reports on the codes in the string, and yields the names of their errors."""
        pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
        seen: Counter[str] = Counter()
        for piece in pieces:
            text = piece.value if isinstance(piece, ast.Constant) and isinstance(piece.value, str) else ""
            for match in self._matches(text):
                # In f"AC-4{n}", the code is not known until run time.
                if match.end() == len(text) and piece is not pieces[-1] and match[0] not in self._errors:
                    continue
                if problem := self._problem(match[0], is_code=True):
                    file.report(problem, _place_in(file, node, match[0], seen[match[0]]), node.end_lineno)
                seen[match[0]] += 1
                if error := self._errors.get(match[0]):
                    yield error.name

    def _matches(self, text: str) -> Iterator[re.Match[str]]:
        for match in self._pattern.finditer(text):
            neighbours = text[max(0, match.start() - 1) : match.start()] + text[match.end() : match.end() + 1]
            if match[0] and not any(sign.isalnum() for sign in neighbours):
                yield match

    def _problem(self, code: str, *, is_code: bool) -> errors.ErrdexError | None:
        if code in self._catalog.retired:
            return outdated(code, "retired", self._catalog.retired[code].use)
        if error := self._errors.get(code):
            # Docs may well go on describing a deprecated code.
            return deprecation(code, error) if is_code else None
        return errors.UnknownCode(found=code) if self._catalog.code_pattern else None


def outdated(name: str, state: str, successor: str | None) -> errors.OutdatedUse:
    return errors.OutdatedUse(name=name, state=state, hint=successor and f"Use {successor} instead.")


def deprecation(name: str, error: ErrorClass) -> errors.OutdatedUse | None:
    return error.deprecated and outdated(name, "deprecated", error.deprecated.use)


def _place_in(file: SourceFile, node: ast.expr, code: str, earlier: int) -> Place:
    """Where the code stands in the string's source; the string itself if escapes hide it."""
    start = file.place(node)
    places = [
        Place(file.path, number, match.start() + 1, len(code), file.lines[number - 1])
        for number in range(node.lineno, (node.end_lineno or node.lineno) + 1)
        for match in re.finditer(rf"{re.escape(code)}(?![^\W_]|-\w)", file.lines[number - 1])
    ]
    places = [place for place in places if place[1:3] >= start[1:3]]
    return places[earlier] if earlier < len(places) else start
