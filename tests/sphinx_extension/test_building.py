import html
import re
import shutil
from itertools import accumulate
from xml.etree import ElementTree

import pytest
import yaml
from manual.pages import blocks
from sphinx_extension.docs_project import ERRORS, built, edit, sphinx, with_docs
from support import ROOT
from targets.docs.test_text_stays_text import NASTY, Page, catalog_of, squeezed

PAGES = "build/html/error-reference"


def test_the_manuals_example(project):
    page = "docs/sphinx.md"
    assert project.run("init").returncode == 0
    edit(project, re.search(r"(?s)project:.*?\n\n", project.read(project.catalog))[0], blocks(page, "yaml")[0])
    project.write("docs/conf.py", blocks(page, "python")[0])
    project.write("docs/index.rst", "Acme\n====\n\n" + blocks(page, "rst")[0])
    built(project)
    link = project.generate().catalog.by_code["APP-001"].docs_url
    assert f"`{link}`" in (ROOT / page).read_text(encoding="utf-8")
    assert f'href="{link.partition("stable/")[2]}"' in project.read("build/html/index.html")


def test_git_sees_nothing_of_a_build_and_all_of_the_projects_files(project):
    with_docs(project).write(".gitignore", "/build/\n")
    project.write("docs/NOTES.md", "# No page\n")
    project.commit()
    built(project)
    assert project.git("status", "--porcelain").stdout == ""
    assert not list(project.root.glob("build/html/**/NOTES*"))
    project.write("docs/error-reference/mine.txt", "")
    assert project.git("status", "--porcelain", "-uall").stdout == "?? docs/error-reference/mine.txt\n"
    assert not [file for file in project.root.glob("build/html/**/*.*") if bytes(project.root) in file.read_bytes()]


def test_an_incremental_build_follows_the_catalog(project):
    built(with_docs(project, text=":errdex:`QuotaError`"))
    assert "0 added, 0 changed, 0 removed" in built(project).stdout
    edit(project, "Free some space.", "Delete old logs.")
    assert "0 added, 1 changed, 0 removed" in built(project).stdout
    assert "Delete old logs." in project.read(f"{PAGES}/errors/ac-1.html")
    assert "Delete old logs." in project.read(f"{PAGES}/assets/errdex-index.js")
    edit(project, "AC-2", "AC-3")
    built(project)
    assert 'href="error-reference/errors/ac-3.html"' in project.read("build/html/index.html")
    assert not (project.root / "docs/error-reference/errors/ac-2.errdex").exists()


def test_an_incremental_build_keeps_no_link_to_a_removed_page(project):
    last = "  Last: {summary: s, category: IO}\n"
    built(with_docs(project, "categories: {IO: Input.}\n" + ERRORS.replace("retired:", f"{last}retired:")))
    edit(project, last, "")
    edit(project, "categories: {IO: Input.}\n", "")
    built(project)
    for page in (f"{PAGES}/errors/ac-2.html", f"{PAGES}/errors/ac-0.html", "build/html/index.html"):
        assert not re.findall(r"(?:last|categories)\.html", project.read(page))


def test_a_project_without_errdex_links_to_a_code(project):
    built(with_docs(project, text=".. _ac-2:\n\nMine\n----\n"))
    mapping = {"acme": ("https://acme.example/", str(project.root / "build/html/objects.inv"))}
    project.write("docs/conf.py", f'extensions = ["sphinx.ext.intersphinx"]\nintersphinx_mapping = {mapping}')
    project.write("docs/index.rst", "Other\n=====\n\n:any:`AC-1` :ref:`AC-0` :ref:`ac-2`")
    built(project, "-E")
    links = re.findall(r'href="https://acme.example/(.*?)"', project.read("build/html/index.html"))
    assert links == ["error-reference/errors/ac-1.html", "error-reference/errors/ac-0.html", "index.html#ac-2"]


