"""Keeps results between runs. A store that is missing, damaged or read-only changes nothing but the time."""

import hashlib
import os
import pickle
import stat
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent
# errdex's own templates and schema are compiled once for each installation, and kept where Python keeps its modules.
COMPILED_FOLDER = _PACKAGE / "__pycache__"
# The file of each library that states its version.
_LIBRARIES = {"yaml": "__init__.py", "jinja2": "__init__.py", "fastjsonschema": "version.py"}
_SUFFIX = ".errdex"
_SEAL_BYTES = 32
_OTHERS_MAY_WRITE = stat.S_IWGRP | stat.S_IWOTH
_KEPT_SECONDS = 30 * 24 * 3600


class DiskCache:
    """Without a folder, it keeps nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def load(self, name: str) -> Any:
        """None unless this very errdex saved it, whole, under this name."""
        with suppress(OSError):
            if self._folder and self._is_trusted(self._folder.stat()):
                with (self._folder / _file_name(name)).open("rb") as file:
                    content = file.read() if self._is_trusted(os.fstat(file.fileno())) else b""
                seal, payload = content[:_SEAL_BYTES], content[_SEAL_BYTES:]
                return pickle.loads(payload) if seal == _seal(name, payload) else None
        return None

    def save(self, name: str, value: object) -> None:
        # Two runs may write at once. The seal exposes a torn file, so no lock is needed.
        with suppress(OSError, RecursionError):
            if self._folder:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if self._is_trusted(self._folder.stat()):
                    path, payload = self._folder / _file_name(name), pickle.dumps(value)
                    path.unlink(missing_ok=True)
                    path.touch(0o644)
                    path.write_bytes(_seal(name, payload) + payload)

    def _is_trusted(self, status: os.stat_result) -> bool:
        """Unpickling runs code, and anyone can make a seal. On Windows, a user's profile is closed to others."""
        return sys.platform == "win32" or (status.st_uid == os.geteuid() and not status.st_mode & _OTHERS_MAY_WRITE)

    def drop_old_entries(self) -> None:
        with suppress(OSError):
            for path in self._folder.glob(f"*{_SUFFIX}") if self._folder else ():
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()


class _BytecodeCache(DiskCache):
    def _is_trusted(self, status: os.stat_result) -> bool:
        """Whoever may write there can change errdex's own bytecode."""
        return True


def users_cache() -> DiskCache:
    if own := os.environ.get("ERRDEX_CACHE_DIR"):
        return DiskCache(Path(own))
    from platformdirs import user_cache_path

    folder = user_cache_path("errdex", appauthor=False)
    # Without a home folder, the path would lie in the project.
    return DiskCache(folder if folder.is_absolute() else None)


COMPILED = _BytecodeCache(COMPILED_FOLDER)


def _file_name(name: str) -> str:
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:32] + _SUFFIX


def _seal(name: str, payload: bytes) -> bytes:
    seal = hashlib.sha256(fingerprint() + os.fsencode(name))
    seal.update(payload)
    return seal.digest()


@cache
def fingerprint() -> bytes:
    """Of Python, of every file of errdex, and of the libraries that shape its results."""
    paths: list[str] = []
    for parent, folders, names in os.walk(_PACKAGE):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        paths += (os.path.join(parent, name) for name in sorted(names))
    for library, name in _LIBRARIES.items():
        spec = find_spec(library)
        paths.append(os.path.join(os.path.dirname(spec.origin or "") if spec else "", name))
    digest = hashlib.sha256(sys.version.encode())
    for path in paths:
        with open(path, "rb", buffering=0) as file:
            digest.update(os.fsencode(path) + b"\0" + file.read())
    return digest.digest()
