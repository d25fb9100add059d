import shutil
import subprocess

import pytest
from support import ROOT


def test_init_build_check_in_an_empty_folder(project):
    assert [project.run(command).returncode for command in ("init", "build", "check", "build")] == [0] * 4
    assert "No configuration file" in project.read("build/site/errors/app-001/index.html")
    assert project.read("catalog/errdex.schema.json") == project.run("schema").stdout
    assert project.run("validate", cwd=project.root / "site/errors").returncode == 0


def test_init_overwrites_nothing_and_joins_an_existing_site(project):
    project.write("mkdocs.yml", "site_name: Mine\n")
    project.write("docs/index.md", "# Mine\n")
    assert project.run("init").returncode == 0
    before = project.snapshot()
    assert project.run("init").stdout.count("kept") == 6
    assert project.snapshot() == before
    assert project.run("build").returncode == 0
    assert project.read("mkdocs.yml") == "site_name: Mine\n"
    assert project.read("docs/index.md") == "# Mine\n"
    assert (project.root / "site/error-reference/errors/app-001/index.html").exists()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_workflows(project):
    project.run("init")
    workflows = [*project.root.glob(".github/workflows/*"), *ROOT.glob(".github/workflows/*")]
    result = subprocess.run(["actionlint", *workflows], capture_output=True, text=True, check=False)
    assert len(workflows) == 4
    assert result.stdout == ""
    assert result.returncode == 0


def test_the_hook_under_real_pre_commit(generated, tmp_path_factory):
    hooks = tmp_path_factory.mktemp("hooks")
    shutil.copytree(ROOT / "generator", hooks / "generator")
    for name in (".pre-commit-hooks.yaml", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, hooks)
    type(generated)(hooks).commit()
    revision = type(generated)(hooks).git("rev-parse", "HEAD").stdout.strip()
    generated.write(
        ".pre-commit-config.yaml", f"repos: [{{repo: '{hooks}', rev: '{revision}', hooks: [{{id: errdex-check}}]}}]"
    )
    generated.commit()
    environment = {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}
    passing = generated.python("-m", "pre_commit", "run", env=environment)
    assert passing.returncode == 0, passing.stdout
    assert "Passed" in passing.stdout, passing.stdout
    generated.git("rm", "-q", "errors.json")
    failing = generated.python("-m", "pre_commit", "run", env=environment)
    assert failing.returncode == 1
    assert "errors.json is missing" in failing.stdout
