"""The codes, hints and statuses that the sources state."""

import errdex
import pytest

CODED = """\
from enum import Enum
from http import HTTPStatus

USAGE = 2


class Codes(str, Enum):
    UNKNOWN = "S_UNKNOWN"
    FORBIDDEN = "S_FORBIDDEN"
    GONE = "invalid"


class ApiError(Exception):
    def __init__(self, code, msg, errcode=Codes.UNKNOWN):
        super().__init__(msg)


class MissingError(ApiError):
    def __init__(self, msg):
        super().__init__(HTTPStatus.NOT_FOUND, msg, errcode="S_MISSING")


class ConfigError(Exception):
    reference = "bad-config"
    hint = "Write {name} in braces."
    exit_code = USAGE


def run():
    raise ApiError(403, "Not your shelf", Codes.FORBIDDEN)
    raise ApiError(410, "The shelf is gone", errcode=Codes.GONE.value)
    raise MissingError("No such shelf")
    raise ValueError("The size is invalid here")
    raise ConfigError("No name is set")
"""
WEB = """\
from fastapi import HTTPException, status


def run(number):
    raise HTTPException(status.HTTP_404_NOT_FOUND, "No such shelf")
    raise HTTPException(status_code=423, detail="The shelf is locked")
    raise HTTPException(401, "Not for you")
    raise HTTPException(403, "Not for you")
    raise HTTPException(number, "The store said no")
"""
PLAIN = """\
class StockError(Exception):
    pass


def run():
    raise StockError("No such shelf")
    raise StockError("The shelf is locked")
"""


def adopt(project, source):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/app.py", source)
    assert project.run("import", "src/shop").returncode == 0
    return settled(project)


def settled(project):
    """The entries by message, once it is clear that `check` passes and `harvest` has nothing left to do."""
    project.generate()
    assert findings(project) == []
    before = project.read(project.catalog)
    assert project.run("harvest").returncode == 0
    assert project.read(project.catalog) == before
    entries = errdex.load(project.catalog).errors.values()
    return {message.template.text: entry for entry in entries for message in entry.messages}


def harvested(project, source):
    project.write("src/shop/app.py", source)
    result = project.run("harvest")
    assert result.returncode == 0, result.stderr
    return settled(project)


def findings(project):
    return [item.code for item in errdex.check(project.catalog).findings]


def test_import_follows_constants_members_and_constructors(project):
    entries = adopt(project, CODED)
    assert {text: (entry.code, entry.http_status, entry.exit_status) for text, entry in entries.items()} == {
        "Not your shelf": ("S_FORBIDDEN", 403, 1),
        "The shelf is gone": ("invalid", 410, 1),
        "No such shelf": ("S_MISSING", 404, 1),
        "The size is invalid here": (None, None, 1),
        "No name is set": ("bad-config", None, 2),
    }
    assert entries["No name is set"].hint.source == "Write {{name}} in braces."


def test_a_message_has_a_status_only_if_its_places_agree(project):
    statuses = {text: entry.http_status for text, entry in adopt(project, WEB).items()}
    assert statuses == {
        "No such shelf": 404,
        "The shelf is locked": 423,
        "Not for you": None,
        "The store said no": None,
    }


@pytest.mark.parametrize(
    ("source", "old", "new", "code"),
    [
        (WEB, "423", "409", "EDX324"),
        (CODED, "USAGE = 2", "USAGE = 3", "EDX324"),
        (CODED, '403, "Not your shelf", Codes.FORBIDDEN', '410, "Not your shelf", Codes.GONE', "EDX325"),
    ],
    ids=["http", "exit", "code"],
)
def test_check_fails_and_harvest_overwrites_nothing(project, source, old, new, code):
    adopt(project, source)
    project.write("src/shop/app.py", source.replace(old, new))
    assert findings(project) == [code]
    project.run("harvest")
    project.generate()
    assert findings(project) == [code]


def test_an_entry_that_gains_a_code_keeps_its_page(project):
    adopt(project, PLAIN)
    entry = harvested(project, PLAIN.replace("pass", 'code = "S-1"\n    exit_status = 4'))["No such shelf"]
    assert (entry.name, entry.code, entry.redirects, entry.exit_status) == ("StockError", "S-1", ("stockerror",), 4)


def test_a_message_that_gains_a_code_takes_its_hint_along(project):
    adopt(project, PLAIN)
    hinted = PLAIN.replace('locked"', 'locked", hint="Ask for the key."')
    assert harvested(project, hinted)["The shelf is locked"].messages[1].hint == "Ask for the key."
    entries = harvested(project, PLAIN.replace('locked"', 'locked", code="S-2", hint="Wait."'))
    assert [message.hint for message in entries["The shelf is locked"].messages] == ["Ask for the key."]
    assert (entries["The shelf is locked"].code, len(entries["No such shelf"].messages)) == ("S-2", 1)


def test_a_base_gets_no_status_that_a_subclass_would_wrongly_inherit(project):
    source = PLAIN.replace("pass", "status_code = 400") + "    raise OddError('It is odd', status_code=run())\n"
    entries = adopt(project, source + "class OddError(StockError):\n    pass\n")
    assert entries["It is odd"].http_status is None


def test_harvest_writes_no_status_that_would_change_a_response(project):
    adopt(project, PLAIN)
    project.write(project.catalog, project.read(project.catalog) + "outputs: {python: ../src/errs}\n")
    project.write("src/shop/main.py", "import errs\n")
    assert harvested(project, PLAIN.replace("pass", "status_code = 404"))["No such shelf"].http_status is None
    project.write("src/shop/main.py", "")
    assert harvested(project, PLAIN.replace("pass", "status_code = 404"))["No such shelf"].http_status == 404


def test_a_message_that_gains_a_code_takes_its_comment_along(project):
    adopt(project, PLAIN)
    project.write(project.catalog, project.read(project.catalog).replace("is locked", "is locked  # Ask Support."))
    entries = harvested(project, PLAIN.replace('locked"', 'locked", code="S-2"'))
    assert entries["The shelf is locked"].code == "S-2"
    assert "Ask Support." in project.read(project.catalog).partition("code: S-2")[2]


def test_a_message_that_a_person_lists_under_two_statuses_stays_in_both(project):
    adopt(project, WEB)
    entry = "  {0}: {{class: fastapi.HTTPException, summary: s, http_status: {1}, messages: [Not for you]}}\n"
    catalog = project.read(project.catalog).replace("      - Not for you\n", "")
    project.write(project.catalog, catalog + entry.format("WhoError", 401) + entry.format("BarredError", 403))
    assert settled(project)["Not for you"].name == "BarredError"


def test_a_class_that_has_moved_is_reported_without_its_messages(project):
    subclass = "class OddError(StockError):\n    pass\n"
    adopt(project, PLAIN + subclass)
    project.write("src/shop/stock.py", PLAIN)
    project.write("src/shop/app.py", "from shop.stock import StockError\n" + subclass)
    assert findings(project) == ["EDX319", "EDX322"]
    assert "extends" not in project.run("harvest").stdout
    assert settled(project)["No such shelf"].class_path == "shop.stock.StockError"
