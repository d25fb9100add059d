import json

import pytest
from errdex.api.catalogs import read
from errdex.checks.compatibility import Verdict, differences_since
from support import ROOT, Project

BEFORE = """
categories: {ONE: One., TWO: Two., SPARE: Spare.}
reasons: {Why: {codes: {a: A., b: B.}}}
exit_codes: {EXIT_BAD: {value: 4, summary: Bad.}, EXIT_SPARE: {value: 5, summary: Spare.}}
retired: {OLD-1: Gone.}
fallback: Slow
reexports: {json: loads}
errors:
  Base: {summary: Base.}
  Leaf: {summary: Leaf., code: L-1}
  Bare: {summary: Bare.}
  Parent: {summary: Parent., code: P-1}
  Child: {summary: Child., extends: Parent}
  Slow: {summary: Slow., match: [{text: timed out}, {status: [408, 504]}]}
  Down: {summary: Down., match: [{text: refused}, {status: 503}]}
  Parse: {summary: Parse., extends: ValueError}
  Login: {summary: Login., message: "{key}", fields: {key: {type: str, secret: true}, tries: {type: int, default: 3}}}
  Task: {summary: Task., args: all, fields: {job: str}}
  Full:
    summary: Full.
    extends: [Base, KeyError]
    code: F-1
    module: sub
    category: ONE
    exit: EXIT_BAD
    http_status: 404
    retryable: true
    hint: Hint.
    aliases: [Other]
    constants: {C: 1}
    attribute_aliases: {tip: hint}
    positional: [x, y]
    fields: {x: int, y: int | None, z: str | None}
"""
LEAF = "  Leaf: {summary: Leaf., code: L-1}\n"
SLOW, DOWN = (line + "\n" for line in BEFORE.splitlines() if "match" in line)
BREAKING, INTENDED, ADDED, CHANGED = Verdict
ACCEPTABLE = set((ROOT / "tests/fixtures/breaks.txt").read_text(encoding="utf-8").splitlines())

