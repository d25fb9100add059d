"""`build` for a catalog that has no `outputs.site`."""

import pytest

ERRORS = "errors: {Top: {summary: Base.}, Lost: {extends: Top, code: A-1, summary: It is lost.}}\n"
CATALOG = f"errdex: 1\nproject: {{name: Acme}}\n{ERRORS}"


def built(project, *arguments, **options):
    result = project.run("build", *arguments, **options)
    assert result.returncode == 0, result.stderr
    folder = project.root / "build/site"
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[!.]*.*")}


@pytest.mark.parametrize("path", ["catalog/errors.yaml", "errors.yaml"])
def test_git_sees_nothing_and_other_docs_are_left_alone(project, path):
    project.write(path, CATALOG)
    project.write("mkdocs.yml", "site_name: Mine\nplugins: [absent]\n")
    project.write("docs/guide.md", "# Mine")
    project.commit()
    site = built(project, env={"ERRDEX_SITE_URL": "https://example.com/acme"})
    assert b"It is lost." in site["errors/a-1/index.html"]
    assert b'href="/acme/assets/errdex-pages.css"' in site["404.html"]
    assert "guide/index.html" not in site
    assert project.git("status", "--porcelain").stdout == ""


def test_the_site_is_the_same_as_with_committed_pages(tmp_path, project):
    project.root = tmp_path / "Acme"
    catalog = CATALOG.replace("Acme", "Acme, docs_url: 'https://example.com/acme/'")
    project.write("catalog/errors.yaml", catalog + "outputs: {site: ../site}")
    project.run("init")
    project.commit()
    committed = built(project)
    project.write("catalog/errors.yaml", catalog)
    project.write("site/index.md", "No longer read.")
    assert built(project) == committed != {}
    assert not (project.root / "build/site/.gitignore").exists()


def test_a_file_of_the_user_stops_the_build(project):
    project.write(project.catalog, CATALOG)
    project.write("build/site/notes.txt", "mine")
    before = project.snapshot()
    result = project.run("build")
    assert (result.returncode, "which holds build/site/notes.txt" in result.stderr) == (2, True), result.stderr
    assert project.snapshot() == before


def test_the_project_name_stays_text(project):
    project.write(project.catalog, CATALOG.replace("Acme", "'<img src=x> \"é😀\" @@a'"))
    page = built(project)["index.html"].decode()
    assert "&lt;img src=x&gt; &quot;é😀&quot; @@a errors" in page
    assert "<img src=x>" not in page


def test_the_addresses_follow_the_page_suffix(project):
    keys = "Acme, docs_url: 'https://example.com/acme/', page_suffix: .html"
    project.write(project.catalog, CATALOG.replace("Acme", keys))
    result = project.run("build")
    assert (result.returncode, result.stderr) == (0, "")
    assert "It is lost." in project.read("build/site/errors/a-1.html")
