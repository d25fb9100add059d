"""The hint appears where the error does, whoever prints it."""

import os
import pty
import subprocess
import sys
import textwrap

import pytest

CATALOG = """
    helpers: [run_cli, describe]
    errors:
      ShopError:
        class: app.ShopError
        summary: s
        messages:
          - {text: "No shelf has {item}", hint: "Order {item} first, not {this}."}
          - {text: "{step} failed", hint: "Run {step} by hand."}
          - Login failed
          - {text: "Cannot move {item} to {place}", hint: "Clear {place}."}
          - {text: "Cannot restock: {error}"}
          - {text: The till is shut, hint: Wait.}
      Usage:
        reported_by: [parser.error]
        code: SHOP-2
        summary: s
        hint: Read the help.
        messages: [--resume needs --output, The till is shut]
"""
PROGRAM = """
import argparse, logging, sys
from {package} import run_cli
logging.basicConfig(format="%(levelname)s %(name)s %(message)s")
class ShopError(Exception): ...
def main():
{body}
sys.exit({call})
"""
ORDER = "Order tea first, not {this}."


@pytest.fixture
def project(project):
    project.is_one_module = True
    return project.define(CATALOG)


@pytest.fixture
def run(project):
    project.generate()

    def run(body, call="run_cli(main)", **options):
        body = textwrap.indent(textwrap.dedent(body), "    ")
        return project.python(
            project.write("app.py", PROGRAM.format(package=project.package, body=body, call=call)), **options
        )

    return run


def printing(text, status=1):
    return f"print({text!r}, file=sys.stderr); return {status}"


@pytest.mark.parametrize(
    ("body", "hints"),
    [
        (printing("No shelf has tea"), [ORDER]),
        (printing("No shelf has tea\nNo shelf has tea\nBye"), [ORDER]),
        (printing("\x1b[31mError:\x1b[0m No shelf\n  has tea"), [ORDER]),
        (printing("Cannot restock: No shelf has tea"), [ORDER]),
        (printing("Cannot move tea to A4"), ["Clear A4."]),
        (printing("Cannot move tea to go to A4"), ["Clear {place}."]),
        (printing("shop: sorting failed"), ["Run {step} by hand."]),
        ("logging.getLogger('shop').error('No shelf has %s', 'tea'); return 3", [ORDER]),
        ("argparse.ArgumentParser().error('--resume needs --output')", ["Read the help."]),
        ("sys.exit('No shelf has tea')", [ORDER]),
        ("import click; click.command()(lambda: click.get_current_context().fail('No shelf has tea'))()", [ORDER]),
        ("sys.stderr.write('No shelf has tea\\n\\x1b[?25h'); return 1", [ORDER]),
        (printing("No shelf has tea", status=0), []),
        (printing("shop: Login failed"), []),
        (printing("Sorting failed because of rain"), []),
        (printing("They say that No shelf has tea"), []),
        (printing("The till is shut"), []),
        (printing(f"No shelf has tea\n{ORDER}"), []),
        ("print('No shelf has tea'); return 1", []),
    ],
)
def test_the_output_gains_only_the_hints_of_what_it_surely_shows(run, body, hints):
    plain, ours = run(body, "main()"), run(body)
    assert (ours.stdout, ours.returncode) == (plain.stdout, plain.returncode)
    assert ours.stderr == plain.stderr + "".join(f"  → {hint}\n" for hint in hints)


def test_an_error_that_is_logged_and_raised_has_its_hint_once_with_its_link(project, run):
    project.define(CATALOG, project="{name: Shop, docs_url: 'https://example.com'}").generate()
    lines = run("logging.error('No shelf has tea'); raise ShopError('No shelf has tea')").stderr.splitlines()
    assert lines[:3] == ["ERROR root No shelf has tea", "No shelf has tea", f"  → {ORDER}"]
    assert [line.partition("#")[0] for line in lines[3:]] == ["  → https://example.com/errors/shoperror/"]


def test_another_librarys_exception_gets_no_hint_by_its_text(run):
    assert run("raise OSError('No shelf has tea')").stderr == "Unexpected error: OSError: No shelf has tea\n"


