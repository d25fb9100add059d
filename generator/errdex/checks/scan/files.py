"""Finds and parses the files under `sources.paths`."""

import ast
import io
import re
import tokenize
import warnings
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Finding, Place, short_path
from errdex.model.banner import BANNER_START, opening
from errdex.reading import Accepted
from errdex.sources.listing import files_under
from errdex.system.decoding import decoded

_SUFFIXES = (".py", ".md", ".markdown")
IGNORE_MARK = re.compile(r"errdex: *ignore\b")
_GENERATED = re.compile(rf"{BANNER_START}.+\. Do not edit\.")


@dataclass(eq=False)
class SourceFile:
    path: Path
    text: str
    # None for Markdown.
    tree: ast.Module | None
    findings: list[Finding] = field(default_factory=list)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _ignored_lines(self) -> set[int]:
        if self.tree is None:
            return {number for number, line in enumerate(self.lines, 1) if IGNORE_MARK.search(line)}
        tokens = tokenize.generate_tokens(io.StringIO(self.text).readline) if IGNORE_MARK.search(self.text) else ()
        return {
            token.start[0] for token in tokens if token.type == tokenize.COMMENT and IGNORE_MARK.search(token.string)
        }

    def place(self, node: ast.expr | ast.stmt | ast.alias | ast.keyword) -> Place:
        # The parser counts bytes.
        line = self.lines[node.lineno - 1].encode()
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        before, marked = (
            part.decode(errors="ignore") for part in (line[: node.col_offset], line[node.col_offset : end])
        )
        return Place(self.path, node.lineno, len(before) + 1, len(marked), self.lines[node.lineno - 1])

    def report(self, problem: errors.ErrdexError, place: Place, last_line: int | None = None) -> None:
        """A string or call of several lines can also be silenced from its last."""
        if self._ignored_lines.isdisjoint((place.line, last_line)):
            self.findings.append(Finding.of(problem, place))


def read_sources(accepted: Accepted) -> tuple[list[SourceFile], list[Finding]]:
    paths: dict[Path, None] = {}
    findings = []
    for index, root in enumerate(accepted.catalog.source_paths):
        found = [path for path in files_under(root) if path.suffix in _SUFFIXES and path.is_file()]
        paths |= dict.fromkeys(sorted(found))
        if not found:
            reason = (
                "it has no Python or Markdown file that git does not ignore" if root.exists() else "it does not exist"
            )
            problem = errors.UnreadableSource(path=short_path(root), reason=reason)
            findings.append(accepted.finding(problem, ("sources", "paths", index)))
    files = []
    for path in paths:
        try:
            files += _read(path)
        except (OSError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
            reason = getattr(error, "msg", None) or getattr(error, "strerror", None) or str(error)
            place = Place(path, getattr(error, "lineno", None) or 1, getattr(error, "offset", None) or 1)
            findings.append(Finding.of(errors.UnreadableSource(path=short_path(path), reason=reason), place))
    return files, findings


def _read(path: Path) -> list[SourceFile]:
    data = path.read_bytes()
    is_python = path.suffix == ".py"
    text = decode_source(data) if is_python else decoded(data, "replace").replace("\r\n", "\n")
    if _GENERATED.search(opening(text)):
        return []
    with warnings.catch_warnings(action="ignore"):
        return [SourceFile(path, text, ast.parse(text) if is_python else None)]
