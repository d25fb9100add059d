import json
import os
import subprocess
import sys

import pytest
from support import HEAD, TWO


@pytest.fixture
def three(project):
    project.write("passing.yaml", HEAD + TWO)
    project.write("drifted.yaml", f"{HEAD}outputs: {{json: out.json}}\n{TWO}")
    project.write("invalid.yaml", HEAD + "errors: {A: {summary: s, extends: Gone}}")
    return project


@pytest.mark.parametrize(
    ("command", "names", "status", "codes"),
    [
        ("check", "drifted passing", 1, ["EDX307", "EDX302"]),
        ("check", "invalid drifted passing", 3, ["EDX203", "EDX307", "EDX302"]),
        ("validate", "absent invalid passing", 3, ["EDX001", "EDX203"]),
        ("generate", "passing drifted", 0, []),
    ],
)
def test_several_catalogs_give_the_highest_status_and_one_list(three, command, names, status, codes):
    options = [f"-c{name}.yaml" for name in names.split()]
    assert three.run(command, *options).returncode == status
    result = three.run(command, *options, "--format", "json")
    assert result.returncode == status
    assert [finding["code"] for finding in json.loads(result.stdout)] == codes


def test_generate_goes_on_after_a_faulty_catalog(three):
    assert three.run("generate", "-c", "invalid.yaml", "-c", "drifted.yaml").returncode == 3
    assert (three.root / "out.json").exists()


@pytest.mark.parametrize(
    "line",
    [
        "diff --against x -c a -c b",
        "diff --against x --against y",
        "build -c a -c b",
        "build -f a -f b",
        "serve -c a -c b",
        "explain x -c a -c b",
        "import x.py -c a -c b",
    ],
)
def test_a_repeated_input_is_not_dropped_in_silence(project, line):
    result = project.run(*line.split())
    assert result.returncode == 2
    assert "takes only one" in result.stderr


def test_only_tracked_minds_a_page_that_git_lacks(generated):
    generated.commit()
    generated.define(TWO.replace("B:", "C:")).generate()
    assert generated.run("check").returncode == 0
    result = generated.run("check", "--tracked", "--format", "json", cwd=generated.root / "catalog")
    assert result.returncode == 1
    assert [(item["code"], item["path"]) for item in json.loads(result.stdout)] == [("EDX306", "../site/errors/c.md")]
    generated.write(".gitignore", "/site/")
    assert generated.run("check", "--tracked").returncode == 0


def test_tracked_passes_in_a_hook_that_changes_folder_in_a_linked_worktree(generated, tmp_path_factory):
    generated.commit()
    linked = tmp_path_factory.mktemp("worktrees") / "linked"
    generated.git("worktree", "add", "-q", str(linked))
    hook = generated.write(
        ".git/hooks/pre-commit", f"#!/bin/sh\ncd catalog && {sys.executable} -m errdex check --tracked"
    )
    hook.chmod(0o755)
    assert "No drift." in generated.git("-C", str(linked), "commit", "--allow-empty", "-m", "Save").stderr


def test_tracked_reads_the_index_of_the_commit(generated):
    generated.commit()
    result = generated.run("check", "--tracked", env={"GIT_INDEX_FILE": ".git/another-index"})
    assert "EDX306" in result.stdout


@pytest.mark.parametrize("folder", [".", "checkout", "checkout/module"])
def test_an_annotation_starts_at_the_root_of_the_checkout(project, folder):
    catalog = project.write("checkout/module/errors.yaml", HEAD + "errors: {A: {summary: s, extends: Gone}}")
    for repository in ("checkout", "checkout/module"):
        project.git("init", "-q", repository)
    environment = {"GITHUB_WORKSPACE": str(project.root)}
    result = project.run("check", "-c", catalog, "--format", "github", cwd=project.root / folder, env=environment)
    assert result.stdout.startswith(
        "::error file=module/errors.yaml,line=3,col=35,title=EDX203::module/errors.yaml:3:35: "
    )


@pytest.mark.parametrize(
    ("text", "name"), [("EDX-203", "Mine"), ("[edx 203] it failed", "Mine"), ("EDX302", "MissingFile")]
)
def test_explain_prefers_the_users_code_to_its_own(project, text, name):
    project.write("mine.yaml", HEAD + "errors: {Mine: {summary: s, code: EDX-203, message: it failed}}")
    assert project.run("explain", text, "-c", "mine.yaml").stdout.startswith(name)


def test_explain_knows_its_own_codes_beside_a_faulty_catalog(three):
    assert three.run("explain", "EDX203", "-c", "invalid.yaml").stdout.startswith("UnknownName")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="This system has no /dev/full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", ["--help", "add -h", "schema", "check --format json", "generate", "build"])
def test_standard_output_on_a_full_disk(generated, command, unbuffered):
    with open("/dev/full", "w") as full:
        streams = {"capture_output": False, "stdout": full, "stderr": subprocess.PIPE}
        result = generated.run(*command.split(), env={"PYTHONUNBUFFERED": unbuffered}, **streams)
    assert (result.returncode, result.stderr.count("\n")) == (2, 2)
    assert "cannot write standard output: No space left" in result.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="This system has no /dev/full")
@pytest.mark.parametrize("command", ["check", "unknown"])
def test_a_failure_is_reported_though_standard_output_is_full(project, command):
    with open("/dev/full", "w") as full:
        streams = {"capture_output": False, "stdout": full, "stderr": subprocess.PIPE}
        result = project.run(command, env={"PYTHONUNBUFFERED": "1"}, **streams)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)


def test_validate_does_not_call_a_reported_error_an_exception(project):
    project.write("a.yaml", HEAD + "errors: {Usage: {summary: s, reported_by: sys.exit, messages: [no such task]}}")
    assert project.run("validate", "-c", "a.yaml").stdout == "a.yaml is valid. It describes 1 error.\n"