def test_a_terminal_stays_a_terminal_and_the_stream_is_left_as_it_was(run):
    reader, terminal = pty.openpty()
    body = "print(sys.stderr.isatty()); " + printing("No shelf has tea")
    options = {"capture_output": False, "stdout": subprocess.PIPE, "stderr": terminal}
    assert run(body, "print(run_cli(main), 'write' in vars(sys.stderr))", **options).stdout == "True\n1 False\n"
    os.close(terminal)
    assert os.read(reader, 1000).decode() == f"No shelf has tea\r\n  → {ORDER}\r\n"
    os.close(reader)


@pytest.mark.parametrize("noise", ["a line of noise that failed to matter\n", "x"])
def test_a_flood_takes_no_memory_and_hides_no_hint(project, run, noise):
    body = f"""
        import tracemalloc
        print("No shelf has tea", file=sys.stderr)
        tracemalloc.start()
        for _ in range(30_000_000 // {50 * len(noise) + 3000}):
            sys.stderr.write({noise!r} * (50 + 3000 // {len(noise)}))
        print(tracemalloc.get_traced_memory()[1])
        return 1
    """
    with open(project.root / "log", "w+b") as log:
        peak = run(body, capture_output=False, stdout=subprocess.PIPE, stderr=log).stdout
        log.seek(-100, os.SEEK_END)
        assert log.read().decode().endswith(f"\n  → {ORDER}\n")
    assert int(peak) < 10_000_000


@pytest.mark.parametrize(
    ("text", "name", "hint"),
    [
        ("SHOP-2", "Usage", "Read the help."),
        ("[SHOP-2] Something", "Usage", "Read the help."),
        ("No shelf has tea", "ShopError", ORDER),
        ("sorting failed", "ShopError", "Run sorting by hand."),
        ("Login failed", "ShopError", None),
        ("shop: error: --resume needs\n--output", "Usage", "Read the help."),
        ("Sign-in failed because of rain", None, None),
        ("The till is shut", None, None),
        ("", None, None),
    ],
)
def test_describe_takes_a_text(project, text, name, hint):
    found = project.imported().describe(text) or {}
    assert (found.get("name"), found.get("hint")) == (name, hint)


def test_the_work_of_describe_grows_only_with_the_text(project):
    stutter = "{a} a {b} a {c} a {d} a {e} a {f} never"
    describe = project.define(CATALOG.replace("- Login failed", f"- '{stutter} {{g}}'")).imported().describe

    def calls(text):
        counted = []
        sys.setprofile(lambda *_: counted.append(1))
        try:
            assert describe(text) is None
        finally:
            sys.setprofile(None)
        return len(counted)

    describe("never a")  # Compiles the patterns, which must not count.
    assert calls("never " + "a " * 100_000) == calls("never " + "a " * 1_000)


def test_notes_and_the_cause_are_told_without_secrets(project, capsys):
    errors = project.define("""
        helpers: [run_cli]
        errors: {Offline: {summary: Cannot reach the server, hint: Retry., fields: {token: {type: str, secret: true}}}}
    """).imported()

    def main():
        error = errors.Offline(token="hunter2")
        error.add_note("While using hunter2")
        error.__cause__ = OSError("401 for ?key=hunter2\nMore")
        raise ExceptionGroup("unhandled errors in a TaskGroup", [error])

    report = "Cannot reach the server\n  While using ***\n  Caused by OSError: 401 for ?key=***\n  → Retry.\n"
    assert (errors.run_cli(main, verbose=False), capsys.readouterr().err) == (1, report)
    errors.run_cli(main, verbose=True)
    told = capsys.readouterr().err
    assert ("direct cause" in told, "hunter2" in told, told.endswith(report)) == (True, False, True)


def test_a_groups_only_member_is_told_as_itself(run):
    assert run("raise ExceptionGroup('tasks', [KeyError('k')])").stderr == "Unexpected error: KeyError: 'k'\n"


def test_the_helpers_of_a_program_stay_small(project):
    def lines(helpers):
        project.define(CATALOG.replace("run_cli, describe", helpers)).generate()
        before, _, rest = project.read(project.python_output).partition("\n_DESCRIPTIONS")
        return (before + rest[rest.find("\n]\n") :]).count("\n")

    assert lines("run_cli, describe") - lines("") <= 400
