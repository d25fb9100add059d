"""Which changes of a text `harvest` follows, with the old code in git and without."""

import errdex
import pytest
import yaml
from errdex.adopt.folder import import_folder
from errdex.api import adopting

STORED = "The parcel that was sent to the depot in {town} is too {size} for any of the lockers there"


def raising(text, function="take", condition="item", cls="Stock"):
    return f"def {function}(item, town):\n    if {condition}:\n        raise {cls}(f{text!r})\n"


def write(project, files):
    project.write("src/shop/__init__.py", "class Stock(Exception): pass\nclass Till(Exception): pass\n")
    for name, source in files.items():
        project.write(f"src/shop/{name}.py", f"from shop import Stock, Till\n{source}")


def hinted_after(project, text, before, after, commits=()):
    """The current texts that have the hint of `text` once the files have changed."""
    write(project, before)
    import_folder(project.root / "src/shop", project.catalog, {})
    catalog = yaml.safe_load(project.read(project.catalog))
    messages = catalog["errors"]["Stock"]["messages"]
    messages[messages.index(text)] = {"text": text, "hint": "Wait."}
    project.write(project.catalog, yaml.safe_dump(catalog))
    if "before" in commits:
        project.commit()
    write(project, after)
    if "after" in commits:
        project.commit()
    adopting.harvest(project.catalog)
    hinted = [item for error in errdex.load(project.catalog).errors.values() for item in error.messages if item.hint]
    assert len(hinted) == 1
    return [item.template.text for item in hinted if not item.former]


@pytest.mark.parametrize("commits", [(), ("before",)])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The shop opens before noon", "The shop opens after noon"),
        ("The item is already in the cart", "The item is not in the cart"),
        ("The shelf in the cellar is locked", "The shelf in the cellar isn't locked"),
        ("The weight must be >= {item} grams", "The weight must be <= {item} grams"),
        ("The weight must be 1 or more", "The weight must be -1 or more"),
        ("Cannot read from the input tray", "Cannot write to the output tray"),
        ("Cannot convert pounds to grams", "Cannot convert grams to pounds"),
        ("Cannot install the till driver", "Cannot uninstall the till driver"),
        ("The till address must use http", "The till address must use https"),
        ("Die Datei {item} existiert", "Die Datei {item} existiert nicht"),
        (STORED.replace("{size}", "wide"), STORED.replace("{size}", "narrow")),
    ],
)
def test_an_opposite_gets_no_hint_even_in_the_same_place(project, old, new, commits):
    assert hinted_after(project, old, {"a": raising(old)}, {"a": raising(new)}, commits) == []


@pytest.mark.parametrize("commits", [(), ("before",)])
@pytest.mark.parametrize("function", ["take", "send"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The packed parcel weight is too high", "The packed parcel weight is too low to be charged for"),
        ("Cannot ship: the depot is closed", "Cannot ship: no address was given for the parcel"),
    ],
)
def test_another_check_gets_no_hint(project, old, new, function, commits):
    after = {"a": raising(new, function, "not item")}
    assert hinted_after(project, old, {"a": raising(old)}, after, commits) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Could not open the till", "Unable to open till."),
        ("The parcel was not recieved", "The parcels were not received"),
        ("The till needs firmware 2.1", "The till needs firmware 3.0.4"),
        ("The till is not open", "The till is not open. Do not wait here."),
        ("Cannot open the front door", "Cannot open the {item} door"),
        ("Cannot log in to the till", "Cannot login to the till"),
        ("The order must namethe shelf", "The order must name the shelf"),
        ("Not such shelf: {item}", "No such shelf: {item}"),
        ("The till is out of coins; ask at the desk", "The till is out of coins"),
    ],
)
def test_a_text_that_takes_nothing_back_keeps_its_hint(project, old, new):
    assert hinted_after(project, old, {"a": raising(old)}, {"a": raising(new)}) == [new]


@pytest.mark.parametrize("commits", [(), ("before",), ("before", "after")])
def test_git_shows_that_a_rewritten_text_is_the_same_raise(project, commits):
    old, new = "No shelf holds {item}", "We have run out, so come back tomorrow"
    assert hinted_after(project, old, {"a": raising(old)}, {"a": raising(new)}, commits) == [new] * bool(commits)


@pytest.mark.parametrize(
    ("new", "is_followed"), [("Taking {item} from the depot instead", False), ("No shelf holds {item}.", True)]
)
def test_an_error_that_became_a_warning_keeps_its_hint_only_with_its_words(project, new, is_followed):
    old = "No shelf holds {item}"
    warning = "import logging\n" + raising(new).replace("raise Stock", "logging.warning")
    assert hinted_after(project, old, {"a": raising(old)}, {"a": warning}, ["before"]) == [new] * is_followed


@pytest.mark.parametrize(
    ("function", "condition", "is_followed"),
    [("take", "town > 5", True), ("send", "item > 5", True), ("take", "item < 5", False), ("send", "town > 5", False)],
)
def test_git_shows_that_a_check_was_renamed_or_moved(project, function, condition, is_followed):
    old, new = "The packed parcel is over the weight limit", "Packed parcel weight exceeds what we take"
    before, after = {"a": raising(old, condition="item > 5")}, {"a": raising(new, function, condition)}
    assert hinted_after(project, old, before, after, ["before"]) == [new] * is_followed


def test_a_scrap_of_a_text_is_not_its_rewording(project):
    old = "Cannot download the support package for {item}"
    before, after = {"a": raising(old)}, {"a": raising("support package", condition="town")}
    assert hinted_after(project, old, before, after, ["before"]) == []


@pytest.mark.parametrize("commits", [(), ("before",)])
def test_a_short_text_in_another_file_is_another_error(project, commits):
    old, kept = "The item is not available", raising("Shut", "close")
    before = {"a": raising(old) + kept}
    after = {"a": kept, "b": raising(f"{old}. It may be banned here", "export")}
    assert hinted_after(project, old, before, after, commits) == []


@pytest.mark.parametrize(
    ("function", "condition", "is_followed"), [("take", "town", True), ("pay", "item", True), ("pay", "town", False)]
)
def test_git_shows_whether_another_class_took_over(project, function, condition, is_followed):
    text = "The line timed out"
    after = {"a": raising(text, function, condition, cls="Till")}
    assert hinted_after(project, text, {"a": raising(text)}, after, ["before"]) == [text] * is_followed


@pytest.mark.parametrize(("name", "is_followed"), [("OLD", True), ("OTHER", False)])
def test_a_constant_is_known_by_its_name_and_not_by_its_place(project, name, is_followed):
    old = "Paying by cheque at the front desk is deprecated and will be removed in a later release"
    new = "Sending a parcel without any label is deprecated and will be removed in a later release, so print one"
    before, after = {"a": f"OLD = Stock({old!r})\n"}, {"a": f"{name} = Stock({new!r})\n"}
    assert hinted_after(project, old, before, after, ["before"]) == [new] * is_followed


@pytest.mark.parametrize(
    "source",
    [
        "def take(item):\n    if item:\n        return\n    else:\n        raise Stock({!r})\n",
        "def take(item):\n    try:\n        item.pop()\n    except KeyError:\n        raise Stock({!r})\n",
    ],
    ids=["else", "except"],
)
def test_a_message_is_followed_in_any_kind_of_branch(project, source):
    old, new = "The shelf has no such item", "Sorry, the shelf in the shop has no such item today"
    assert hinted_after(project, old, {"a": source.format(old)}, {"a": source.format(new)}, ["before"]) == [new]
