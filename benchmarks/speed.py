"""Each measure is a ratio to a baseline. The two take turns, and the best time of each counts."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from importlib import import_module
from itertools import count
from typing import NamedTuple

from benchmarks.catalogs import prepare

ERRDEX = ["-m", "errdex"]
TWO_FIELDS = b"""
errdex: 1
project: {name: Two fields}
outputs: {python: ../two_fields, markdown: ../reference.md, json: ../errors.json, site: ../site}
errors:
  Base: {summary: Base., format: ["[{code}] ", "{message}"]}
  Denied:
    summary: Denied.
    extends: Base
    code: AC-403
    message: "{user} may not use {tool}"
    fields: {user: str, tool: str}
"""


class HandWritten(Exception):
    code = "AC-403"

    def __init__(self, message=None, *, user, tool, hint=None):
        self.user = user
        self.tool = tool
        self.message = f"{user} may not use {tool}" if message is None else message
        self.hint = hint
        super().__init__(self.message)

    def __str__(self):
        return f"[{self.code}] {self.message}"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    # Of the process and its workers.
    cpu: float


def process(folder, arguments, cache=None):
    """Of one Python process. Without `cache`, errdex starts with an empty one."""
    # A child's peak starts from its parent's size, so a small process stands between.
    watcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(time.perf_counter() - start, used.ru_maxrss / 1024, used.ru_utime + used.ru_stime)"
    )
    command = [sys.executable, "-S", "-c", watcher, sys.executable, *map(str, arguments)]
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"ERRDEX_CACHE_DIR": str(cache or empty)}
        return Cost(*map(float, subprocess.check_output(command, cwd=folder, env=environment).split()))


def checks_beside(baseline, folder, rounds):
    """The best of a first `check`, of a repeated one, and of the baseline."""
    with tempfile.TemporaryDirectory() as cache:
        first = partial(process, folder, [*ERRDEX, "check"])
        return best(rounds, first, partial(first, cache), partial(process, folder, baseline))


def best(rounds, *measures):
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]


def row(label, ours, baseline, unit="s", note=""):
    print(f"{label:<58} {ours / baseline:6.2f}x  ({ours:.3g} {unit} / {baseline:.3g} {unit}) {note}", flush=True)


def folder_of(catalog):
    return catalog.path.parent.parent


def check_against_reading(name, catalog):
    folder = folder_of(catalog)
    reading = ["-c", "import yaml; yaml.safe_load(open('catalog/errors.yaml', 'rb'))"]
    first, repeated, baseline = checks_beside(reading, folder, 5)
    row(f"first check on {name} / yaml.safe_load", first[0], baseline[0])
    row(f"repeated check on {name} / yaml.safe_load", repeated[0], baseline[0])


def check_in_parts(name, catalog, parts=30):
    """The same catalog, with its errors spread over parts. It must give the files that the one file gave."""
    whole, split = folder_of(catalog), folder_of(catalog).with_suffix(".parts")
    shutil.copytree(whole, split, ignore=shutil.ignore_patterns("build", "bare"))
    head, _, body = catalog.path.read_text(encoding="utf-8").partition("\nerrors:\n")
    entries = re.split(r"(?m)^(?=  \w)", body)[1:]
    size = -(-len(entries) // parts)
    for at in range(0, len(entries), size):
        (split / f"catalog/part-{at:06}.yaml").write_text(
            "errors:\n" + "".join(entries[at : at + size]), encoding="utf-8"
        )
    (split / "catalog/errors.yaml").write_text(f"{head}\ninclude: part-*.yaml\n", encoding="utf-8")
    ours, baseline = best(5, *(partial(process, folder, [*ERRDEX, "check"]) for folder in (split, whole)))
    row(f"check on {name} in {parts} parts / in one file", ours[0], baseline[0])


def check_against_imports(name, folder):
    imports = ["-c", "import yaml, jinja2, jsonschema"]
    first, repeated, baseline = checks_beside(imports, folder, 15)
    row(f"first check on {name} / three imports", first[0], baseline[0])
    row(f"repeated check on {name} / three imports", repeated[0], baseline[0])


def scaling(small, large):
    for catalog in (small, large):
        earlier = catalog.path.read_text(encoding="utf-8").replace("Check the cache", "Look at the cache")
        catalog.path.with_name("earlier.yaml").write_text(earlier, encoding="utf-8")
    for command in (["check"], ["diff", "--against", "catalog/earlier.yaml"]):
        runs = [partial(process, folder_of(item), [*ERRDEX, *command]) for item in (large, small)]
        ours, baseline = best(3, *runs)
        label = f"{command[0]} on {len(large.errors):,} errors / on {len(small.errors):,}"
        row(label, ours[0], baseline[0], note=f"{ours[1]:.0f} MB")


def raising(folder):
    prepare(folder, TWO_FIELDS)
    sys.path.insert(0, str(folder))
    statement = "try:\n raise cls(user='ada', tool='shell')\nexcept cls as error:\n str(error)"
    classes = (import_module("two_fields").Denied, HandWritten)
    assert len({str(cls(user="ada", tool="shell")) for cls in classes}) == 1
    timers = [timeit.Timer(statement, globals={"cls": cls}) for cls in classes]
    ours, baseline = best(40, *(lambda timer=timer: timer.timeit(20_000) * 50 for timer in timers))
    row("construct, raise, catch, str / a hand-written class", ours, baseline, "µs")


def importing(name, catalog):
    lines = []
    for error in catalog.parents_first:
        fields = [field.attribute for field in error.fields.values()]
        lines += [
            f"class {error.name}({', '.join(error.parents) or 'Exception'}):",
            f"    {error.summary!r}",
            f"    code = {error.code!r}",
            f"    def __init__(self, message=None, *, {''.join(f'{field}, ' for field in fields)}hint=None):",
            *(f"        self.{field} = {field}" for field in fields),
            "        super().__init__(message)",
        ]
    folder = catalog.output_paths["python"].parent
    (folder / "bare_errors.py").write_text("\n".join(lines), encoding="utf-8")
    ours, baseline = import_times(folder, catalog.output_paths["python"].stem, "bare_errors")
    row(f"importing {name} / bare classes", ours, baseline, "ms")


def import_times(folder, *modules):
    """The best milliseconds that each module takes to import in a new process."""

    def measure(module):
        script = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
        return lambda: 1000 * float(subprocess.check_output([sys.executable, "-c", script], cwd=folder))

    return best(20, *map(measure, modules))


def building(name, catalog):
    folder = folder_of(catalog)
    bare = folder / "bare"
    (bare / "site" / "errors").mkdir(parents=True)
    shutil.copy(folder / "mkdocs.yml", bare)
    for page in ("index", *(f"errors/{error.slug}" for error in catalog.errors.values())):
        (bare / "site" / f"{page}.md").write_text("One line.\n")
    ours, baseline = process(folder, [*ERRDEX, "build"]), process(bare, ["-m", "mkdocs", "build"])
    size = sum(file.stat().st_size for file in (folder / "build" / "site").rglob("*") if file.is_file())
    row(f"build of {name} / one-line pages", ours[0], baseline[0], note=f"site: {size / 1e6:.1f} MB")


def scanning(folder, package):
    """`check` of an imported package, beside parsing the same files."""
    shutil.copytree(
        package, folder / "src" / package.name, ignore=shutil.ignore_patterns("__pycache__", "tests", "_vendor")
    )
    process(folder, [*ERRDEX, "import", f"src/{package.name}", "--full"])
    process(folder, [*ERRDEX, "generate"])
    parsing = ["-c", "import ast, pathlib\nfor path in pathlib.Path('src').rglob('*.py'): ast.parse(path.read_bytes())"]
    first, repeated, baseline = checks_beside(parsing, folder, 3)
    size = sum(path.stat().st_size for path in folder.rglob("*.py")) / 1e6
    row(f"first check of {package.name}, {size:.1f} MB / ast.parse", first[0], baseline[0], note=f"{first[1]:.0f} MB")
    row(f"repeated check of {package.name} / ast.parse", repeated[0], baseline[0])


def scanning_beside_babel(folder, package):
    """In CPU time, since errdex uses several cores and Babel one."""
    shutil.copytree(package, folder / "src" / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    process(folder, [*ERRDEX, "import", f"src/{package.name}"])
    commands = [*ERRDEX, "check"], ["-m", "babel.messages.frontend", "-q", "extract", "-o", "messages.pot", "src"]
    ours, baseline = best(3, *(lambda command=command: process(folder, command).cpu for command in commands))
    row(f"first check of {package.name} / pybabel extract, in CPU time", ours, baseline)


def adding(name, catalog):
    """Each `add` changes the outputs, so `generate` follows an edit too."""
    folder, numbers = folder_of(catalog), count()

    def add():
        return process(folder, [*ERRDEX, "add", f"Added{next(numbers)}"])

    def generate():
        with catalog.path.open("a", encoding="utf-8") as file:
            file.write(f"  Typed{next(numbers)}: {{summary: Typed.}}\n")
        return process(folder, [*ERRDEX, "generate"])

    ours, baseline = best(3, add, generate)
    row(f"add / generate, on {name}", ours.seconds, baseline.seconds)
