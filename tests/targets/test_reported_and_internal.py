"""Errors that a call shows, and errors that only a bug causes, through reading and every output."""

import json
import re

import errdex
import pytest
from errdex.api import adding
from errdex.editing.new_entry import Wishes
from support import HEAD

USAGE = "  Usage: {reported_by: [parser.error], summary: Wrong use., http_status: 400, messages: [No such option]}\n"
SHOP = f"""
errors:
  Bug: {{summary: A bug., internal: true, code: BUG-900, module: bugs, category: ODD, exit: EXIT_BUG}}
  Glitch: {{extends: Bug, summary: A glitch., messages: [The index is out of order today]}}
  ShopError: {{summary: Base., require: [code]}}
  Impossible: {{extends: ShopError, summary: Cannot be., internal: true}}
{USAGE}  Resume: {{reported_by: parser.error, summary: Cannot resume.}}
  Stock:
    class: shop.Stock
    extends: ShopError
    code: SHOP-1
    summary: Out of stock.
    messages:
      - {{text: The shelves were never counted, internal: true}}
      - No shelf holds {{item}} any more
categories: {{ODD: Odd.}}
exit_codes: {{EXIT_BUG: {{value: 70, summary: A fault.}}}}
"""
PROJECT = "{name: Acme, issues_url: 'https://example.com/issues'}"


@pytest.fixture
def shop(project):
    return project.define(SHOP, PROJECT, ", typescript: ../errors.ts, openapi: ../api.json")


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("  A: {summary: s, class: shop.A, reported_by: [die]}", "EDX221", "cannot have `reported_by`"),
        ("  A: {summary: s, reported_by: [die], message: Gone}", "EDX221", "class, so it cannot have `message`"),
        ("  A: {summary: s, reported_by: [die], extends: ValueError}", "EDX221", "cannot have `extends`"),
        ("  A: {summary: s, reported_by: [die], match: [{status: 404}]}", "EDX221", "cannot have `match`"),
        ("  A: {summary: s, extends: Usage}", "EDX221", "cannot be a base of A"),
        ("  A: {summary: s, extends: [Usage, KeyError]}", "EDX221", "cannot be a base of A"),
        ("  A: {summary: s, class: shop.A, extends: Usage}", "EDX221", "cannot be a base of A"),
        ("  A: {summary: s, fields: {why: 'list[Usage] | None'}}", "EDX221", "the type of the field why"),
        ("fallback: Usage", "EDX221", "cannot be the `fallback`"),
        ("  A: {summary: s, reported_by: ['parser.error()']}", "EDX204", "without brackets"),
        ("  A: {summary: s, reported_by: ''}", "EDX204", "the dotted name of a call"),
        ("  A: {summary: s, reported_by: [3]}", "EDX204", "reported_by"),
        ("  A: {summary: s, reported_by: []}", "EDX204", "reported_by"),
    ],
)
def test_what_needs_a_class_is_one_finding(project, body, code, words):
    [finding] = project.findings(f"{HEAD}outputs: {{python: out, typescript: out.ts}}\nerrors:\n{USAGE}{body}\n")
    assert finding.code == code
    assert words in finding.message


@pytest.mark.parametrize("is_one_module", [False, True])
def test_a_reported_error_is_described_but_gets_no_class(project, is_one_module):
    project.is_one_module = is_one_module
    package = project.define(SHOP, PROJECT, ", typescript: ../errors.ts, openapi: ../api.json").imported()
    assert package.describe(package.Glitch())["name"] == "Glitch"
    assert package.describe("No such option")["name"] == "Usage"
    assert not hasattr(package, "Usage")
    for file in (project.root / "errors.ts", project.root / "api.json"):
        assert not re.search(r"\bUsage\b|No such option", file.read_text(encoding="utf-8")), file


@pytest.mark.parametrize("is_one_module", [False, True])
def test_a_catalog_may_hold_reported_errors_alone(project, is_one_module):
    project.is_one_module = is_one_module
    assert not hasattr(project.define(f"errors:\n{USAGE}").imported(), "Usage")
    assert "Hierarchy" not in project.read("reference.md") + project.read("site/index.md")


def test_the_export_has_the_new_keys_only_where_they_are_used(shop):
    shop.generate()
    errors = json.loads(shop.read("errors.json"))["errors"]
    calls = {error["name"]: error["reported_by"] for error in errors if "reported_by" in error}
    assert calls == {"Usage": ["parser.error"], "Resume": ["parser.error"]}
    assert [error["name"] for error in errors if "internal" in error] == ["Bug", "Glitch", "Impossible"]
    marks = [message.get("internal") for error in errors for message in error["messages"]]
    assert marks == [True, None, True, None]


