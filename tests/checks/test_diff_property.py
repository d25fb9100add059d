"""`diff` against what a Python caller, a TypeScript client and a reader of the outputs really see. Set DIFF_ROUNDS to try more seeds."""

import compileall
import contextlib
import importlib
import os
import sys
from random import Random

import errdex
import pytest
import yaml
from catalog_edits import CATALOG, EDITS, USED, VALUES, edited, schema_paths
from errdex.reading import analyse
from errdex.reading.schema import catalog_schema
from errdex.targets import TARGETS
from output_reader import read_outputs
from package_caller import observe

ROUNDS = range(int(os.environ.get("DIFF_ROUNDS", "1")))
# They change together in a true catalog, so they stay out of the edits that only vary the starting point.
LOCATION = ("project.package", "outputs.python")
HAND_WRITTEN = {
    "catalog/list.j2": "{{ banner }}\n",
    "shop/core/__init__.py": "",
    "shop/__init__.py": "",
    "shop/mixins.py": "class Logged: ...\nclass Timed: ...\n",
}
USED_CATALOGS = {
    f"catalog/{name}.yaml": f"errdex: 1\nproject: {{name: {name}}}\noutputs: {{python: ../{name}_errors}}\n{text}\n"
    for name, text in USED.items()
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def text_of(data):
    return yaml.dump(data, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False)


def valid_edit(data, edit, random, folder):
    for _ in range(60):
        # An earlier edit may have removed what this one needs.
        with contextlib.suppress(KeyError):
            candidate = edited(data, edit, random)
            text = text_of(candidate)
            if text != text_of(data) and analyse(folder / "catalog/errors.yaml", text.encode(), TARGETS).accepted:
                return candidate
    return None


def hand_written_classes(catalog):
    """The modules that the `class` entries describe. Each class stores its arguments, whatever its bases want."""
    modules = {}
    for error in catalog.parents_first:
        if cls := error.defined_as:
            lines = modules.setdefault(cls.module.replace(".", "/") + ".py", ["from pkgutil import resolve_name"])
            if error is catalog.by_class[cls.full_name][0]:
                bases = [f"resolve_name({path_of(catalog, base)!r})" for base in error.extends]
                lines += [f"class {cls.name}({', '.join(bases)}):", "    def __init__(self, *args): self.args = args"]
            # What the catalog only documents is a difference in the code too.
            lines.append(f"# {error.category, error.http_status, error.constants, error.extends}")
    return {name: "\n".join(lines) for name, lines in modules.items()}


def path_of(catalog, base):
    if base.module:
        return base.full_name
    cls = catalog.errors[base.name].defined_as
    return cls.full_name if cls else f"{catalog.import_name}.{base.name}"


class Release:
    def __init__(self, root, data):
        self.source = root / "src" if "/src/" in data["outputs"].get("python", "") else root
        files = {
            (root if name.startswith("catalog") else self.source) / name: text for name, text in HAND_WRITTEN.items()
        }
        self.path = root / "catalog/errors.yaml"
        write(root, files | USED_CATALOGS | {self.path: text_of(data)})
        errdex.generate(self.path)
        self.catalog = errdex.load(self.path)
        for name, text in hand_written_classes(self.catalog).items():
            (self.source / name).write_text(text)
        self.code = {path.relative_to(root): path.read_bytes() for path in root.rglob("*.py")}
        self.outputs = read_outputs(root)
        self.own_view = None

    def seen_by(self, other):
        """What its own caller sees of this release, and what the other release's does."""
        sys.path.insert(0, str(self.source))
        importlib.invalidate_caches()
        try:
            self.own_view = self.own_view or observe(self.catalog)
            return self.own_view, observe(other.catalog)
        finally:
            sys.path.remove(str(self.source))
            for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
                del sys.modules[name]


@pytest.fixture(scope="module")
def used_packages(tmp_path_factory):
    root = tmp_path_factory.mktemp("used")
    write(root, USED_CATALOGS)
    for name in USED_CATALOGS:
        errdex.generate(root / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(root)
        yield
    for name in [name for name in sys.modules if name.partition(".")[0].removesuffix("_errors") in USED]:
        del sys.modules[name]


@pytest.fixture(scope="module")
def usual(tmp_path_factory, used_packages):
    release = Release(tmp_path_factory.mktemp("usual"), CATALOG)
    compileall.compile_dir(release.source, quiet=1)
    return release


def retired_names(old, new):
    gone = {name for name, error in old.errors.items() if name not in new.by_any_name and error.code in new.retired}
    gone |= new.retired.keys() - old.retired.keys()
    # A baseline that marks an error internal has declared that nobody relies on it.
    gone |= {name for name, error in old.errors.items() if error.internal}
    errors = [old.errors[name] for name in gone & old.errors.keys()]
    return gone | {other for error in errors for other in (*error.names, error.class_path) if other}


def lost_outputs(old, new):
    """The files, exports and components that are gone, less those that the new catalog declares."""
    gone = retired_names(old.catalog, new.catalog)
    former = {name for error in new.catalog.errors.values() for name in error.renamed_from}
    lost = (fact for fact in old.outputs - new.outputs if gone.isdisjoint(fact))
    return {fact for fact in lost if fact[0] != "component" or former.isdisjoint(fact)}


def failures(old, new, before, after):
    """The facts that a caller has lost, less those that the new catalog declares."""
    gone = retired_names(old, new)
    former = {name for error in new.errors.values() for name in error.renamed_from}
    had = {(rule, new.by_any_name[error.name].name) for rule, error in old.match_rules if error.name in new.by_any_name}
    claimants = {error.name for rule, error in new.match_rules if (rule, error.name) not in had}
    for question, seen in before.items():
        lost = {fact for fact in seen.facts - after[question].facts if gone.isdisjoint(words(fact))}
        if question[0] == "import *":
            lost -= former
        # A new rule may claim an exception that no earlier rule named.
        is_claimed = question[0] == "classify another" and any(
            repr(name) in after[question].wording for name in claimants
        )
        # What was reached only through a retired error, such as the fallback or its submodule, goes with it.
        is_retired = not gone.isdisjoint(question) or (not after[question].facts and not gone.isdisjoint(seen.facts))
        if lost and not is_claimed and not is_retired:
            yield question, lost


def words(fact):
    return fact if isinstance(fact, tuple) else (fact,)


def hold_diff_to_the_caller(old, new, before, after):
    report = errdex.diff(old.path, new.path)
    if not report.findings:
        assert after == before, "the caller sees a difference, and diff says that there is none"
        assert new.outputs == old.outputs, "the outputs differ, and diff says that nothing does"
    if report.ok:
        assert lost_outputs(old, new) == set(), "a client fails, and diff passes"
        assert dict(failures(old.catalog, new.catalog, before, after)) == {}, "the caller fails, and diff passes"


def test_every_key_of_the_schema_has_an_edit():
    assert set(VALUES) == set(schema_paths(catalog_schema()))


def test_the_outputs_are_read(usual):
    facts = {("file", "web/errors.json"), ("export", "Owing"), ("export", "Limit"), ("component", "schemas", "Quota")}
    assert facts <= usual.outputs


def test_the_caller_works_with_its_own_package(usual):
    seen, _ = usual.seen_by(usual)
    assert {question: answer.wording for question, answer in seen.items() if not answer.facts} == {}


@pytest.mark.parametrize("seed", ROUNDS)
@pytest.mark.parametrize("edit", EDITS)
def test_diff_reports_what_a_caller_sees(tmp_path, usual, edit, seed):
    random = Random(f"{edit} {seed}")
    write(tmp_path, USED_CATALOGS)
    start = CATALOG
    for other in random.sample([other for other in EDITS if other not in LOCATION], seed % 8):
        start = valid_edit(start, other, random, tmp_path) or start
    end = valid_edit(start, edit, random, tmp_path)
    if end is None:
        start, end = CATALOG, valid_edit(CATALOG, edit, random, tmp_path)
    assert end, "no value of this edit gives a valid catalog"
    old, new = usual if start is CATALOG else Release(tmp_path / "old", start), Release(tmp_path / "new", end)
    if old.code == new.code and old.outputs == new.outputs:
        # No caller can tell these apart, so only a lost page can be a break.
        breaks = [finding.message for finding in errdex.diff(old.path, new.path).findings if finding.is_error]
        assert [message for message in breaks if "docs URL" not in message and "retired" not in message] == []
        return
    (old_on_old, new_on_old), (new_on_new, old_on_new) = old.seen_by(new), new.seen_by(old)
    hold_diff_to_the_caller(old, new, old_on_old, old_on_new)
    # Undoing an edit is an edit too.
    hold_diff_to_the_caller(new, old, new_on_new, new_on_old)
