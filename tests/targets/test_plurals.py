"""A plural reads the same in Python, in TypeScript, on the pages and in the lookup."""

import json

import errdex
import pytest
from node_tools import needs_node, python_bodies, tsc, typescript_bodies
from support import HEAD

CATALOG = """
    errors:
      TooMany:
        summary: Too many.
        http_status: 409
        fields: {books: int, days: int | None, fines: {type: int | None, private: true}}
        message:
          - {count: books, one: You have a book, other: "You have {books:,} books"}
          - {count: days, one: " since yesterday", other: " for {days} days"}
          - {count: fines, one: " and a fine", other: " and fines"}
        hint: {count: books, one: Return it., other: Return them.}
"""
CASES = [
    ({"books": 1}, "You have a book", "Return it."),
    ({"books": 0, "days": 1}, "You have 0 books since yesterday", "Return them."),
    ({"books": 1200, "days": 3}, "You have 1,200 books for 3 days", "Return them."),
]


@pytest.fixture
def library(project):
    return project.define(CATALOG, outputs=", typescript: ../errors.ts")


@pytest.mark.parametrize(("fields", "message", "hint"), CASES)
def test_the_count_chooses_the_form_and_a_private_count_hides_its_part(library, fields, message, hint):
    error = library.imported().TooMany(**fields, fines=1)
    assert (str(error), error.hint) == (f"{message} and a fine", hint)
    assert (error.to_dict()["message"], error.to_dict()["hint"]) == (message, hint)
    assert errdex.explain(str(error), library.catalog).matches[0].name == "TooMany"


@needs_node
def test_typescript_agrees(library):
    package, cases = library.imported(), [("TooMany", fields) for fields, _, _ in CASES]
    assert tsc(library.root / "errors.ts") == ""
    assert typescript_bodies(library.root / "errors.ts", cases) == python_bodies(
        package, errdex.load(library.catalog), cases
    )


def test_the_pages_and_the_export_have_both_forms(library):
    library.generate()
    for page in ("reference.md", "site/errors/toomany.md"):
        assert all(
            text in library.read(page)
            for text in ("a book since yesterday", " books for ", "Return it.", "Return them.")
        )
    assert '{"count": "books", "one": "Return it.", "other": "Return them."}' in json.dumps(
        json.loads(library.read("errors.json"))
    )


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("{count: name, one: a, other: b}", "must be an int field"),
        ("{count: boks, one: a, other: b}", "boks"),
        ("{count: books, one: '{nope}', other: b}", "nope"),
        ("{count: books, one: '{', other: b}", "message.one is not a valid template"),
        ("{count: books, one: a}", "other"),
        ("{count: books, one: a, other: b, few: c}", "few"),
        ("[Cannot read: it, b]", "must be quoted"),
    ],
)
def test_a_faulty_plural_is_one_finding(project, message, said):
    [finding] = project.findings(
        f"{HEAD}errors: {{A: {{summary: s, fields: {{books: int, name: str}}, message: {message}}}}}"
    )
    assert said in finding.message
