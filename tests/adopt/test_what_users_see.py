"""Tables of messages, warnings and prints: what `import` takes, and what the pages and helpers make of it."""

import sys
from subprocess import run

import errdex
import pytest

HEAD = "import logging, sys, warnings, click, typer\nlog = logging.getLogger()\nclass ShopError(Exception): ...\n"


def imported(project, source):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/main.py", HEAD + source)
    project.run("import", "src/shop", "--full")
    project.generate()
    assert findings(project) == []
    return texts(project)


def texts(project):
    errors = errdex.load(project.catalog).errors
    return {name: [item.template.text for item in error.messages] for name, error in errors.items() if error.messages}


def findings(project):
    return [finding.message for finding in errdex.check(project.catalog).findings]


def edit(project, path, old, new):
    assert old in project.read(path)
    project.write(path, project.read(path).replace(old, new).encode())


def in_function(body):
    return "def main(self, name, out):\n" + "".join(f"    {line}\n" for line in body.split("; "))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("class A(Field):\n  default_error_messages = {'big': _('At most {most} fit.')}", "At most {most} fit."),
        ("class A:\n  error_messages = {**B.error_messages, 'big': '%(n)s is too big'}", "{n} is too big"),
        ("class Meta:\n  error_messages = {'name': {'taken': 'It is taken'}}", "It is taken"),
        ("name = CharField(error_messages=dict(required='Give a name'))", "Give a name"),
        ("SHUT = 'The shop is shut'\nERROR_MESSAGES = {4: SHUT}", "The shop is shut"),
        ("ERRORS = {4: 'No shelf holds %s'}", "No shelf holds {value}"),
        ("class ErrorMessages(Enum):\n  SHUT = 'The shop is shut'", "The shop is shut"),
        ("class Length(Validator):\n  message_min = 'Shorter than {min}.'", "Shorter than {min}."),
        ("name = NameValidator('^[a-z]+$', 'The name has odd signs.')", "The name has odd signs."),
        ("digits = RegexValidator('[0-9 ]+', message='Give only digits')", "Give only digits"),
        ("class A(Field):\n  error_messages = {'big': 'Too big'}\n  def f(self): self.fail('big')", "Too big"),
    ],
)
def test_a_table_of_messages_is_read(project, source, text):
    assert imported(project, source) == {"PredefinedError": [text]}


@pytest.mark.parametrize("table", ["TEXTS = {1: 'The shop is shut'}", "class TEXTS:\n  A = 'The shop is shut'"])
def test_message_tables_names_further_ones(project, table):
    assert imported(project, table) == {}
    edit(project, project.catalog, "sources:\n", "sources:\n  message_tables: [TEXTS]\n")
    assert len(findings(project)) == 1
    project.run("harvest")
    assert texts(project) == {"ReportedError": ["The shop is shut"]}
    assert findings(project) == []


@pytest.mark.parametrize(
    "source",
    [
        in_function("log.warning('No shelf holds %s', name)"),
        in_function("warnings.warn(f'No shelf holds {name}', DeprecationWarning, stacklevel=2)"),
        in_function("warnings.warn(UserWarning(f'No shelf holds {name}'))"),
        in_function("log.log(logging.WARNING, 'No shelf holds %s', name); log.log(logging.INFO, 'It is open')"),
        in_function("print(f'Warning: {name}'); self.warnings.append(f'No shelf holds {name}')"),
        in_function("self.line_error(f'<warning>No shelf holds <c1>{name}</c1></warning>')"),
        in_function("self.errors.append(checks.Warning(f'No shelf holds {name}'))"),
        "def grumble(text): log.warning(text)\n" + in_function("grumble(f'No shelf holds {name}')"),
    ],
)
def test_a_warning_is_read(project, source):
    assert imported(project, source) == {"ReportedWarning": ["No shelf holds {name}"]}


