"""`errdex import TABLE`: what becomes of the rows."""

import runpy

import errdex
import pytest
import yaml
from manual.pages import blocks
from support import Project


def imported(project, text, *options):
    project.write("codes.csv", text)
    result = project.run("import", "codes.csv", *options)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(project.read("catalog/errors.yaml")), result.stdout


def classes_of(project, catalog):
    errdex.generate(project.root / "catalog/errors.yaml")
    return runpy.run_path(str(project.root / "catalog" / catalog["outputs"]["python"]))


def test_rows_become_classes_under_one_base_in_the_projects_package(project):
    project.write("shop/__init__.py", "")
    catalog, report = imported(
        project,
        """\
        Code,Name,Message,Hint,Category,Exit,http_status,Owner
        007,OutOfStock,"No {item} in <code>: {0}, %s {a b} {{c}} }",Try {this},Stock level,3,404,ann
        008,TimeoutError,Too slow,,,(warning),-503,
        """,
    )
    base, _, slow = catalog["errors"]
    classes = classes_of(project, catalog)
    error = classes["OutOfStock"](item="tea", code_="A", arg0="x", arg1="y")
    assert catalog["outputs"]["python"] == "../shop/errors.py"
    assert str(error) == "No tea in A: x, y {a b} {{c}} }"
    assert (error.code, error.hint, error.http_status, error.exit_status) == ("007", "Try {this}", 404, 3)
    assert error.category.value == "stock_level"
    assert isinstance(error, classes[base])
    assert slow != "TimeoutError"
    assert str(classes[slow]()) == "Too slow"
    assert catalog["errors"]["OutOfStock"]["x-Owner"] == "ann"
    kept = {key: value for key, value in catalog["errors"][slow].items() if key.startswith("x-")}
    assert kept == {"x-name": "TimeoutError", "x-http_status": "-503", "x-exit": "(warning)"}
    assert "code: Code" in report
    assert "-503" in report


def only_error(project, **cells):
    quoted = ",".join('"{}"'.format(cell.replace('"', '""')) for cell in cells.values())
    catalog, report = imported(project, f"code,{','.join(cells)}\nE1,{quoted}\n")
    _, (name, entry) = catalog["errors"].items()
    return classes_of(project, catalog)[name], entry, report


@pytest.mark.parametrize(
    ("message", "fields", "expected"),
    [
        ("Paid %.2f of %(limit)s", {"arg0": 1.5, "limit": "9"}, "Paid 1.50 of 9"),
        ("At %.1f%% after %dms", {"arg0": 99.25, "arg1": 7}, "At 99.2% after 7ms"),
        ("Got 0x%04x, %.3d, %lu", {"arg0": 255, "arg1": 7, "arg2": 8}, "Got 0x00ff, 007, 8"),
        ("Got %r, %-3s, %3s", {"arg0": "a", "arg1": "b", "arg2": "c"}, "Got 'a', b  ,   c"),
        ("Move %2$s to %1$s", {"arg0": "a", "arg1": "b"}, "Move b to a"),
        ("Got {n:,}, {key!r}, {:.1f}", {"n": 1000, "key": "k", "arg0": 2.0}, "Got 1,000, 'k', 2.0"),
        ("No <Customer ID>", {"customer_id": "7"}, "No 7"),
        ("No {{glaze}} for {{ user.name }}", {"glaze": "red", "user_name": "A"}, "No red for A"),
        ("Cannot open ${path}", {"path": "/x"}, "Cannot open /x"),
        ("Costs ${amount}, ${n:.2f} or $${m}", {"amount": "1", "n": 2.0, "m": "3"}, "Costs $1, $2.00 or $3"),
    ],
)
def test_placeholders_become_fields_of_the_right_type(project, message, fields, expected):
    error, entry, _ = only_error(project, message=message)
    assert str(error(**fields)) == expected
    assert entry["fields"] == {name: type(value).__name__ for name, value in fields.items()}


