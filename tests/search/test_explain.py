import json

import errdex
import pytest
from errdex.search.finder import Finder
from errdex.search.index import index_of
from lookup_cases import CASES, TRACEBACK
from support import ROOT

CATALOG = ROOT / "catalog/errors.yaml"


@pytest.fixture(scope="module")
def finder():
    return Finder(index_of(errdex.load(CATALOG)))


@pytest.mark.parametrize(("text", "name"), CASES, ids=range(len(CASES)))
def test_the_right_entry_comes_first(finder, text, name):
    assert next((result.topic["name"] for result in finder.find(text).results), None) == name


def test_the_longest_code_wins_and_ordinary_words_are_not_names(project):
    project.define("""
        errors:
          Warning: {summary: Take care., code: A}
          Outer: {summary: Outer., code: A.B}
          Inner: {summary: Inner., code: A.B.C}
          Full: {summary: s, message: "Warning about the disk {name}", fields: {name: str}}
    """)
    find = Finder(index_of(errdex.load(project.catalog))).find
    assert [
        find(text).results[0].topic["name"] for text in ("A.B in A.B.C", "Warning about the disk A", "Warning: x")
    ] == [
        "Inner",
        "Full",
        "Warning",
    ]


def test_the_command_prints_the_name_and_code_then_causes_and_fixes(project):
    lines = project.run("explain", "la413", "-c", CATALOG).stdout.splitlines()
    assert lines[0] == "PayloadTooLargeError (LA-413)"
    assert "  Fix: Have tools return short results." in lines
    assert project.run("explain", "-", "-c", CATALOG, input=TRACEBACK).stdout.startswith("RunCancelledError\n")
    nothing = project.run("explain", "zebra", "-c", CATALOG)
    assert nothing.returncode == 1
    assert "EDX013" in nothing.stderr


def test_errdex_explains_its_own_codes_without_a_catalog(project):
    assert project.run("explain", "edx203").stdout.startswith("UnknownName (EDX203)\n")
    assert "Run `errdex generate`." in project.run("explain", "EDX302").stdout
    assert "as in `{path}`" in project.run("explain", "EDX210").stdout


@pytest.mark.parametrize(("text", "is_guess"), [("quota billing", True), ("la429", False)])
def test_a_match_by_words_alone_says_so(project, text, is_guess):
    lines = project.run("explain", text, "-c", str(CATALOG)).stdout.splitlines()
    assert lines[0] == "RateLimitError (LA-429)"
    assert ("shared words" in lines[1]) == is_guess


def test_the_api_and_the_json_form_agree(project):
    found = errdex.explain("[LA-429] Slow down", errdex.load(CATALOG))
    assert found == errdex.explain("[LA-429] Slow down", CATALOG)
    printed = json.loads(project.run("explain", "[LA-429] Slow down", "-c", CATALOG, "--format", "json").stdout)
    assert printed["sure"] is found.sure is True
    assert printed["matches"][0]["url"] == found.matches[0].url == "https://example.com/agent-errors/errors/la-429/"
    nothing = project.run("explain", "zebra", "-c", CATALOG, "--format", "json")
    assert (nothing.returncode, json.loads(nothing.stdout)["matches"]) == (1, [])


def test_a_message_with_another_ending_beats_one_that_is_only_its_start(project):
    start = "Division by zero. Use the safe operator to tolerate a divisor of 0 and get NULL instead."
    project.define(f"""
        errors:
          Interval: {{summary: s, message: "{start}"}}
          Number: {{summary: s, message: "{start} Or set {{key}} to false to bypass this.", fields: {{key: str}}}}
    """)
    found = errdex.explain(f"{start} Or set ansi to false (except for intervals) and try again.", project.catalog)
    assert (found.matches[0].name, found.sure) == ("Number", False)


def test_a_symptom_and_a_reason_bring_their_own_advice():
    symptom = errdex.explain("A long task shows nothing until it ends", CATALOG).matches[0]
    assert "stream=True" in symptom.fix
    assert symptom.url.endswith("/troubleshooting/#symptom-a-long-task-shows-nothing-until-it-ends")
    assert "more peers" in errdex.explain("Tool permission denied (multisig_no_quorum)", CATALOG).matches[0].fix


ENGINE = """
errors:
  EngineError: {summary: Base.}
  NoTable:
    {extends: EngineError, code: TABLE_OR_VIEW_NOT_FOUND, summary: s, message: "The table or view {t} cannot be found. Check the spelling.", fields: {t: str}, constants: {STATE: "42703"}}
  NoState: {extends: EngineError, code: STATE_LOST, summary: s, message: "Cannot find {t} in the state store", fields: {t: str}, constants: {STATE: "42703"}}
  Parse: {extends: EngineError, code: BAD_PROTOBUF, summary: s, message: "Unable to parse {t}.", fields: {t: str}}
  NoHint: {extends: EngineError, code: READ_FAILED.NO_HINT, summary: No hint., message: "Error while reading {t}.", fields: {t: str}}
  UndefinedColumn: {extends: EngineError, code: 42P10, summary: Undefined column.}
  Deadlock: {extends: EngineError, code: 40P01, summary: Deadlock detected.}
  Unique: {extends: EngineError, code: "23505", summary: Unique violation.}
  Driver: {extends: EngineError, code: DM-database-10002, summary: database driver}
  Connection: {extends: EngineError, code: DM-database-10003, summary: database driver}
"""


