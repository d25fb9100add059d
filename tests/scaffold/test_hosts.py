"""`init` in a project that has Sphinx or MkDocs docs."""

import json
import os
import re
import runpy

import errdex
import pytest
import yaml
from support import HEAD, ROOT, TWO

CONF = 'project = "Mine"\nextensions = ["sphinx.ext.todo"]\n'
INDEX = "Mine\n====\n"
SPHINX = {"docs/conf.py": CONF, "docs/index.rst": INDEX}
MKDOCS = {"docs/mkdocs.yml": "site_name: Mine\n", "docs/docs/index.md": "# Mine\n"}
SECOND_SITE = ("mkdocs.yml", ".github/workflows/errdex-pages.yml", "site")


def init(project, files, *options, **settings):
    for name, text in files.items():
        project.write(name, text if isinstance(text, bytes) else text.encode())
    before = project.snapshot()
    result = project.run("init", *options, **settings)
    assert result.returncode == 0, result.stderr
    assert before.items() <= project.snapshot().items()
    return result.stdout


def paste(project, report):
    """Does to the project's files what the numbered steps say."""
    steps = re.findall(
        r"^\d\. (?:In|At the end of) (\S+), (.*):\n\n((?s:.*?))\n\n(?=\d\. |For each|Next)", report, re.M
    )
    assert steps
    for name, instruction, lines in steps:
        text = project.read(name).rstrip("\n") + "\n"
        if key := re.search(r"`(\w+)`", instruction):
            old = re.search(rf"^{key[1]}:.*\n(?:[-\s#\]].*\n)*", text, re.M)
            text = text.replace(old[0], old[0] * ("replace" not in instruction) + f"{lines}\n")
        else:
            text += f"\n{lines}\n"
        project.write(name, text.encode())


def has_second_site(project):
    return any((project.root / name).exists() for name in SECOND_SITE)


@pytest.mark.parametrize("options", [[], ["--full"]])
@pytest.mark.parametrize("place", ["", "docs/", "Doc/", "docs/source/", "doc/source/", "doc/en/", "docs/html/"])
def test_sphinx_docs_get_no_second_site_and_no_stray_page(project, place, options):
    report = init(project, {f"{place}conf.py": CONF, f"{place}index.rst": INDEX}, *options)
    assert f"Found Sphinx docs in {place}conf.py" in report and "errdex[sphinx] @ " in report
    assert "`page_suffix: .html`" in report and "errdex serve" not in report
    assert project.generate().written
    assert not has_second_site(project) and (project.root / ".github/workflows/errdex.yml").exists()
    assert list((project.root / place).rglob("*.md")) == []


@pytest.mark.parametrize(
    ("config", "options"),
    [
        ("mkdocs.yml", []),
        ("doc/mkdocs.yaml", []),
        ("docs/mkdocs.yml", ["--full"]),
        ("docs/en/mkdocs.yml", ["--full"]),
    ],
)
def test_mkdocs_docs_get_no_second_site_and_no_stray_page(project, config, options):
    assert f"Found MkDocs docs in {config}" in init(project, {config: "site_name: Mine\n"}, *options)
    project.generate()
    assert list(project.root.rglob("mkdocs.y*")) == [project.root / config]
    assert [file.name for file in project.root.glob(".github/workflows/*")] == ["errdex.yml"]
    assert [file.parent.name for file in project.root.rglob("*.md")] == ["generated" if options else "catalog"]


@pytest.mark.parametrize(
    "files",
    [
        {"conf.py": 'extensions = [".jpg"]\nopen("ran", "w")\n'},
        {"conf.py": b"print 'caf\xe9'\0"},
        {"zensical.toml": "[project]\n"},
        {"zensical.toml": "[project]\n", "mkdocs.yml": "site_name: Mine\n"},
    ],
)
def test_other_programs_are_no_hosts(project, files):
    assert "Found" not in init(project, files)
    assert (project.root / ".github/workflows/errdex-pages.yml").exists() and not (project.root / "ran").exists()


