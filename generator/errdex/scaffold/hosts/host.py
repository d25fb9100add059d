"""The docs that a project already has, and the lines that add the errors to them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple


class LinesToAdd(NamedTuple):
    """`instruction` names the file and the place in it. `lines` are indented as they must be there."""

    instruction: str
    lines: str


class DocsHost(ABC):
    tool: str
    # What pip must install for this tool.
    requirement: str
    config: Path
    docs_dir: Path
    has_errdex: bool

    @abstractmethod
    def builds(self, pages: Path) -> bool:
        """Whether the docs take in this folder, as an `outputs.site`."""

    @abstractmethod
    def lines_to_add(self, folder: str, options: Mapping[str, str]) -> Iterator[LinesToAdd]:
        """`folder` is where the pages go within `docs_dir`. `options` are those that differ from their defaults."""

    @abstractmethod
    def link_advice(self, folder: str) -> str:
        """What the catalog's `project` must say for each error to link to its page."""
