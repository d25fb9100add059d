"""Which tests `pytest --quick` runs. It goes by what a test imports and starts, so a test needs no mark.

A quick test imports only LIBRARIES, and starts only git and Python scripts. That leaves out browsers, Node, frameworks,
type checkers and site builders. Property tests, which have that word in their file's name, stay out too.
"""

import ast
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
# The extra `quick`, and what errdex itself installs.
LIBRARIES = {"cloudpickle", "hypothesis", "pytest", "attrs", "click", "errdex", "jinja2", "jsonschema", "yaml"}
OWN_FOLDERS = (TESTS, TESTS.parent, TESTS.parent / "generated")


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def needs_another_library(file):
    """Whether the file imports one, itself or through a helper in tests/."""
    for module in imported_by(file):
        helper = TESTS.joinpath(*module.split(".")).with_suffix(".py")
        package = module.partition(".")[0]
        if helper.is_file():
            if needs_another_library(helper):
                return True
        elif package not in LIBRARIES | sys.stdlib_module_names and not is_own(package):
            return True
    return False


def is_own(package):
    return any((folder / package).is_dir() for folder in OWN_FOLDERS)


def is_quick_file(file):
    return "propert" not in file.name and not needs_another_library(file)


def is_quick_command(command):
    return command[0] == "git" or (command[0] == sys.executable and command[1] != "-m")


def skip_at_another_program(event, arguments):
    """An audit hook, which ends a test before the program starts."""
    if event == "subprocess.Popen" and not is_quick_command(arguments[1]):
        pytest.skip("not quick: it starts another program")
