import re
from pathlib import Path

import pytest
import yaml
from errdex.model.site import site_url_of


def test_init_takes_the_site_url_from_the_catalog(project):
    project.run("init", "--full")
    assert "site_url" not in yaml.safe_load(project.read("mkdocs.yml"))
    (project.root / "mkdocs.yml").unlink()
    catalog = re.sub("# docs_url:.*", "docs_url: https://example.com/shop", project.read(project.catalog))
    project.write(project.catalog, catalog)
    project.run("init")
    assert yaml.safe_load(project.read("mkdocs.yml"))["site_url"] == "https://example.com/shop/"


def test_init_configures_the_site_for_the_page_suffix(project):
    project.run("init", "--full")
    (project.root / "mkdocs.yml").unlink()
    links = "docs_url: https://example.com/shop\n  page_suffix: .html"
    project.write(project.catalog, re.sub("# docs_url:.*", links, project.read(project.catalog)))
    project.run("init")
    assert project.run("build").stderr == ""
    assert "APP-001" in project.read("build/site/errors/app-001.html")


@pytest.mark.parametrize(
    ("docs_url", "pages", "expected"),
    [
        ("https://example.com", "docs", "https://example.com/"),
        ("https://example.com/shop/help/my%20errors/", "docs/help/my errors", "https://example.com/shop/"),
        ("https://example.com/shop/other/", "docs/help", None),
        ("https://help/", "docs/help", None),
        ("https://example.com/", "elsewhere", None),
        (None, "docs", None),
    ],
)
def test_the_site_url_is_the_docs_url_less_the_pages_folder(docs_url, pages, expected):
    assert site_url_of(docs_url, Path(pages), Path("docs")) == expected