def test_the_main_docs_are_chosen_and_both_tools_are_offered(project):
    others = {"conf.py": "DEBUG = True\n", "doc/de/conf.py": "html_theme = 'x'", "doc/en/conf.py": "html_theme = 'x'"}
    report = init(project, others | MKDOCS)
    assert re.findall(r"Found \w+ docs in (\S+)\.", report) == ["docs/mkdocs.yml", "doc/en/conf.py"]
    assert "for one of the two" in report


@pytest.mark.parametrize(
    ("conf", "others"),
    [
        (CONF, ["sphinx.ext.todo"]),
        ('"""No extensions."""\n# extensions = ["errdex.sphinx"]\npattern = "\\d"', []),
        ("\ufeffextensions: tuple = ('a',)\r\n", ["a"]),
        ("from os.path import *\n", []),
        ("from shared_settings import *\n", ["shared"]),
    ],
)
@pytest.mark.filterwarnings("ignore:.*invalid escape")
def test_the_line_for_conf_py_keeps_the_other_extensions(project, monkeypatch, conf, others):
    monkeypatch.syspath_prepend(project.write("shared_settings.py", "extensions = ['shared']").parent)
    paste(project, init(project, SPHINX | {"docs/conf.py": conf}))
    assert runpy.run_path(project.root / "docs/conf.py")["extensions"] == [*others, "errdex.sphinx"]


@pytest.mark.parametrize(
    ("written", "plugins"),
    [
        ("site_name: Mine", ["search", "errdex"]),
        ("plugins:\nsite_name: Mine", ["search", "errdex"]),
        ("plugins: []", ["errdex"]),
        ("plugins: [\n  tags, # Mine\n  {search: {lang: de}},\n]", ["tags", {"search": {"lang": "de"}}, "errdex"]),
        ("\ufeffx: 1\r\nplugins:\r\n- tags\r\n# - errdex\r\ny: 2\r\n", ["tags", "errdex"]),
        ("plugins: &all\n  # Mine\n    - search:\n        lang: de", [{"search": {"lang": "de"}}, "errdex"]),
        ("plugins:\n  search:\n    lang: de", {"search": {"lang": "de"}, "errdex": {}}),
        ("plugins: {search: {}}", {"search": {}, "errdex": {}}),
    ],
)
@pytest.mark.parametrize("file", ["mkdocs.yml", "base.yml"])
def test_the_lines_for_mkdocs_fit_the_plugins_as_they_are_written(project, file, written, plugins):
    paste(project, init(project, {"mkdocs.yml": "INHERIT: base.yml\n", file: written}))
    settings = yaml.safe_load(project.read(file)) | yaml.safe_load(project.read("mkdocs.yml"))
    assert settings["plugins"] == plugins
    assert "use errdex already" in init(project, {})


def test_the_tags_of_mkdocs_are_not_run_and_its_address_is_used(project):
    config = "site_url: https://a.example/v1\nuse_directory_urls: false\nx: !!python/object/apply:os.mkdir [ran]\n"
    report = init(project, {"mkdocs.yml": config + "y: !!python/name:absent.slug\n"})
    assert "`docs_url: https://a.example/v1/error-reference/`, and `page_suffix: .html`" in report
    assert not (project.root / "ran").exists()


@pytest.mark.parametrize("text", [b"a: {{ b }} c", b"a: \xe9", b"INHERIT: b.yml", b"INHERIT: mkdocs.yml"])
def test_an_mkdocs_configuration_that_cannot_be_read_is_still_found(project, text):
    assert "Found MkDocs docs in docs/mkdocs.yml" in init(project, {"docs/mkdocs.yml": text})
    assert project.catalog.exists() and not has_second_site(project)


@pytest.mark.parametrize("options", [[], ["--full"]])
@pytest.mark.parametrize("files", [SPHINX, MKDOCS])
def test_a_second_run_changes_nothing(project, files, options):
    first = init(project, files, *options)
    before = project.snapshot()
    assert init(project, {}).partition("\n\n")[2] == first.partition("\n\n")[2]
    paste(project, first)
    last = init(project, {})
    assert "use errdex already" in last and "steps" not in last and project.snapshot().keys() == before.keys()