@pytest.mark.parametrize(
    ("text", "names", "is_sure"),
    [
        ("[NO_SUCH_TAG] Unable to parse widget.", ["Parse"], False),
        ("Cannot find my table", ["NoTable"], False),
        ("AnalysisException: Table or view not found: t1\n\tat org.a.b.State.store(State.scala:1)", ["NoTable"], False),
        ("TypeError: 'Table' object cannot be found", [], False),
        ('asyncpg.exceptions.UndefinedColumnError: column "c" does not exist', ["UndefinedColumn"], True),
        ("ERROR: deadlock detected\nDETAIL: Process 23505 waits for a lock.", ["Deadlock"], True),
        ("ERROR:  23505: duplicate key", ["Unique"], True),
        ("EngineError: value too long", ["EngineError"], False),
        ("[code=10003:class=database] database driver", ["Connection"], True),
        ("database driver", ["Driver", "Connection"], False),
        ("42703", ["NoTable", "NoState"], False),
        ("[STATE_LOST] x\nCaused by: a.B: [BAD_PROTOBUF] y", ["Parse", "NoState"], True),
    ],
)
def test_how_sure_it_is(project, text, names, is_sure):
    found = errdex.explain(text, project.define(ENGINE).catalog)
    assert [match.name for match in found.matches][: len(names) or None] == names
    assert found.sure is is_sure


def test_an_unknown_code_is_named_and_a_terse_summary_gets_its_message(project):
    project.define(ENGINE)
    assert "NO_SUCH_TAG is unknown" in project.run("explain", "[NO_SUCH_TAG] Unable to parse widget.").stdout
    assert "NO_SUCH_TAG is unknown" in project.run("explain", "[NO_SUCH_TAG]").stderr
    match = errdex.explain("[READ_FAILED.NO_HINT] Gone", project.catalog).matches[0]
    assert (match.message, match.url) == ("Error while reading {t}.", None)


DATABASE = """
    errors:
      Warning: {summary: A warning.}
      Truncation: {extends: Warning, summary: Cut., code: "01004"}
      Truncation2: {summary: Cut., code: "22001"}
      SerializationFailure: {summary: Try again., code: "40001"}
      UndefinedSavepoint: {summary: s, code: "3B001"}
      InvalidPassword: {summary: s, code: "28P01"}
      Overflow: {summary: s, code: "22003", fields: {what: str}, message: "{what}. Set strict to false to go on anyway."}
"""


@pytest.mark.parametrize(
    ("text", "name", "is_sure"),
    [
        ("driver.TruncationError: value too long", "Truncation2", True),
        ("driver.SerializationError: concurrent update", "SerializationFailure", True),
        ('ERROR: savepoint "a" does not exist\nHINT: invalid password', "UndefinedSavepoint", False),
        ('connection to the server failed: password authentication failed for user "app"', "InvalidPassword", False),
        ("The index 7 is outside of an array of 3 elements. Set strict to false to go on anyway.", "Overflow", False),
    ],
)
def test_a_driver_or_a_server_may_word_an_error_its_own_way(project, text, name, is_sure):
    project.define(DATABASE)
    found = errdex.explain(text, project.catalog)
    assert found.matches[0].name == name
    assert found.sure is is_sure


def test_words_decide_where_only_a_shared_opening_fits(project):
    opening = "Cannot resolve {x} due to a mismatch:"
    project.define(f"""
        errors:
          Any: {{summary: s, message: "{opening} {{why}}", fields: {{x: str, why: str}}}}
          Other: {{summary: s, message: "{opening} {{hint_text}}", fields: {{x: str, hint_text: str}}}}
          Width: {{summary: s, message: "{opening} both sides need equally many columns", fields: {{x: str}}}}
    """)
    found = errdex.explain(
        "cannot resolve 'a IN (b)' due to a mismatch: the two sides have not got equally many columns today",
        project.catalog,
    )
    assert (found.matches[0].name, found.sure) == ("Width", False)
    with_values = "Cannot resolve /data/columns/both-sides/part-00017.parquet due to a mismatch: 2024-03-01T12:00:00Z"
    assert errdex.explain(with_values, project.catalog).matches[0].name == "Any"


def test_a_driver_may_put_the_name_of_the_base_in_front(project):
    project.define("errors: {DepotError: {summary: s}, ShelfError: {summary: s, extends: DepotError}}")
    assert errdex.explain("driver.DepotShelfError: zebra", project.catalog).matches[0].name == "ShelfError"


def test_the_command_prints_a_reasons_trigger_and_a_deprecated_errors_successor(project):
    project.define("""
        reasons: {Why: {codes: {card_expired: {summary: The card is too old., trigger: Its date has passed.}}}}
        errors:
          Declined: {summary: Declined., fields: {why: Why}}
          OldRefusal: {summary: Refused., deprecated: {use: Declined}}
    """)
    assert "  Trigger: Its date has passed." in project.run("explain", "card_expired").stdout.splitlines()
    assert "Deprecated. Use Declined instead." in project.run("explain", "OldRefusal").stdout.splitlines()