@pytest.mark.parametrize("setting", ["None", "'../catalog/errors.yaml'", "__file__ + '/../../catalog/errors.yaml'"])
def test_a_copy_of_an_old_tree_shows_its_own_catalog_or_none(project, setting):
    """This is how sphinx-multiversion calls Sphinx."""
    with_docs(project, conf=f"import os\nerrdex_catalog = {setting} and os.path.normpath({setting})")
    for folder in ("docs", "catalog"):
        shutil.copytree(project.root / folder, project.root / "old" / folder)
    edit(project, "Free some space.", "Delete old logs.")
    assert project.python("-m", "sphinx", "-W", "-c", "docs", "old/docs", "build/html").returncode == 0
    assert "Free some space." in project.read(f"{PAGES}/errors/ac-1.html")
    for folder in ("old/catalog", "old/docs/error-reference", "build"):
        shutil.rmtree(project.root / folder)
    project.write("old/docs/index.rst", "Acme\n====\n")
    assert project.python("-m", "sphinx", "-W", "-c", "docs", "old/docs", "build/html").returncode == 0
    assert not (project.root / PAGES).exists()


def test_a_second_configuration_names_the_catalog_from_its_own_folder(project):
    conf = with_docs(project).read("docs/conf.py")
    project.write("docs/print/conf.py", f'{conf}errdex_catalog = "../../catalog/errors.yaml"')
    assert "ac-1" in built(project, "-c", "docs/print").stdout


def test_excluded_pages_leave_nothing_of_the_catalog_in_the_build(project):
    with_docs(project, conf='exclude_patterns = ["error-reference"]').write("docs/index.rst", "Acme\n====\n")
    built(project)
    assert not (project.root / PAGES).exists()
    assert "error-reference" not in project.read("build/html/search.html")


def test_the_role_links_codes_and_names(project):
    targets = {"AC-1": "ac-1", "DiskError": "ac-1", "FullError": "ac-1", "AC-0": "ac-0", "this <AC-2>": "ac-2"}
    built(with_docs(project, text=" ".join(f":errdex:`{target}`" for target in [*targets, "!Unlinked"])))
    links = re.findall(r'href="error-reference/errors/(ac-\d).html">(.*?)</a>', project.read("build/html/index.html"))
    assert [(Page(label).text, page) for page, label in links] == [(t.split()[0], p) for t, p in targets.items()]


def test_the_role_takes_the_path_of_a_hand_written_class(project):
    built(with_docs(project, "errors:\n  Lost: {class: acme.Gone, summary: s}\n", text=":errdex:`acme.Gone`"))
    assert 'href="error-reference/errors/lost.html"' in project.read("build/html/index.html")


def test_an_unknown_name_warns_until_the_catalog_has_it(project):
    with_docs(project, text=":errdex:`DiscError`")
    for _ in range(2):
        result = sphinx(project)
        assert result.returncode == 1
        assert "index.rst:8: WARNING: no error has the code or name DiscError. Did you mean DiskError?" in result.stderr
    edit(project, "[FullError]", "[DiscError]")
    built(project)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("summary: Base.}", "summary: Base., extends: Nothing}", "errors.yaml:5: ERROR: "),
        ("Free some space.", "Free disk #2", "errors.yaml:10: WARNING: "),
    ],
)
def test_a_finding_has_its_place(project, old, new, said):
    edit(with_docs(project, text=":errdex:`AC-1`"), old, new)
    result = sphinx(project)
    assert result.returncode == 1
    assert said in result.stderr
    assert not re.search("Traceback|no error has the code", result.stderr)


def test_a_broken_catalog_fails_a_build_that_allows_warnings(project):
    built(with_docs(project))
    edit(project, "errors:", "erors:")
    assert project.python("-m", "sphinx", "docs", "build/html").returncode == 1


@pytest.mark.parametrize(
    ("conf", "said"),
    [
        ('errdex_catalog = "missing.yaml"', "relative to conf.py"),
        ('errdex_folder = "../outside"', "a folder inside the docs"),
        ('errdex_folder = ""', "a folder inside the docs"),
    ],
)
def test_a_bad_setting_is_explained(project, conf, said):
    result = sphinx(with_docs(project, conf=conf))
    assert result.returncode == 1
    assert said in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(project.root.rglob("*.errdex"))


def test_the_settings_are_relative_to_the_docs(project, tmp_path_factory):
    with_docs(project, conf='errdex_catalog = "../data/faults.yaml"\nerrdex_folder = "help/faults/"')
    project.write("data/faults.yaml", project.catalog.read_bytes())
    project.catalog.unlink()
    project.write("docs/index.rst", project.read("docs/index.rst").replace("error-reference", "help/faults"))
    built(project, cwd=tmp_path_factory.mktemp("elsewhere"))
    assert "help/faults/assets/errdex-pages.css" in project.read("build/html/help/faults/errors/ac-1.html")
    assert (project.root / "build/html/help/faults/assets/errdex-pages.css").is_file()


