"""Where a catalog's files come from. The disk is the usual place; `diff` puts a commit there."""

import glob
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from errdex.reading import limits
from errdex.reading.source import Source
from errdex.reading.syntax import Parsed, parse
from errdex.reading.tree import Budget

Answers = list[tuple[Callable[..., object], tuple[object, ...], object]]

_Answer = TypeVar("_Answer")


class Files:
    def ask(self, question: Callable[..., _Answer], *arguments: object) -> _Answer:
        """Reading learns nothing of the disk but through here, so that `Recorded` knows all that it depends on."""
        return question(*arguments)

    def read(self, path: Path) -> bytes:
        """Raises `OSError`."""
        return self.ask(_content, path)

    def matching(self, folder: Path, pattern: str) -> list[Path]:
        """A path that exists stands for itself, and any other is a glob."""
        return self.ask(_matches, folder, pattern)

    def label(self, path: Path) -> Path:
        """The name under which findings show the file."""
        return path

    def parsed(self, source: Source, budget: Budget) -> Parsed:
        return parse(source, budget)


class Overlay(Files):
    """The disk, as it would be with some files changed. It keeps each file's last tree, which an edit needs too."""

    def __init__(self, contents: Mapping[Path, bytes] = {}, earlier: "Overlay | None" = None) -> None:
        self._contents = contents
        self._trees: dict[Path, tuple[str, Parsed]] = earlier._trees if earlier else {}

    def read(self, path: Path) -> bytes:
        return self._contents[path] if path in self._contents else super().read(path)

    def parsed(self, source: Source, budget: Budget) -> Parsed:
        if self._trees.get(source.path, (None,))[0] != source.text:
            self._trees[source.path] = source.text, parse(source, budget)
        return self._trees[source.path][1]


class Recorded(Files):
    """The disk, with each question that was put to it, and its answer."""

    def __init__(self) -> None:
        self.answers: Answers = []

    def ask(self, question: Callable[..., _Answer], *arguments: object) -> _Answer:
        try:
            answer = question(*arguments)
        except OSError as failure:
            # It equals no later answer, so it never holds.
            self.answers.append((question, arguments, failure))
            raise
        self.answers.append((question, arguments, answer))
        return answer


def still_hold(answers: Answers) -> bool:
    try:
        return all(question(*arguments) == answer for question, arguments, answer in answers)
    except OSError:
        return False


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def _matches(folder: Path, pattern: str) -> list[Path]:
    names = [pattern] if os.path.isfile(folder / pattern) else glob.glob(pattern, root_dir=folder, recursive=True)
    paths = (Path(os.path.normpath(folder / name)) for name in names)
    return sorted(filter(os.path.isfile, paths), key=Path.as_posix)


def beside(catalog: Path, relative: str) -> Path:
    # A catalog typed on Windows must mean the same in CI.
    return Path(os.path.normpath(catalog.parent / relative.replace("\\", "/")))
