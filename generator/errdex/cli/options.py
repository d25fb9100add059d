"""What the commands share: their options, and how a failure becomes a report and an exit code."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from errdex import errors
from errdex.cli.findings import print_findings
from errdex.cli.summaries import tally
from errdex.cli.terminal import say
from errdex.diagnostics import Finding
from errdex.model.codes import next_code

FILE = click.Path(path_type=Path, readable=False)
FORMS = ("text", "json", "github")

_CATALOG_HELP = "The catalog. Default: catalog/errors.yaml or errors.yaml, here or above."


def single_option(*names: str, **settings: Any) -> Callable[[Any], Any]:
    """An option that may be given once. Left to itself, click would drop all but the last in silence."""

    def only(_context: click.Context, _option: click.Parameter, values: tuple[object, ...]) -> object:
        if len(values) > 1:
            raise click.BadParameter("this command takes only one.")
        return values[0] if values else None

    return click.option(*names, multiple=True, callback=only, **settings)


catalog_option = single_option("-c", "--catalog", type=FILE, help=_CATALOG_HELP)
catalogs_option = click.option(
    "-c", "--catalog", "paths", type=FILE, multiple=True, help=f"{_CATALOG_HELP} May be repeated."
)
config_option = single_option(
    "-f",
    "--config-file",
    type=FILE,
    help="The MkDocs configuration for `outputs.site`. Default: the nearest mkdocs.yml at or above the catalog.",
)


class _FirstCode(click.types.StringParamType):
    name = "code"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if next_code(value, ()) is None:
            self.fail("the first code needs a number to count from, as in APP-001.", param, ctx)
        return value.strip()


layout_option = click.option("--full/--minimal", help="How much to generate and commit. --minimal is the default.")
codes_option = single_option(
    "--codes",
    "first_code",
    type=_FirstCode(),
    metavar="FIRST",
    help="Number the errors that have no code, starting at a code such as APP-001. Internal ones get none.",
)


def format_option(*more: str) -> Callable[[Any], Any]:
    return click.option(
        "--format", "form", type=click.Choice([*FORMS, *more]), default="text", help="How to print findings."
    )


def findings_of(failure: errors.Failure) -> Sequence[Finding]:
    return failure.findings or [Finding.of(failure)]


def report_failure(failure: errors.Failure, form: str = "text") -> None:
    findings = findings_of(failure)
    print_findings(findings, form, sys.stderr)
    if isinstance(failure, errors.InvalidCatalogError) and form != "json":
        say(f"\nThe catalog has {tally(findings)}.", sys.stderr)


def status_of(has_passed: bool) -> int:
    return errors.EXIT_OK if has_passed else errors.EXIT_DRIFT


def reporting(command: Callable[..., int | None]) -> Callable[..., None]:
    """Exit with what the command returns, or with the status of the failure that it raises."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        try:
            sys.exit(command(**arguments))
        except errors.Failure as error:
            failure = error
        except KeyboardInterrupt:
            failure = errors.InterruptedRunError()
        except OSError as error:
            failure = errors.FileAccessError(
                action="use", path=str(error.filename or "a file"), reason=str(error.strerror or error)
            )
        report_failure(failure, arguments.get("form", "text"))
        sys.exit(failure.exit_status)

    return run


def _columns_by_role(_context: click.Context, _option: click.Parameter, choices: tuple[str, ...]) -> dict[str, str]:
    from errdex.adopt.table.columns import ROLES

    columns: dict[str, str] = {}
    for choice in choices:
        role, _, column = choice.partition("=")
        if role not in ROLES or not column:
            raise click.BadParameter(f"{choice!r} is not ROLE=COLUMN. The roles are {', '.join(ROLES)}.")
        if columns.setdefault(role, column) != column:
            raise click.BadParameter(f"{role} is given two columns.")
    return columns


columns_option = click.option(
    "--column",
    "columns",
    metavar="ROLE=COLUMN",
    multiple=True,
    callback=_columns_by_role,
    help="For a table: the heading, key or position (from 1) of a role's column, as in code=Hex. May be repeated.",
)
