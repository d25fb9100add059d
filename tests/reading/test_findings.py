import json
import os
import pty
import subprocess
import sys

import pytest
from errdex.reading import limits
from reading.cases import CASES, error, errors


@pytest.mark.parametrize("name", CASES)
def test_a_fault_is_reported_at_its_place_and_nothing_else_is(project, name):
    text, expected, *words = CASES[name]
    findings = project.findings(text)
    assert [f"{item.code} {item.line}:{item.column}" for item in findings] == expected, findings
    report = " ".join(f"{item.message} {item.hint}" for item in findings)
    assert [word for word in words if word.lower() not in report.lower()] == [], report
    assert all(len(item.message) < 300 and item.hint for item in findings)


@pytest.mark.parametrize(
    ("name", "key_path"),
    [
        ("key twice", ("errors", "A", "hint")),
        ("colon", ("errors", "A", "message")),
        ("comment in text", ("errors", "A", "hint")),
        ("misspelled key", ("errors", "A", "sumary")),
        ("misspelled parent", ("errors", "B", "extends")),
        ("same rule", ("errors", "B", "match", 0)),
    ],
)
def test_a_finding_has_its_key_path(project, name, key_path):
    assert [finding.key_path for finding in project.findings(CASES[name][0])] == [key_path]


def test_a_huge_file_is_refused_with_the_limit(project):
    (finding,) = project.findings(b"#" * (limits.FILE_BYTES + 1))
    assert finding.code == "EDX108"
    assert "32 MiB" in finding.message


def test_the_report_shows_the_line_a_caret_and_the_fix(project):
    project.findings(errors("AcmeError: {summary: s}", "B:", "  summary: s", "  extends: AcmeErorr"))
    before = project.snapshot()
    result = project.run("generate")
    assert result.returncode == 3
    assert project.snapshot() == before
    assert result.stderr.splitlines()[:4] == [
        "catalog/errors.yaml:7:14: error[EDX203] no error is named AcmeErorr (in errors.B.extends)",
        "7 |     extends: AcmeErorr",
        "  |              ^^^^^^^^^",
        "  → Did you mean AcmeError?",
    ]


def test_a_clash_shows_the_other_place(project):
    project.findings(CASES["names differ in case"][0])
    assert "the other is at catalog/errors.yaml:4:3\n4 |   DbError" in project.run("validate").stderr


def test_json_and_github_give_the_same_findings(project):
    project.write("a,b/errors.yaml", error("category: '100%: a, b'", "hint: see #1"))
    listed = json.loads(project.run("validate", "-c", "a,b", "--format", "json").stdout)
    assert [list(item) for item in listed] == [["code", "severity", "message", "hint", "path", "line", "column"]] * 2
    assert [(item["severity"], item["path"], item["line"]) for item in listed] == [
        ("error", "a,b/errors.yaml", 6),
        ("warning", "a,b/errors.yaml", 7),
    ]
    first, second = project.run("validate", "-c", "a,b", "--format", "github").stdout.splitlines()
    assert first.startswith(
        "::error file=a%2Cb/errors.yaml,line=6,col=16,title=EDX203::a,b/errors.yaml:6:16: EDX203 no category is named 100%25: a, b"
    )
    assert "%0A" in first
    assert second.startswith("::warning ")


def test_a_flood_is_summed_up(project):
    project.findings(errors(*(f"E{n}: {{summary: s, extends: Nope}}" for n in range(2000))))
    report = project.run("validate").stderr
    assert len(report.splitlines()) < 120
    assert "1,950 more of EDX203" in report
    assert "2,000 errors" in report


@pytest.mark.parametrize(("no_colour", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(project, no_colour, is_coloured):
    project.findings(error("extends: Nope"))
    reader, terminal = pty.openpty()
    environment = {"NO_COLOR": no_colour, "TERM": "xterm"}
    project.run("validate", capture_output=False, stderr=terminal, env=environment)
    assert (b"\x1b[" in os.read(reader, 10_000)) is is_coloured
    assert "\x1b[" not in project.run("validate", env=environment).stderr


def test_an_arrow_survives_a_narrow_encoding(project):
    project.findings(error("extends: Nope"))
    assert "  -> " in project.run("validate", env={"PYTHONIOENCODING": "cp1252"}).stderr


def test_a_failing_check_fails_even_if_nobody_reads_it(project):
    project.define("errors: {A: {summary: s}}")
    command = [sys.executable, "-m", "errdex", "check"]
    with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == 1
