"""Adopts errdex in real applications with no hand edit, and measures the catalog against the running program.

    python scripts/adopt_applications.py [--work FOLDER] [APPLICATION ...]

Installs each application, copies its package, and runs `import`, `init`, `build` and `check --strict` there.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import errdex
from errdex.search.finder import Finder
from errdex.search.index import index_of

APPLICATIONS = {
    "poetry": "poetry==2.5.3",
    "LightAgent": "lightagent==0.11.0",
    "sphinx": "sphinx==9.0.4",
    "pipx": "pipx==1.21.8",
    "tox": "tox==4.71.1",
}
VALUES = ["/home/user/project/pyproject.toml", "requests", "3.12.1", "42", "'abc'", "https://example.com/simple"]
# Run by the application's own Python: every exception class that its modules define.
REAL_CLASSES = """
import importlib, json, pathlib, sys
names = set()
for path in pathlib.Path("src").rglob("*.py"):
    parts = [part for part in path.with_suffix("").parts[1:] if part != "__init__"]
    if not {"__main__", "_vendor", "tests"} & set(parts):
        try:
            names.add(importlib.import_module(".".join(parts)).__name__)
        except BaseException:
            pass
def descendants(cls):
    return [found for child in cls.__subclasses__() for found in (child, *descendants(child))]
found = {f"{cls.__module__}.{cls.__qualname__}" for cls in descendants(BaseException) if cls.__module__ in names}
pathlib.Path(sys.argv[1]).write_text(json.dumps(sorted(found)))
"""


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **{"check": True, **options})


def adopted(name, work):
    python, project = work / f"{name}-venv/bin/python", work / name
    if not python.exists():
        run(sys.executable, "-m", "venv", python.parent.parent)
        run(python, "-m", "pip", "install", APPLICATIONS[name])
    shutil.rmtree(project, ignore_errors=True)
    (package,) = python.parent.parent.glob(f"lib/*/site-packages/{name}")
    shutil.copytree(package, project / "src" / name, ignore=shutil.ignore_patterns("__pycache__"))
    before = {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}
    for command in (["import", f"src/{name}"], ["init"], ["build"], ["check", "--strict"]):
        run(sys.executable, "-m", "errdex", *command, cwd=project)
    assert before == {path: path.read_bytes() for path in (project / "src").rglob("*") if path.is_file()}
    return python, project


def found_first(catalog):
    """Of the messages with 20 literal characters, filled with values."""
    rng, finder = random.Random(1), Finder(index_of(catalog))
    messages = [
        (error, item) for error in catalog.errors.values() for item in error.messages if len(item.wording) >= 20
    ]
    right = 0
    for error, message in messages:
        text = "".join(piece if isinstance(piece, str) else rng.choice(VALUES) for piece in message.template.pieces)
        right += [result.topic["name"] for result in finder.find(text).results[:1]] == [error.name]
    return right, len(messages)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("applications", nargs="*", metavar="APPLICATION", default=list(APPLICATIONS))
    parser.add_argument("--work", type=Path, help="a folder to keep the installations in")
    options = parser.parse_args()
    work = (options.work or Path(tempfile.mkdtemp(prefix="errdex-applications-"))).resolve()
    is_whole = True
    for name in options.applications:
        python, project = adopted(name, work)
        catalog = errdex.load(project)
        run(python, "-c", REAL_CLASSES, work / "classes.json", cwd=project, stdin=subprocess.DEVNULL)
        real = json.loads((work / "classes.json").read_bytes())
        missing = [path for path in real if path not in catalog.by_class]
        right, total = found_first(catalog)
        print(
            f"{APPLICATIONS[name]}: {len(real) - len(missing)} of {len(real)} classes;",
            f"{right} of {total} messages first",
            *missing,
        )
        is_whole &= not missing and right >= 0.97 * total
    return not is_whole


if __name__ == "__main__":
    sys.exit(main())
