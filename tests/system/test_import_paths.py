from pathlib import Path

import pytest
from errdex.system.import_paths import import_parts

PYPROJECT = {"pyproject.toml": ""}


def tool(text):
    return {"pyproject.toml": f"[tool]\n{text}"}


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        ({}, "acme_errors", "acme_errors"),
        ({"new/lib/__init__.py": ""}, "new/lib/errors.py", "lib.errors"),
        (PYPROJECT, "acme_errors", "acme_errors"),
        (PYPROJECT, "generated/acme_errors", "acme_errors"),
        (PYPROJECT | {"generated/acme_errors/__init__.py": ""}, "generated/acme_errors/io.py", "acme_errors.io"),
        (PYPROJECT | {"src/acme/__init__.py": ""}, "src/acme/errors", "acme.errors"),
        (PYPROJECT | {"src/acme/__init__.py": "", "__init__.py": ""}, "src/acme/errors", "acme.errors"),
        (PYPROJECT | {"backend/app/__init__.py": ""}, "backend/app/errors", "app.errors"),
        (PYPROJECT | {"shop/shop/__init__.py": ""}, "shop/shop/errors", "shop.errors"),
        (PYPROJECT | {"web/app/__init__.py": "", "web/manage.py": ""}, "web/app/errors", "app.errors"),
        (PYPROJECT | {"my-tool/app/__init__.py": ""}, "my-tool/app/errors", "app.errors"),
        (PYPROJECT | {"ns/sub/__init__.py": ""}, "ns/sub/errors.py", "ns.sub.errors"),
        (PYPROJECT, "ns/sub/errors/__init__.py", "ns.sub.errors"),
        (PYPROJECT, "src/ns/sub/errors", "ns.sub.errors"),
        ({".git/HEAD": ""}, "src/ns/sub/errors.py", "ns.sub.errors"),
        ({".git/HEAD": "", "work/app/__init__.py": ""}, "work/app/errors", "app.errors"),
        ({"packages/a/setup.cfg": "", **PYPROJECT}, "packages/a/ns/errors.py", "ns.errors"),
        ({"acme/__init__.py": ""}, "acme/plain/errors.py", "acme.plain.errors"),
        ({"acme/__init__.py": "", "acme/io/__init__.py": "", "acme/io/setup.py": ""}, "acme/io/e.py", "acme.io.e"),
        (PYPROJECT, "env/lib/site-packages/google/api/errors.py", "google.api.errors"),
        (tool("setuptools.package-dir = {'' = 'lib'}"), "lib/ns/sub/errors.py", "ns.sub.errors"),
        (tool("setuptools.package-dir = {'acme.core' = 'lib'}"), "lib/errors", "acme.core.errors"),
        (tool("setuptools.package-dir = {acme = 'lib'}"), "lib", "acme"),
        (tool("setuptools.packages.find.where = ['python']"), "python/ns/errors", "ns.errors"),
        (tool("poetry.packages = [{include = 'ns', from = 'lib'}]"), "lib/ns/errors", "ns.errors"),
        (tool("hatch.build.targets.wheel.packages = ['lib/ns']"), "lib/ns/errors", "ns.errors"),
        ({"setup.cfg": "[options]\npackage_dir =\n  = lib\n"}, "lib/ns/errors", "ns.errors"),
        ({"setup.py": "setup(package_dir={'': 'lib'})"}, "lib/ns/errors", "ns.errors"),
        ({"pyproject.toml": "[", "setup.py": "(", "setup.cfg": "?"}, "src/ns/errors", "ns.errors"),
    ],
)
def test_the_import_path(project, files, path, expected):
    for name, text in files.items():
        project.write(name, text)
    assert ".".join(import_parts(project.root / path)) == expected


def test_the_current_folder_does_not_matter(project, monkeypatch):
    project.write("pyproject.toml", "")
    monkeypatch.chdir(project.write("ns/sub/errors.py", "").parent)
    assert import_parts(Path("errors.py")) == ["ns", "sub", "errors"]


def test_an_edit_of_the_settings_is_seen(project):
    for package in ("one", "two"):
        project.write("pyproject.toml", f"tool.setuptools.package-dir.{package} = 'lib'")
        assert import_parts(project.root / "lib/errors") == [package, "errors"]