# The edits, the verdicts, and a caller that works before. For a break, it must fail after.
CHANGES = {
    "removed error": ({LEAF: ""}, {BREAKING}, "e.Leaf"),
    "undeclared rename": ({"Bare:": "Naked:"}, {BREAKING, ADDED}, "e.Bare"),
    "removed code": ({", code: L-1": ""}, {BREAKING}, "e.lookup('L-1')"),
    "changed code": ({"code: L-1": "code: L-2, redirects: [l-1]"}, {BREAKING}, "e.lookup('L-1')"),
    "removed field": ({", z: str | None": ""}, {BREAKING}, "e.Full(1, z='a')"),
    "new required field": ({"z: str": "w: int, z: str"}, {BREAKING}, "e.Full(1)"),
    "field now required": ({"z: str | None": "z: str"}, {BREAKING}, "e.Full(1)"),
    "changed type": ({"z: str": "z: Why"}, {BREAKING}, "assert type(e.Full(1, z='a').z) is str"),
    "parameter order": ({"[x, y]": "[x, z, y]"}, {BREAKING}, "assert e.Full(1, 2).y == 2"),
    "made private": (
        {"z: str | None": "z: {type: str | None, private: true}"},
        {BREAKING},
        "e.Full(1).to_dict()['fields']['z']",
    ),
    "removed reason": ({", b: B.": ""}, {BREAKING}, "e.Why.B"),
    "removed category": ({", SPARE: Spare.}": "}"}, {BREAKING}, "e.Category.SPARE"),
    "removed exit code": ({", EXIT_SPARE: {value: 5, summary: Spare.}": ""}, {BREAKING}, "e.EXIT_SPARE"),
    "exit value": ({"value: 5": "value: 6"}, {BREAKING}, "assert e.EXIT_SPARE == 5"),
    "lost base": ({"[Base, KeyError]": "[KeyError]"}, {BREAKING}, "assert issubclass(e.Full, e.Base)"),
    "lost builtin": ({"KeyError": "LookupError"}, {BREAKING}, "assert issubclass(e.Full, KeyError)"),
    "category": ({"category: ONE": "category: TWO"}, {BREAKING}, "assert e.Full.category == 'ONE'"),
    "retryable": ({"retryable: true": "retryable: false"}, {BREAKING}, "assert e.is_retryable(e.Full(1))"),
    "exit status": ({"exit: EXIT_BAD": "exit: EXIT_SPARE"}, {BREAKING}, "assert e.Full.exit_status == 4"),
    "HTTP status": ({"404": "410"}, {BREAKING}, "assert e.Full(1).to_problem()[0] == 404"),
    "lost constant": ({"{C: 1}": "{}"}, {BREAKING}, "e.Full.C"),
    "lost alias": ({"[Other]": "[]"}, {BREAKING}, "e.Other"),
    "lost attribute alias": ({"{tip: hint}": "{}"}, {BREAKING}, "e.Full(1).tip"),
    "lost submodule": ({"module: sub": "module: moved"}, {BREAKING}, "e.sub.Full"),
    "lost URL": ({"Bare.}": "Bare., code: B-1}"}, {BREAKING, ADDED}, "assert (site / 'errors/bare.md').exists()"),
    "lost retired page": ({"{OLD-1: Gone.}": "{}"}, {BREAKING}, "assert (site / 'errors/old-1.md').exists()"),
    "retired code reused": (
        {"retired: {OLD-1: Gone.}": "", LEAF: LEAF + "  New: {summary: s, code: OLD-1}\n"},
        {BREAKING, ADDED},
        "assert 'retired' in (site / 'errors/old-1.md').read_text()",
    ),
    "base dropped while its old code is retired": (
        {"code: P-1": "code: P-2", "OLD-1: Gone.": "OLD-1: Gone., P-1: Gone.", ", extends: Parent": ""},
        {BREAKING, INTENDED},
        "assert issubclass(e.Child, e.Parent)",
    ),
    "base retired": (
        {
            "  Parent: {summary: Parent., code: P-1}\n": "",
            "OLD-1: Gone.": "OLD-1: Gone., P-1: Gone.",
            ", extends: Parent": "",
        },
        {INTENDED},
        "e.Parent",
    ),
    "removed rule": ({"{text: refused}, ": ""}, {BREAKING}, "assert classified('refused') is e.Down"),
    "narrowed rule": ({"text: refused": "text: was refused"}, {BREAKING}, "assert classified('refused') is e.Down"),
    "rule taken over": (
        {"Bare.}": "Bare., match: [{text: timed}]}", "text: timed out": "text: [timed out, late]"},
        {BREAKING, CHANGED},
        "assert classified('timed out') is e.Slow",
    ),
    "rule for every exception": (
        {"Bare.}": "Bare., match: [{type: Exception}]}"},
        {BREAKING},
        "assert classified('refused') is e.Down",
    ),
    "reordered rules": ({SLOW + DOWN: DOWN + SLOW}, {BREAKING}, "assert classified('refused, timed out') is e.Slow"),
    "changed fallback": ({"fallback: Slow": "fallback: Down"}, {BREAKING}, "assert classified('odd') is e.Slow"),
    "changed default": ({"default: 3": "default: 4"}, {BREAKING}, "assert e.Login(key='k').tries == 3"),
    "changed constant": ({"C: 1": "C: true"}, {BREAKING}, "assert repr(e.Full.C) == '1'"),
    "alias's target": ({"tip: hint": "tip: x"}, {BREAKING}, "assert e.Full(1).tip == 'Hint.'"),
    "no longer secret": ({"secret: true": "private: true"}, {BREAKING}, "assert str(e.Login(key='k')) == '***'"),
    "field that shifts the hint": (
        {"job: str": "job: str, queue: str | None"},
        {BREAKING, ADDED},
        "assert e.Task('text', 'job', 'tip').hint == 'tip'",
    ),
    "what args holds": (
        {"hint: Hint.": "hint: Hint.\n    args: given"},
        {BREAKING},
        "assert e.Full(1).args == ('Full.',)",
    ),
    "message now required": (
        {"fields: {key:": "positional: [message, key], fields: {key:"},
        {BREAKING, ADDED},
        "e.Login(key='k')",
    ),
    "category's retryable": (
        {"SPARE: Spare.}": "SPARE: {summary: Spare., retryable: true}}", "Bare.}": "Bare., category: SPARE}"},
        {BREAKING, ADDED, CHANGED},
        "assert not e.is_retryable(e.Bare())",
    ),
    "made plain": ({"Bare.}": "Bare., plain: true}"}, {BREAKING}, "e.Bare().hint"),
    "field now optional": ({"job: str": "job: {type: str, default: none yet}"}, {CHANGED}, "e.Task('text', 'job')"),
    "field's summary": ({"job: str": "job: {type: str, summary: Which.}"}, {CHANGED}, "e.Task('text', 'job')"),
    "order of fields": ({"x: int, y: int | None": "y: int | None, x: int"}, {CHANGED}, "assert e.Full(1, 2).y == 2"),
    "only printed": ({"Bare.}": "Bare., raised: false}"}, {CHANGED}, "e.Bare()"),
    "widened rule": ({"text: timed out": "text: timed"}, {CHANGED}, "assert classified('timed out') is e.Slow"),
    "new rule": ({"Bare.}": "Bare., match: [{status: 404}]}"}, {CHANGED}, "assert classified('refused') is e.Down"),
    "rules that cannot meet": (
        {"{status: [408, 504]}": "{status: 504}, {status: 408}"},
        {CHANGED},
        "assert classified('refused') is e.Down",
    ),
    "alias to former name": ({"aliases: [Other]": "renamed_from: [Other]"}, {CHANGED}, "e.Other"),
    "re-export from elsewhere": ({"json: loads": "pickle: loads"}, {CHANGED}, "e.loads"),
    "narrower standard base": (
        {"extends: ValueError}": "extends: json.JSONDecodeError}"},
        {ADDED},
        "assert issubclass(e.Parse, ValueError)",
    ),
    "retired error": ({LEAF: "", "OLD-1: Gone.": "OLD-1: Gone., L-1: Gone."}, {INTENDED}, "e.Leaf"),
    "nothing": ({}, set(), "e.Leaf"),
    "new error": ({LEAF: LEAF + "  New: {summary: s}\n"}, {ADDED}, "e.Leaf"),
    "new optional field": ({"z: str": "w: int | None, z: str", "[x, y]": "[x, y, w]"}, {ADDED}, "e.Full(1, 2, z='a')"),
    "new members": ({"b: B.": "b: B., c: C.", "[Other]": "[Other, More]", "C: 1": "C: 1, D: 2"}, {ADDED}, "e.Why.B"),
    "narrower builtin": ({"Bare.}": "Bare., extends: ValueError}"}, {ADDED}, "assert issubclass(e.Bare, Exception)"),
    "code with a redirect": (
        {"Bare.}": "Bare., code: B-1, redirects: [bare]}"},
        {ADDED},
        "assert (site / 'errors/bare.md').exists()",
    ),
    "into a submodule": ({"Bare.}": "Bare., module: sub}"}, {ADDED}, "e.Bare"),
    "wording": ({"Hint.": "Tip.", "Leaf.,": "Twig.,", "a: A.": "a: Ah."}, {CHANGED}, "e.Full(1)"),
    "respelled type": ({"int | None": "None|int"}, set(), "e.Full(1, None)"),
    "deprecation": ({"Bare.}": "Bare., deprecated: {use: Leaf}}"}, {CHANGED}, "e.Bare()"),
    "declared rename": (
        {"Base: {": "Root: {renamed_from: [Base], ", "[Base, K": "[Root, K"},
        {CHANGED},
        "assert issubclass(e.Full, e.Base) and (site / 'errors/base.md').exists()",
    ),
}


