import errdex
import pytest
from support import HEAD, TWO


def marked(project):
    files = project.git("ls-files", "-z", "--cached", "--others").stdout.split("\0")[:-1]
    answers = project.git("check-attr", "-z", "linguist-generated", "--", *files).stdout.split("\0")
    return {project.root / path for path, value in zip(answers[::3], answers[2::3], strict=False) if value == "set"}


@pytest.mark.parametrize("folder", [".", "my packages/[a]"])
def test_git_marks_exactly_the_generated_files(project, folder):
    project.commit()
    project.run("init", "--full", folder)
    assert project.run("add", "LaterError", "-c", folder).returncode == 0
    project.write(f"{folder}/site/later-page.md", "# Mine")
    assert marked(project) == set(errdex.generate(project.root / folder).unchanged)


def test_the_users_files_among_the_outputs_are_not_marked(project):
    project.write(project.catalog, f"{HEAD}outputs: {{site: ../docs, python: ../pkg}}\n{TWO}")
    for path in ("docs/guide.md", "docs/errors/mine.md", "docs/assets/logo.svg", "pkg/mine.py"):
        project.write(path, "mine")
    project.commit()
    project.run("init")
    written = project.generate().written
    assert marked(project) == set(written)


def test_the_users_lines_stay_and_a_second_run_adds_nothing(project):
    file = project.write(".gitattributes", b"caf\xe9 text\r\n*.png binary")
    project.run("init", "--full")
    first = file.read_bytes()
    assert first.startswith(b"caf\xe9 text\r\n*.png binary\n")
    project.generate()
    project.run("init")
    assert file.read_bytes() == first


def test_check_says_in_one_line_that_nothing_is_generated(project):
    project.run("init")
    result = project.run("check")
    assert result.returncode == 1
    line = "catalog/errors.yaml:1:1: error[EDX307] nothing has been generated yet; run `errdex generate`\n"
    assert result.stdout + result.stderr == line
