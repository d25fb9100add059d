"""The one-file module beside the package: the same errors, and a way from each to the other."""

import copy
import inspect
import io
import pickle
import re
import sys

import pytest
from support import Project

BASES = """
    reasons: {Why: {codes: {gone: {summary: s, hint: Look again.}}}}
    errors:
      Root: {summary: s, message: ["No {item}", " for {user}"], fields: {item: str, why: Why | None, user: {type: str | None, private: true}}}
      File: {summary: s, extends: [Root, OSError]}
      Value: {summary: s, extends: [ValueError, OSError], fields: {item: str, why: Why | None}}
      Given: {summary: s, extends: File, args: given, positional: [item]}
      Import: {summary: s, extends: [Root, ImportError]}
      Syntax: {summary: s, extends: [Root, SyntaxError]}
      Lookup: {summary: s, extends: [KeyError, SyntaxError], fields: {item: str, why: Why | None}}
      Url: {summary: s, extends: [Root, urllib.error.URLError]}
      Stop: {summary: s, extends: [Root, StopIteration]}
"""
OS_SLOTS = {"errno": 2, "strerror": "No file", "filename": "a.txt", "filename2": "b.txt"}
SLOTS = {
    "Root": {},
    "File": OS_SLOTS,
    "Value": OS_SLOTS,
    "Given": OS_SLOTS,
    "Url": OS_SLOTS,
    "Import": {"name": "shop", "path": "shop.py"},
    "Syntax": {"filename": "a.py", "lineno": 3, "offset": 1, "text": "x ="},
    "Lookup": {"lineno": 3},
    "Stop": {"value": 7},
}
ATTRIBUTES = ("code", "category", "retryable", "http_status", "exit_status", "docs_url", "message", "hint", "args")


@pytest.fixture
def project(project):
    project.is_one_module = True
    return project


def switched(project, catalog):
    """The project's errors, imported afresh after a change to the other form."""
    for name in [name for name in sys.modules if name.partition(".")[0] == project.package]:
        del sys.modules[name]
    project.is_one_module = not project.is_one_module
    return project.define(catalog).imported()


def made(module, name):
    error = getattr(module, name)(item="tea", why="gone")
    for slot, value in SLOTS[name].items():
        setattr(error, slot, value)
    error.__notes__ = ["A note."]
    return error


def state(error, slots=()):
    public = {name: value for name, value in vars(error).items() if not name.endswith("_is_generated")}
    return str(error), public, {name: getattr(error, name, "absent") for name in (*ATTRIBUTES, *slots)}


def facts(module):
    found = {}
    for name in module.__all__:
        cls = getattr(module, name)
        if isinstance(cls, type) and issubclass(cls, BaseException):
            bases = [base.__name__ for base in cls.__mro__ if base.__name__ != "_CatalogError"]
            found[name] = [bases, cls.__doc__]
            if inspect.isfunction(cls.__init__) and "hint" in (signature := inspect.signature(cls.__init__)).parameters:
                values = dict.fromkeys(signature.parameters.keys() - {"self", "message", "hint"}, "x")
                parameters = [(item.name, item.kind, repr(item.default)) for item in signature.parameters.values()]
                found[name] += [parameters, cls.__init__.__annotations__, state(cls(**values))]
    return found


@pytest.mark.parametrize("name", ["format 1", "bases", "awkward"])
def test_both_forms_have_the_same_signatures_texts_and_attributes(project, format_1, awkward, name):
    sections = {"format 1": format_1[format_1.index("categories:") :], "bases": BASES, "awkward": awkward}[name]
    in_module = facts(project.define(sections).imported())
    assert len(in_module) >= 7
    assert facts(switched(project, project.in_form(sections))) == in_module


