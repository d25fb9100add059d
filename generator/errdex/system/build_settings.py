"""Where a project's build settings say that its packages are. Nothing is run."""

import ast
import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from errdex.system.python_syntax import syntax_tree

SETTINGS_FILES = ("pyproject.toml", "setup.cfg", "setup.py")

# The keys under `[tool]` that name the folders from which imports start.
_SOURCE_ROOT_KEYS = (
    "setuptools.packages.find.where",
    "poetry.packages.from",
    "hatch.build.sources",
    "hatch.build.targets.wheel.sources",
    "pdm.build.package-dir",
    "maturin.python-source",
    "uv.build-backend.module-root",
)
_PACKAGE_PATH_KEYS = ("hatch.build.packages", "hatch.build.targets.wheel.packages")


class PackageFolder(NamedTuple):
    # From the project's root.
    folder: tuple[str, ...]
    # What the folder is imported as; empty where imports start inside it.
    package: tuple[str, ...]


def package_folders(root: str) -> list[PackageFolder]:
    """The deepest come first."""
    found: list[PackageFolder] = []
    for name in SETTINGS_FILES:
        try:
            with open(os.path.join(root, name), "rb") as file:
                found += _declared(name, file.read())
        except OSError:
            continue
    return sorted(found, key=lambda item: -len(item.folder))


@lru_cache(maxsize=256)
def _declared(name: str, content: bytes) -> tuple[PackageFolder, ...]:
    """Cached by content, so that a long-running process sees each edit."""
    read = {"pyproject.toml": _in_pyproject, "setup.cfg": _in_setup_cfg, "setup.py": _in_setup_py}[name]
    try:
        pairs = list(read(content))
    except (ValueError, SyntaxError):
        # Settings that cannot be read build nothing, and their own tool reports them.
        return ()
    folders = (
        PackageFolder(PurePosixPath(folder).parts, tuple(filter(None, package.split("."))))
        for package, folder in pairs
        if isinstance(package, str) and isinstance(folder, str)
    )
    return tuple(item for item in folders if item.folder or item.package)


def _in_pyproject(content: bytes) -> Iterator[tuple[object, object]]:
    import tomllib

    tools = tomllib.loads(content.decode()).get("tool")
    for mapping in _values(tools, "setuptools.package-dir"):
        yield from mapping.items() if isinstance(mapping, dict) else ()
    for key in _SOURCE_ROOT_KEYS:
        yield from (("", folder) for folder in _values(tools, key))
    for key in _PACKAGE_PATH_KEYS:
        yield from ((PurePosixPath(str(folder)).name, folder) for folder in _values(tools, key))


def _values(table: object, dotted_key: str) -> list[Any]:
    """A list on the way stands for each of its items."""
    values = [table]
    for key in dotted_key.split("."):
        found = [value[key] for value in values if isinstance(value, dict) and key in value]
        values = [item for value in found for item in (value if isinstance(value, list) else [value])]
    return values


def _in_setup_cfg(content: bytes) -> Iterator[tuple[object, object]]:
    import configparser

    settings = configparser.ConfigParser(interpolation=None)
    try:
        settings.read_string(content.decode())
    except configparser.Error as error:
        raise ValueError from error
    for entry in settings.get("options", "package_dir", fallback="").replace(",", "\n").splitlines():
        package, _, folder = entry.rpartition("=")
        yield package.strip(), folder.strip()
    yield "", settings.get("options.packages.find", "where", fallback="").strip()


def _in_setup_py(content: bytes) -> Iterator[tuple[object, object]]:
    for node in ast.walk(syntax_tree(content)):
        match node:
            case ast.keyword("package_dir", ast.Dict(packages, folders)):
                for package, folder in zip(packages, folders, strict=True):
                    if isinstance(package, ast.Constant) and isinstance(folder, ast.Constant):
                        yield package.value, folder.value
