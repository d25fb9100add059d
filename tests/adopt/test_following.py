"""`harvest` takes what people wrote along when a message or a class changes."""

import errdex
import pytest
import yaml

HOLDS = "No shelf in the shop holds {item}"
HAS = "No shelf in the shop holds {item} for sale"
NOTED = f"""\
      # Above.
      - text: {HOLDS}  # Beside.
        hint: Order it.
        x-owner: stock
"""
NOTES = {"hint": "Order it.", "x-owner": "stock"}
FORMER = {"text": HOLDS, **NOTES, "former": True}


def code(project, classes=("Stock", "Till"), extra="", **raised):
    lines = [f"class {name}(Exception): pass" for name in classes]
    lines += ["def run(item):", "    pass"]
    lines += [f"    raise {name}(f{text!r})" for name, texts in raised.items() for text in texts]
    project.write("src/shop/__init__.py", "\n".join([*lines, extra]))


def catalog(project, stock=NOTED, till="", line_end="\n"):
    text = "errdex: 1\nproject: {name: shop}\nsources: {paths: [../src/shop], complete: [classes, messages]}\nerrors:\n"
    for name, messages in {"Stock": stock, "Till": till}.items():
        text += f"  {name}:\n    class: shop.{name}\n    summary: It failed.\n"
        text += f"    messages:\n{messages}" if messages else ""
    project.write(project.catalog, text.replace("\n", line_end).encode())


def drift(project):
    return [finding.code for finding in errdex.check(project.catalog).findings if finding.severity == "error"]


def harvest(project, remaining=()):
    """What it prints, and each entry's messages."""
    result = project.run("harvest")
    assert result.returncode == 0, result.stdout + result.stderr
    assert drift(project) == list(remaining)
    entries = yaml.safe_load(project.read(project.catalog))["errors"]
    return result.stdout, {name: entry["messages"] for name, entry in entries.items() if "messages" in entry}


def test_a_rewording_keeps_its_place_and_a_return_to_it_too(project):
    catalog(project)
    code(project, Stock=[HAS])
    printed, messages = harvest(project)
    assert messages == {"Stock": [{"text": HAS, **NOTES, "was": [HOLDS]}]}
    assert NOTED.replace(HOLDS, HAS) in project.read(project.catalog)
    assert f"followed a rewording in Stock\n  was: {HOLDS}\n  now: {HAS}\n" in printed
    assert "added" not in printed
    code(project, Stock=[HOLDS])
    assert harvest(project)[1] == {"Stock": [{"text": HOLDS, **NOTES, "was": [HAS]}]}


@pytest.mark.parametrize(
    "item", [f"{HOLDS}  # Mine.", f"{{text: '{HOLDS}', x-a: 1}}", f"{{text: '{HOLDS}', was: [Out]}}"]
)
def test_any_note_is_followed_and_kept(project, item):
    catalog(project, f"      - {item}\n")
    code(project, Stock=[HAS])
    [message] = harvest(project)[1]["Stock"]
    assert (message["text"], message["was"][-1]) == (HAS, HOLDS)
    catalog(project, f"      - {item}\n")
    code(project)
    [message] = harvest(project)[1]["Stock"]
    assert (message["text"], message["former"]) == (HOLDS, True)


def test_a_bare_message_is_replaced(project):
    catalog(project, f"      - {HOLDS}\n")
    code(project, Stock=[HAS])
    assert harvest(project)[1] == {"Stock": [HAS]}


@pytest.mark.parametrize("texts", [["The till is shut"], [HAS, HAS.replace("sale", "hire")]])
def test_in_doubt_it_is_former_until_it_returns(project, texts):
    catalog(project)
    code(project, Stock=texts)
    printed, messages = harvest(project)
    assert messages == {"Stock": [{"text": HOLDS, **NOTES, "former": True}, *texts]}
    assert f"as former\n  text: {HOLDS}\n  hint: Order it.\n" in printed
    code(project, Stock=[HOLDS])
    assert harvest(project)[1] == {"Stock": [{"text": HOLDS, **NOTES}]}


