"""Joins a catalog's main file and its parts into one tree, in which each node still knows its file."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from errdex import errors
from errdex.diagnostics import Finding, KeyPath, Place, short_path, shown
from errdex.reading import limits
from errdex.reading.document import Document, path_to
from errdex.reading.files import Files
from errdex.reading.source import Source, Unreadable
from errdex.reading.tree import Budget, Node

SECTIONS = ("errors", "categories", "reasons", "exit_codes", "troubleshooting", "components", "retired")


class JoinedFiles:
    """`document` is None where a file could not be parsed, since nothing else could then be judged."""

    def __init__(self, path: Path, content: bytes, files: Files) -> None:
        self._files = files
        self._budget = Budget()
        self._is_whole = True
        self.findings: list[Finding] = []
        self.contents = {path: content}
        root = self._parsed(path, content)
        if root and isinstance(root.value, dict) and "include" in root.value:
            # The file's own tree may be asked for again.
            root = root._replace(value={**root.value})
            self._include(path, root)
        self.document = Document(root, self.findings) if root and self._is_whole else None

    def _include(self, path: Path, root: Node) -> None:
        patterns = root.value["include"][1]
        is_list = isinstance(patterns.value, list)
        seen = {self._files.ask(os.path.realpath, path)}
        for index, node in enumerate(patterns.value if is_list else [patterns]):
            if not isinstance(node.value, str) or node.is_blank:
                continue
            found = self._files.matching(path.parent, node.value.replace("\\", "/")) if node.value.isprintable() else []
            key_path: KeyPath = ("include", index) if is_list else ("include",)
            if not found:
                self._refuse(node, key_path, "no file matches it")
            for part in found:
                real_path = self._files.ask(os.path.realpath, part)
                if real_path not in seen and self._budget.bytes <= limits.FILE_BYTES:
                    seen.add(real_path)
                    try:
                        self.contents[part] = self._files.read(part)
                    except OSError as error:
                        self._refuse(node._replace(value=short_path(part)), key_path, str(error.strerror))
                    else:
                        self._join(root, self._parsed(part, self.contents[part], may_be_empty=True))

    def _refuse(self, node: Node, key_path: KeyPath, reason: str) -> None:
        problem = errors.UnusableFile(action="include", path=shown(node.value), reason=reason)
        self.findings.append(Finding.of(problem, node.place, key_path=key_path))
        self._is_whole = False

    def _parsed(self, path: Path, content: bytes, *, may_be_empty: bool = False) -> Node | None:
        label = self._files.label(path)
        self._budget.bytes += len(content)
        try:
            if self._budget.bytes > limits.FILE_BYTES:
                what = "the size of the catalog's files" if may_be_empty else "the file's size"
                problem = errors.LimitExceeded(what=what, limit=f"{limits.FILE_BYTES // 2**20} MiB")
                raise Unreadable(Finding.of(problem, Place(label)))
            source = Source.decode(label, content)
        except Unreadable as stop:
            self.findings.append(stop.finding)
            self._is_whole = False
            return None
        root, findings = self._files.parsed(source, self._budget)
        if may_be_empty and [finding.code for finding in findings] == [errors.EmptyCatalog.code]:
            return None
        self._is_whole &= root is not None
        self.findings += (
            replace(item, key_path=path_to(root, item.place)) if root and item.place else item for item in findings
        )
        return root

    def _join(self, root: Node, part: Node | None) -> None:
        if part and not isinstance(part.value, dict):
            problem = errors.WrongValue(key="a part", expected="a mapping of sections", found="something else")
            self.findings.append(Finding.of(problem, part.place))
        for name, (key, section) in part.value.items() if part and isinstance(part.value, dict) else ():
            if name in SECTIONS and not section.is_blank:
                root.value[name] = self._joined(name, root.value.get(name), (key, section))
            elif name not in (*SECTIONS, "$schema") and not name.startswith("x-"):
                hint = f"A part holds only these sections: {', '.join(SECTIONS)}."
                unknown = errors.UnknownKey(owner="a part", key=shown(name), hint=hint)
                self.findings.append(Finding.of(unknown, key.place, key_path=(name,)))
            elif name.startswith("x-"):
                root.value.setdefault(name, (key, section))

    def _joined(self, name: str, first: tuple[Node, Node] | None, second: tuple[Node, Node]) -> tuple[Node, Node]:
        kind: type[Any] = list if name == "troubleshooting" else dict
        # A section of the wrong shape is kept, so that the schema's check reports it.
        if first is None or first[1].is_blank or not isinstance(second[1].value, kind):
            return second
        (key, section), more = first, second[1].value
        if not isinstance(section.value, kind):
            return first
        if kind is list:
            return key, section._replace(value=section.value + more)
        for entry in more.keys() & section.value.keys():
            there, here = section.value[entry][0].place, more[entry][0].place
            text = f"{shown(entry)} is given twice, in {short_path(there.path)} on line {there.line} and here"
            problem = errors.DuplicateKey(text, key=entry, first_line=there.line, second_line=here.line)
            self.findings.append(Finding.of(problem, here, other=there, key_path=(name, entry)))
        new = {entry: pair for entry, pair in more.items() if entry not in section.value}
        return key, section._replace(value=section.value | new, style="")
