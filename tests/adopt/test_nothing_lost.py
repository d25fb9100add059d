import re

import errdex
import pytest
import yaml

REMARKED = '''\
#!/usr/bin/env python r01
"""r02"""
# r03
import os  # r04
from typing import (  # r05
    TYPE_CHECKING,  # r06
)
if TYPE_CHECKING:  # r07
    # r08
    from decimal import Decimal
__all__ = [  # r09
    "A",
]
"r10"
LIMIT = 3;  # r11
"""r12"""

# r13
class A(  # r14
    Exception,
):  # r15
    """r16"""  # r17
    status = 4  # r18
    """r19"""
    __slots__ = ()  # r20\twith a tab, \x0c and \u2028 x: 1

    def __init__(self, item: str):  # r21
        """r22

        r23
        """
        # r24
        super().__init__(f"no {item}")  # same
        self.item = item
        # r25

    # r26

class B(Exception): pass  # r27
class C(Exception):  # r28
    def size(self):  # same
        """r29"""
        return len(os.sep)  # r30
    pass  # r31
# r32
Old = A  # r33
# r34
'''
DOCUMENTED = '''\
class A(Exception):
    #: r01
    annotated: int
    below: int
    """r02"""

    def __init__(self, message: str, annotated: int, below: int, above: int, beside: int, quoted: int = 3):
        super().__init__(message)
        #: r03
        self.message = message
        #: r04
        self.annotated = annotated
        # r05
        #: r06 ``x``:
        #: r07
        #:
        #: .. versionadded:: r08
        self.above: int = above
        self.below = below; self.beside = beside  #: r09
        self.quoted = quoted
        """r10
        r11

        r12
        """

    def size(self):
        return 3

class B(A):
    def __init__(self, message: str, annotated: int, below: int, above: int, beside: int, quoted: int = 3):
        super().__init__(message, annotated, below, above, beside)
        #: r13
        self.quoted = quoted

class C(Exception):
    def __init__(self, size):
        #: r14
        self.size = size + 1
'''
MIXED = "class A(Exception):\n    def size(self):\n        return 3\n"


def adopt(project, source, path="errors.py", *options):
    module = project.write(path, source)
    result = project.run("import", path, "-c", "catalog/errors.yaml", *options)
    assert result.returncode == 0, result.stderr
    module.unlink()
    assert not project.findings()
    project.generate()
    return result.stdout


def printed(project, script):
    result = project.python("-c", script)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def test_every_comment_and_bare_string_is_kept(project):
    adopt(project, REMARKED.encode())
    catalog, mixins = project.read(project.catalog), project.read("_errors_mixins.py")
    # The header is in both files.
    assert sorted(re.findall(r"r\d\d", catalog + mixins)) == sorted(["r01", *re.findall(r"r\d\d", REMARKED)])
    above_a = catalog.partition("errors:\n")[2].partition("  A:\n")[0]
    for text in ("# r13", "# r22", '# super().__init__(f"no {item}")  # same', "# r26", "# Old = A  # r33"):
        assert text in above_a
    assert "def size(self):  # same" in mixins
    assert catalog.endswith("# r34\n")


def test_an_attributes_documentation_becomes_its_summary(project):
    adopt(project, DOCUMENTED)
    catalog, mixins = project.read(project.catalog), project.read("_errors_mixins.py")
    assert sorted(re.findall(r"r\d\d", catalog + mixins)) == re.findall(r"r\d\d", DOCUMENTED)
    entries = yaml.safe_load(catalog)["errors"]
    assert {name: field["summary"] for name, field in entries["A"]["fields"].items()} == {
        "annotated": "r01",
        "below": "r02",
        "above": "r06 ``x``: r07",
        "beside": "r09",
        "quoted": "r10 r11",
    }
    assert entries["B"]["fields"] == {"quoted": {"type": "int", "default": 3, "summary": "r13"}}
    for rest in ("# message:\n  # r03\n", "# above:\n  # .. versionadded:: r08\n", "# quoted:\n  # r12\n"):
        assert rest in catalog
    assert "#: r14" in mixins
    assert "beside: r09" in printed(project, "from errors import A; print(A.__doc__)")