def test_a_folder_with_a_slash_and_a_list_of_sources_leave_a_build_incremental(project):
    built(with_docs(project, conf='errdex_folder = "error-reference/"\ninclude_patterns = ["*.rst"]'))
    assert "0 added, 0 changed, 0 removed" in built(project).stdout


@pytest.mark.parametrize("name", ["index.rst", "errors/ac-1.rst", ".gitignore"])
def test_a_file_of_the_project_that_is_in_the_way_is_named(project, name):
    with_docs(project).write(f"docs/error-reference/{name}", "Mine\n====\n")
    result = project.python("-m", "sphinx", "docs", "build/html")
    assert result.returncode == 1
    assert re.search(f"error-reference/{name} .* another `errdex_folder`", result.stderr)
    assert not list(project.root.rglob("*.errdex"))


def test_a_hook_on_the_projects_sources_leaves_the_pages_alone(project):
    conf = """
import jinja2
def templated(app, name, source):
    source[0] = ".. |x| replace:: y\\n\\n" + jinja2.Template(source[0]).render()
def setup(app):
    app.connect("source-read", templated)
"""
    built(with_docs(project, ERRORS.replace("Base.", "'`{% if %}`'"), conf=conf, text="|x|{{ '' }}"))
    assert "{% if %}" in Page(project.read(f"{PAGES}/errors/acmeerror.html")).text


def test_links_that_would_miss_are_a_warning(project):
    with_docs(project, settings=", docs_url: 'https://acme.example/error-reference/'")
    warning = sphinx(project).stderr
    assert re.search(r"errors.yaml:2: WARNING: .*page_suffix: \.html", warning)
    built(project, builder="dirhtml")
    code = re.search(r"\[(errdex\.\w+)\]", warning)[1]
    assert f'"{code}"' in (ROOT / "docs/sphinx.md").read_text(encoding="utf-8")
    built(project, "-D", f"suppress_warnings={code}")


@pytest.mark.parametrize("conf", ['html_file_suffix = ".htm"', 'html_file_suffix = ".php"\nhtml_link_suffix = ""'])
def test_the_advice_for_another_suffix_gives_links_that_work(project, conf):
    with_docs(project, conf=conf, settings=", docs_url: 'https://acme.example/error-reference/'")
    advice = re.search(r"Set `(page_suffix: .*?)`", sphinx(project).stderr)[1]
    edit(project, "name: Acme", f"name: Acme, {advice}")
    built(project)
    link = project.generate().catalog.by_code["AC-1"].docs_url
    assert "Free some space." in project.read(link.replace("https://acme.example", "build/html"))


def test_an_epub_is_xml_and_latex_gets_no_list_that_is_too_deep_for_it(project):
    texts = [f"{text} x" for text in (*NASTY, "\x1b[0m")]
    description = "---\n\n> > > > > > > Quoted.\n\n" + "".join(f"{'    ' * at}1. Step\n" for at in range(7))
    errors = yaml.safe_load(catalog_of(texts))["errors"]
    errors["E0"] = {"summary": "s", "description": description, "messages": ["One line\nand another"]}
    errors |= {f"E{at + 1}": {"summary": "s", "extends": f"E{at}"} for at in range(9)}
    with_docs(project, yaml.safe_dump(yaml.safe_load(catalog_of(texts)) | {"errors": errors}))
    built(project, "-D", "version=1", "-D", "copyright=Acme", builder="epub")
    pages = [ElementTree.parse(page) for page in project.root.glob("build/epub/**/*.xhtml")]
    assert len(pages) > len(errors)
    built(project, builder="latex")
    latex = project.read("build/latex/acme.tex")
    lists = re.findall(r"\\(begin|end)\{(?:itemize|enumerate|quote)\}", latex)
    assert max(accumulate(1 if edge == "begin" else -1 for edge in lists)) == 4
    assert re.search(r"(\\textendash\{\} ){6}.*E9", latex)
    assert (latex.count("Step"), latex.count("Quoted.")) == (7, 1)


@pytest.mark.parametrize(
    ("builder", "files"), [("text", "**/*.txt"), ("latex", "*.tex"), ("man", "*.1"), ("singlehtml", "index.html")]
)
def test_other_builders_get_the_pages_without_the_lookup(project, builder, files):
    built(with_docs(project, text=":errdex:`AC-1`"))
    built(project, builder=builder)
    text = "".join(file.read_text(encoding="utf-8") for file in project.root.glob(f"build/{builder}/{files}"))
    assert all(words in text for words in ("Free some space.", "No room for", "The monthly quota", "All errors (3)"))
    assert not re.search(r"Paste a message|errdex-\w+\.js|\bLink\b(?! to this heading)|›", text)


