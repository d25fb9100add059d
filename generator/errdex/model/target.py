"""The interface of a kind of output. Drift, orphans, clashes and the site's safety all go through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from errdex.diagnostics import Fault
from errdex.model.catalog import Catalog
from errdex.model.difference import Difference
from errdex.model.error import ErrorClass


class Output(NamedTuple):
    """One generated file. Its path is known while the catalog is read; its text is made only when it is needed."""

    path: Path
    render: Callable[[], str]
    # The user's own template that it is made from.
    source: Path | None = None


class Manifest(NamedTuple):
    """All that a catalog's targets write."""

    outputs: list[Output]
    folders: list[Path]
    former_paths: frozenset[Path] = frozenset()


class PublicFile(NamedTuple):
    """How `diff` speaks of an output that others find by its path."""

    label: str
    # Who is broken if it moves or goes.
    readers: str


class UsageExample(NamedTuple):
    """How a program catches an error. The error's page shows it."""

    language: str
    # The language as a fenced block names it.
    fence: str
    code: str


class Target(ABC):
    # Its key under `outputs`. It is asked nothing about a catalog that lacks the key.
    key: str
    public_file: PublicFile | None = None
    # Whether it is for the clients of an HTTP API.
    describes_problems = False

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

    def differences(self, old: Catalog, new: Catalog) -> Iterable[Difference]:
        """The changes that only the users of this output would feel. Both catalogs have its key."""
        return ()

    def usage_example(self, catalog: Catalog, error: ErrorClass) -> UsageExample | None:
        return None


# Each key under `outputs`, and what loads its target.
Targets = Mapping[str, Callable[[], Target]]


def named_targets(catalog: Catalog, targets: Targets) -> list[Target]:
    keys = {*catalog.output_paths, *(["templates"] if catalog.output_templates else [])}
    return [load() for key, load in targets.items() if key in keys]
