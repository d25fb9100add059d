"""What making the pages adds to the build of a project's own docs. Both parts are timed in one build."""

import shutil

from benchmarks.speed import process, row

# Each starts a clock before errdex is imported or called, and stops it afterwards.
CLOCK = """
import atexit, pathlib, time
marks = []
def mark(*arguments, **keywords): marks.append(time.perf_counter())
atexit.register(lambda: pathlib.Path("making.seconds").write_text(str(sum(marks[1::2]) - sum(marks[::2]))))
"""
CONF = f"""{CLOCK}
mark()
import errdex.sphinx
mark()
extensions, html_theme = ["errdex.sphinx"], "furo"
def setup(app):
    app.connect("config-inited", mark, priority=899)
    app.connect("config-inited", mark, priority=901)
"""
HOOKS = f"""{CLOCK}
from mkdocs.plugins import CombinedEvent, event_priority
on_files = CombinedEvent(*(event_priority(priority)(lambda *_, **__: mark()) for priority in (1, -1)))
"""
# MkDocs imports plugins before hooks, so the import is timed here, after what MkDocs imports for any build.
MKDOCS = """
import pathlib, time, mkdocs.__main__, mkdocs.commands.build, mkdocs.config.defaults
start = time.perf_counter()
import errdex.mkdocs
pathlib.Path("importing.seconds").write_text(str(time.perf_counter() - start))
mkdocs.__main__.cli(["build"])
"""
# Neither build is strict: a catalog's `docs_url` is for its own site, and draws a warning here.
HOSTS = {
    "Sphinx": (
        ["-m", "sphinx", "docs", "built"],
        {"docs/conf.py": CONF, "docs/index.rst": "Docs\n====\n\n.. toctree::\n\n   error-reference/index\n"},
    ),
    "MkDocs": (
        ["-c", MKDOCS],
        {
            "mkdocs.yml": "site_name: Docs\ntheme: {name: material}\nplugins: [search, errdex]\nhooks: [clock.py]\n",
            "clock.py": HOOKS,
            "docs/index.md": "# Docs\n",
        },
    ),
}


def making_pages(scratch, catalog_path):
    for host, (command, files) in HOSTS.items():
        builds = [_build(scratch / f"{host}-{at}", catalog_path, command, files) for at in range(3)]
        making, rest = map(min, zip(*builds, strict=True))
        row(f"making the pages of {catalog_path.name} / the rest of {host}'s build", making, rest)


def write_docs(folder, catalog_path, files):
    for name in ("catalog", "docs"):
        (folder / name).mkdir(parents=True)
    shutil.copy(catalog_path, folder / "catalog/errors.yaml")
    for name, text in files.items():
        (folder / name).write_text(text)


def _build(folder, catalog_path, command, files):
    """The seconds of making the pages, and of the rest of a first build."""
    write_docs(folder, catalog_path, files)
    total = process(folder, command).seconds
    making = sum(float(file.read_text()) for file in folder.glob("*.seconds"))
    return making, total - making