def edited(edits):
    text = BEFORE
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    return text


def works(caller, project):
    package = project.imported()
    names = {"e": package, "site": project.root / "site"}
    names["classified"] = lambda text: type(package.classify_exception(Exception(text)))
    try:
        exec(caller, names)
    except Exception:
        return False
    return True


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("name", CHANGES)
def test_a_change_is_breaking_exactly_when_a_caller_breaks(tmp_path, name):
    edits, verdicts, caller = CHANGES[name]
    old, new = Project(tmp_path / "old").define(BEFORE), Project(tmp_path / "new").define(edited(edits))
    baseline = old.write("catalog/baseline.yaml", old.read(old.catalog).replace(old.package, new.package))
    changes = differences_since(str(baseline), read(new.catalog))
    assert {change.verdict for change in changes} == verdicts, changes
    assert all(bool(change.who) == (change.verdict in (BREAKING, INTENDED)) for change in changes)
    # Catalogs hold these very words under `accepted_breaks`, so none may change.
    assert {change.text.replace(new.package, "acme") for change in changes if change.who} <= ACCEPTABLE
    assert (works(caller, old)) is True
    assert works(caller, new) == verdicts.isdisjoint((BREAKING, INTENDED))


def test_the_command_against_a_git_ref(project):
    project.commit()
    project.define(BEFORE).commit()
    assert project.run("diff", "--against", "HEAD").stdout == "No changes.\n"
    assert project.run("diff", "--against", "HEAD~").returncode == 0
    project.define(edited(CHANGES["retired error"][0] | {"Hint.": "Tip.", "b: B.": "b: B., c: C."}))
    result = project.run("diff", "--against", "HEAD", "--format", "json")
    assert result.returncode == 0
    assert [item["code"] for item in json.loads(result.stdout)] == ["EDX402", "EDX403", "EDX404"]
    project.define(edited({LEAF: ""}))
    project.git("mv", "catalog", "moved")
    assert "error[EDX401]" in project.run("diff", "--against", "HEAD", "-c", "moved").stdout
    notes = project.run("diff", "--against", "HEAD", "-c", "moved", "--format", "markdown")
    assert notes.returncode == 1
    assert (
        notes.stdout
        == "## Errors\n\n### Breaking changes\n\n- `Leaf` (`L-1`) is removed. This breaks code that imports, raises or catches it.\n"
    )


