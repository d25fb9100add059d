"""A scratch project that tests drive as a user would."""

import importlib
import itertools
import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import errdex
import pytest
import warm_python
from errdex.reading import analyse_file
from errdex.targets import TARGETS

ROOT = Path(__file__).parent.parent
HEAD = "errdex: 1\nproject: {name: Acme}\n"
TWO = "errors: {A: {summary: first, module: extra}, B: {summary: second}}"
HELPERS = "run_cli, to_dict, to_problem, from_dict, lookup, classify_exception, is_retryable, format_error, pickling"
_package_numbers = itertools.count()

with_helpers = pytest.mark.parametrize("form", ["folder", "module"], indirect=True)


class Project:
    def __init__(self, root):
        self.root = root
        # Each test imports its package into this process, so no two may share a name.
        self.package = f"acme_errors_{next(_package_numbers)}"
        self.catalog = root / "catalog" / "errors.yaml"
        self.is_one_module = False
        # Whether one module names every helper that a folder has by default.
        self.names_helpers = False

    @property
    def python_output(self):
        return f"{self.package}.py" if self.is_one_module else self.package

    def in_form(self, catalog):
        """One module has no submodules, so there the catalog loses its `module` keys."""
        if self.names_helpers:
            has_classes = re.search(r"class: \w+\.", catalog)
            catalog += f"\nhelpers: [{HELPERS}{', describe' if has_classes else ''}]\n"
        return re.sub(r"(,|\n) +module: \w+", "", catalog) if self.is_one_module else catalog

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return file

    def write_banners_of(self, release, under=""):
        """The files that a release generated, with only their banners."""
        for path, banner in json.loads((ROOT / "tests/released" / release / "banners.json").read_bytes()).items():
            if path.startswith(under):
                self.write(path, f"{banner}\nraise ImportError\n")

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def define(self, body, project="{name: Acme}", outputs=""):
        """Write a catalog from its sections, with all four outputs."""
        paths = (
            f"python: ../{self.python_output}, markdown: ../reference.md, json: ../errors.json, site: ../site{outputs}"
        )
        sections = self.in_form(textwrap.dedent(body))
        self.write(self.catalog, f"errdex: 1\nproject: {project}\noutputs: {{{paths}}}\n{sections}".encode())
        return self

    def generate(self):
        return errdex.generate(self.catalog)

    def imported(self):
        self.generate()
        sys.path.insert(0, str(self.root))
        try:
            importlib.invalidate_caches()
            return importlib.import_module(self.package)
        finally:
            sys.path.remove(str(self.root))

    def run(self, *arguments, **options):
        return self.python("-m", "errdex", *arguments, **options)

    def python(self, *arguments, env=(), **options):
        """With `env`, or any option but `cwd`, the interpreter is always a new one."""
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", **dict(env)}
        if not env and options.keys() <= {"cwd"} and warm_python.can_run(arguments):
            return warm_python.run(*map(str, arguments[1:]), cwd=options.get("cwd", self.root), env=environment)
        options = {"cwd": self.root, "capture_output": True, "encoding": "utf-8", "env": environment, **options}
        return subprocess.run([sys.executable, *map(str, arguments)], check=False, **options)

    def git(self, *arguments):
        identity = ["-c", "user.name=errdex tests", "-c", "user.email=tests@example.com"]
        return subprocess.run(["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True, text=True)

    def commit(self):
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-qm", "Save", "--allow-empty")

    def snapshot(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def findings(self, text=None):
        """What validation says, whether or not the catalog is valid."""
        if text is not None:
            self.write(self.catalog, text if isinstance(text, bytes) else text.encode())
        return analyse_file(self.catalog, TARGETS).findings


def texts_of(accepted):
    return {output.path: output.render() for output in accepted.manifest.outputs}
