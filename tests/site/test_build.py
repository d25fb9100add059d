import os

import pytest


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ("docs_dir: site", "EDX007"),
        ("docs_dir: site\nsite_dir: .", "EDX007"),
        ("docs_dir: src\nsite_dir: out", "EDX007"),
        ("docs_dir: site\nsite_dir: catalog", "EDX008"),
        ("docs_dir: site\nsite_dir: src", "EDX008"),
        ("docs_dir: site\nsite_dir: link", "EDX008"),
    ],
)
def test_a_build_erases_nothing(generated, settings, code):
    generated.write("mkdocs.yml", f"site_name: x\n{settings}\n")
    generated.write("src/app.py", "precious")
    os.symlink("src", generated.root / "link")
    before = generated.snapshot()
    result = generated.run("build")
    assert result.returncode == 2, result.stderr
    assert code in result.stderr, result.stderr
    assert generated.snapshot() == before, result.stderr


def test_a_build_without_pages_points_at_the_catalog(project):
    project.write(project.catalog, "errdex: 1\nproject: {name: x}\nerrors: {A: {summary: s}}\n")
    project.write("mkdocs.yml", "site_name: x\ndocs_dir: site\n")
    result = project.run("build")
    assert result.returncode == 2, result.stderr
    assert "no `outputs.site`" in result.stderr, result.stderr


def test_a_link_to_a_missing_anchor_fails_the_build(project):
    project.run("init")
    project.define("errors: {A: {summary: s, description: 'See [this](#nowhere).'}}")
    result = project.run("build")
    assert result.returncode == 2
    assert "nowhere" in result.stderr
    assert "EDX009" in result.stderr
