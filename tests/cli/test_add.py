import os
from concurrent.futures import ThreadPoolExecutor

import errdex
import pytest
from errdex.api import adding
from errdex.editing.new_entry import Wishes
from support import HEAD


def define(project, *entries, more=""):
    """Each entry is a name, a parent and a code, with `-` for none."""
    lines = []
    for name, parent, code in map(str.split, entries):
        keys = f", extends: {parent}" * (parent != "-") + f", code: '{code}'" * (code != "-")
        lines.append(f"  {name}: {{summary: s{keys}}}\n")
    return project.define(f"{more}\nerrors:\n{''.join(lines)}")


@pytest.mark.parametrize(
    ("entries", "more", "code"),
    [
        (["P - -", "A P APP-009", "B P APP-002", "C - APP-500"], "", "APP-010"),
        (["P - -", "A P 0099"], "", "0100"),
        (["P - -", "A P 9"], "", "10"),
        (["P - -", "A P E1", "B - E2", "C - e3", "E4 - -"], "retired: {E5: Gone.}", "E6"),
        (["P - E100", "B - E200"], "", "E101"),
        (["R - -", "P R -", "A R DB-7", "B - IO-1", "C - IO-2"], "", "DB-8"),
        (["P - -", "B - IO-1"], "", "IO-2"),
        (["P - -", "B - IO-1", "C - DB-1"], "", None),
        (["P - -", "A P NOT_FOUND", "B P BAD_UTF8"], "", None),
        (["P - -"], "", None),
    ],
)
def test_the_code(project, entries, more, code):
    result = define(project, *entries, more=more).run("add", "New", "--extends", "P")
    assert (f"the code {code}" if code else "no code") in result.stdout
    assert errdex.load(project.catalog).errors["New"].code == code


@pytest.mark.parametrize(("parent", "order"), [("P", "PABNC"), ("A", "PANBC"), ("KeyError", "PABCN")])
def test_the_place(project, parent, order):
    define(project, "P - -", "A P -", "B P -", "C - -").run("add", "N", "--extends", parent)
    assert "".join(errdex.load(project.catalog).errors) == order


def test_the_defaults_and_the_outputs(project):
    result = define(project, "P - -", "A P E1").run("add", "HTTPQuotaExceededError")
    assert "It extends P" in result.stdout
    assert errdex.check(project.catalog).ok
    package = project.imported()
    assert issubclass(package.HTTPQuotaExceededError, package.P)
    assert package.HTTPQuotaExceededError().message == "HTTP quota exceeded."


def test_no_parent_is_guessed_among_several_roots(project):
    assert "no single root" in define(project, "A - -", "B - -").run("add", "New").stdout
    assert errdex.load(project.catalog).errors["New"].parents == []


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["P"], "EDX206"), (["p"], "EDX206"), (["a b"], "EDX205"), (["N", "--extends", "Q"], "EDX203"), (["N"], "hint")],
)
def test_an_invalid_result_changes_nothing(project, arguments, reason):
    before = project.define("errors: {P: {summary: s, require: [hint]}}").snapshot()
    result = project.run("add", *arguments)
    assert result.returncode == 3
    assert reason in result.stderr
    assert project.snapshot() == before


def test_a_refused_output_changes_nothing(project):
    project.write("errors.json", "mine")
    before = define(project, "P - -").snapshot()
    assert "EDX004" in project.run("add", "New").stderr
    assert project.snapshot() == before


def test_runs_at_the_same_time_take_turns(project):
    define(project, "P - E1").generate()
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda name: project.run("add", name), "ABCDFG"))
    assert [result.stderr for result in results] == [""] * 6
    assert len(errdex.load(project.catalog).by_code) == 7
    assert errdex.check(project.catalog).ok


def test_a_catalog_that_changes_meanwhile_keeps_the_class_out_of_the_outputs(project, monkeypatch):
    define(project, "P - -").generate()
    write_outputs = adding.write_outputs

    def edit_and_write(*arguments, **options):
        project.write(project.catalog, project.read(project.catalog) + "# Mine\n")
        return write_outputs(*arguments, **options)

    monkeypatch.setattr(adding, "write_outputs", edit_and_write)
    with pytest.raises(errdex.errors.CannotEditError):
        adding.add(Wishes("New"), project.catalog)
    assert errdex.check(project.catalog).ok


