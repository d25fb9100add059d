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


def test_a_named_configuration_needs_the_pages_in_its_folder(project):
    project.write(project.catalog, "errdex: 1\nproject: {name: x}\nerrors: {A: {summary: s}}\n")
    project.write("mkdocs.yml", "site_name: x\ndocs_dir: site\n")
    result = project.run("build", "-f", "mkdocs.yml")
    assert result.returncode == 2, result.stderr
    assert "no `outputs.site`" in result.stderr, result.stderr


def test_a_link_to_a_missing_anchor_fails_the_build(project):
    project.run("init", "--full")
    project.define("errors: {A: {summary: s, description: 'See [this](#nowhere).'}}")
    result = project.run("build")
    assert result.returncode == 2
    assert "nowhere" in result.stderr
    assert "EDX009" in result.stderr


@pytest.fixture
def site(generated):
    generated.write("mkdocs.yml", "site_name: x\ndocs_dir: site\nsite_dir: public\ntheme: {name: material}\n")
    return generated


def assert_refused(project, victim):
    before = project.snapshot()
    result = project.run("build")
    assert result.returncode == 2
    assert f"which holds {victim}" in result.stderr
    assert project.snapshot() == before


def test_a_hand_written_site_is_no_earlier_build(site):
    for name in ("sitemap.xml", "404.html", "blog/post.html"):
        site.write(f"public/{name}", "mine")
    assert_refused(site, "public/")


@pytest.mark.parametrize("builder", ["errdex", "mkdocs"])
def test_a_file_put_into_a_build_is_kept(site, builder):
    assert site.python("-m", builder, "build").returncode == 0
    for name in ("CNAME", "errors/post.html", "assets/.htaccess", "index.html"):
        file = site.write(f"public/{name}", "mine")
        assert_refused(site, f"public/{name}")
        file.unlink()


@pytest.mark.parametrize(
    "earlier",
    [
        ["errdex build"],
        ["mkdocs build"],
        ["mkdocs build -t mkdocs"],
        ["mkdocs build -t readthedocs"],
        ["zensical build"],
        ["errdex build", "zensical build"],
    ],
)
def test_an_earlier_build_is_replaced(site, earlier):
    for command in earlier:
        assert site.python("-m", *command.split()).returncode == 0
    result = site.define("errors: {B: {summary: altered}}").run("build")
    assert result.returncode == 0, result.stderr
    assert "altered" in site.read("public/errors/b/index.html")
    assert not (site.root / "public/errors/a").exists()


def test_a_build_of_the_first_release_is_replaced_unless_it_holds_more(site):
    site.python("-m", "mkdocs", "build")
    site.write("public/.errdex-build", "")
    site.define("errors: {B: {summary: altered}}").generate()
    post = site.write("public/post.html", "mine")
    assert_refused(site, "public/post.html")
    post.unlink()
    assert site.run("build").returncode == 0


def test_the_copy_of_a_deleted_picture_goes_too(site):
    picture = site.write("site/picture.png", "dots")
    site.run("build")
    picture.unlink()
    assert site.run("build").returncode == 0
    assert not (site.root / "public/picture.png").exists()


@pytest.mark.parametrize("command", ["build", "init"])
@pytest.mark.parametrize("parent", ["mkdocs.yml", "base.yml"])
def test_inherit_in_a_circle(generated, command, parent):
    generated.write("mkdocs.yml", f"INHERIT: {parent}")
    generated.write("base.yml", "INHERIT: mkdocs.yml")
    result = generated.run(command)
    assert result.returncode == 2
    assert "`INHERIT` in mkdocs.yml goes round in a circle" in result.stderr


def test_the_site_is_what_mkdocs_alone_would_build(project):
    def built(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("[!.]*.*")}

    project.run("init", "--full")
    assert project.run("build").returncode == project.python("-m", "mkdocs", "build", "-d", "plain").returncode == 0
    assert built(project.root / "build/site") == built(project.root / "plain") != {}


def test_a_page_that_stops_the_build_is_named_once(site):
    site.write("site/notes.md", "---\ntemplate: gone.html\n---\n# Page")
    result = site.run("build")
    assert (result.returncode, result.stderr.count("page 'notes.md'")) == (2, 1), result.stderr
