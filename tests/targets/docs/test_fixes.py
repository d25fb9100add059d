import re

import pytest
from errdex.model import Placeholder
from errdex.model.issue_search import issue_search_url


@pytest.mark.parametrize(
    ("issues_url", "search"),
    [
        ("https://github.com/a/b/issues", "https://github.com/a/b/issues?q="),
        ("https://github.com/a/b/issues/new/choose?x=1", "https://github.com/a/b/issues?q="),
        ("https://git.example/a/b/c/-/issues/new", "https://git.example/a/b/c/-/issues?state=all&search="),
        ("https://codeberg.org/a/b/issues/", "https://codeberg.org/a/b/issues?state=all&q="),
        ("https://example.org/contact", None),
        (None, None),
    ],
)
def test_a_search_has_the_words_and_no_operator(issues_url, search):
    pieces = ['Bad: "', Placeholder("name", None, ""), '" --reçu']
    assert issue_search_url(issues_url, pieces) == (search and f"{search}Bad+re%C3%A7u")


@pytest.mark.parametrize(
    ("keys", "times"),
    [
        ("", 1),
        ("hint: Wait.", 0),
        ("internal: true", 0),
        ("troubleshooting: [{symptom: s, fix: f}]", 0),
        ("messages: [One, Two, {text: Three, hint: Wait.}, {text: Four, internal: true}]", 1),
        ("messages: [One, Two, Three]", 1),
        ("messages: [{text: One, hint: Wait.}]", 0),
        ("messages: [One], hint: Wait.", 0),
    ],
)
def test_a_page_says_where_no_fix_is_written(project, keys, times):
    project.define(f"errors: {{Top: {{summary: s, {keys}}}}}").generate()
    assert project.read("site/errors/top.md").count("No fix is written yet") == times


def test_an_earlier_wording_never_takes_an_anchor_twice(project):
    messages = "[{text: One, was: [Two, Old, One]}, {text: Two, was: [Old]}]"
    project.define(f"errors: {{Top: {{summary: s, messages: {messages}}}}}").generate()
    assert sorted(re.findall(r'id="message-([a-z]+)', project.read("site/errors/top.md"))) == ["old", "one", "two"]


def test_a_hints_placeholder_is_marked_and_its_fields_come_after_the_advice(project):
    entry = "{summary: s, fields: {n: int, why: Why}, hint: 'Wait {n} s, or run `go {n}`.'}"
    project.define(f"reasons: {{Why: {{codes: {{full: Full.}}}}}}\nerrors: {{Top: {entry}}}").generate()
    page = project.read("site/errors/top.md")
    assert "Wait `{n}` s, or run `go {n}`." in page
    headings = ["What to do", "Reasons: Why", "Fields", "Details", "How to catch it"]
    assert re.findall("^## (.*)", page, re.MULTILINE) == headings


def test_a_status_lists_its_errors_before_it_speaks_of_unexpected_ones(project):
    codes = "exit_codes: {FAILED: {value: 1, summary: It failed.}}\ncli: {on_unexpected: FAILED}\n"
    project.define(codes + "errors: {Top: {summary: s, exit: FAILED}}").generate()
    page = project.read("site/exit-codes.md")
    assert page.index("[Top]") < page.index("It is also given for an unexpected exception")