def test_errors_pickle_and_copy_with_their_bases_attributes(project):
    module = project.define(BASES).imported()
    for name, slots in SLOTS.items():
        error = made(module, name)
        pickled = [pickle.loads(pickle.dumps(error, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
        for again in (copy.copy(error), copy.deepcopy(error), *pickled):
            assert type(again) is type(error)
            assert state(again, slots) == state(error, slots), name
            assert again.why is module.Why.GONE


def test_a_users_subclass_under_oserror_keeps_its_arguments(project):
    own = type("Own", (project.define(BASES).imported().Root, TimeoutError), {})
    assert copy.copy(own(item="tea")).args == ("No tea",)


def test_a_pickle_names_only_what_is_public_and_loads_in_the_package(project):
    module = project.define(BASES).imported()
    errors = {name: made(module, name) for name in SLOTS}
    stored, named = pickle.dumps(errors), set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            named.add((module, name))
            return super().find_class(module, name)

    Recorder(io.BytesIO(stored)).load()
    assert {item for item in named if item[0] not in sys.stdlib_module_names} == {
        (project.package, name) for name in (*SLOTS, "Why")
    }
    package = switched(project, BASES)
    for name, error in pickle.loads(stored).items():
        assert type(error) is getattr(package, name)
        assert state(error, SLOTS[name]) == state(errors[name], SLOTS[name])
        assert error.to_dict()["fields"] == {"item": "tea", "why": "gone"}


def test_a_private_field_in_a_modules_pickle_stays_private_in_the_package(project):
    stored = pickle.dumps(project.define(BASES).imported().Root(item="tea", user="ada"))
    switched(project, BASES)
    assert pickle.loads(stored).to_dict()["message"] == "No tea"


def test_switching_forms_leaves_nothing_of_the_other(project):
    def outputs():
        return [path.name for path in project.root.glob(f"{project.package}*")]

    project.define(BASES).imported()
    switched(project, BASES)
    assert outputs() == [project.package]
    project.write(f"{project.package}/__pycache__/__init__.cpython-310.pyc", b"")
    project.write(f"{project.package}/_runtime/__pycache__/base.cpython-310.pyc", b"")
    switched(project, BASES)
    assert outputs() == [f"{project.package}.py"]


def test_switching_forms_keeps_the_users_own_files(project):
    project.define(BASES).imported()
    switched(project, BASES)
    own = project.write(f"{project.package}/notes.txt", "Mine.")
    switched(project, BASES)
    assert [path for path in own.parent.iterdir() if path.name != "__pycache__"] == [own]


@pytest.fixture
def plugin(project):
    project.define("""
        categories: {BUSY: {summary: s, retryable: true}}
        exit_codes: {EXIT_BUSY: {value: 75, summary: s}}
        reasons: {Why: {codes: {gone: {summary: s, hint: Look again.}}}}
        errors: {Root: {summary: s, category: BUSY, exit: EXIT_BUSY, message: "No {item}", fields: {item: str, why: Why | None}}}
    """).generate()
    plugin = Project(project.root / "plugin")
    plugin.is_one_module = True
    return plugin


USES = """
    uses: {core: ../../catalog/errors.yaml}
    errors: {Child: {summary: s, extends: core.Root, fields: {count: int}}}
"""


def test_a_module_extends_the_errors_of_another(project, plugin):
    core, module = project.imported(), plugin.define(USES).imported()
    error = pickle.loads(pickle.dumps(module.Child(item="tea", why="gone", count=2)))
    assert isinstance(error, core.Root)
    assert (str(error), error.hint, error.count, error.exit_status) == ("No tea", "Look again.", 2, 75)
    assert error.category is core.Category.BUSY
    assert error.why is core.Why.GONE
    result = project.python("-m", "mypy", "--strict", project.python_output, plugin.root / plugin.python_output)
    assert result.returncode == 0, result.stdout


def test_a_folder_and_a_module_use_each_other_if_the_used_one_has_the_helpers(project, plugin):
    plugin.is_one_module = False
    (finding,) = plugin.define(f"{USES}    helpers: [run_cli, to_dict]").findings()
    assert (finding.code, finding.message.rpartition(": ")[2]) == ("EDX226", "to_dict")
    project.write(project.catalog, project.read(project.catalog) + re.search("`(.*?)`", finding.hint)[1])
    project.imported()
    assert plugin.imported().Child(item="tea", count=2).to_dict()["fields"] == {"item": "tea", "why": None, "count": 2}


def test_run_cli_needs_nothing_of_a_used_catalog(project, plugin, capsys):
    core, module = project.imported(), plugin.define(f"{USES}    helpers: [run_cli]").imported()

    def main():
        raise core.Root(item="tea", why="gone")

    assert module.run_cli(main) == 75
    assert capsys.readouterr().err == "No tea\n  → Look again.\n"


def test_a_childs_private_field_stays_private_under_the_helpers_of_a_used_catalog(project, plugin):
    project.write(project.catalog, project.read(project.catalog) + "helpers: [to_dict]")
    project.imported()
    child = "extends: core.Root, message: [No, ' {user}'], fields: {user: {type: str, private: true}}"
    module = plugin.define(USES.replace("extends: core.Root, fields: {count: int}", child)).imported()
    assert module.Child(item="tea", user="root").to_dict()["message"] == "No"