@pytest.mark.parametrize(
    ("path", "folder"),
    [("errors.py", ".."), ("a, b/shop/core/errors.py", "../a, b/shop"), ("shop/errors/__init__.py", "../shop")],
)
def test_the_next_steps_bring_in_the_messages(project, path, folder):
    module = path.removeprefix("a, b/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    project.write("catalog/README.md", "")
    project.write(f"catalog/{folder}/door.py", f'from {module} import A\nraise A("The shop is closed")')
    if path != "errors.py":
        project.write(f"catalog/{folder}/__init__.py", "")
        project.write(f"catalog/{folder}/core/__init__.py", "")
    *_, step, sources = adopt(project, MIXED, path).splitlines()
    assert "`errdex harvest -c catalog/errors.yaml`" in step
    assert yaml.safe_load(sources)["sources"]["paths"] == [folder]
    project.write(project.catalog, project.read(project.catalog) + sources)
    assert "added 1 message to A" in project.run("harvest").stdout


def test_the_catalog_names_the_editors_schema(project):
    adopt(project, REMARKED.encode())
    assert project.read(project.catalog).startswith("# yaml-language-server: $schema=errdex.schema.json\n")


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("# -*- coding: latin-1 -*-\n", "latin-1"),
        ("#!/usr/bin/python\n# vim: set fileencoding=cp1252 :\n", "cp1252"),
        ("\n# coding=mac-roman\n", "mac-roman"),
        ("\n\n# Replies use the encoding: latin-1\n", "utf-8"),
    ],
)
def test_text_is_the_same_in_any_encoding(project, header, encoding):
    source = 'class A(Exception):\n    word = "café"\n    def say(self):\n        return "café"\nLATE = (A, "café")\n'
    adopt(project, (header + source).encode(encoding))
    script = "from errors import *; print(ascii({A.word, A().say(), LATE[1]}))"
    assert printed(project, script) == ascii({"café"})


@pytest.mark.parametrize(
    ("files", "key"),
    [
        ({"pyproject.toml": ""}, None),
        ({"pyproject.toml": "", "ns/sub/__init__.py": ""}, None),
        ({".git/HEAD": "", "ns/sub/__init__.py": ""}, "ns.sub.errors"),
        ({"ns/sub/__init__.py": "", "ns/sub/api.py": "from ns.sub.errors import A"}, "ns.sub.errors"),
        ({"tests/test_it.py": "import ns.sub.errors"}, "ns.sub.errors"),
        ({"ns/other.py": "", "ns/sub/errors.py": "from ns import other\n"}, "ns.sub.errors"),
    ],
)
def test_a_module_in_a_namespace_package(project, files, key):
    for name, text in files.items():
        project.write(name, text)
    adopt(project, files.get("ns/sub/errors.py", "") + MIXED, "ns/sub/errors.py")
    assert printed(project, "from ns.sub.errors import A; print(A().size())") == "3"
    text = project.read(project.catalog)
    assert yaml.safe_load(text)["project"].get("package") == key
    project.write(project.catalog, text.replace("outputs:\n", "outputs:\n  site: ../site\n"))
    project.generate()
    assert any("from ns.sub.errors import A" in project.read(page) for page in project.root.glob("site/**/*.md"))


def test_imports_overrule_a_folder_that_only_looks_like_a_namespace(project):
    project.write("pyproject.toml", "")
    project.write("web/shop/__init__.py", "from shop.errors import A")
    adopt(project, MIXED, "web/shop/errors.py")
    assert yaml.safe_load(project.read(project.catalog))["project"]["package"] == "shop.errors"


@pytest.mark.parametrize(
    ("files", "folder", "name"),
    [
        ({"web/shop/__init__.py": "from shop.errors import A"}, "web/shop", "shop.errors"),
        ({"lib/acme/shop/api.py": "from acme.shop import errors"}, "lib/acme/shop", "acme.shop.errors"),
        ({"shop/__init__.py": "", "shop/redis/errors.py": "import redis.errors\n"}, "shop/redis", "shop.redis.errors"),
        ({"src/shop/api.py": '"""Unlike\nfrom src.shop.errors, this is prose."""'}, "src/shop", "shop.errors"),
    ],
)
def test_a_module_and_its_folder_agree_on_its_name(project, files, folder, name):
    module = f"{folder}/errors.py"
    for path, text in {"pyproject.toml": "", **files, module: files.get(module, "") + MIXED}.items():
        project.write(path, text)
    project.run("import", folder, "-c", "folder.yaml")
    project.run("import", module, "-c", "module.yaml")
    assert errdex.load(project.root / "folder.yaml").errors["A"].class_path == f"{name}.A"
    assert errdex.load(project.root / "module.yaml").import_name == name


def test_bases_from_the_standard_library(project):
    source = """
        import builtins, enum, json
        from urllib import error
        class Bad(json.JSONDecodeError): pass
        class Gone(error.HTTPError): pass
        class Lost(builtins.IOError): pass
        class KindOfError(enum.Enum):
            ONE = 1
    """
    adopt(project, source)
    assert list(yaml.safe_load(project.read(project.catalog))["errors"]) == ["Bad", "Gone", "Lost"]
    assert printed(project, "from errors import *; print(Gone('u', 404, 'no', {}, None))") == "HTTP Error 404: no"


@pytest.mark.parametrize(("options", "suffix"), [([], ""), (["--full"], ""), (["--full"], ".py")])
def test_the_public_names_outlast_a_harvest_and_a_switch_to_one_module(project, options, suffix):
    adopt(project, "class A(Exception): ...", "errors.py", *options)
    catalog = project.read(project.catalog).replace("python: ../errors", f"python: ../errors{suffix}")
    project.write(project.catalog, f"{catalog}sources: {{paths: [../door.py], complete: [messages]}}\n")
    project.write("door.py", 'raise ValueError("The shop is closed")')
    assert "added ValueError" in project.run("harvest").stdout
    assert printed(project, "import errors; print(errors.__all__)").strip() == "['A']"