@pytest.mark.parametrize("replaced", [0, 1, 2])
def test_ctrl_c_leaves_nothing_or_says_how_to_finish(project, monkeypatch, replaced):
    define(project, "P - -").generate()
    before, replace, allowed = project.snapshot(), os.replace, iter(range(replaced))

    def interrupted(*paths):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises((KeyboardInterrupt, errdex.errors.InterruptedRunError)) as stop:
        adding.add(Wishes("New"), project.catalog)
    if replaced:
        assert "errdex generate" in stop.value.hint
        assert "New" in errdex.load(project.catalog).errors
    else:
        assert project.snapshot() == before


@pytest.mark.parametrize(
    "messages",
    [
        "\n      - Stays  # kept\n      # above\n      - Moves  # beside",
        "\n      # above\n      - text: Moves\n        hint: h  # beside\n      - Stays  # kept",
        " [\n      Stays,  # kept\n      # above\n      Moves,  # beside\n    ]",
        "  # above\n      - Moves  # beside\n    hint: h  # kept",
        " [Moves]  # above\n      # beside\n    hint: h  # kept",
    ],
)
def test_a_message_takes_its_comments_along(project, messages):
    project.write(project.catalog, f"{HEAD}errors:\n  A:\n    summary: s\n    class: app.E\n    messages:{messages}\n")
    assert project.run("add", "New", "--message", "Moves").stderr == ""
    old, new = project.read(project.catalog).split("  New:")
    assert (old.count("#"), "# kept" in old) == (1, True)
    assert new.index("# above") < new.index("# beside") < new.rindex("Moves")


def test_the_entry_goes_into_its_siblings_part(project):
    main = define(project, "P - -", more="include: [parts/*.yaml]").read(project.catalog)
    part = "errors:\n  A: {extends: P, code: E1, summary: s}  # Mine.\n"
    project.write("catalog/parts/a.yaml", part)
    project.write("catalog/parts/b.yaml", "errors: {B: {summary: s}}")
    result = project.run("add", "New", "--extends", "P", "--summary", "a: {b} # c")
    assert result.stdout.startswith("catalog/parts/a.yaml:4: added New with the code E2\n")
    assert project.read(project.catalog) == main
    assert project.read("catalog/parts/a.yaml").startswith(part)
    assert errdex.load(project.catalog).errors["New"].summary == "a: {b} # c"


def test_a_used_catalog_gives_the_parent_and_keeps_its_codes(project):
    core = "outputs: {python: ../core_errors}\nerrors: {P: {summary: s, code: E2}}\nretired: {E3: Gone.}"
    project.write("core/errors.yaml", HEAD + core)
    define(project, "A core.P E1", "B - X1", more="uses: {core: ../core/errors.yaml}")
    assert "the code E4" in project.run("add", "New", "--extends", "core.P").stdout
    assert list(errdex.load(project.catalog).errors) == ["A", "New", "B"]


def test_each_clash_of_codes_names_a_free_code_of_its_own(project):
    define(project, "A - E1", "B - E1", "C - E1", "D - E2", "F - X", "G - X", more="retired: {E3: Gone.}")
    assert [finding.hint for finding in project.findings()] == [
        "Change one of them. The next free code is E4.",
        "Change one of them. The next free code is E5.",
        "Change one of them.",
    ]


@pytest.mark.parametrize(("entries", "more"), [(["A - E1"], "retired: {E1: Gone.}"), (["A - e1", "B - E1"], "")])
def test_a_code_that_is_retired_or_whose_page_is_taken_gets_the_hint_too(project, entries, more):
    (finding,) = define(project, *entries, more=more).findings()
    assert finding.hint.endswith("The next free code is E2.")


def test_it_says_when_there_is_no_package_for_the_class(project):
    project.write(project.catalog, "errdex: 1\nproject: {name: x}\nerrors:\n  A: {summary: s}\n")
    assert "No class was written" in project.run("add", "B").stdout