def test_a_bare_message_keeps_its_rewording_from_a_hinted_one(project):
    catalog(project, f"{NOTED}      - {HAS.lower()}\n")
    code(project, Stock=[HAS])
    assert harvest(project)[1] == {"Stock": [{"text": HOLDS, **NOTES, "former": True}, HAS]}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_move_takes_the_comments_too(project, line_end):
    catalog(project, line_end=line_end)
    code(project, Till=[HOLDS])
    assert "EDX321" in drift(project)
    printed, messages = harvest(project)
    assert messages == {"Till": [{"text": HOLDS, **NOTES}]}
    stock, till = project.read(project.catalog).split("  Till:")
    assert "#" not in stock
    assert till.splitlines()[-3:-1] == ["      # Above.", "      # Beside."]
    assert f"moved a message from Stock to Till\n  text: {HOLDS}\n" in printed


def test_two_classes_that_gain_a_text_get_no_hint(project):
    catalog(project)
    code(project, ("Stock", "Till", "Door"), Till=[HOLDS], Door=[HOLDS])
    assert harvest(project)[1] == {"Stock": [FORMER], "Till": [HOLDS], "Door": [HOLDS]}


@pytest.mark.parametrize("till", ["", f"      - {HOLDS}\n"])
@pytest.mark.parametrize(
    ("text", "expected"), [(HAS, [{"text": HAS, **NOTES, "was": [HOLDS]}]), ("Sold out", [FORMER, "Sold out"])]
)
def test_a_hint_stays_with_its_class_when_another_has_the_old_text(project, till, text, expected):
    catalog(project, till=till)
    code(project, Stock=[text], Till=[HOLDS])
    assert harvest(project)[1] == {"Stock": expected, "Till": [HOLDS]}


def test_a_class_that_always_had_the_text_gets_no_hint(project):
    catalog(project, till=f"      - {HOLDS}\n")
    code(project, Till=[HOLDS])
    assert harvest(project)[1] == {"Stock": [FORMER], "Till": [HOLDS]}


def test_a_class_that_later_gains_a_former_text_gets_no_hint(project):
    catalog(project, f"{NOTED}        former: true\n")
    code(project, Till=[HOLDS])
    assert harvest(project)[1] == {"Stock": [FORMER], "Till": [HOLDS]}


def test_a_move_overwrites_no_hint(project):
    catalog(project, till=f"      - {{text: '{HOLDS}', hint: Pay.}}\n")
    code(project, Till=[HOLDS])
    assert harvest(project)[1] == {
        "Stock": [{"text": HOLDS, **NOTES, "former": True}],
        "Till": [{"text": HOLDS, "hint": "Pay."}],
    }


def test_a_message_that_may_still_be_raised_stays(project):
    catalog(project)
    code(project, Till=[HOLDS], extra="def fail(texts):\n    raise Stock(texts.pop())\n")
    project.write("src/shop/texts.py", f"TEXTS = [{HOLDS!r}]\n")
    assert harvest(project)[1] == {"Stock": [{"text": HOLDS, **NOTES}], "Till": [HOLDS]}


def test_a_renamed_class_keeps_its_entry(project):
    catalog(project)
    code(project, ("Shelf", "Till"), Shelf=[HOLDS])
    printed, messages = harvest(project)
    assert messages == {"Stock": [{"text": HOLDS, **NOTES}]}
    assert "set the class of Stock to shop.Shelf" in printed


def test_a_split_class_is_gone_but_its_notes_move(project):
    catalog(project, f"{NOTED}      - Shut\n")
    code(project, ("Shelf", "Door", "Till"), Shelf=[HOLDS], Door=["Shut"])
    messages = harvest(project, remaining=["EDX319"])[1]
    assert messages == {"Stock": ["Shut"], "Shelf": [{"text": HOLDS, **NOTES}], "Door": ["Shut"]}
