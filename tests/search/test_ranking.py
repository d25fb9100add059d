import errdex
import pytest
from errdex.search.finder import Finder
from errdex.search.index import index_of
from lookup_cases import APPLICATION, RANKING_CASES, SEVERAL_ERRORS, UNKNOWN_CODES


@pytest.fixture
def finder(project):
    project.write(project.catalog, APPLICATION)
    return Finder(index_of(errdex.load(project.catalog)))


@pytest.fixture
def find(finder):
    return finder.find


@pytest.mark.parametrize(("text", "openings"), SEVERAL_ERRORS, ids=range(len(SEVERAL_ERRORS)))
def test_each_sure_error_is_listed_and_the_main_one_first(finder, text, openings):
    sure = finder.sure(text)
    assert [result.message[: len(opening)] for result, opening in zip(sure, openings, strict=True)] == openings
    assert [result for result in finder.find(text).results if result.is_sure] == sure


@pytest.mark.parametrize(("level", "name"), [("ERROR", "GrainError"), ("WARNING", "LoggedWarning")])
def test_the_level_tells_a_warning_from_an_error_of_the_same_words(finder, level, name):
    assert [result.topic["name"] for result in finder.sure(f"10:00:01 {level} mill.bins Bin full")] == [name]


def test_explain_prints_every_sure_error(project, finder):
    report = project.run("explain", "No stone fits rye\n--auth required").stdout
    assert "\nAlso in the text: UsageError\n  Message: --auth required\n" in report


@pytest.mark.parametrize(("text", "names", "is_sure"), RANKING_CASES, ids=range(len(RANKING_CASES)))
def test_what_comes_first_and_how_sure_it_is(find, text, names, is_sure):
    answer = find(text)
    assert [result.topic["name"] for result in answer.results][: len(names) or None] == names
    assert answer.is_sure is is_sure


@pytest.mark.parametrize(("text", "code"), UNKNOWN_CODES)
def test_an_unknown_code_is_named_in_any_spelling(find, text, code):
    assert find(text).unknown_code == code


@pytest.mark.parametrize("text", ["The wheel turns backwards at 3 rpm", "The sieve has a negative mesh of -1"])
def test_the_fix_for_an_internal_error_is_not_sure_of_a_bug(find, text):
    assert find(text).results[0].fix == (
        "Check your input, and how you call Mill. "
        "If both are right, this may be a bug: report it at https://example.com/mill/issues"
    )


def test_the_summary_of_an_error_call_is_no_message(find):
    assert not find("The command line makes no sense.").is_sure


def test_a_short_message_that_fits_whole_beats_an_entry_that_shares_words(project):
    project.define("""
        errors:
          Logged: {reported_by: log_error, summary: Logged., messages: ["HTTP {status} {reason}"]}
          Warned: {reported_by: warnings.warn, summary: A warning that mill gives., messages: [The plugin is too old]}
    """)
    assert errdex.explain("mill: warning: HTTP 404 Gone", project.catalog).matches[0].name == "Logged"