def test_the_projects_myst_and_section_labels_are_left_alone(project):
    conf = 'extensions += ["myst_parser", "sphinx.ext.autosectionlabel"]\nmyst_enable_extensions = ["replacements"]'
    with_docs(project, ERRORS.replace("Base.", "Base (c)."), conf=conf, text="   guide\n")
    project.write("docs/guide.md", "# What to do\n\n(c) {errdex}`AC-1` {ref}`What to do`\n")
    built(project)
    assert "©" in project.read("build/html/guide.html")
    assert 'href="error-reference/errors/ac-1.html"' in project.read("build/html/guide.html")
    assert "Base (c)." in project.read(f"{PAGES}/errors/acmeerror.html")


def test_any_text_stays_text(project):
    texts = [f"{text} x" for text in (*NASTY, "--force ...", "{eval-rst}", ":ref:", "|a|", "b_") if "`" not in text]
    built(with_docs(project, catalog_of(texts)))
    for at, text in enumerate(texts):
        page = Page(project.read(f"{PAGES}/errors/a{at}.html").partition('role="main"')[2])
        assert squeezed(page.text).count(squeezed(text)) >= 8, text


def test_a_description_may_be_any_markdown(project):
    description = "---\n\n# Top\n\n##### Deep\n\n```mermaid\na\n```\n\n```python\n$ ?\n```\n\n[Home](../../index.md)"
    built(with_docs(project, f"errors:\n  A:\n    summary: s\n    description: {description!r}\n".replace("'", '"')))
    page = project.read(f"{PAGES}/errors/a.html")
    assert re.findall(r"<(h\d)>(Top|Deep)", page) == [("h2", "Top"), ("h3", "Deep")]
    assert '<a class="reference internal" href="../../index.html">Home</a>' in page


@pytest.mark.parametrize("is_one_module", [False, True])
def test_autodoc_passes_on_generated_code_and_still_checks_the_rest(project, is_one_module):
    project.is_one_module = is_one_module
    errors = """\
categories: {IO: Input and *output.}
errors:
  PathError:
    category: IO
    summary: Pass *args, `x`s or name_ to |it|.
    description: "Try:\\n```python\\nif a:\\n    b\\n```\\n\\n# More\\n\\n- **one**"
    fields: {path: {type: pathlib.Path, summary: The `path.}}
"""
    conf = 'import sys\nsys.path.append(".")\nextensions += ["sphinx.ext.autodoc", "sphinx.ext.napoleon"]'
    text = f".. automodule:: {project.package}\n   :members:\n   :undoc-members:\n   :show-inheritance:\n"
    with_docs(project, errors, conf=conf, text=text).generate()
    built(project, "-j", "2")
    page = project.read("build/html/index.html")
    assert "Pass *args, xs or name_ to |it|." in html.unescape(Page(page).text)
    assert "<strong>one</strong>" in page

    project.write("mine.py", 'class Mine:\n    """See :class:`Missing`."""\n')
    project.write("docs/index.rst", project.read("docs/index.rst") + "\n.. autoclass:: mine.Mine\n")
    assert "not found: Missing" in sphinx(project).stderr


def test_a_docstring_that_was_written_for_sphinx_stays_so_under_autodoc(project):
    errors = """\
errors:
  Base: {summary: Base.}
  Late:
    summary: Like :exc:`Base`, but after ``max_age``.
    description: ".. versionadded:: 0.15"
    fields: {age: {type: int, summary: In seconds.}}
"""
    conf = 'import sys\nsys.path.append(".")\nextensions += ["sphinx.ext.autodoc", "sphinx.ext.napoleon"]'
    text = f".. automodule:: {project.package}\n   :members:\n   :undoc-members:\n"
    with_docs(project, errors, conf=conf, text=text).generate()
    built(project)
    api = project.read("build/html/index.html")
    assert f'Like <a class="reference internal" href="#{project.package}.Base"' in api
    assert 'class="versionadded"' in api and "age: In seconds." in api
    page = Page(project.read(f"{PAGES}/errors/late.html")).text
    assert "Like Base, but after max_age." in page and "Added in version 0.15." in page
