"""The two promises, held against what each release made. The files in a release's folder never change."""

import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import errdex
import pytest
from released.surface import addresses, model
from support import ROOT, Project

HERE = Path(__file__).parent


class Release(NamedTuple):
    commit: str
    # The stored model, export and addresses are those of the last catalog, which may use the others.
    catalogs: tuple[str, ...]
    export: str
    caller: str

    @property
    def folder(self):
        return HERE / self.commit

    def stored(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def copy_inputs_to(self, project):
        project.write(project.catalog, (ROOT / "tests/fixtures/format-1.yaml").read_bytes())
        project.write("src/app.py", "")
        shutil.copytree(
            self.folder, project.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*_errors", "*.json")
        )

    def generate_in(self, project):
        for catalog in self.catalogs:
            errdex.generate(project.root / catalog)
        return project

    def call(self, action, *folders, given=None):
        """Run the caller. It takes each package from the first folder that has it."""
        environment = {"PYTHONPATH": os.pathsep.join(map(str, folders))}
        result = Project(HERE).python(self.caller, action, env=environment, input=json.dumps(given))
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)


F417E0C = Release("f417e0c", ("catalog/errors.yaml",), "errors.json", "acme_caller.py")
C5180E0 = Release("c5180e0", ("catalog/errors.yaml", "catalog/shop.yaml"), "shop.json", "shop_caller.py")
RELEASES = [F417E0C, C5180E0]


def lost(old, new, path=""):
    """What the new value lacks or has changed. An added key is no break."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [item for key in old for item in lost(old[key], new.get(key, "missing"), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [item for at, pair in enumerate(zip(old, new, strict=True)) for item in lost(*pair, f"{path}/{at}")]
    return [] if repr(old) == repr(new) else [f"{path}: {old!r} became {new!r}"]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.commit)
def release(request):
    return request.param


def generated_today(release, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("today").resolve())
    release.copy_inputs_to(project)
    return release.generate_in(project)


@pytest.fixture(scope="module")
def today(release, tmp_path_factory):
    return generated_today(release, tmp_path_factory)


def test_a_caller_sees_what_it_saw(release, today):
    assert lost(release.call("behaviour", release.folder), release.call("behaviour", today.root)) == []


def test_stored_pickles_and_bodies_open_as_they_did(release, today):
    before = release.call("reopen", release.folder, given=release.stored("stored.json"))
    after = release.call("reopen", today.root, given=release.stored("stored.json"))
    assert after["denied"]["pickle"]["attributes"]["token"] == "'hunter2'"
    assert lost(before, after) == []


def test_the_released_package_opens_what_todays_sends(release, today):
    old = release.call("reopen", release.folder, given=release.stored("stored.json"))
    new = release.call("reopen", release.folder, given=release.call("store", today.root))
    assert lost(old, new) == []


def test_the_export_keeps_its_keys(release, today):
    old, new = release.stored(release.export), json.loads(today.read(release.export))
    # The banner may say more than it did.
    assert new["$comment"].startswith(old.pop("$comment"))
    assert lost(old, new) == []


def test_the_loaded_catalog_keeps_its_attributes(release, today):
    loaded = errdex.load(today.root / release.catalogs[-1])
    assert lost(release.stored("model.json"), model(loaded, today.root)) == []


def test_every_page_and_anchor_is_still_there(release, today):
    assert today.run("build", "-c", release.catalogs[-1]).returncode == 0
    assert lost(release.stored("addresses.json"), addresses(today.root / "build/site")) == []


def test_a_released_package_is_regenerated_without_force(release, today, project):
    shutil.copytree(release.folder, project.root, dirs_exist_ok=True)
    release.copy_inputs_to(project)
    release.generate_in(project)
    assert all(errdex.check(project.root / catalog).ok for catalog in release.catalogs)
    assert modules_in(project) == modules_in(today)


def modules_in(project):
    return {path.relative_to(project.root) for path in project.root.glob("*_errors/**/*.py")}


@pytest.fixture(scope="module")
def todays_shop(tmp_path_factory):
    return generated_today(C5180E0, tmp_path_factory).root


@pytest.fixture
def mixed(tmp_path_factory):
    """Calls the `shop_errors` of one folder, with the `acme_errors` of another."""

    def call(action, shop, acme):
        alone = tmp_path_factory.mktemp("acme")
        shutil.copytree(acme / "acme_errors", alone / "acme_errors")
        return C5180E0.call(action, alone, shop, given=C5180E0.stored("stored.json"))

    return call


def test_todays_package_uses_a_released_one(release, todays_shop, mixed):
    before, after = (mixed("behaviour", shop, release.folder) for shop in (C5180E0.folder, todays_shop))
    assert after["errors"]["denied"]["problem"]["status"] == 403
    assert lost(before, after) == []


def test_todays_package_opens_stored_errors_with_a_released_one(release, todays_shop, mixed):
    before, after = mixed("reopen", C5180E0.folder, C5180E0.folder), mixed("reopen", todays_shop, release.folder)
    # An error goes out as its own package sends it, and f417e0c sent no `retryable`.
    if release is F417E0C:
        for forms in before.values():
            for seen in forms.values():
                del seen["problem"]["body"]["retryable"]
    assert lost(before, after) == []


@pytest.mark.parametrize("action", ["behaviour", "reopen"])
def test_a_released_package_uses_todays(action, todays_shop, mixed):
    before, after = (mixed(action, C5180E0.folder, acme) for acme in (C5180E0.folder, todays_shop))
    assert lost(before, after) == []


def test_a_loss_is_noticed():
    assert lost({"a": [1], "b": {"c": 1}, "d": 1}, {"a": [True], "b": {}, "d": 1, "e": 1}) == [
        "/a/0: 1 became True",
        "/b/c: 1 became 'missing'",
    ]
