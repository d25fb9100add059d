"""A target that errdex has never heard of gets all that the built-in ones do."""

import errdex
import pytest
from errdex import errors
from errdex.api import publishing
from errdex.diagnostics import Fault
from errdex.model.banner import banner
from errdex.model.difference import breaking
from errdex.model.target import Output, PublicFile, Target, UsageExample
from errdex.targets import TARGETS
from support import TWO


class Cards(Target):
    key = "cards"
    public_file = PublicFile("the deck", "players")

    def outputs(self, catalog):
        folder = catalog.output_paths[self.key]
        for error in catalog.errors.values():
            path = folder / f"{error.name}.txt"
            text = f"{banner(catalog.path, path)}\n{error.summary}\n"
            yield Output(path, lambda text=text: text)

    def folders(self, catalog):
        return [catalog.output_paths[self.key]]

    def faults(self, catalog):
        for name in catalog.errors:
            if len(name) > 5:
                yield Fault(errors.BadName(name=name, kind="a card", reason="it is too long"), ("errors", name), "key")

    def differences(self, old, new):
        if len(old.errors) != len(new.errors):
            yield breaking("the deck has another size", "dealers", ("outputs", self.key))

    def usage_example(self, catalog, error):
        return UsageExample("Cards", "text", f"draw {error.name}")


@pytest.fixture
def cards(project, monkeypatch):
    monkeypatch.setitem(TARGETS, "cards", Cards)
    project.define(TWO, outputs=", cards: ../out/cards").generate()
    return project


def test_its_files_drift_and_its_orphans_go(cards):
    assert cards.read("out/cards/B.txt").endswith("\nsecond\n")
    cards.define("errors: {B: {summary: altered}, C: {summary: new}}", outputs=", cards: ../out/cards")
    findings = errdex.check(cards.catalog).findings
    drifted = {item.path.name: item.code for item in findings if item.path.suffix == ".txt"}
    assert drifted == {"A.txt": "EDX303", "B.txt": "EDX301", "C.txt": "EDX302"}
    cards.generate()
    assert sorted(path.name for path in (cards.root / "out/cards").iterdir()) == ["B.txt", "C.txt"]


def test_a_clash_with_it_is_found_while_reading(cards):
    cards.define(TWO, outputs=", cards: ../errors.json")
    assert [(item.code, item.key_path) for item in cards.findings()] == [("EDX006", ("outputs", "cards"))]


def test_its_rules_are_located(cards):
    cards.define("errors:\n  Lengthy: {summary: s}", outputs=", cards: ../out/cards")
    assert [(item.code, item.line) for item in cards.findings()] == [("EDX205", 5)]


def test_its_breaks_are_in_the_diff(cards):
    old = cards.write("catalog/old.yaml", cards.catalog.read_bytes())
    cards.define("errors: {A: {summary: s}}", outputs=", cards: ../out/deck")
    messages = " ".join(item.message for item in errdex.diff(old, cards.catalog).findings)
    assert "the deck is now `../out/deck`" in messages
    assert "the deck has another size" in messages


def test_its_example_is_on_the_page(cards):
    assert "## How to catch it in Cards\n\n```text\ndraw B\n```\n" in cards.read("site/errors/b.md")


def test_a_build_does_not_erase_its_folder(cards):
    cards.write("mkdocs.yml", "site_name: x\ndocs_dir: site\nsite_dir: out\n")
    cards.write("out/.errdex-build", "")
    with pytest.raises(errors.UnsafeSiteDirError, match="cards"):
        publishing.build(cards.catalog, None, print, print)


def test_only_the_named_targets_are_imported(project):
    project.write(project.catalog, "errdex: 1\nproject: {name: x}\noutputs: {json: out.json}\n" + TWO)
    loaded = "print(*sorted(name for name in sys.modules if name.startswith(('errdex.targets.', 'jinja2'))))"
    result = project.python("-c", f"import errdex, sys; {loaded}; errdex.generate(); {loaded}")
    assert result.stdout.splitlines() == ["", "errdex.targets.export"]
