"""Which entry a call's message belongs to, and what `import`, `harvest` and `check` leave out."""

import errdex
import pytest
from errdex.sources.entries.call_sorts import item_for

MAIN = """\
import sys

def main(self, parser, LOG, logger):
    parser.error("--resume needs --output")
    self.log.error("The till jams")
    LOG.error("No shelf holds %s", item)
    logger.exception("The door is stuck")
    sys.exit("The shop is shut")
    raise ValueError("No coins")
"""


@pytest.fixture
def shop(project):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/main.py", MAIN)
    project.report = project.run("import", "src/shop", "--full").stdout
    project.generate()
    return project


def edit_catalog(shop, old, new):
    assert old in shop.read(shop.catalog)
    shop.write(shop.catalog, shop.read(shop.catalog).replace(old, new).encode())
    shop.generate()


def texts(shop):
    errors = errdex.load(shop.catalog).errors
    return {name: [message.template.text for message in error.messages] for name, error in errors.items()}


def codes(shop):
    return [finding.code for finding in errdex.check(shop.catalog).findings]


def assert_settled(shop):
    before = shop.read(shop.catalog)
    assert codes(shop) == []
    assert shop.run("harvest").returncode == 0
    assert shop.read(shop.catalog) == before


def test_calls_of_one_sort_share_an_entry(shop):
    assert texts(shop) == {
        "ValueError": ["No coins"],
        "UsageError": ["--resume needs --output"],
        "LoggedError": ["The till jams", "No shelf holds {item}", "The door is stuck"],
        "FatalError": ["The shop is shut"],
    }
    assert "LoggedError: 3 messages of log.error, LOG.error, logger.exception" in shop.report
    assert_settled(shop)


def test_a_new_call_joins_its_sort_under_any_key(shop):
    edit_catalog(shop, "LoggedError:", "InTheLog:")
    shop.write("src/shop/till.py", "_logger.critical('The till is on fire')")
    assert codes(shop) == ["EDX323"]
    assert "added the call _logger.critical to InTheLog" in shop.run("harvest").stdout
    assert texts(shop)["InTheLog"][-1] == "The till is on fire"
    assert_settled(shop)


def test_a_call_that_is_renamed_fails_the_check_though_its_message_is_listed(shop):
    shop.write("src/shop/main.py", MAIN.replace("LOG", "LOGGER"))
    assert codes(shop) == ["EDX323"]
    assert "added the call LOGGER.error to LoggedError" in shop.run("harvest").stdout
    assert_settled(shop)


def test_the_longest_item_wins_and_entries_may_share_it(shop):
    entries = """errors:
  Any: {reported_by: error, summary: s}
  Till: {reported_by: till.log.error, summary: s}
  Coins: {reported_by: till.log.error, summary: s, messages: [Out of coins]}
"""
    edit_catalog(shop, "errors:\n", entries)
    shop.write("src/shop/till.py", "till.log.error('Out of coins')\ntill.log.error('No key')\nblog.error('No post')")
    shop.run("harvest")
    found = texts(shop)
    assert [found[name] for name in ("Any", "Till", "Coins")] == [["No post"], ["No key"], ["Out of coins"]]
    assert_settled(shop)


def test_without_reports_calls_are_left_alone(shop):
    edit_catalog(shop, ", reports,", ",")
    shop.write("src/shop/till.py", "import sys\nsys.exit('The till is locked')\nlog.error(text)")
    assert_settled(shop)
    assert errdex.check(shop.catalog).coverage.unread == 0


def test_what_only_a_bug_causes_is_internal(shop):
    shop.write("src/shop/till.py", "raise AssertionError('The till has two drawers')")
    shop.run("harvest")
    errors = errdex.load(shop.catalog).errors
    assert [name for name, error in errors.items() if error.internal] == ["AssertionError"]


def test_texts_that_were_not_read_are_counted(shop):
    shop.write("src/shop/till.py", "raise ValueError(input())\nlog.error(input())")
    assert errdex.check(shop.catalog).coverage == (0, 0, 6, 6, 2)
    assert "The text of 2 more errors could not be read." in shop.run("check").stdout


@pytest.mark.parametrize("pattern", ["contrib", "contrib/**", "*/t*.py", "**/till.py", "con*"])
def test_an_excluded_file_adds_nothing_and_loses_nothing(shop, pattern):
    till = "class TillError(Exception): pass\nraise TillError('The till is locked')\n"
    shop.write("src/shop/contrib/till.py", till)
    shop.run("harvest")
    edit_catalog(shop, "sources:\n", f"sources:\n  code_pattern: T-[0-9]+\n  exclude: ['../src/shop/{pattern}']\n")
    for more in ("class KeyLost(Exception): pass\nraise KeyLost('T-1: The key is lost')", "{% if key %}"):
        shop.write("src/shop/contrib/till.py", till + more)
        assert_settled(shop)
    shop.write("src/shop/main.py", MAIN.replace("No coins", "No notes"))
    assert codes(shop) == ["EDX321", "EDX323"]


def test_an_ignored_line_adds_nothing_and_loses_nothing(shop):
    shop.write("src/shop/till.py", "class TillError(Exception): pass\nraise TillError('The till is locked')\n")
    shop.run("harvest")
    edit_catalog(shop, "sources:\n", "sources:\n  code_pattern: T-[0-9]+\n")
    lines = [
        *shop.read("src/shop/till.py").splitlines(),
        "class KeyLost(Exception): pass",
        "log.error('The key is lost')",
        "CODE = 'T-1'",
    ]
    shop.write("src/shop/till.py", "".join(f"{line}  # errdex: ignore\n" for line in lines))
    assert_settled(shop)


def test_import_takes_in_what_its_own_listing_makes_count(project):
    project.write("src/shop/till.py", "parser.error('The till is locked')\nparser.error('locked')\n")
    project.run("import", "src/shop")
    project.generate()
    assert_settled(project)


@pytest.mark.parametrize(
    ("calls", "item"),
    [(("self.report_error", "shop.Till.report_error"), "report_error"), (("log.error", "shop.log.error"), "log.error")],
)
def test_a_telling_method_is_listed_once_for_all_classes(calls, item):
    assert item_for(calls) == item


def test_a_call_that_counts_only_once_it_is_listed_is_imported_too(project):
    project.write("src/shop/__init__.py", "")
    project.write(
        "src/shop/checks.py",
        """
        def stock():
            def report(message):
                logger.error(message)

            report("The shelf is empty")

        def count(report):
            report("The till is short")
        """,
    )
    assert project.run("import", "src/shop").returncode == 0
    assert "The till is short" in project.read(project.catalog)
    assert errdex.check(project.catalog, strict=True).ok


def test_the_parser_of_a_language_says_nothing_of_the_command_line(project):
    project.write("src/lang/tags.py", 'def read(parser):\n    parser.fail("The tag is not closed")\n')
    assert project.run("import", "src/lang").returncode == 0
    assert project.run("explain", "The tag is not closed").stdout.startswith("ReportedError")
