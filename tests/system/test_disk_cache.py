import os
import sys

import pytest
from errdex.system.disk_cache import DiskCache, users_cache
from errdex.targets import jinja

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")


@pytest.mark.parametrize("part", ["folder", "entry"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.chmod(0o775),
        lambda path: path.chmod(0o757),
        pytest.param(lambda path: os.chown(path, 1234, -1), marks=as_root),
    ],
    ids=["group", "everyone", "owner"],
)
def test_what_others_could_have_written_is_not_read(tmp_path, part, spoil):
    cache = DiskCache(tmp_path / "cache")
    cache.save("name", "value")
    assert cache.load("name") == "value"
    spoil(tmp_path / "cache" if part == "folder" else next(tmp_path.glob("cache/*")))
    assert cache.load("name") is None
    cache.save("name", "again")
    assert cache.load("name") == (None if part == "folder" else "again")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have other folders")
@pytest.mark.parametrize(("variable", "folder"), [("HOME", ".cache/errdex"), ("XDG_CACHE_HOME", "errdex")])
def test_the_cache_is_in_the_usual_folder(tmp_path, monkeypatch, variable, folder):
    monkeypatch.delenv("ERRDEX_CACHE_DIR")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    users_cache().save("name", "value")
    assert DiskCache(tmp_path / folder).load("name") == "value"


def test_templates_render_where_their_bytecode_cannot_be_kept(tmp_path, monkeypatch):
    (tmp_path / "page.j2").write_text("{{ 1 + 1 }}")
    monkeypatch.setattr(jinja, "COMPILED_FOLDER", tmp_path / "absent")
    assert jinja.environment(tmp_path).get_template("page.j2").render() == "2"
