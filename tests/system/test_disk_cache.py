import os

import pytest
from errdex.system.disk_cache import DiskCache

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