def test_a_code_under_a_new_name_suggests_the_rename(project):
    project.define(BEFORE).commit()
    project.define(edited({"Leaf:": "Blade:"}))
    result = project.run("diff", "--against", "HEAD")
    assert result.returncode == 1
    assert "If it became Blade, which has its code, add `renamed_from: [Leaf]`" in result.stdout
    assert result.stdout.endswith("2 changes, 1 undeclared break.\n")


def test_a_rename_says_what_still_changes(project):
    project.define(BEFORE).commit()
    project.define(edited({"Bare: {": "Naked: {renamed_from: Bare, "}))
    result = project.run("diff", "--against", "HEAD")
    assert result.returncode == 0
    assert "not by `import *`" in result.stdout
    assert "serialised errors now call it `Naked`" in result.stdout


def test_a_ref_that_is_not_there(project):
    project.commit()
    project.define(BEFORE).commit()
    project.git("clone", "-q", "--depth", "1", project.root.as_uri(), "shallow")
    unknown = project.run("diff", "--against=--output=x")
    shallow = project.run("diff", "--against", "HEAD~", cwd=project.root / "shallow")
    assert unknown.returncode == 2
    assert unknown.stderr[:13] == "error[EDX010]"
    assert shallow.returncode == 2
    assert shallow.stderr[:37] == "error[EDX011] this is a shallow clone"