def test_a_warning_under_another_name_is_imported_at_once(project):
    source = "from warnings import warn as tell\nwarnings.warn('It is old')\ntell('It is late')"
    assert imported(project, source) == {"ReportedWarning": ["It is old", "It is late"]}


def test_a_page_does_not_say_that_a_warning_stops_or_is_caught(project):
    imported(project, "def die(text, status): log.warning('It is late', exit_code=2)")
    page = project.read("site/errors/reportedwarning.md")
    assert "It is late" in page
    assert not any(word in page.lower() for word in ("catch", "exit", "stop"))


def test_a_function_that_warns_or_raises_shows_an_error(project):
    source = "def tell(text, strict):\n  log.warning(text)\n  if strict: raise ShopError(text)\ntell('It is shut', 1)"
    assert imported(project, source) == {"ShopError": ["It is shut"]}


def test_a_text_that_is_also_raised_stays_in_one_entry(project):
    source = in_function("log.warning('It is shut'); raise ShopError('It is shut')") + "ERRORS = ['It is shut']"
    assert imported(project, source) == {"ShopError": ["It is shut"]}


def test_only_a_catalog_that_asks_for_warnings_lacks_one(project):
    imported(project, "log.warning('The till is slow')\n")
    edit(project, "src/shop/main.py", "slow')", "slow')\nlog.warning('It is late')\nwarnings.warn('It is old')")
    assert len(findings(project)) == 2
    edit(project, project.catalog, ", warnings]", "]")
    assert findings(project) == []
    project.run("harvest")
    assert texts(project) == {"ReportedWarning": ["The till is slow"]}


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("print('Pay first', file=sys.stderr); sys.exit(2)", "Pay first"),
        ("print('Pay for', name, file=sys.stderr); self.print_usage(); return 1", "Pay for {name}"),
        ("sys.stderr.write('Pay %s\\n' % name); sys.stderr.flush(); raise SystemExit(1)", "Pay {name}"),
        ("click.secho('Pay first', err=True); raise typer.Exit(code=1)", "Pay first"),
        ("if name: err_console.print('[red]Pay first[/red]'); raise click.Abort", "Pay first"),
        ("print('The shelf is missing'); sys.exit(EXIT_FAILURE)", "The shelf is missing"),
        ("print('The shelf is missing', file=sys.stderr)", "The shelf is missing"),
        ("print(f'Error: pay for {name}')", "Error: pay for {name}"),
        ("print(f'Could not open {name}')", "Could not open {name}"),
        ("print(f'Unknown shelf: {name}')", "Unknown shelf: {name}"),
    ],
)
def test_a_printed_error_is_read_and_no_other_print(project, body, text):
    assert imported(project, "print('Come in')\n" + in_function(body)) == {"PrintedError": [text]}


def test_a_function_that_prints_and_exits_is_followed(project):
    source = "def leave(text):\n  print(f'error: {text}', file=sys.stderr)\n  sys.exit(1)\nleave('Pay first')"
    assert imported(project, source) == {"PrintedError": ["Pay first"]}


def test_a_record_of_a_problem_keeps_its_hint(project):
    source = "class Error: ...\nfound = [Error('It is shut', hint='Knock.', id='shop.E001')]"
    assert imported(project, source) == {"ReportedError": ["It is shut"]}
    assert errdex.load(project.catalog).errors["ReportedError"].messages[0].hint == "Knock."


def test_collected_errors_are_read(project):
    source = in_function("problems.append(f'{name} is empty'); names.append('The first shelf')")
    assert imported(project, source) == {"ReportedError": ["{name} is empty"]}


