import pytest
from hypothesis import settings
from support import TWO, Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path.resolve())


@pytest.fixture
def generated(project):
    project.define(TWO).generate()
    return project
