"""The two promises, held against what each release made. The files in a release's folder never change."""

import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import errdex
import pytest
from released.surface import addresses
from support import ROOT, Project

HERE = Path(__file__).parent


class Release(NamedTuple):
    commit: str
    # The stored export and addresses are those of the last catalog, which may use the others.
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
        shutil.copytree(self.folder, project.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.json"))

    def generate_in(self, project):
        for catalog in self.catalogs:
            errdex.generate(project.root / catalog)
        return project

    def call(self, action, project, given=None):
        environment = {"PYTHONPATH": str(project.root)}
        result = Project(HERE).python(self.caller, action, env=environment, input=json.dumps(given))
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)


SHOP = ("catalog/errors.yaml", "catalog/shop.yaml"), "shop.json", "shop_caller.py"
WITH_SITES = [
    Release("f417e0c", ("catalog/errors.yaml",), "errors.json", "acme_caller.py"),
    Release("c5180e0", *SHOP),
    Release("224e640", *SHOP),
]
RELEASES = [*WITH_SITES, Release("224e640-module", ("catalog/till.yaml",), "till.json", "till_caller.py")]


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


@pytest.fixture(scope="module")
def today(release, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("today").resolve())
    release.copy_inputs_to(project)
    return release.generate_in(project)


def test_a_caller_sees_what_it_saw(release, today):
    # `run_cli` has gained a line for the cause.
    seen = re.sub(r"  Caused by [^\\]*\\n", "", json.dumps(release.call("behaviour", today)))
    assert lost(release.stored("behaviour.json"), json.loads(seen)) == []


def test_stored_pickles_and_bodies_open_as_they_did(release, today):
    opened = release.call("reopen", today, given=release.stored("stored.json"))
    assert opened["denied"]["pickle"]["attributes"]["token"] == "'hunter2'"
    assert lost(release.stored("reopened.json"), opened) == []


def test_the_export_keeps_its_keys(release, today):
    old, new = release.stored(release.export), json.loads(today.read(release.export))
    # The banner may say more than it did.
    assert new["$comment"].startswith(old.pop("$comment"))
    assert lost(old, new) == []


@pytest.mark.parametrize("release", WITH_SITES, ids=lambda release: release.commit, indirect=True)
def test_every_page_and_anchor_is_still_there(release, today):
    assert today.run("build", "-c", release.catalogs[-1]).returncode == 0
    assert lost(release.stored("addresses.json"), addresses(today.root / "build/site")) == []


def test_a_plain_generate_replaces_what_the_release_wrote(release, today, project):
    project.write_banners_of(release.commit)
    release.copy_inputs_to(project)
    release.generate_in(project)
    assert all(errdex.check(project.root / catalog).ok for catalog in release.catalogs)
    assert modules_in(project) == modules_in(today)


def modules_in(project):
    return {path.relative_to(project.root) for path in project.root.rglob("*.py")}


def test_a_loss_is_noticed():
    assert lost({"a": [1], "b": {"c": 1}, "d": 1}, {"a": [True], "b": {}, "d": 1, "e": 1}) == [
        "/a/0: 1 became True",
        "/b/c: 1 became 'missing'",
    ]
