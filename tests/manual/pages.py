"""Takes the examples out of the manual's pages, and runs them."""

import doctest
import re
import shlex
import subprocess

from support import ROOT

OMITTED = "[...]"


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


def run_command(project, line):
    """Standard error is merged into the output, as on a terminal."""
    command, _, file = line.partition(" > ")
    program, *arguments = shlex.split(command)
    if program == "errdex":
        result = project.run(*arguments, capture_output=False, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    elif program == "git":
        result = project.git(*arguments)
    else:
        result = subprocess.run([program, *arguments], cwd=project.root, check=False)
    if file:
        project.write(file, result.stdout.encode())
    return result


def run_commands(project, block):
    for line in block.splitlines():
        result = run_command(project, line)
        assert result.returncode == 0, (line, result.stdout)


def is_shown_by(shown, printed):
    """Whether the page shows exactly what was printed. A line `[...]` stands for one line or more."""
    lines = (r"(?:.*\n)+" if line == OMITTED else re.escape(f"{line}\n") for line in shown.splitlines())
    return re.fullmatch("".join(lines), printed) is not None


def run_console(project, block):
    """Runs each `$ command` of a console block, compares its output with the page's, and returns the statuses."""
    statuses = []
    for step in re.split(r"(?m)^\$ ", block)[1:]:
        line, _, shown = step.partition("\n")
        result = run_command(project, line)
        assert is_shown_by(shown, result.stdout), f"$ {line}\n{result.stdout}"
        statuses.append(result.returncode)
    return statuses
