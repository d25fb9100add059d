import errdex
import pytest
from errdex.search.finder import Finder
from lookup_cases import CASES, TRACEBACK
from support import ROOT

CATALOG = ROOT / "catalog/errors.yaml"


@pytest.fixture(scope="module")
def finder():
    return Finder(errdex.load(CATALOG))


@pytest.mark.parametrize(("text", "name"), CASES, ids=range(len(CASES)))
def test_the_right_entry_comes_first(finder, text, name):
    assert next((entry["name"] for entry in finder.find(text).topics), None) == name


def test_the_longest_code_wins_and_ordinary_words_are_not_names(project):
    project.define("""
        errors:
          Warning: {summary: Take care., code: A}
          Outer: {summary: Outer., code: A.B}
          Inner: {summary: Inner., code: A.B.C}
          Full: {summary: s, message: "Warning about the disk {name}", fields: {name: str}}
    """)
    find = Finder(errdex.load(project.catalog)).find
    assert [find(text).topics[0]["name"] for text in ("A.B in A.B.C", "Warning about the disk A", "Warning: x")] == [
        "Inner",
        "Full",
        "Warning",
    ]


def test_the_command_prints_the_name_and_code_then_causes_and_fixes(project):
    lines = project.run("explain", "la413", "-c", CATALOG).stdout.splitlines()
    assert lines[0] == "PayloadTooLargeError (LA-413)"
    assert "  Fix: Have tools return short results." in lines
    assert project.run("explain", "-", "-c", CATALOG, input=TRACEBACK).stdout.startswith("RunCancelledError\n")
    nothing = project.run("explain", "zebra", "-c", CATALOG)
    assert nothing.returncode == 1
    assert "EDX013" in nothing.stderr


def test_errdex_explains_its_own_codes_without_a_catalog(project):
    assert project.run("explain", "edx203").stdout.startswith("UnknownName (EDX203)\n")
    assert "Run `errdex generate`." in project.run("explain", "EDX302").stdout
    assert "as in `{path}`" in project.run("explain", "EDX210").stdout


@pytest.mark.parametrize(("text", "is_guess"), [("quota billing", True), ("la429", False)])
def test_a_match_by_words_alone_says_so(project, text, is_guess):
    lines = project.run("explain", text, "-c", str(CATALOG)).stdout.splitlines()
    assert lines[0] == "RateLimitError (LA-429)"
    assert ("shared words" in lines[1]) == is_guess
