"""The two promises, held against what commit f417e0c made of tests/fixtures/format-1.yaml. Those files never change."""

import json
import shutil
from pathlib import Path

import errdex
import pytest
from released.surface import addresses, model
from support import ROOT, Project

HERE = Path(__file__).parent
RELEASE = HERE / "f417e0c"


def stored(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


def lost(old, new, path=""):
    """What the new value lacks or has changed. An added key is no break."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [item for key in old for item in lost(old[key], new.get(key, "missing"), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [item for at, pair in enumerate(zip(old, new, strict=True)) for item in lost(*pair, f"{path}/{at}")]
    return [] if repr(old) == repr(new) else [f"{path}: {old!r} became {new!r}"]


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("today").resolve())
    project.write(project.catalog, (ROOT / "tests/fixtures/format-1.yaml").read_bytes())
    project.generate()
    return project


def call(today, folder, action, given=None):
    result = today.python(HERE / "caller.py", action, env={"PYTHONPATH": str(folder)}, input=json.dumps(given))
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_a_caller_sees_what_it_saw(today):
    assert lost(call(today, RELEASE, "behaviour"), call(today, today.root, "behaviour")) == []


def test_stored_pickles_and_bodies_open_as_they_did(today):
    before, after = (call(today, folder, "reopen", stored("stored.json")) for folder in (RELEASE, today.root))
    assert after["denied"]["pickle"]["attributes"]["token"] == "'hunter2'"
    assert lost(before, after) == []


def test_the_released_package_opens_what_todays_sends(today):
    old, new = (
        call(today, RELEASE, "reopen", forms) for forms in (stored("stored.json"), call(today, today.root, "store"))
    )
    assert lost(old, new) == []


def test_the_export_keeps_its_keys(today):
    assert lost(stored("errors.json"), json.loads(today.read("errors.json"))) == []


def test_the_loaded_catalog_keeps_its_attributes(today):
    assert lost(stored("model.json"), model(errdex.load(today.catalog), today.root)) == []


def test_every_page_and_anchor_is_still_there(today):
    shutil.copy(RELEASE / "mkdocs.yml", today.root)
    assert today.run("build").returncode == 0
    assert lost(stored("addresses.json"), addresses(today.root / "build/site")) == []


def test_a_released_package_is_regenerated_without_force(project):
    shutil.copytree(RELEASE / "acme_errors", project.root / "acme_errors")
    project.write(project.catalog, (ROOT / "tests/fixtures/format-1.yaml").read_bytes())
    project.write("src/app.py", "")
    project.generate()
    assert errdex.check(project.catalog).ok


def test_a_loss_is_noticed():
    assert lost({"a": [1], "b": {"c": 1}, "d": 1}, {"a": [True], "b": {}, "d": 1, "e": 1}) == [
        "/a/0: 1 became True",
        "/b/c: 1 became 'missing'",
    ]
