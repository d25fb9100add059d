import gc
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


def pytest_collection_finish():
    # The libraries and the tests live until the end, so searching them for garbage is time lost.
    gc.freeze()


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
def browser(pytestconfig):
    if pytestconfig.getoption("quick"):
        pytest.skip("not quick: it needs a browser")
    # The quick tests run without Playwright.
    from browser import CHROMIUM, chromium

    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture
def tmp_path(tmp_path):
    """errdex looks for other catalogs' packages beside a project, where thousands of other tests' folders would be."""
    (folder := tmp_path / tmp_path.name).mkdir()
    return folder


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path.resolve())
    yield project
    # Hypothesis would parse each of these for constants.
    for name in [name for name in sys.modules if name.partition(".")[0] == project.package]:
        del sys.modules[name]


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
