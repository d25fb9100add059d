"""Prints findings as text, JSON or GitHub annotations."""

import json
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

import click

from errdex.cli.terminal import say, visible
from errdex.diagnostics import Finding, Place, short_path
from errdex.system.git import repository_roots

# Of each code, so many are shown in full, and so many at all.
_IN_FULL = 10
_LISTED = 50
_SOURCE_WIDTH = 120
_IN_PROPERTIES = "%\r\n:,"
_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36", "margin": "34", "+": "32", "-": "31"}


def print_findings(findings: Sequence[Finding], form: str, stream: TextIO | None = None) -> None:
    if form == "json":
        say(json.dumps([_as_json(finding) for finding in findings], indent=2))
    elif findings and form == "github":
        say("\n".join(map(_as_annotation, findings)))
    elif findings:
        stream = stream or sys.stdout
        has_colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        say(_as_text(findings) if has_colour else click.unstyle(_as_text(findings)), stream)


def _as_json(finding: Finding) -> dict[str, object]:
    keys = {key: getattr(finding, key) for key in ("code", "severity", "message", "hint", "path", "line", "column")}
    return keys | {"path": finding.path and short_path(finding.path)}


def _as_annotation(finding: Finding) -> str:
    def escaped(text: str, signs: str = "%\r\n") -> str:
        return re.sub(f"[{signs}]", lambda match: f"%{ord(match[0]):02X}", text)

    properties: dict[str, object] = {"title": finding.code}
    message = "\n".join(filter(None, [finding.message, finding.hint]))
    if place := finding.place:
        file = _from_repository_root(place.path)
        properties = {"file": file, "line": place.line, "col": place.column, **properties}
        # GitHub annotates only ten findings of a kind, and its log shows nothing but the message.
        message = f"{file}:{place.line}:{place.column}: {finding.code} {message}"
    listed = ",".join(f"{key}={escaped(str(value), _IN_PROPERTIES)}" for key, value in properties.items())
    return f"::{'notice' if finding.severity == 'note' else finding.severity} {listed}::{escaped(message)}"


def _from_repository_root(path: Path) -> str:
    """The checkout may be in a subfolder of the workspace, and the file in a submodule of the checkout."""
    workspace = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve()
    path = Path(os.path.abspath(path))
    roots = repository_roots(path.parent)
    checkouts = [root for root in reversed(roots) if root.is_relative_to(workspace)]
    root = [*checkouts, *roots, workspace][0]
    return (path.relative_to(root) if path.is_relative_to(root) else Path(short_path(path))).as_posix()


def _as_text(findings: Sequence[Finding]) -> str:
    seen: Counter[str] = Counter()
    lines = []
    for finding in findings:
        seen[finding.code] += 1
        if seen[finding.code] <= _LISTED:
            lines.append(_heading(finding))
        if seen[finding.code] <= _IN_FULL and (details := _details(finding)):
            lines += [*details, ""]
    lines += [
        f"... and {count - _LISTED:,} more of {code}; --format json lists them all."
        for code, count in seen.items()
        if count > _LISTED
    ]
    return "\n".join(lines).rstrip("\n")


def _paint(text: str, role: str) -> str:
    return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m" if role in _COLOURS else text


def _heading(finding: Finding) -> str:
    label = _paint(f"{finding.severity}[{finding.code}]", finding.severity)
    where = f"{_position(finding.place)}: " if finding.place else ""
    return f"{where}{label} {visible(finding.message).replace(chr(10), ' ')}"


def _details(finding: Finding) -> list[str]:
    if finding.severity == "note":
        return []
    lines = _excerpt(finding.place, "^", finding.severity)
    if finding.other:
        lines += [
            f"  the other is at {_position(finding.other)}",
            *_excerpt(finding.other, "-", "note"),
        ]
    lines += [_paint(visible(line[:200]), line[:1]) for line in (finding.diff or "").splitlines()]
    return [*lines, f"  → {visible(finding.hint)}"] if finding.hint else lines


def _excerpt(place: Place | None, sign: str, role: str) -> list[str]:
    if place is None or place.source_line is None:
        return []
    line, at = visible(place.source_line).replace("\t", " "), place.column - 1
    start = max(0, at - _SOURCE_WIDTH // 2) if len(line) > _SOURCE_WIDTH else 0
    before = ("..." if start else "") + line[start:at]
    after = line[at : start + _SOURCE_WIDTH] + ("..." if len(line) > start + _SOURCE_WIDTH else "")
    marks = _paint(sign * max(1, _cells(after[: place.width])), role)
    number = str(place.line)
    return [
        f"{_paint(f'{number} |', 'margin')} {before}{after}",
        f"{_paint(' ' * len(number) + ' |', 'margin')} {' ' * _cells(before)}{marks}",
    ]


def _position(place: Place) -> str:
    return f"{visible(short_path(place.path))}:{place.line}:{place.column}"


def _cells(text: str) -> int:
    """The columns that the text takes in a terminal."""
    return sum(
        0 if unicodedata.combining(sign) else 2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in text
    )
