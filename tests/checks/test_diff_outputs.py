"""What `diff` says of outputs, used catalogs, plain errors and other spellings."""

import shutil

import errdex
import pytest
from support import HEAD

CORE = """
errdex: 1
project: {name: Core}
outputs: {python: ../core_errors}
errors:
  Quota: {summary: s, http_status: 429, match: [{status: 429}]}
  Legacy: {summary: s, class: core.Legacy, match: [{status: 410}]}
"""
BEFORE = f"""{HEAD}
outputs:
  python: ../shop
  typescript: ../web/errors.ts
  openapi: ../web/api.json
  json: ../web/errors.json
  markdown: ../errors.md
  site: ../pages
  templates: {{list.j2: ../list.txt}}
uses: {{core: core.yaml}}
errors:
  Broken: {{summary: s, http_status: 500}}
  Unpaid: {{summary: s, class: books.Unpaid, aliases: [Owing], http_status: 500}}
  Price: {{summary: s, plain: true, hint: Count., message: Bad price, retryable: false}}
"""


def compare(project, before, after):
    project.write("catalog/core.yaml", CORE)
    project.write("catalog/list.j2", "{{ banner }}\n")
    return errdex.diff(project.write("catalog/before.yaml", before), project.write(project.catalog, after)).findings


def breaks(findings):
    return [finding.message for finding in findings if finding.is_error]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("uses: {core: core.yaml}", "", "`Quota` of `core_errors` is no longer among the used errors"),
        ("web/errors.ts", "app/errors.ts", "is now `../app/errors.ts`, not `../web/errors.ts`"),
        ("web/api.json", "api.json", "the OpenAPI document is now `../api.json`"),
        ("  json: ../web/errors.json\n", "", "the JSON export is no longer generated"),
        ("../errors.md", "../docs/errors.md", "the Markdown reference is now"),
        ("../list.txt", "../web/list.txt", "the file `../list.txt` is no longer generated"),
        ("[Owing], http_status: 500", "[Owing]", "`Unpaid` is no longer sent"),
        ("aliases: [Owing], ", "", "no longer exports `Owing`"),
        (" hint: Count.,", "", "lost its attribute `hint`"),
        (" message: Bad price,", "", "lost its attribute `message`"),
        (", retryable: false", "", "lost its attribute `retryable`"),
    ],
)
def test_a_break(project, old, new, words):
    assert words in "\n".join(breaks(compare(project, BEFORE, BEFORE.replace(old, new))))


@pytest.mark.parametrize(
    ("old", "new"), [("s, http_status: 500", "s"), ("  site: ../pages\n", ""), ("../web/api", "../app/../web/api")]
)
def test_no_change(project, old, new):
    assert old in BEFORE
    assert not compare(project, BEFORE, BEFORE.replace(old, new))


def test_a_rename_by_alias_breaks_the_clients_of_an_integration(project):
    before = HEAD + "\noutputs: {python: ../shop}\nintegrations: [fastapi]\nerrors: {Odd: {summary: s, code: S-1}}"
    (found,) = breaks(compare(project, before, before.replace("Odd: {", "Even: {aliases: [Odd], ")))
    assert "clients now see `Odd` as `Even`" in found


@pytest.mark.parametrize(("status", "count"), [(410, 0), (429, 1)])
def test_a_rule_competes_only_with_used_rules_of_its_kind(project, status, count):
    after = BEFORE.replace("Broken: {", f"Broken: {{match: [{{status: {status}}}], ")
    assert len(breaks(compare(project, BEFORE, after))) == count


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("List[str]", "list[str]", True),
        ("Dict[str, Tuple[int, ...]]", "dict[str, tuple[int, ...]]", True),
        ("typing.Sequence", "Sequence[Any]", True),
        ("Optional[int]", "None | int", True),
        ("Union[int, Union[str, None]]", "Optional[str | int]", True),
        ("list[int | str]", "list[str | int]", True),
        ("Literal['a', 'b']", "Literal['b'] | Literal['a']", True),
        ("Literal[1]", "Literal[True]", False),
        ("tuple[int, str]", "tuple[str, int]", False),
        ("list[int | str]", "list[int] | list[str]", False),
        ("Why | None", "Optional[Why]", False),
    ],
)
def test_a_type_is_compared_by_its_meaning(project, old, new, is_same):
    text = (
        HEAD + '\nreasons: {Why: {codes: {a: A.}}}\nerrors: {E: {summary: s, fields: {x: {type: "%s", default: %s}}}}'
    )
    default = "null" if "Optional" in old + new else None
    before, after = ((text % (kind, default)).replace(", default: None", "") for kind in (old, new))
    assert [finding.is_error for finding in compare(project, before, after)] == ([] if is_same else [True])


@pytest.mark.parametrize("baseline", ["ref", "copy"])
@pytest.mark.parametrize(
    ("path", "python", "typescript", "count"),
    [
        ("catalog/errors.yaml", "../shop", "../web/errors.ts", 0),
        ("catalog/errors.yaml", "../shop", "web/errors.ts", 1),
        ("errors.yaml", "shop", "web/errors.ts", 0),
        ("errors.yaml", "shop", "errors.ts", 1),
    ],
)
def test_only_the_output_s_own_move_counts(project, tmp_path_factory, baseline, path, python, typescript, count):
    text = HEAD + "\noutputs: {python: %s, typescript: %s}\nerrors: {Odd: {summary: s}}"
    old = project.write("catalog/errors.yaml", text % ("../shop", "../web/errors.ts"))
    project.commit()
    against = {"ref": "HEAD", "copy": shutil.copy(old, tmp_path_factory.mktemp("elsewhere"))}[baseline]
    old.unlink()
    assert len(breaks(errdex.diff(against, project.write(path, text % (python, typescript))).findings)) == count