@pytest.mark.parametrize(
    "body",
    [
        "print('All done', file=sys.stderr); sys.exit(0)",
        "print('All done', file=sys.stderr); sys.exit(self.status())",
        "print('All done', file=sys.stderr); return True",
        "print('Now serving', file=sys.stderr); serve(); sys.exit(1)",
        "print('Three were sold'); sys.exit(1)",
        "print('Pay first', file=out); out.write('Pay first'); sys.exit(1)",
        "log.debug('Could not open %s', name); 'no such shelf' in name; name.endswith('was not found')",
        "parser.add_argument('-x', help='Unknown shelves are skipped'); kind = 'invalid-shelf'",
        "print(f'Error: {name}', file=sys.stderr); sys.exit(1)",
        "log.warning('%s: %s', name, out); warnings.filterwarnings('It is old')",
        "open(name, errors='replace'); self.messages = {1: 'Come in'}",
    ],
)
def test_what_shows_no_error_is_left_alone(project, body):
    assert imported(project, in_function(body)) == {}


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("log.info('Packing %s failed', name)", "Packing {value} failed"),
        ("self.output(f'Unknown shelf: {name}')", "Unknown shelf: {name}"),
        ("return {7: ('Cannot lift {item}', 'too-heavy')}", "Cannot lift {item}"),
        ("out.write('Error: pay first')", "Error: pay first"),
    ],
)
def test_a_text_that_reads_like_a_failure_is_read_wherever_it_stands(project, body, text):
    assert imported(project, in_function(body)) == {"OtherError": [text]}


def test_a_script_without_a_suffix_is_read_and_leaves_the_package_its_name(project):
    project.write("bin/shop", "#!/usr/bin/env python3\nimport shop\nraise shop.ShopError('Pay first')")
    project.write("bin/till", "#!/bin/sh\necho 'Cannot open' (")
    project.write("shop/__init__.py", "class ShopError(Exception): ...")
    project.run("import", ".")
    assert texts(project) == {"ShopError": ["Pay first"]}
    assert errdex.load(project.catalog).errors["ShopError"].defined_as.full_name == "shop.ShopError"


def test_such_a_text_is_not_listed_again_where_it_is_part_of_a_message(project):
    source = "GONE = 'Could not find it'\ndef f(x):\n  raise ShopError(f'{GONE}: {x}')"
    assert imported(project, source) == {"ShopError": ["Could not find it: {x}"]}


def test_such_a_text_may_be_moved_to_the_entry_that_shows_it(project):
    imported(project, "GONE = 'Could not find it'\ndef f(x):\n  raise ShopError('Pay first')")
    edit(project, project.catalog, "    messages:\n      - Could not find it\n", "")
    edit(project, project.catalog, "- Pay first", "- Pay first\n      - Could not find it")
    project.generate()
    assert findings(project) == []


PROGRAM = """
import logging, sys
from shop.known import describe, log_filter, run_cli

def main():
    logging.warning("The till is slow")
    print("Pay first", file=sys.stderr)
    sys.exit(1)

for level in (logging.WARNING, logging.ERROR):
    record = logging.LogRecord("shop", level, "", 1, "The till is slow", (), None)
    log_filter(record)
    print(record.error and record.error["hint"])
print(describe("WARNING:root:The till is slow")["hint"])
print(describe("WARNING:root:The till is slow\\nPay first")["hint"])
run_cli(main)
"""


def test_the_hint_of_a_warning_is_not_given_for_a_failure(project):
    imported(project, PROGRAM)
    edit(project, project.catalog, "- The till is slow", "- {text: The till is slow, hint: Oil it.}")
    edit(project, project.catalog, "- Pay first", "- {text: Pay first, hint: Use a coin.}")
    helpers = "helpers: [describe, log_filter, run_cli]\n\noutputs:\n  python: ../src/shop/known.py\n"
    edit(project, project.catalog, "outputs:\n", helpers)
    project.generate()
    source = project.catalog.parent.parent / "src"
    result = run([sys.executable, "-m", "shop.main"], cwd=source, capture_output=True, text=True)
    assert result.stdout.splitlines() == ["Oil it.", "None", "Oil it.", "Use a coin."]
    assert result.stderr.splitlines() == ["WARNING:root:The till is slow", "Pay first", "  → Use a coin."]
