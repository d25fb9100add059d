import sys

import pytest
import quick
from hypothesis import settings
from support import TWO, Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests that need other libraries or programs")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path.match("test_*.py") and not quick.is_quick_file(collection_path):
        return True
    return None


@pytest.fixture(scope="session", autouse=True)
def only_quick_programs(pytestconfig):
    if pytestconfig.getoption("quick"):
        sys.addaudithook(quick.skip_at_another_program)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ERRDEX_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module")
def browser():
    # The quick tests run without Playwright.
    from browser import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path.resolve())


@pytest.fixture
def generated(project):
    project.define(TWO).generate()
    return project


@pytest.fixture
def importing(monkeypatch):
    """Makes a folder importable for one test. Its packages have fixed names, which other tests use too."""
    folders = []

    def add(folder):
        folders.append(str(folder))
        monkeypatch.syspath_prepend(folder)

    yield add
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(tuple(folders)):
            del sys.modules[name]
