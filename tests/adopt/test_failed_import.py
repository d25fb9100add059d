"""An import that fails leaves the project as it found it."""

import sys

import pytest

MODULE = "class A(Exception):\n    def size(self):\n        return 3\n"
SOURCES = ["lib/errors.py", "lib", "codes.csv"]
# Runs the command with a fault that strikes once the catalog has been written.
WITH_FAULT = """
import os, signal, sys
from errdex.api import adopting
from errdex.cli import main
def number(path, first):
    assert os.path.exists(path)
    {fault}
adopting.number = number
main()
"""
FULL_DISK = """
import resource
from errdex.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
main()
"""
posix_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's signals, limits and /dev/full")


@pytest.fixture
def unchanged(project):
    project.write("lib/__init__.py", "")
    project.write("lib/errors.py", MODULE)
    project.write("codes.csv", "name,message\nJammed,The door is jammed\n")
    project.write("a-file", "")
    (project.root / "empty").mkdir()
    before = sorted(project.root.rglob("*"))
    return lambda: sorted(project.root.rglob("*")) == before


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    "options",
    [
        ["-c", "a-file/errors.yaml"],
        ["-c", f"empty/new/{'x' * 300}.yaml"],
        ["--codes", "APP"],
        ["--codes", "A\nB-1"],
    ],
)
def test_a_bad_option(project, unchanged, source, options):
    assert project.run("import", source, *options).returncode != 0
    assert unchanged()


@posix_only
@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    "script",
    [
        FULL_DISK,
        WITH_FAULT.format(fault="signal.default_int_handler(signal.SIGINT, None)"),
        WITH_FAULT.format(fault="signal.raise_signal(signal.SIGTERM)"),
    ],
    ids=["full disk", "interrupted", "terminated"],
)
def test_a_fault_on_the_way(project, unchanged, source, script):
    arguments = ["import", source, "-c", "empty/new/deep/errors.yaml", "--codes", "APP-1"]
    failed = project.python("-c", script, *arguments)
    assert failed.returncode != 0
    assert "Traceback" not in failed.stderr
    assert unchanged()
    assert project.run(*arguments).returncode == 0


@posix_only
def test_a_report_that_cannot_be_written(project, unchanged):
    with open("/dev/full", "w") as full:
        assert project.run("import", "lib/errors.py", capture_output=False, stdout=full).returncode != 0
    assert unchanged()


@pytest.mark.parametrize(
    ("source", "words"),
    [("absent.py", "no such file"), ("notes.rst", "not a Python file"), ("calm", "define no exception class")],
)
def test_what_holds_no_errors_is_refused_with_the_reason(project, source, words):
    project.write("notes.rst", "Errors\n======\n")
    project.write("calm/__init__.py", "SIZE = 3\n")
    before = project.snapshot()
    result = project.run("import", source)
    assert result.returncode != 0
    assert words in result.stderr
    assert project.snapshot() == before
