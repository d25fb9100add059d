"""`--codes`, `add --message` and `todo`: from an imported list to a reference."""

import json
from datetime import datetime

import errdex
import pytest

STOCK = '''\
class ShopError(Exception):
    """Something failed in the shop."""


class StockError(ShopError):
    pass


def take(item, parser, reason):
    raise StockError("The stock is being counted")
    raise StockError(f"No shelf holds {item}")
    raise StockError(f"No shelf holds {item.name}")
    raise AssertionError("Shelves cannot move yet")
    parser.error("give an item to take")
    parser.error("give only one item")
    raise StockError(reason)
'''


@pytest.fixture
def sources(project):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/stock.py", STOCK)
    return project


@pytest.fixture
def shop(sources):
    succeed(sources, "import", "src/shop")
    sources.generate()
    sources.write("catalog/before.yaml", sources.read(sources.catalog))
    return sources


def succeed(project, *arguments):
    result = project.run(*arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def edit(project, old, new):
    text = project.read(project.catalog)
    assert old in text
    project.write(project.catalog, text.replace(old, new, 1))


def codes(project):
    return {name: error.code for name, error in errdex.load(project.catalog).errors.items()}


def todo(project):
    items = json.loads(succeed(project, "todo", "--format", "json"))
    return [(item["name"], item["message"], item["lacks"], [at["line"] for at in item["places"]]) for item in items]


NUMBERED = {"ShopError": "S-09", "StockError": "S-10", "AssertionError": None, "UsageError": "S-11"}


def test_import_numbers_all_but_internal_errors(sources):
    assert "numbered 3 errors: S-09 (ShopError) to S-11" in succeed(sources, "import", "src/shop", "--codes", "S-09")
    assert codes(sources) == NUMBERED
    assert "redirects" not in sources.read(sources.catalog)


def test_import_numbers_a_module_too(project):
    project.write("src/app/errors.py", "class AppError(Exception): ...\n")
    succeed(project, "import", "src/app/errors.py", "--codes", "007")
    assert codes(project) == {"AppError": "007"}


def test_numbering_breaks_nothing_and_happens_once(shop):
    edit(shop, "  StockError:\n", "  StockError:\n    redirects: older\n")
    succeed(shop, "harvest", "--codes", "S-09")
    assert codes(shop) == NUMBERED
    assert errdex.load(shop.catalog).errors["StockError"].redirects == ("older", "stockerror")
    succeed(shop, "diff", "--against", "catalog/before.yaml")
    succeed(shop, "check", "--strict")
    before = shop.snapshot()
    assert "has one already" in succeed(shop, "harvest", "--codes", "S-09")
    assert shop.snapshot() == before


def test_numbering_skips_taken_codes_and_takes_in_new_entries(shop):
    edit(shop, "  StockError:\n", "  StockError:\n    code: E1\n")
    edit(shop, "errors:\n", "retired: {E3: Gone.}\nerrors:\n")
    shop.write("src/shop/till.py", "class TillError(Exception): ...\n")
    succeed(shop, "harvest", "--codes", "E1")
    assert [*codes(shop).values()] == ["E2", "E1", None, "E4", "E5"]
    assert errdex.load(shop.catalog).errors["TillError"].redirects == ()


@pytest.mark.parametrize("command", [["import", "src/shop", "-c", "other.yaml"], ["harvest"]])
def test_a_first_code_needs_a_number(shop, command):
    before = shop.snapshot()
    result = shop.run(*command, "--codes", "APP")
    assert (result.returncode, shop.snapshot()) == (2, before)
    assert "APP-001" in result.stderr


def test_harvest_gives_the_codes_that_are_required(shop):
    succeed(shop, "harvest", "--codes", "S-09")
    edit(shop, "  ShopError:\n", "  ShopError:\n    require: [code]\n")
    classes = "class Till(ShopError): ...\nclass Drawer(Till): ...\nclass OtherError(Exception): ...\n"
    shop.write("src/shop/till.py", f"from shop.stock import ShopError\n{classes}")
    succeed(shop, "harvest")
    assert codes(shop) == {**NUMBERED, "Till": "S-12", "Drawer": "S-13", "OtherError": None}


def test_diff_shows_the_redirect_for_a_first_code(shop):
    edit(shop, "  StockError:\n", "  StockError:\n    code: E1\n")
    assert "`redirects: [stockerror]`" in shop.run("diff", "--against", "catalog/before.yaml").stdout
    edit(shop, "  StockError:\n", "  StockError:\n    redirects: [stockerror]\n")
    succeed(shop, "diff", "--against", "catalog/before.yaml")


def test_add_makes_fields_of_placeholders(project):
    project.define("errors: {P: {summary: s, require: [hint], fields: {size: int}}}")
    succeed(project, "add", "Full", "--message", "{disk!r} {{has}} {size}", "--hint", "Ask {owner}.", "--code", "07")
    error = project.imported().Full(disk="a", size=3, owner="root")
    assert (error.message, error.hint, error.code) == ("'a' {has} 3", "Ask root.", "07")
    fields = errdex.load(project.catalog).errors["Full"].fields
    assert {name: field.type.text for name, field in fields.items()} == {"size": "int", "disk": "str", "owner": "str"}


def test_add_gives_a_field_the_type_that_its_formats_need(project):
    message = "{a:,>3} {b} {b:,} {c:,} {c:.1f} {d!r:.2} {e:03} {f:%Y-%m-%d} {g:.0%} {h:.1} {i:#x}"
    values = ["a", 1000, 0.25, "d", 7, datetime(2020, 1, 2), 0.5, "hh", 255]
    given = dict(zip("abcdefghi", values, strict=True))
    project.define("errors: {P: {summary: s}}")
    succeed(project, "add", "Full", "--message", message)
    assert project.imported().Full(**given).message == message.format(**given)
    fields = errdex.load(project.catalog).errors["Full"].fields
    types = " ".join(field.type.text for field in fields.values())
    assert types == "str int float str int datetime.datetime float str int"


@pytest.mark.parametrize("option", [["--message", "a {"], ["--message", "a {}"], ["--code", "E1"]])
def test_add_changes_nothing_for_a_bad_message_or_code(project, option):
    before = project.define("errors: {P: {summary: s, code: E1}}").snapshot()
    assert project.run("add", "New", *option).returncode == 3
    assert project.snapshot() == before


@pytest.mark.parametrize(
    ("origin", "listed", "typed"),
    [("StockError", "No shelf holds {item}", "No shelf holds {x}"), ("UsageError", *["give only one item"] * 2)],
)
def test_add_moves_a_listed_message_with_its_hint(shop, origin, listed, typed):
    edit(shop, f"- {listed}", f'- {{text: "{listed}", hint: Order it., was: [No such thing]}}')
    edit(shop, f"  {origin}:\n", f"  {origin}:\n    http_status: 409\n")
    assert f"moved here from {origin}" in succeed(shop, "add", "New", "--message", typed, "--code", "E1")
    succeed(shop, "harvest")
    errors = errdex.load(shop.catalog).errors
    old, new = errors[origin], errors["New"]
    assert (new.class_path, new.reported_by, new.http_status) == (old.class_path, old.reported_by, 409)
    (message,) = new.messages
    assert (message.template.text, message.hint, message.was[0].text) == (listed, "Order it.", "No such thing")
    assert len(old.messages) == 1
    best = errdex.explain(listed.format(item="tea"), shop.catalog).matches[0]
    assert (best.code, best.fix) == ("E1", "Order it.")
    succeed(shop, "check", "--strict")


def test_add_asks_which_entry_a_shared_message_leaves(shop):
    edit(shop, "- give only one item", "- The stock is being counted")
    command = ["add", "New", "--message", "The stock is being counted"]
    assert "StockError and by UsageError" in shop.run(*command).stderr
    assert "moved here from UsageError" in succeed(shop, *command, "--extends", "UsageError")


def test_todo_lists_the_most_used_first(shop):
    assert todo(shop) == [
        ("StockError", None, "summary", [10, 11, 12, 16]),
        ("UsageError", None, "summary", [14, 15]),
        ("StockError", "No shelf holds {item}", "hint", [11, 12]),
        ("UsageError", "give an item to take", "hint", [14]),
        ("UsageError", "give only one item", "hint", [15]),
        ("StockError", "The stock is being counted", "hint", [10]),
        ("StockError", None, "text", [16]),
    ]
    assert "No shelf holds {item}\n    at src/shop/stock.py:11, src/shop/stock.py:12\n" in succeed(shop, "todo")


def test_todo_leaves_out_what_is_written_former_or_internal(shop):
    edit(shop, "summary: Stock error.", "summary: The item cannot be taken.\n    hint: Wait.")
    edit(shop, "- give an item to take", "- {text: give an item to take, internal: true}")
    edit(
        shop, "- give only one item", "- {text: give only one item, hint: Drop one.}\n      - {text: Old, former: true}"
    )
    assert todo(shop) == [("UsageError", None, "summary", [15]), ("StockError", None, "text", [16])]


def test_todo_counts_the_raises_of_a_class_that_words_itself(sources):
    closed = 'class ClosedError(Exception):\n    message = "The shop is closed"\n'
    sources.write("src/shop/door.py", closed + "raise ClosedError()\n" * 3)
    succeed(sources, "import", "src/shop")
    hints = [item for item in todo(sources) if item[2] == "hint"]
    assert hints[0] == ("ClosedError", "The shop is closed", "hint", [3, 4, 5])


def test_todo_without_sources(project):
    project.define("errors: {P: {summary: Any failure.}, DiskFullError: {extends: P, summary: Disk full.}}")
    assert todo(project) == [("DiskFullError", None, "hint", []), ("DiskFullError", None, "summary", [])]
    project.define("errors: {P: {summary: Any failure., hint: Retry.}}")
    assert succeed(project, "todo") == "Nothing is left to write.\n"


def test_add_says_when_a_moved_hint_hides_the_given_one(shop):
    edit(shop, "- give only one item", "- {text: give only one item, hint: Drop one.}")
    assert "keeps its own hint" in succeed(shop, "add", "New", "--message", "give only one item", "--hint", "Other.")


def test_diff_notes_a_new_earlier_wording(shop):
    edit(shop, "- give only one item", "- {text: give only one item, was: [one item only]}")
    assert "the earlier wordings of" in succeed(shop, "diff", "--against", "catalog/before.yaml")


def test_todo_counts_each_raise_of_a_shared_text(sources):
    raises = "    raise ValueError(text)\n" * 3
    sources.write("src/shop/door.py", f'def enter():\n    text = "The door is locked"\n{raises}')
    succeed(sources, "import", "src/shop")
    hints = [item for item in todo(sources) if item[2] == "hint"]
    assert hints[0] == ("ValueError", "The door is locked", "hint", [3, 4, 5])
