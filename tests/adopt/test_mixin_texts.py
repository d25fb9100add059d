"""After a module is replaced, the texts that its mixins build belong to their errors."""

import pytest
import yaml

MODULE = """
    class DockError(Exception):
        def __init__(self, *args):
            super().__init__(*args or ["x"])

    class Adrift(DockError):
        def __init__(self, boat):
            super().__init__(f"The boat {boat.upper()} has slipped its mooring")

    class Tide(DockError, ValueError):
        def __init__(self, depth, text):
            super().__init__(f"{text} at a depth of {depth + 1}")

    class Ebb(Tide):
        def __init__(self, depth):
            super().__init__(depth, "The water has run out")

        @classmethod
        def check(cls, depth):
            raise TypeError("A depth is a number of fathoms")

    class Crane(DockError):
        def __str__(self):
            return f"The crane cannot lift {len(self.args)} crates"

    class Permit(DockError):
        @classmethod
        def expired(cls, day):
            return cls(f"The permit ran out on {day}")

    class Worded(Exception):
        template = "Something is amiss in {place}"
        retries = 2

        def __init__(self, **values):
            super().__init__(self.template.format(**values))

    class Fog(Worded):
        template = "Fog hides the lighthouse of {place}"
"""
PASTES = {
    "The boat ADA has slipped its mooring": "Adrift",
    "The water has run out at a depth of 3": "Ebb",
    "The current is too strong at a depth of 9": "Tide",
    "The crane cannot lift 4 crates": "Crane",
    "The permit ran out on Monday": "Permit",
    "Fog hides the lighthouse of Hull": "Fog",
    "A depth is a number of fathoms": "TypeError",
}


@pytest.mark.parametrize("complete", ["messages", "classes, messages, reports"])
def test_one_harvest_puts_each_text_in_its_error(project, complete):
    project.write("dock/__init__.py", "")
    project.write("dock/sail.py", "from .errors import Tide\nraise Tide(8, 'The current is too strong')")
    module = project.write("dock/errors.py", MODULE)
    assert project.run("import", module).returncode == 0
    module.unlink()
    project.generate()
    catalog = project.read(project.catalog)
    project.write(project.catalog, f"{catalog}sources: {{paths: [../dock], complete: [{complete}]}}\n")
    assert project.run("harvest").returncode == 0
    checked = project.run("check")
    assert checked.returncode == 0, checked.stdout + checked.stderr
    entries = yaml.safe_load(project.read(project.catalog))["errors"]
    assert list(entries) == [*yaml.safe_load(catalog)["errors"], "TypeError"]
    assert entries["Worded"]["constants"] == {"retries": 2}
    for paste, name in PASTES.items():
        assert any(paste[:9] in str(text) for text in entries[name]["messages"]), name
        assert name in project.run("explain", paste).stdout.partition("\n\n")[0]
    assert "has all that the sources have" in project.run("harvest").stdout


def test_a_mixin_that_two_errors_share(project):
    source = "class Loud(Exception):\n    def __str__(self):\n        return 'The horn is sounding'\n"
    project.write("dock/__init__.py", "")
    project.write("dock/horn.py", source)
    entry = "{summary: s, plain: true, mixin: dock.horn.Loud}"
    project.define(f"sources: {{paths: [../dock], complete: [messages]}}\nerrors:\n  A: {entry}\n  B: {entry}\n")
    assert project.run("harvest").returncode == 0
    entries = yaml.safe_load(project.read(project.catalog))["errors"]
    assert {name: keys["messages"] for name, keys in entries.items()} == {
        "A": ["The horn is sounding"],
        "B": ["The horn is sounding"],
    }
