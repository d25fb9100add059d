"""Which catalog `diff` compares with, and by what name its package was imported."""

import shutil

import errdex
import pytest
from errdex.errors import UnknownBaselineError

ERRORS = "errors: {Kept: {summary: Kept.}, Lost: {summary: Lost.}}\n"
REWRITTEN = "errors:\n  Kept: {summary: Kept.}\n" + "".join(f"  New{n}: {{summary: New.}}\n" for n in range(30))


def catalog(python, errors=ERRORS, project="name: Shop"):
    return f"errdex: 1\nproject: {{{project}}}\noutputs: {{python: {python}}}\n{errors}"


def breaks(against, path):
    return [finding.message for finding in errdex.diff(against, path).findings if finding.is_error]


def lay_out(root, path, python, packages, stated=None):
    for folder in packages.split():
        (root / folder).mkdir(parents=True, exist_ok=True)
        (root / folder / "__init__.py").touch()
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(catalog(python, project="name: Shop" + (f", package: {stated}" if stated else "")))
    return root / path


USUAL = ("catalog/errors.yaml", "../shop/errors", "shop")
# The layout before and after, and the package's new name if that is a break.
MOVES = {
    "nothing": (USUAL, USUAL, None),
    "deeper": (USUAL, ("catalog/errors.yaml", "../shop/core/errors", "shop shop/core"), "shop.core.errors"),
    "to the top": (USUAL, ("catalog/errors.yaml", "../errors", "shop"), "errors"),
    "parent renamed": (USUAL, ("catalog/errors.yaml", "../store/errors", "store"), "store.errors"),
    "under src": (USUAL, ("catalog/errors.yaml", "../src/shop/errors", "src/shop"), None),
    "catalog to the root": (USUAL, ("errors.yaml", "shop/errors", "shop"), None),
    "catalog into the package": (USUAL, ("shop/errors.yaml", "errors", "shop"), None),
    "name stated": (USUAL, (*USUAL, "shop.errors"), None),
    "other name stated": (USUAL, (*USUAL, "acme.errors"), "acme.errors"),
    "stated name changed": ((*USUAL, "errors"), (*USUAL, "shop.errors"), "shop.errors"),
    "namespace stated": (
        ("errors.yaml", "ns/shop/errors", "ns/shop"),
        ("errors.yaml", "ns/shop/errors", "ns/shop", "ns.shop.errors"),
        None,
    ),
}


@pytest.mark.parametrize("baseline", ["ref", "checkout", "copy"])
@pytest.mark.parametrize("move", MOVES)
def test_a_move_is_a_break_when_the_import_changes(project, tmp_path_factory, move, baseline):
    before, after, new_name = MOVES[move]
    old = lay_out(project.root, *before)
    project.commit()
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    against = {"ref": "HEAD", "checkout": lay_out(elsewhere / "old", *before), "copy": shutil.copy(old, elsewhere)}
    project.git("rm", "-rq", ".")
    found = breaks(against[baseline], lay_out(project.root, *after))
    assert len(found) == bool(new_name), found
    assert all(f"is now imported as `{new_name}`" in message for message in found)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_catalog_moved_and_rewritten_is_compared(project, encoding):
    project.write("catalog/errors.yaml", catalog("../shop").encode(encoding))
    project.commit()
    project.git("rm", "-rq", "catalog")
    moved = project.write("spec/shop.yml", catalog("../shop", REWRITTEN, "name: Renamed"))
    project.commit()
    (found,) = breaks("HEAD~", moved)
    assert "`Lost` is removed" in found


def test_a_catalog_of_unclear_origin_is_refused(project):
    project.write("catalog/errors.yaml", catalog("../shop"))
    project.commit()
    project.git("rm", "-rq", "catalog")
    moved = project.write("spec/errors.yaml", catalog("../store", REWRITTEN, "name: Store"))
    with pytest.raises(UnknownBaselineError, match=r"may have been moved from catalog/errors\.yaml"):
        errdex.diff("HEAD", moved)


def test_a_new_catalog_passes_beside_a_moved_one_and_other_deleted_yaml(project):
    project.write("a/errors.yaml", catalog("one"))
    project.write("ci.yml", "run: errdex check\n")
    project.commit()
    project.git("mv", "a", "b")
    project.git("rm", "-q", "ci.yml")
    (finding,) = errdex.diff("HEAD", project.write("c/errors.yaml", catalog("two", REWRITTEN))).findings
    assert "the whole catalog" in finding.message
    assert not finding.is_error


def test_a_linked_catalog_is_compared_by_its_text(project):
    project.write("spec.yaml", catalog("shop"))
    (project.root / "errors.yaml").symlink_to("spec.yaml")
    project.commit()
    project.write("spec.yaml", catalog("shop", REWRITTEN))
    (found,) = breaks("HEAD", project.root / "errors.yaml")
    assert "`Lost` is removed" in found


def test_warnings_in_the_baseline_do_not_stop_the_comparison(project):
    hidden = "errors: {A: {summary: a, match: [{status: 429}]}, B: {summary: b, match: [{status: 429}]}}\n"
    assert project.findings(catalog("../shop", hidden))
    project.commit()
    project.write(project.catalog, catalog("../shop", hidden.replace("b, match: [{status: 429}]", "b")))
    assert breaks("HEAD", project.catalog) == []