@pytest.mark.parametrize(
    "message",
    [
        "Is 100% full, 5%off or 9%free in %%sql",
        "Write %2f or my%20file, %Y-%m-%d or %d/%m",
        "Not {}, {a:b}, {x:1}, {id:int}, {3,30} or ${{ x }}",
        "Not <b>bold</b>,<br>nor a break",
        "Not <a href>, <no value>, List<unsigned int> or 1 < n and n > 2",
    ],
)
def test_text_that_is_like_a_placeholder_stays_text(project, message):
    error, _, _ = only_error(project, message=message)
    assert str(error()) == message


def test_a_hint_shows_the_messages_fields_only(project):
    error, _, _ = only_error(project, message="No %s at <path>", hint="Check {path}, not <other>, %s or ${HOME}.")
    assert error(arg0="a", path="/x").hint == "Check /x, not <other>, %s or ${HOME}."


def test_a_dropped_dollar_sign_is_reported_and_kept(project):
    _, entry, report = only_error(project, message="Over ${limit}")
    assert entry["x-message"] == "Over ${limit}"
    assert "OverError: 'Over ${limit}' is under x-message" in report


@pytest.mark.parametrize(("cell", "expected"), [("Yes", True), ("no", False), ("sometimes", None)])
def test_a_column_says_what_is_retryable(project, cell, expected):
    error, entry, report = only_error(project, message="Too slow", Retryable=cell, Owner="ann")
    assert error().retryable is bool(expected)
    assert entry.get("x-retryable") == (cell if expected is None else None)
    assert "no role, and are kept under x- keys:\n  Owner\n" in report


def test_a_first_row_that_says_retryable_is_data(project):
    catalog, _ = imported(project, "BUSY,Too busy,retryable\nGONE,Not here,retryable\n")
    assert list(catalog["errors"])[1:] == ["BusyError", "GoneError"]


def test_the_base_is_named_after_the_project(project):
    project.write("pyproject.toml", '[project]\nname = "payd"\n')
    catalog, _ = imported(project, "code,message\nA1,Broken\n")
    assert (catalog["project"]["name"], next(iter(catalog["errors"]))) == ("payd", "PaydError")


def test_the_later_of_two_rows_with_one_page_keeps_its_code_under_an_x_key(project):
    catalog, report = imported(project, "code,message\nBUSY,One\nBusy,Two\nBUSY,Three\n")
    _, *entries = catalog["errors"].values()
    codes = [(entry.get("code"), entry.get("x-code")) for entry in entries]
    assert codes == [("BUSY", None), (None, "Busy"), (None, "BUSY")]
    assert "BusyError (BUSY) and Busy2Error (Busy) would share a page" in report
    assert "BusyError (BUSY) and Busy3Error (BUSY) have the same code" in report


