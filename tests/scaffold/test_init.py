import shutil
import subprocess

import errdex
import pytest
import yaml
from support import HEAD, ROOT, TWO


def test_init_build_check_in_an_empty_folder(project):
    commands = ("init --full", "build", "check", "build")
    assert [project.run(*command.split()).returncode for command in commands] == [0] * 4
    assert "No configuration file" in project.read("build/site/errors/app-001/index.html")
    assert project.read("catalog/errdex.schema.json") == project.run("schema").stdout
    assert project.run("validate", cwd=project.root / "site/errors").returncode == 0


def test_init_overwrites_nothing_and_joins_an_existing_site(project):
    project.write("mkdocs.yml", "site_name: Mine\n")
    project.write("docs/index.md", "# Mine\n")
    assert project.run("init", "--full").returncode == 0
    before = project.snapshot()
    assert project.run("init").stdout.count("kept") == 8
    assert project.snapshot() == before
    assert project.run("build").returncode == 0
    assert project.read("mkdocs.yml") == "site_name: Mine\n"
    assert project.read("docs/index.md") == "# Mine\n"
    assert (project.root / "site/error-reference/errors/app-001/index.html").exists()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_workflows(project):
    project.commit()
    project.run("init", "packages/${{ x }}")
    project.run("init", "--full")
    workflows = [*project.root.glob(".github/workflows/*"), *ROOT.glob(".github/workflows/*")]
    result = subprocess.run(["actionlint", *workflows], capture_output=True, text=True, check=False)
    assert len(workflows) == 5
    assert result.stdout == ""
    assert result.returncode == 0


def test_the_hook_under_real_pre_commit(generated, tmp_path_factory, monkeypatch):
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
    generated.python("-m", "pre_commit", "install", env=environment)
    generated.define(TWO.replace("B:", "C:")).generate()
    monkeypatch.setenv("PRE_COMMIT_HOME", environment["PRE_COMMIT_HOME"])
    with pytest.raises(subprocess.CalledProcessError) as refused:
        generated.git("commit", "-am", "Rename")
    assert "site/errors/c.md is generated, but the commit would not hold it" in refused.value.stderr
    generated.commit()
    generated.git("rm", "-q", "errors.json")
    failing = generated.python("-m", "pre_commit", "run", env=environment)
    assert failing.returncode == 1
    assert "errors.json is missing" in failing.stdout


def steps_of(project, name):
    (job,) = yaml.safe_load(project.read(f".github/workflows/{name}"))["jobs"].values()
    return job, {step.get("uses", step.get("run")): step for step in job["steps"]}


@pytest.mark.parametrize(
    "files",
    [
        {"mkdocs.yaml": "docs_dir: manual\nsite_dir: out"},
        {"zensical.toml": "[project]\ndocs_dir = 'manual'\nsite_dir = 'out'"},
        {"mkdocs.yml": "INHERIT: conf/base.yml", "conf/base.yml": "docs_dir: manual\nsite_dir: out"},
        {"mkdocs.yml": "docs_dir: !ENV [UNSET_DOCS, manual]\nsite_dir: !ENV OUT\nplugins: [absent]\nx: !relative"},
    ],
)
def test_init_follows_the_real_settings(project, files):
    for name, text in files.items():
        project.write(name, text)
    assert project.run("init", "--full", env={"OUT": "out"}).returncode == 0
    assert (project.root / "mkdocs.yml").exists() == ("mkdocs.yml" in files)
    assert errdex.load(project.catalog).output_paths["site"] == project.root / "manual/error-reference"
    assert steps_of(project, "errdex-pages.yml")[1]["actions/upload-pages-artifact@v5"]["with"] == {"path": "out"}


@pytest.mark.parametrize(
    ("catalog", "pages", "built"),
    [("catalog/errors.yaml", "../docs/errors", "build/site"), ("errors.yaml", "build", "_site")],
)
def test_a_new_configuration_fits_the_catalog_that_is_there(project, catalog, pages, built):
    project.write(catalog, f"{HEAD}outputs: {{site: {pages}}}\n{TWO}")
    assert project.run("init").returncode == 0
    assert project.run("build").returncode == 0
    assert "second" in project.read(f"{built}/errors/b/index.html")