def test_a_reported_error_s_page_names_its_calls_and_no_class(shop):
    shop.generate()
    page = shop.read("site/errors/usage.md")
    assert "- Reported by: `parser.error`" in page
    assert not re.search("Class|Extends|except|Over HTTP", page)
    assert "Usage" in shop.read("site/errors/index.md")
    assert "Usage" not in shop.read("site/hierarchy.md")


def test_internal_errors_keep_their_pages_and_leave_the_listings(shop):
    shop.generate()
    site = shop.root / "site"
    for listing in (*site.glob("*.md"), site / "errors/index.md", site / "errors/shoperror.md"):
        assert not re.search("Bug|BUG-900|Glitch|Impossible|never counted", listing.read_text("utf-8")), listing
    assert "All errors (4)" in shop.read("site/index.md")
    for error in ("bug-900", "glitch", "shop-1"):
        assert "(https://example.com/issues)" in shop.read(f"site/errors/{error}.md")
    for message in errdex.load(shop.catalog).errors["Stock"].messages:
        assert f'id="{message.anchor}"' in shop.read("site/errors/shop-1.md")


def test_no_link_leads_to_what_a_listing_left_out(shop):
    shop.generate()
    pages = (shop.root / "site").rglob("*.md")
    links = [
        (page, *link) for page in pages for link in re.findall(r"\(([\w./-]+\.md)#?(.*?)\)", page.read_text("utf-8"))
    ]
    assert links
    for page, target, anchor in links:
        text = (page.parent / target).read_text("utf-8")
        assert not anchor or f'id="{anchor}"' in text, (page, target, anchor)


def test_an_internal_base_stays_in_the_hierarchy_for_a_descendant_that_users_meet(project):
    project.define("errors: {Bug: {summary: s, internal: true}, Met: {summary: s, extends: Bug, internal: false}}")
    project.generate()
    assert "Bug (Exception)\n└── Met" in project.read("reference.md")
    assert "If both are right, this may be a bug: report it to the maintainers." in project.read("site/errors/bug.md")
    assert "report it" not in project.read("site/errors/met.md")


def test_reported_errors_of_one_name_share_a_page_across_catalogs(project):
    core = "{Usage: {reported_by: [die], summary: s, messages: [No such file]}, Core: {summary: s}}"
    project.write("catalog/core.yaml", f"{HEAD}outputs: {{python: ../core}}\nerrors: {core}\n")
    project.define(f"uses: {{core: core.yaml}}\nerrors:\n{USAGE}").generate()
    page = project.read("site/errors/usage.md")
    assert all(words in page for words in ("`die`, `parser.error`", "No such file", "No such option"))


@pytest.mark.parametrize(
    ("extends", "expected"), [(None, ("ShopError", "SHOP-2")), ("Bug", ("Bug", None)), ("Glitch", ("Glitch", None))]
)
def test_add_leaves_internal_errors_out_of_the_numbering(shop, extends, expected):
    keys = adding.add(Wishes("Late", extends), shop.catalog).keys
    assert (keys["extends"], keys.get("code")) == expected


RICH = "code: A-1, http_status: 409, match: [{status: 409}], module: sub, fields: {n: int | None}"


@pytest.mark.parametrize(
    ("before", "after", "is_break"),
    [
        (f"internal: true, {RICH}", None, False),
        (f"internal: true, {RICH}", "retryable: true", False),
        (RICH, f"internal: true, {RICH}", False),
        (RICH, "internal: true", True),
        ("reported_by: die", "reported_by: [die, fail]", False),
        ("reported_by: die", "class: shop.A", False),
        ("reported_by: die", "description: Generated.", False),
        ("reported_by: die, messages: [Gone]", "reported_by: die, messages: [{text: Gone, internal: true}]", False),
        ("reported_by: die", None, True),
        ("class: shop.A", "reported_by: die", True),
        ("description: Generated.", "reported_by: die", True),
    ],
)
def test_diff_reports_each_change_and_fails_only_for_a_break(project, before, after, is_break):
    def catalog(name, keys):
        entry = f"  A: {{summary: s, {keys}}}\n" if keys else ""
        outputs = "outputs: {python: ../shop, typescript: ../errors.ts}"
        return project.write(
            f"catalog/{name}", f"{HEAD}{outputs}\nerrors:\n  B: {{summary: s, class: shop.B}}\n{entry}"
        )

    findings = errdex.diff(catalog("before.yaml", before), catalog("errors.yaml", after)).findings
    assert findings
    assert any(finding.is_error for finding in findings) == is_break


def test_a_reported_grandparent_is_one_finding(project):
    project.define(
        "errors: {A: {summary: s, reported_by: die}, B: {summary: s, extends: A}, C: {summary: s, extends: B}}"
    )
    assert [finding.code for finding in project.findings()] == ["EDX221"]
