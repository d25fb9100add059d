"""Which files with a banner `generate` removes, and which belong to the user."""

import os
import re
import shutil

import errdex
import pytest
from support import HEAD, TWO

ONE = "errors: {A: {summary: s}}"


def define(project, outputs):
    project.write(project.catalog, f"{HEAD}outputs: {{{outputs}}}\n{ONE}")
    return project


def drift(project):
    findings = errdex.check(project.catalog).findings
    return {item.path.relative_to(project.root).as_posix(): item.code for item in findings}


def copy(project, original, name):
    return project.write(name, project.read(original) + "\n# Mine\n")


def with_old_banners(project):
    for path, content in project.snapshot().items():
        if ".git" not in path.parts:
            path.write_bytes(re.sub(rb" \[as [^]]+]", b"", content))


@pytest.fixture(params=["git", "no git"])
def project(project, request):
    if request.param == "git":
        project.git("init", "-q")
    return project


def test_a_copy_is_the_users_wherever_it_stands(project):
    define(project, "python: ../pkg, site: ../site, typescript: ../e.ts, openapi: ../api.json.in").generate()
    copy(project, "pkg/__init__.py", "pkg/mine.py")
    copy(project, "pkg/_runtime/__init__.py", "pkg/_runtime/building.py")
    copy(project, "site/errors/a.md", "site/errors/draft.md")
    copy(project, "e.ts", "old.ts")
    copy(project, "api.json.in", "api.json")
    for name in ("pkg_before", "build/lib/pkg", "site/pkg"):
        shutil.copytree(project.root / "pkg", project.root / name)
    shutil.copytree(project.root / "site/errors", project.root / "site/errors_before")
    before = project.snapshot()
    assert drift(project) == {}
    project.generate()
    assert project.snapshot() == before


def test_an_output_does_not_replace_an_edited_copy(project):
    define(project, "python: ../old.py").generate()
    mine = copy(project, "old.py", "new.py")
    with pytest.raises(errdex.errors.OverwriteRefusedError):
        define(project, "python: ../new.py").generate()
    assert "Mine" in mine.read_text()


def test_an_output_may_be_renamed_by_hand(project):
    define(project, "python: ../old.py").generate()
    (project.root / "old.py").rename(project.root / "new.py")
    define(project, "python: ../new.py").generate()
    assert drift(project) == {}


@pytest.mark.parametrize("now", ["", "python: ../src/new/errors.py"])
@pytest.mark.parametrize(
    "earlier",
    [
        "python: ../lib/e.py",
        "python: ../lib/pkg",
        "site: ../lib/a b",
        "json: '../lib/é[1]--.json'",
        "markdown: ../lib/e",
    ],
)
def test_an_output_that_moved_or_was_dropped_is_an_orphan(project, earlier, now):
    written = define(project, earlier).generate().written
    found = drift(define(project, now))
    assert {project.root / name for name, code in found.items() if code == "EDX303"} == set(written)
    assert set(project.generate().removed) == set(written)
    assert not (project.root / "lib").exists()


def test_a_module_that_git_ignores_is_an_orphan_too(project):
    project.write(".gitignore", "old.py\n")
    define(project, "python: ../old.py").generate()
    assert define(project, "python: ../src/new.py").generate().removed == (project.root / "old.py",)


def test_a_project_that_its_repository_ignores_is_searched(project):
    project.write(".gitignore", "*\n")
    define(project, "json: ../lib/old.json").generate()
    assert drift(define(project, "")) == {"lib/old.json": "EDX303"}


def test_installed_files_and_another_catalogs_are_left(project):
    define(project, "python: ../env/lib/site-packages/e.py, typescript: ../node_modules/e/e.ts").generate()
    errdex.generate(project.write("catalog/other.yaml", f"{HEAD}outputs: {{python: ../other}}\n{ONE}"))
    os.mkfifo(project.root / "pipe")
    assert define(project, "json: ../e.json").generate().removed == ()


def test_an_old_banner_outside_the_outputs_is_for_the_user_to_settle(project):
    define(project, "python: ../pkg, typescript: ../e.ts").generate()
    with_old_banners(project)
    mine = [copy(project, "pkg/_runtime/__init__.py", "pkg/_runtime/mine.py"), copy(project, "e.ts", "old.ts")]
    for built in ("e.d.ts", "e.js"):
        copy(project, "e.ts", built)
    assert project.generate().removed == ()
    assert drift(project) == {"pkg/_runtime/mine.py": "EDX308", "old.ts": "EDX308"}
    mine[0].unlink()
    mine[1].write_text(mine[1].read_text().partition("\n")[2])
    assert drift(project) == {}


@pytest.mark.parametrize(("earlier", "now"), [("pkg", "pkg.py"), ("pkg.py", "pkg")])
def test_old_banners_do_not_hinder_a_change_of_form(project, earlier, now):
    define(project, f"python: ../{earlier}").generate()
    with_old_banners(project)
    define(project, f"python: ../{now}").generate()
    assert (drift(project), (project.root / earlier).exists()) == ({}, False)


@pytest.mark.parametrize("release", ["f417e0c", "c5180e0"])
def test_a_released_package_upgrades(project, release):
    project.write_banners_of(release, "acme_errors/")
    project.write(project.catalog, f"{HEAD}outputs: {{python: ../acme_errors}}\n{TWO.replace('extra', 'limits')}")
    assert project.root / "acme_errors/_runtime/probing.py" in project.generate().removed
    assert drift(project) == {}
