"""What errdex could not read is named, and is never taken for gone."""

import platform
import shutil
import sys

import errdex
import pytest

TILL = "class TillError(Exception): pass\nraise TillError('The till is locked')\nraise ValueError('No coins')\n"


@pytest.fixture
def shop(project):
    project.write("src/shop/__init__.py", "class ShopError(Exception): pass\n")
    project.write("src/shop/till/__init__.py", TILL)
    project.run("import", "src/shop")
    project.generate()
    return project


def replace_in_catalog(shop, old, new):
    assert old in shop.read(shop.catalog)
    shop.write(shop.catalog, shop.read(shop.catalog).replace(old, new).encode())
    shop.generate()


def assert_named_and_kept(shop, cause):
    before = shop.read(shop.catalog)
    result = shop.run("harvest")
    assert cause in result.stdout + result.stderr
    assert "no message was removed" in result.stdout
    assert shop.read(shop.catalog) == before
    (finding,) = errdex.check(shop.catalog).findings
    assert (finding.code, finding.severity) == ("EDX316", "error")
    assert cause in finding.message


def test_a_moved_folder(shop):
    (shop.root / "src").rename(shop.root / "lib")
    assert_named_and_kept(shop, "does not exist")


@pytest.mark.parametrize("path", ["../src/shop", "'../src/**/*.py'", "'../src/*'"])
@pytest.mark.parametrize("cause", ["submodule", "sparse checkout"])
def test_a_partial_checkout(shop, path, cause):
    replace_in_catalog(shop, "[../src/shop]", f"[{path}]")
    if cause == "submodule":
        (shop.root / "src/shop/till/__init__.py").unlink()
        shop.commit()
        shop.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},src/shop/till")
    else:
        shop.commit()
        shop.git("sparse-checkout", "set", "--no-cone", "/*", "!till/")
    assert_named_and_kept(shop, cause)


def test_a_link_to_nowhere(shop):
    file = shop.root / "src/shop/till/__init__.py"
    file.unlink()
    file.symlink_to("elsewhere.py")
    assert_named_and_kept(shop, "No such file")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("type Id = int" if sys.version_info < (3, 12) else "(", f"Python {platform.python_version()}"),
        ("# coding: hex", "'hex' is not a text encoding"),
        ("x = " + "-" * 100_000 + "1", "memory"),
    ],
    ids=["syntax", "coding", "memory"],
)
def test_a_file_that_cannot_be_read(shop, line, cause):
    shop.write("src/shop/till/__init__.py", f"{line}\n{TILL}")
    assert_named_and_kept(shop, cause)
    replace_in_catalog(shop, "  complete: [classes, messages, reports, warnings]\n", "")
    assert [finding.severity for finding in errdex.check(shop.catalog).findings] == ["error"]


@pytest.mark.parametrize(
    ("path", "content", "code"),
    [
        ("old.py", b"print 'See SHOP-9'\n", "EDX316"),
        ("tests/test_old.py", b"print 'See SHOP-9'\n", "EDX310"),
        ("vendor/cut.py", b"see('SHOP-8',  # errdex: ignore\n'SHOP-9'\n", "EDX310"),
        ("tests/test_latin.py", b"see('SHOP-9 \xe9')\n", "EDX316"),
    ],
)
def test_an_unknown_code_does_not_hide_in_a_file_that_does_not_parse(shop, path, content, code):
    replace_in_catalog(shop, "complete: [classes, messages, reports, warnings]", "code_pattern: SHOP-[0-9]+")
    shop.write(f"src/shop/{path}", content)
    report = errdex.check(shop.catalog)
    assert (report.ok, [finding.code for finding in report.findings]) == (False, [code])


def test_a_deleted_file_is_gone_even_beside_a_broken_test(shop):
    shop.commit()
    shutil.rmtree(shop.root / "src/shop/till")
    shop.write("src/shop/tests/broken.py", "(")
    shop.run("harvest")
    assert "No coins" not in shop.read(shop.catalog)


def test_a_class_that_no_import_can_name(shop):
    shop.write("src/shop/sync-users.py", "class SyncError(Exception): pass\n")
    result = shop.run("check")
    assert result.returncode == 1
    assert "shop.sync-users.SyncError" in result.stdout
    assert "2 of 3 exception classes" in result.stdout
    result = shop.run("harvest")
    assert "no import statement can spell" in result.stdout + result.stderr
    shop.write("src/shop/sync-users.py", "class SyncError(Exception): pass  # errdex: ignore\n")
    assert not errdex.check(shop.catalog).findings


def test_one_harvest_takes_in_any_character(shop):
    characters = ["\ud800", "\udc80", "\ud83d\ude00", "\0", "\x1b", "\x85", "\u2028", "\ufeff", "\uffff", "\U0010ffff"]
    lines = [f"raise ValueError({f'Byte {text} is number {at}'!a})\n" for at, text in enumerate(characters)]
    shop.write("src/shop/odd.py", "".join(lines))
    assert shop.run("harvest").returncode == 0
    assert not errdex.check(shop.catalog).findings