def test_columns_are_chosen_by_heading_or_position(project):
    catalog, _ = imported(
        project, "code,Hex,message,Then\n1,0x01,Disk full,Free it\n", "--column=code=Hex", "--column=hint=4"
    )
    entry = catalog["errors"]["DiskFullError"]
    assert (entry["code"], entry["hint"], entry["x-code"]) == ("0x01", "Free it", "1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["codes.csv", "-c", "taken.yaml"], "exists already"),
        (["codes.csv", "--column", "colour=1"], "The roles are"),
        ([".", "--column", "code=1"], "--column takes a table"),
        (["prose.md"], "prose.md"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(project, arguments, cause):
    project.write("codes.csv", "code,message\nA1,Broken\n")
    project.write("taken.yaml", "mine")
    project.write("prose.md", "No table here.\n")
    before = project.snapshot()
    result = project.run("import", *arguments)
    assert result.returncode == 2
    assert cause in result.stderr
    assert project.snapshot() == before


def test_the_manuals_example(tmp_path):
    (table,), (shown,) = blocks("docs/tables.md", "csv"), blocks("docs/tables.md", "yaml")
    shop = Project(tmp_path / "shop")
    imported(shop, table)
    assert shop.read("catalog/errors.yaml").endswith(shown)


def test_a_status_that_a_spreadsheet_saved_as_a_float_is_taken(project):
    project.write("codes.csv", "code,message,http status\nA-1,The till is shut,404.0\n")
    assert project.run("import", "codes.csv").returncode == 0
    assert errdex.load(project.catalog).by_code["A-1"].http_status == 404


def test_the_report_names_an_encoding_that_is_not_utf8(project):
    catalog, report = imported(project, "Code;Message\r\nE1;Trop tôt\r\n".encode("cp1252"))
    assert str(classes_of(project, catalog)["TropTôtError"]()) == "Trop tôt"
    assert "Read as Windows-1252" in report


@pytest.mark.parametrize("package", ["README.md", "shop/__init__.py"])
def test_a_second_import_keeps_the_outputs_of_the_first(project, package):
    project.write(package, "")
    first, _ = imported(project, "code,message\nA1,Broken\n")
    classes_of(project, first)
    (project.root / "catalog/errors.yaml").unlink()
    second, _ = imported(project, "code,message\nA1,Mended\n")
    assert second["outputs"] == first["outputs"]
    assert classes_of(project, second)["MendedError"].code == "A1"
    assert project.run("import", "codes.csv", "-c", "catalog/other.yaml").returncode == 0
    assert yaml.safe_load(project.read("catalog/other.yaml"))["outputs"]["python"] != first["outputs"]["python"]


ENUM = "from enum import Enum\nclass ApiError(tuple, Enum):\n    DOOR_OPEN = 'K.1', 409, 'Shut {door}'\n"


def test_an_enum_is_imported_without_being_run(project):
    project.write("codes.py", "raise SystemExit(9)\n" + ENUM)
    assert project.run("import", "codes.py").returncode == 0
    error = classes_of(project, yaml.safe_load(project.read("catalog/errors.yaml")))["DoorOpenError"](door="A")
    assert (error.code, error.http_status, str(error)) == ("K.1", 409, "Shut A")


def test_a_module_with_an_exception_class_is_no_table(project):
    project.write("shop/errors.py", ENUM.replace("ApiError", "Code") + "class ShopError(Exception): ...\n")
    assert project.run("import", "shop/errors.py").returncode == 0
    assert list(yaml.safe_load(project.read("catalog/errors.yaml"))["errors"]) == ["ShopError"]


def test_a_full_import_gives_a_folder_pages_and_the_export_also_the_second_time(project):
    project.write("shop/__init__.py", "")
    first, _ = imported(project, "code,message\nA1,Broken\n", "--full")
    assert [project.run(command).returncode for command in ("generate", "init", "build", "check")] == [0] * 4
    for path in ("shop/errors/__init__.py", "generated/errors.json", "site/errors/a1.md", "mkdocs.yml"):
        assert (project.root / path).exists(), path
    assert project.python("-c", "from shop.errors import lookup; print(lookup('A1')())").stdout == "Broken\n"
    project.catalog.unlink()
    assert imported(project, "code,message\nA1,Mended\n", "--full")[0]["outputs"] == first["outputs"]


@pytest.mark.parametrize(
    ("heading", "cells", "column"),
    [
        ("Owner", ("stock", "billing"), "Code"),
        ("Team", ("Stock", "Billing"), "Code"),
        ("Reason", ("NO_TEA", "NO_CUP"), "Reason"),
    ],
)
def test_a_repeated_code_gives_way_only_to_a_column_of_identifiers(project, heading, cells, column):
    _, report = imported(
        project, f"Code,Message,{heading}\nS-1,No tea is left,{cells[0]}\nS-1,No cup is left,{cells[1]}\n"
    )
    assert f"  code: {column}\n" in report
