"""The interface of a kind of output. Drift, orphans, clashes and the site's safety all go through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from errdex.diagnostics import Fault
from errdex.model.catalog import Catalog


class Output(NamedTuple):
    """One generated file. Its path is known while the catalog is read; its text is made only when it is needed."""

    path: Path
    render: Callable[[], str]
    # The user's own file that it is made from, besides the catalog.
    source: Path | None = None


class Manifest(NamedTuple):
    """All that a catalog's targets write."""

    outputs: list[Output]
    folders: list[Path]
    former_paths: frozenset[Path] = frozenset()


class Target(ABC):
    # Its key under `outputs`. It is asked nothing about a catalog that lacks the key.
    key: str

    @abstractmethod
    def outputs(self, catalog: Catalog) -> Iterable[Output]:
        """Listing them is cheap, and rendering one reads and writes nothing of the project's but its `source`."""

    def folders(self, catalog: Catalog) -> Iterable[Path]:
        """The folders that it fills. They are searched for orphans even if git ignores them."""
        return ()

    def former_paths(self, catalog: Catalog) -> Iterable[Path]:
        """The paths at which a file is surely its own and no copy, even if the banner is too old to name a path."""
        return ()

    def faults(self, catalog: Catalog) -> Iterable[Fault]:
        """What this target cannot express. The catalog may have other faults too."""
        return ()


# Each key under `outputs`, and what loads its target.
Targets = Mapping[str, Callable[[], Target]]
