import errdex
from errdex.targets.docs import ReferenceTarget, SiteTarget, rendering
from support import ROOT


def test_listing_names_every_generated_file_and_renders_none(monkeypatch):
    catalog = errdex.load(ROOT / "catalog/errors.yaml")
    monkeypatch.delattr(rendering, "render_page")
    monkeypatch.delattr("errdex.search.index._error")
    assert [output.path for output in ReferenceTarget().outputs(catalog)] == [ROOT / "generated/error-reference.md"]
    listed = sorted(output.path for output in SiteTarget().outputs(catalog))
    assert listed == sorted(path for path in (ROOT / "site").rglob("*") if path.is_file())


def test_the_site_owns_its_folder_and_the_reference_owns_none():
    catalog = errdex.load(ROOT / "catalog/errors.yaml")
    assert list(SiteTarget().folders(catalog)) == [ROOT / "site"]
    assert list(ReferenceTarget().folders(catalog)) == []
