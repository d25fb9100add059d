"""Takes the examples out of the manual's pages, and runs them."""

import doctest
import re
import shlex
import subprocess

from support import ROOT


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def recipe(heading):
    section = (ROOT / "docs/recipes.md").read_text(encoding="utf-8").partition(f"## {heading}\n")[2]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


def cooked(heading):
    exec(recipe(heading), names := {"__name__": "recipe"})
    return names


def run_session(text, names):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, names, "manual", None, 0))
    assert result.failed == 0
    assert result.attempted > 0


def run_commands(project, block):
    for line in block.splitlines():
        program, *arguments = shlex.split(line)
        result = (
            project.run(*arguments)
            if program == "errdex"
            else subprocess.run([program, *arguments], cwd=project.root, check=False)
        )
        assert result.returncode == 0, line
