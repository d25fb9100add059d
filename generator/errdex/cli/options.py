"""The options that the commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from errdex.model.codes import next_code

FILE = click.Path(path_type=Path, readable=False)

_CATALOG_HELP = "The catalog. Default: catalog/errors.yaml or errors.yaml, here or above."


def single_option(*names: str, **settings: Any) -> Callable[[Any], Any]:
    """An option that may be given once. Left to itself, click would drop all but the last in silence."""

    def only(_context: click.Context, _option: click.Parameter, values: tuple[object, ...]) -> object:
        if len(values) > 1:
            raise click.BadParameter("this command takes only one.")
        return values[0] if values else None

    return click.option(*names, multiple=True, callback=only, **settings)


catalog = single_option("-c", "--catalog", type=FILE, help=_CATALOG_HELP)
catalogs = click.option("-c", "--catalog", "paths", type=FILE, multiple=True, help=f"{_CATALOG_HELP} May be repeated.")
config = single_option(
    "-f",
    "--config-file",
    type=FILE,
    help="The MkDocs configuration for `outputs.site`. Default: the nearest mkdocs.yml at or above the catalog.",
)


def _first_code(value: str) -> str:
    if next_code(value, ()) is None:
        raise click.BadParameter("the first code needs a number to count from, as in APP-001.")
    return value.strip()


layout = click.option("--full/--minimal", help="How much to generate and commit. --minimal is the default.")
codes = single_option(
    "--codes",
    "first_code",
    type=_first_code,
    metavar="FIRST",
    help="Number the errors that have no code, starting at a code such as APP-001. Internal ones get none.",
)


def findings_format(*more: str) -> Callable[[Any], Any]:
    forms = click.Choice(["text", "json", "github", *more])
    return click.option("--format", "form", type=forms, default="text", help="How to print findings.")


def _columns_by_role(_context: click.Context, _option: click.Parameter, choices: tuple[str, ...]) -> dict[str, str]:
    from errdex.adopt.table.columns import ROLES

    chosen: dict[str, str] = {}
    for choice in choices:
        role, _, column = choice.partition("=")
        if role not in ROLES or not column:
            raise click.BadParameter(f"{choice!r} is not ROLE=COLUMN. The roles are {', '.join(ROLES)}.")
        if chosen.setdefault(role, column) != column:
            raise click.BadParameter(f"{role} is given two columns.")
    return chosen


columns = click.option(
    "--column",
    "columns",
    metavar="ROLE=COLUMN",
    multiple=True,
    callback=_columns_by_role,
    help="For a table: the heading, key or position (from 1) of a role's column, as in code=Hex. May be repeated.",
)