def test_init_makes_no_guess_from_a_faulty_catalog(project):
    project.write(project.catalog, "errors: [")
    assert "run `errdex init` again" in project.run("init").stdout
    assert not (project.root / "mkdocs.yml").exists()


def test_the_workflows_of_a_subfolder_go_to_the_root(project):
    project.commit()
    project.run("init", "packages/a")
    assert "only one Pages site" in project.run("init", "packages/b", "--full").stdout
    assert list(project.root.glob("packages/*/.github")) == []
    for name in "ab":
        job, _ = steps_of(project, f"errdex-in-packages-{name}.yml")
        assert job["defaults"]["run"]["working-directory"] == f"packages/{name}"
    upload = steps_of(project, "errdex-pages.yml")[1]["actions/upload-pages-artifact@v5"]
    assert upload["with"] == {"path": "packages/a/build/site"}


def test_the_ignore_file_keeps_its_lines(project):
    project.write(".prettierignore", b"caf\xe9\r\nvendor")
    project.run("init", "--full")
    lines = (project.root / ".prettierignore").read_bytes()
    assert lines.startswith(b"caf\xe9\r\nvendor\n")
    assert b"/generated/errors.json" in lines.splitlines()


@pytest.mark.skipif(not shutil.which("prettier"), reason="prettier is not installed")
@pytest.mark.parametrize("folder", [".", "packages/[a]"])
def test_prettier_causes_no_drift(project, folder):
    project.commit()
    project.run("init", "--full", folder)
    errdex.generate(project.root / folder)
    for place in {project.root, project.root / folder}:
        subprocess.run(["prettier", "--write", "."], cwd=place, check=True, capture_output=True)
    assert errdex.check(project.root / folder).findings == ()


@pytest.mark.parametrize(
    ("ignored", "is_extended"), [("*.pyc\n", True), ("build/\r\n", False), ("/build/site/", False)]
)
def test_the_built_site_is_kept_out_of_git(project, ignored, is_extended):
    project.write(".gitignore", ignored.encode())
    project.commit()
    assert ("extended .gitignore" in project.run("init", "--full").stdout) == is_extended
    assert project.git("check-ignore", "build/site/index.html").stdout


@pytest.mark.skipif(not shutil.which("prettier"), reason="prettier is not installed")
@pytest.mark.parametrize("options", [[], ["--full"]])
@pytest.mark.parametrize("folder", [".", 'packages/the "é" ${{ x }}'])
def test_prettier_accepts_what_init_writes(project, folder, options):
    project.write(".prettierrc", "{}\n")
    project.commit()
    assert project.run("init", folder, *options).returncode == 0
    for place in {project.root, project.root / folder}:
        result = subprocess.run(["prettier", "--check", "."], cwd=place, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stderr


def test_a_folders_name_is_no_expression(project):
    project.commit()
    project.run("init", "${{ x }} 😀")
    job, steps = steps_of(project, "errdex-pages.yml")
    assert job["defaults"]["run"]["working-directory"] == "${{ '$' }}{{ x }} 😀"
    assert steps["actions/upload-pages-artifact@v5"]["with"] == {"path": "${{ '$' }}{{ x }} 😀/build/site"}


@pytest.mark.parametrize(
    ("file", "text", "version"),
    [
        ("a/pyproject.toml", "[project]\nrequires-python = '>= 3.14, !=3.15.0, <3.17'", "3.14"),
        ("a/pyproject.toml", "[project]\nrequires-python = '~=3.9'", "3.13"),
        ("a/pyproject.toml", "[project", "3.13"),
        ("pyproject.toml", "[project]\nrequires-python = '==3.15.*'", "3.15"),
        (".python-version", "\ufeff3.14.1\r\n# 3.20\r\n3.10\r\n", "3.14"),
        ("a/.python-version", "cpython@3.14t", "3.14"),
        ("a/.python-version", "miniconda3-3.19.0", "3.13"),
    ],
)
def test_the_workflows_can_read_the_whole_project(project, file, text, version):
    project.write(file, text.encode())
    project.commit()
    project.run("init", "a")
    for name in ("errdex-in-a.yml", "errdex-pages.yml"):
        _, steps = steps_of(project, name)
        assert steps["actions/setup-python@v6"]["with"] == {"python-version": version}
        assert steps["actions/checkout@v5"]["with"]["submodules"] == "recursive"
