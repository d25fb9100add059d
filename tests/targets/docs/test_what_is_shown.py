"""A page shows what somebody wrote, and shows it once."""

from xml.dom.minidom import parseString

import pytest
from gettext_files import write_po
from markdown_it import MarkdownIt
from support import HEAD

PRIVATE = """
errors:
  Login:
    summary: Login failed.
    message: ["Cannot log in as {user}", " on {db_host}", {count: tries_left, one: " once", other: " {tries_left} times"}]
    hint: ["Log in again", " with {api_token}"]
    fields: {user: str, db_host: {type: str, private: true}, api_token: {type: str, secret: true},
      tries_left: {type: int, private: true}}
    attribute_aliases: {server: db_host}
"""


def site_text(project):
    return "".join(path.read_text(encoding="utf-8") for path in project.root.glob("site/**/*.*"))


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", []),
        ("retryable: false", ["Retry: no", "no retry"]),
        ("category: FINAL", ["Retry: no", "no retry"]),
        ("exit: FAILED", ["Exit status: ", "exit 1"]),
    ],
)
def test_no_default_is_shown_that_nobody_stated(project, keys, shown):
    sections = "categories: {FINAL: {summary: s, retryable: false}}\nexit_codes: {FAILED: {value: 1, summary: s}}\n"
    project.define(f"{sections}errors: {{Top: {{summary: s, {keys}}}}}").generate()
    text = project.read("site/errors/top.md") + project.read("site/errors/index.md")
    assert [words for words in ("Retry: no", "no retry", "Exit status: ", "exit 1") if words in text] == shown


@pytest.mark.parametrize("keys", ["class: builtins.KeyError", "reported_by: [print.error, text.error]"])
def test_a_page_has_no_details_that_only_errdex_made_up(project, keys):
    project.define(f"errors: {{KeyError: {{summary: s, {keys}}}}}").generate()
    assert "## Details" not in project.read("site/errors/keyerror.md")


@pytest.mark.parametrize(
    ("output", "message"),
    [("openapi: ../api.json", "as `{user}`</samp>"), ("json: ../errors.json", "as `{user}` on `{value}` once<br/>")],
)
def test_the_site_names_no_private_field(project, output, message):
    outputs = f"outputs: {{python: ../made, site: ../site, markdown: ../errors.md, {output}}}"
    project.write(project.catalog, HEAD + outputs + PRIVATE)
    project.generate()
    for name in ("db_host", "api_token", "tries_left"):
        assert name not in site_text(project)
        assert name in project.read("errors.md")
    assert message in project.read("site/errors/login.md")
    assert '"cannot log in as ", " on "' in project.read("site/assets/errdex-index.js")


def test_a_translation_names_none_either(project):
    hint = {"Log in again": "Neu anmelden", " with {api_token}": " mit {api_token}"}
    write_po(project, "de", {"Cannot log in as {user}": "Keine Anmeldung als {user}", **hint})
    project.define(f"translations: ../locale{PRIVATE}").generate()
    assert "Neu anmelden mit {value}" in site_text(project)
    assert "api_token" not in site_text(project)


@pytest.mark.parametrize(
    ("summary", "message", "cell"),
    [
        ("No room for <file>.", "No room for {file}", " <samp>No room for `{file}`</samp>"),
        ("No room.", "Disk: no room for {file}", " <samp>Disk: no room for `{file}`</samp>"),
        ("There is no room left.", "No room", "There is no room left."),
        ("No room.", "No roomy disk", "No room. <samp>No roomy disk</samp>"),
    ],
)
def test_a_row_says_a_thing_once(project, summary, message, cell):
    entry = f"{{summary: '{summary}', message: '{message}', fields: {{file: str}}, code: DISK_FULL}}"
    project.define(f"errors: {{DiskFull: {entry}}}").generate()
    assert f"| [DISK_FULL](disk_full.md) | {cell} |\n" in project.read("site/errors/index.md")
    assert project.read("site/errors/disk_full.md").lower().count("no room") == 1 + (not cell.startswith(" "))


def test_raw_html_is_xml_too(project):
    messages = '[{text: "One\\n--two", description: More., was: [Old]}, Three]'
    project.define(f"errors: {{Top: {{summary: s, code: A-1, redirects: old, messages: {messages}}}}}").generate()
    for path in project.root.glob("site/**/*.md"):
        html = MarkdownIt().enable("table").render(path.read_text(encoding="utf-8"))
        assert parseString(f"<page>{html}</page>"), path