def test_a_site_with_the_plugin_gets_no_committed_pages_beside_it(project):
    init(project, {"mkdocs.yml": "plugins:\n  - errdex: {folder: errors}\n"}, "--full")
    assert "site" not in errdex.load(project.catalog).output_paths


@pytest.mark.parametrize("files", [SPHINX, {"mkdocs.yml": "x: !!python/name:absent.slug\n"}])
def test_init_after_a_minimal_import(project, files):
    project.write("src/app/stock.py", "class StockError(Exception): ...\n")
    assert project.run("import", "src/app").returncode == 0
    report = init(project, files)
    assert "Found" in report and "errdex generate" not in report
    assert not (project.root / ".github/workflows/errdex-pages.yml").exists()


@pytest.mark.parametrize(
    ("pages", "options", "said", "is_own_site"),
    [
        ("../site", [], "docs/mkdocs.yml configures MkDocs docs", True),
        ("../site", ["--full"], "docs/mkdocs.yml configures MkDocs docs", True),
        ("../docs/docs/errors", [], "the site that docs/mkdocs.yml configures", False),
        ("[", [], "run `errdex init` again", False),
    ],
)
def test_a_catalog_with_pages_of_its_own(project, pages, options, said, is_own_site):
    catalog = {"catalog/errors.yaml": f"{HEAD}outputs: {{site: {pages}}}\n{TWO}"}
    assert said in init(project, MKDOCS | catalog, *options)
    assert has_second_site(project) is is_own_site


@pytest.mark.parametrize(
    ("url", "source", "is_for_ci"),
    [
        ("https://me:secret@a.example/errdex", "git+https://a.example/errdex@abc", True),
        ("ssh://git@a.example/errdex", "git+ssh://git@a.example/errdex@abc", False),
        (None, "git+URL", False),
    ],
)
def test_errdex_is_installed_from_where_it_came(project, url, source, is_for_ci):
    project.write("lib/errdex-1.dist-info/METADATA", "Name: errdex\nVersion: 1\n")
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}} if url else {}
    project.write("lib/errdex-1.dist-info/direct_url.json", json.dumps(origin))
    path = os.pathsep.join([str(project.root / "lib"), str(ROOT / "generator")])
    assert f'pip install "errdex[sphinx] @ {source}"' in init(project, SPHINX, env={"PYTHONPATH": path})
    assert (f"|| '{source}'" in project.read(".github/workflows/errdex.yml")) is is_for_ci


# A file that would be taken for the catalog, and a page at the address of the usual folder.
IN_THE_WAY = {"docs/errors.yaml": "a: 1\n", "docs/docs/error-reference.md": "# Mine\n"}


@pytest.mark.parametrize(
    ("settings", "others", "page"),
    [
        ("nav: [index.md]\nvalidation: {omitted_files: warn}", {}, "error-reference/errors/app-001/index.html"),
        ("use_directory_urls: false\nplugins:\n  search: {}", {}, "error-reference/errors/app-001.html"),
        ("theme: material\nplugins: [search]", IN_THE_WAY, "error-reference_2/errors/app-001/index.html"),
    ],
)
def test_mkdocs_builds_with_the_pasted_lines(project, settings, others, page):
    config = {"docs/mkdocs.yml": f"site_name: Mine\nsite_url: https://a.example/\n{settings}"}
    report = init(project, MKDOCS | config | others)
    paste(project, report)
    links = "\n  ".join(re.findall(r"`(\w+: \S+)`", report))
    project.write(project.catalog, project.read(project.catalog).replace("# docs_url:", f"{links}\n  #"))
    project.generate()
    result = project.python("-m", "mkdocs", "build", "--strict", "-f", "docs/mkdocs.yml")
    assert result.returncode == 0, result.stderr
    assert "No configuration file" in project.read(f"docs/site/{page}")
    assert "APP-001" in project.read("docs/site/search/search_index.json")
    url = errdex.load(project.catalog).errors["ConfigNotFoundError"].docs_url
    assert url == f"https://a.example/{page.removesuffix('index.html')}"
