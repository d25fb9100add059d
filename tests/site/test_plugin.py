"""The MkDocs plugin under `mkdocs build`, and beside errdex's own commands."""

import html
import re

import pytest
from manual.pages import blocks

HEAD = "errdex: 1\nproject:\n  name: Acme\n"
ERRORS = """errors:
  AppError: {summary: Base.}
  LostError: {extends: AppError, code: APP-001, summary: It is lost., message: "the {thing} is lost", fields: {thing: str}}
"""
CATALOG = f"{HEAD}outputs: {{python: ../acme}}\n{ERRORS}"
THEMES = ["material", "mkdocs", "readthedocs"]
HOME, LOST = "site/error-reference/index.html", "site/error-reference/errors/app-001/index.html"


@pytest.fixture
def project(project):
    project.write(project.catalog, CATALOG)
    project.write("docs/index.md", "# Acme")
    return project


def build(project, settings="", options="{}", *, strict=True, config="mkdocs.yml"):
    project.write(config, f"site_name: Acme\nplugins: [search, {{errdex: {options}}}]\n{settings}")
    result = project.python("-m", "mkdocs", "build", "-f", config, *["--strict"] * strict)
    assert "Traceback" not in result.stderr, result.stderr
    return result


def built(project, *arguments, **options):
    result = build(project, *arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stderr


def refused(project, *arguments, **options):
    result = build(project, *arguments, **options)
    assert result.returncode == 1, result.stderr
    return result.stderr


def menu(project):
    return set(re.findall(r'href="(error-reference/[^"#]*/|error-reference/)"', project.read("site/index.html")))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("nav", ["", "nav: [index.md]"])
def test_the_menu_has_the_listings_and_no_error(project, theme, nav):
    log = built(project, f"theme: {theme}\nvalidation: {{omitted_files: warn, anchors: warn}}\n{nav}")
    assert menu(project) == {"error-reference/", "error-reference/errors/", "error-reference/hierarchy/"}
    assert "error-reference" not in log
    assert "It is lost." in project.read(LOST)


def test_a_nav_that_names_a_page_of_the_reference_is_left_alone(project):
    built(project, "validation: {omitted_files: warn}\nnav: [index.md, {Help: [{Errors: error-reference/index.md}]}]")
    assert menu(project) == {"error-reference/"}


def test_a_nav_that_names_only_an_error_still_gets_the_lookup(project):
    built(project, "nav: [index.md, error-reference/errors/app-001.md]")
    assert "error-reference/" in menu(project)


def test_the_sites_macros_and_typography_leave_the_catalogs_text_alone(project):
    text = "Pass --force (c) {{ 1 + 1 }}"
    spans = ["{% if %}", "{--force--}", "#!sh ls"]
    keys = f"""'{text} `{"` `".join(spans)}`', example: '--8<-- "hook.py"'"""
    project.write(project.catalog, CATALOG.replace("It is lost.", keys))
    for page in ("docs/index.md", "docs/last/index.md"):
        project.write(page, text)
    # Plugins such as mkdocstrings add an extension as an object, not by its name.
    hook = (
        "from markdown.extensions.abbr import *\ndef on_config(config): config.markdown_extensions += [AbbrExtension()]"
    )
    project.write("hook.py", hook)
    extensions = "smarty, pymdownx.smartsymbols, pymdownx.critic, pymdownx.inlinehilite, pymdownx.snippets"
    built(project, f"markdown_extensions: [{extensions}]\nhooks: [hook.py]", "{}}, {macros: {}")
    page = html.unescape(project.read(LOST))
    assert all(f"<code>{span}</code>" in page for span in spans)
    assert text in page and '--8<-- "hook.py"' in page
    for page in ("site/index.html", "site/last/index.html"):
        assert "Pass –force © 2" in html.unescape(project.read(page))


@pytest.mark.parametrize(("structure", "nav"), [("suffix", "nav: [index.md]"), ("folder", "")])
def test_each_language_of_a_translated_site_has_the_pages_in_its_own_frame(project, structure, nav):
    if structure == "folder":
        project.write("docs/en/index.md", "# Acme")
        (project.root / "docs/index.md").unlink()
    languages = "[{locale: de, name: Deutsch}, {locale: en, name: English, default: true}, {locale: fr, name: Fr}]"
    i18n = f"{{}}}}, {{i18n: {{docs_structure: {structure}, languages: {languages}}}"
    built(project, f"theme: material\n{nav}", i18n)
    for language, folder in {"en": "site", "de": "site/de", "fr": "site/fr"}.items():
        assert 'href="error-reference/errors/"' in project.read(f"{folder}/index.html")
        page = project.read(f"{folder}/error-reference/errors/app-001/index.html")
        assert f'<html lang="{language}"' in page and "It is lost." in page
        assert 'src="../../assets/errdex-site.js"' in page
        assert language == "de" or 'de/error-reference/errors/app-001/" hreflang="de"' in page
        assert "It is lost." in project.read(f"{folder}/error-reference/assets/errdex-index.js")


@pytest.mark.parametrize(
    "settings", ["draft_docs: /error-reference/\nnav: [index.md]", "exclude_docs: error-reference/**/*.md"]
)
def test_a_reference_that_is_kept_out_leaves_no_trace(project, settings):
    built(project, settings)
    assert not (project.root / "site/error-reference").exists()
    assert "error-reference" not in project.read("site/index.html")


def test_one_listing_can_be_kept_out(project):
    built(project, "exclude_docs: hierarchy.md\nnav: [index.md]")
    assert menu(project) == {"error-reference/", "error-reference/errors/"}
    assert not (project.root / "site/error-reference/hierarchy").exists()


def test_an_error_marks_a_lookup_that_stands_at_the_top_of_the_menu(project):
    built(project, "nav: [index.md, {Errors: error-reference/index.md}]")
    marked = [re.findall(r'nav-link active"[^>]*>(\w+)', project.read(page)) for page in (LOST, "site/index.html")]
    assert marked == [["Errors"], ["Acme"]]


def test_the_script_is_there_after_a_minifier(project):
    hook = "@event_priority(200)\ndef on_post_page(output, **_): return output.replace('</body>', '')"
    project.write("hook.py", f"from mkdocs.plugins import event_priority\n{hook}")
    built(project, "hooks: [hook.py]")
    assert project.read(LOST).count("errdex-site.js") == 1


def test_only_the_site_is_written_and_it_names_no_path_of_the_machine(project):
    project.write(".gitignore", "/site\nmkdocs.yml")
    project.commit()
    built(project)
    assert project.git("status", "--porcelain").stdout == ""
    site = [content for path, content in project.snapshot().items() if path.is_relative_to(project.root / "site")]
    assert site and not any(project.root.name.encode() in content for content in site)


def test_the_users_pages_link_to_an_error_and_keep_their_edit_link_and_search(project):
    project.write("docs/index.md", "# Acme\n\n[Lost](error-reference/errors/app-001.md)")
    built(project, "theme: readthedocs\nrepo_url: https://github.com/acme/acme")
    mine, generated = project.read("site/index.html"), project.read(LOST)
    assert '<a href="error-reference/errors/app-001/">Lost</a>' in mine
    assert ("/edit/" in mine, "/edit/" in generated) == (True, False)
    assert ("errdex-site.js" in mine, '"../../assets/errdex-site.js"' in generated) == (False, True)
    assert '"../../assets/errdex-pages.css"' in generated


def test_assets_that_the_user_names_are_loaded_once(project):
    assets = "error-reference/assets"
    built(project, f"extra_css: [{assets}/errdex-pages.css]\nextra_javascript: [{assets}/errdex-site.js]")
    assert [project.read(LOST).count(name) for name in ("errdex-pages.css", "errdex-site.js")] == [1, 1]


@pytest.mark.parametrize("extensions", ["[]", "[attr_list, md_in_html, pymdownx.superfences]"])
def test_code_and_tables_need_no_extension(project, extensions):
    built(project, f"markdown_extensions: {extensions}")
    page = project.read(LOST)
    assert ("<pre" in page, "<table" in page, "```" in page) == (True, True, False)


def test_the_options_name_the_catalog_from_the_configuration_and_the_folder(project):
    project.write("docs/pages/index.md", "# Acme")
    project.write("other/mine.yaml", CATALOG.replace("It is lost.", "It is elsewhere."))
    built(project, "docs_dir: pages", "{catalog: ../other/mine.yaml, folder: api/faults/}", config="docs/mkdocs.yml")
    assert "It is elsewhere." in project.read("docs/site/api/faults/errors/app-001/index.html")


def test_two_catalogs_share_a_site(project):
    project.write("other.yaml", CATALOG.replace("It is lost.", "It is elsewhere."))
    built(project, options="{}}, {errdex: {catalog: other.yaml, folder: other}")
    assert "It is lost." in project.read(LOST)
    assert "It is elsewhere." in project.read("site/other/errors/app-001/index.html")


@pytest.mark.parametrize("folder", ["''", ".", "../out", "/errors", "a/../..", "'a#b'", "'a\\b'", "[a]"])
def test_a_bad_folder_is_refused(project, folder):
    log = refused(project, options=f"{{folder: {folder}}}")
    assert "Plugin 'errdex' option 'folder'" in log and "Name a folder inside the docs" in log


@pytest.mark.parametrize("path", ["error-reference/index.md", "error-reference/README.md", "error-reference.md"])
def test_a_page_of_the_user_is_never_replaced(project, path):
    project.write(f"docs/{path}", "# Mine")
    assert f"the site already has {path}, at the address of error-reference/index.md" in refused(project, strict=False)


def test_other_files_of_the_user_may_share_the_folder(project):
    project.write("docs/error-reference/policy.md", "# Mine")
    project.write("docs/error-reference/README.md", "# Not published")
    built(project, "exclude_docs: README.md")
    assert "error-reference/policy/" in menu(project)


def test_a_missing_catalog_names_the_option(project):
    log = refused(project, options="{catalog: gone.yaml}", strict=False)
    assert re.search(r"error\[EDX001\] .*gone\.yaml\n.*the plugin's option `catalog`", log)


def test_every_fault_is_located_and_stops_the_build(project):
    project.write(project.catalog, CATALOG.replace("extends: AppError", "extends: AppEror, category: NET"))
    log = refused(project, strict=False)
    assert re.findall(r"ERROR .* catalog/errors\.yaml:(\d+:\d+): error", log) == ["7:24", "7:43"]
    assert "Did you mean AppError?" in log


def test_a_warning_fails_only_a_strict_build(project):
    project.write(project.catalog, f"{CATALOG}  FullError:\n    summary: Disk #2 is full.\n")
    assert re.search(r"WARNING .* catalog/errors\.yaml:9:\d+: warning\[EDX", built(project, strict=False))
    assert "WARNING" in refused(project)


def test_links_that_would_miss_give_a_warning_that_can_be_silenced(project):
    project.write(project.catalog, f"{HEAD}  docs_url: https://example.com/acme/\n{ERRORS}")
    settings = "site_url: https://example.com/acme/\nuse_directory_urls: false"
    log = refused(project, settings)
    assert "such as https://example.com/acme/error-reference/" in log
    assert "Set `page_suffix: .html`" in log
    assert "EDX326" not in built(project, settings, "{missed_links: ignore}")


def test_committed_pages_in_the_folder_give_way_and_errdex_build_still_works(project):
    project.write(project.catalog, f"{HEAD}outputs: {{site: ../docs/error-reference}}\n{ERRORS}")
    project.generate()
    project.write(project.catalog, project.read(project.catalog).replace("It is lost.", "It is gone."))
    built(project)
    assert "It is gone." in project.read(LOST)
    result = project.run("build")
    assert (result.returncode, result.stderr) == (0, "")
    assert "errdex-site.js" in project.read(LOST)


def test_errdex_build_makes_the_reference_alone_and_leaves_the_whole_site_to_mkdocs(project):
    project.write("mkdocs.yml", "site_name: Acme\nplugins: [errdex]")
    assert project.run("build").returncode == 0
    assert "It is lost." in project.read("build/site/errors/app-001/index.html")
    assert "run MkDocs itself" in project.run("build", "-f", "mkdocs.yml").stderr


def test_the_manuals_examples(project):
    plugins, _, keys, script = blocks("docs/mkdocs.md", "yaml")
    project.write(project.catalog, f"errdex: 1\n{keys}\n{ERRORS}")
    project.write("mkdocs.yml", f"site_name: Shop\nsite_url: https://acme.github.io/shop/\n{plugins}\n{script}")
    result = project.python("-m", "mkdocs", "build", "--strict")
    assert result.returncode == 0, result.stderr
    assert '"/shop/error-reference/assets/errdex-site.js"' in project.read("site/404.html")
