"""After a change that is meant, `make golden` refreshes the expected files, and their diff is the review."""

import pytest
from golden.goldens import INVALID, VALID, generated, report, stored


@pytest.mark.parametrize("folder", VALID, ids=lambda folder: folder.name)
def test_a_valid_catalog_gives_its_expected_files(folder):
    found, expected = generated(folder), stored(folder)
    assert list(found) == list(expected)
    for name, text in expected.items():
        assert found[name] == text, name


@pytest.mark.parametrize("folder", INVALID, ids=lambda folder: folder.name)
def test_an_invalid_catalog_gives_its_expected_report(folder):
    assert report(folder) == (folder / "report.txt").read_text(encoding="utf-8")
