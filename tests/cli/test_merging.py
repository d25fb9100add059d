"""Follows docs/daily-work.md in a real repository."""

import re
import shlex
import subprocess

import errdex
import pytest
from manual.pages import blocks, run_console


def shell(project, script):
    """Stops at the first command that fails."""
    for program, *arguments in map(shlex.split, script.splitlines()):
        if program == "git":
            project.git(*arguments)
        else:
            project.run(*arguments).check_returncode()


@pytest.mark.parametrize("conflict_style", ["merge", "diff3"])
@pytest.mark.parametrize(
    ("layout", "conflicts"),
    [
        ("", ["_errors.py\n", "Merge conflict in docs/errors.md"]),
        ("--full", ["(add/add): Merge conflict in site/errors/app-003.md", "Merge conflict in generated/errors.json"]),
    ],
)
def test_two_branches_that_each_added_an_error(project, conflict_style, layout, conflicts):
    *_, merge, finish = blocks("docs/daily-work.md", "sh")
    add, validate = blocks("docs/daily-work.md", "console")
    shell(project, f"git init -b main\ngit config merge.conflictStyle {conflict_style}")
    shell(project, f"errdex init {layout}\nerrdex generate")
    project.commit()
    shell(project, "git branch mine\nerrdex add LockedError")
    project.commit()
    project.git("switch", "mine")
    # The full starter is four lines longer than the page's.
    assert run_console(project, add.replace(":42:", ":46:") if layout else add) == [0]
    project.commit()

    with pytest.raises(subprocess.CalledProcessError) as conflict:
        shell(project, merge)
    reported = "".join(re.findall(r"(?m)^CONFLICT .*\n", conflict.value.stdout))
    assert [text for text in conflicts if text not in reported] == []
    both = re.sub(r"(?m)^[<|=>]{7}.*\n", "", project.read(project.catalog))
    project.write(project.catalog, both)
    assert run_console(project, validate) == [3]
    project.write(project.catalog, both.replace("APP-003", "APP-004", 1))
    shell(project, finish)

    assert project.git("status", "--porcelain").stdout == ""
    assert project.run("check", "--tracked").stdout == "No drift.\n"
    codes = errdex.load(project.catalog).by_code
    assert codes["APP-003"].name == "LockedError"
    assert codes["APP-004"].name == "QuotaExceededError"
