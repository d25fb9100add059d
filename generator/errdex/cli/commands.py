"""The commands. Each imports what only it needs, so that `check` starts quickly."""

import signal
import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from errdex import errors
from errdex.api import catalogs, checking, generating
from errdex.cli import options
from errdex.cli.findings import print_findings
from errdex.cli.options import FILE, single_option
from errdex.cli.running import ReportingCommand, findings_of, report_for_browser, run_on_each, status_of
from errdex.cli.summaries import show_checked, show_compared, show_generated, show_validated
from errdex.cli.terminal import counted, say, visible
from errdex.diagnostics import short_path
from errdex.reading.schema import schema_text
from errdex.system.decoding import decoded


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="errdex")
def errdex() -> None:
    """One YAML catalog becomes typed Python exceptions, a Markdown reference and a searchable site."""


errdex.command_class = ReportingCommand


@errdex.command()
@click.argument("folder", metavar="[DIR]", type=FILE, default=".")
@options.layout
def init(folder: Path, full: bool) -> None:
    """Start a project with a small catalog and CI workflows. Overwrites nothing.

    If the project has Sphinx or MkDocs docs, it prints the lines that add the errors to them.

    --full starts with every helper, committed pages, mkdocs.yml and the JSON export.
    """
    from errdex.api import starting

    for text in starting.init(folder, full=full):
        say(visible(text))


@errdex.command()
@click.argument("name")
@single_option("--extends", metavar="PARENT", help="Default: the catalog's root, if it has exactly one.")
@single_option("--summary", metavar="TEXT", help="Default: made from the name.")
@single_option(
    "--message",
    metavar="TEXT",
    help="Each {placeholder} becomes a field. A message that an entry lists moves into the new one.",
)
@single_option("--hint", metavar="TEXT", help="What the user can do about it.")
@single_option("--code", metavar="CODE", help="Default: the next free code.")
@options.catalog
def add(name: str, catalog: Path | None, **keys: str | None) -> int:
    """Add an error to the catalog, with the next free code, then generate."""
    from errdex.api import adding
    from errdex.cli.add_report import addition_report
    from errdex.editing.new_entry import Wishes

    wishes = Wishes(name, **keys)
    try:
        added = adding.add(wishes, catalog)
    except errors.InvalidCatalogError as failure:
        print_findings(findings_of(failure), "text", sys.stderr)
        say("\nNothing was changed.", sys.stderr)
        return failure.exit_status
    say(visible(addition_report(wishes, added)) + "\n")
    show_generated(added.generated)
    return errors.EXIT_OK


@errdex.command()
@options.catalogs
@options.findings_format()
def validate(paths: tuple[Path, ...], form: str) -> int:
    """Report every fault of the catalog."""
    return run_on_each(paths, form, catalogs.read, show_validated)


@errdex.command()
@options.catalogs
@click.option("--force", is_flag=True, help="Also overwrite files that lack this catalog's banner.")
@options.findings_format()
def generate(paths: tuple[Path, ...], force: bool, form: str) -> int:
    """Write the outputs that changed, and remove orphans."""
    return run_on_each(paths, form, partial(generating.generate, force=force), show_generated)


@errdex.command()
@options.catalogs
@click.option("--examples", is_flag=True, help="Also run each error's example. This runs code from the catalog.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=checking.EXAMPLE_SECONDS,
    show_default=True,
    help="Seconds that one example may take.",
)
@click.option("--diff", "with_diff", is_flag=True, help="Show the lines that differ in generated files.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--tracked", is_flag=True, help="Fail on outputs that git neither tracks nor ignores.")
@click.option("--no-cache", is_flag=True, help="Take nothing from earlier runs, and keep nothing for later ones.")
@options.findings_format()
def check(paths: tuple[Path, ...], with_diff: bool, no_cache: bool, form: str, **settings: Any) -> int:
    """Fail if generated files, your code or your docs have drifted from the catalog."""
    run = partial(checking.check, cache=not no_cache, **settings)
    return run_on_each(paths, form, run, partial(show_checked, with_diff=with_diff))


@errdex.command()
@options.catalog
@single_option("--against", required=True, metavar="REF_OR_FILE", help="A git ref, or another catalog file.")
@single_option("--accept", "reason", metavar="REASON", help="Write each undeclared break into the catalog as meant.")
@options.findings_format("markdown")
def diff(catalog: Path | None, against: str, reason: str | None, form: str) -> int:
    """List what changed for users, and fail if any of it breaks them."""
    from errdex.api import comparing

    if reason is not None:
        if not reason.strip():
            raise click.BadParameter("give the reason, for the release notes.", param_hint="--accept")
        count = comparing.accept_breaks(against, " ".join(reason.split()), catalog)
        say(f"Accepted {counted(count, 'break')}.", sys.stderr)
    if form == "markdown":
        notes, has_passed = comparing.diff_as_markdown(against, catalog)
        say(notes)
        return status_of(has_passed)
    report = comparing.diff(against, catalog)
    show_compared(report, form)
    return status_of(report.ok)


@errdex.command()
@options.catalog
@options.config
def build(catalog: Path | None, config_file: Path | None) -> None:
    """Generate, then build the site."""
    from errdex.api import publishing

    _show_mkdocs_log()
    show_warnings = partial(print_findings, form="text", stream=sys.stderr)
    site_dir = publishing.build(catalog, config_file, show_generated, show_warnings)
    say(f"Built the site in {short_path(site_dir)}.")


@errdex.command()
@options.catalog
@options.config
@click.option("-p", "--port", type=click.IntRange(1, 65535), help="Default: that of dev_addr in mkdocs.yml, else 8000.")
def serve(catalog: Path | None, config_file: Path | None, port: int | None) -> None:
    """Serve the site on loopback, and follow edits of the catalog."""
    from errdex.api import publishing

    _show_mkdocs_log()
    publishing.serve(
        catalog, config_file, port, show_generated, lambda url: say(f"Serving on {url}"), report_for_browser
    )


def _show_mkdocs_log() -> None:
    import logging

    logging.basicConfig(format="mkdocs: %(message)s")


@errdex.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@options.catalog
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to print the answer.")
def explain(words: tuple[str, ...], catalog: Path | None, form: str) -> int:
    """Explain a code, a name, or a pasted message or traceback. `-` reads standard input."""
    from errdex.api import explaining
    from errdex.cli.explain_report import explanation_json, explanation_text

    text = decoded(sys.stdin.buffer.read(), "replace") if words == ("-",) else " ".join(words)
    searched = explaining.catalog_for(text, catalog)
    found = explaining.explain(text, searched)
    say(explanation_json(found) if form == "json" else visible(explanation_text(searched, found)))
    return status_of(bool(found.matches))


@errdex.command(name="import")
@click.argument("source", metavar="FOLDER|MODULE.py|TABLE", type=FILE)
@single_option(
    "-c",
    "--catalog",
    type=FILE,
    default=["catalog/errors.yaml"],
    show_default=True,
    help="The catalog to write.",
)
@options.layout
@options.codes
@options.columns
def import_path(source: Path, catalog: Path, full: bool, first_code: str | None, columns: dict[str, str]) -> None:
    """Write a catalog from your code, without running or changing it, or from a table of codes.

    A folder's classes stay where they are. A module's classes are generated from then on.
    A table is a JSON, YAML, TOML, CSV, TSV or Markdown file, or a Python Enum.

    --full gives FOLDER committed pages, MODULE.py a folder with every helper, and TABLE both.
    """
    from errdex.adopt.table.formats import TABLE_SUFFIXES, is_table
    from errdex.api import adopting
    from errdex.cli.import_report import numbering_report, show_imported
    from errdex.editing.new_file import all_or_nothing

    if columns and not is_table(source):
        raise click.UsageError(f"--column takes a table: {', '.join(TABLE_SUFFIXES)}, or Enums without exceptions.")
    # Python would otherwise end without taking the new files back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with all_or_nothing():
        imported = adopting.import_path(source, catalog, columns, full=full)
        if first_code:
            say(numbering_report(adopting.number(catalog, first_code)))
        show_imported(imported)


@errdex.command()
@options.catalog
@options.codes
def harvest(catalog: Path | None, first_code: str | None) -> None:
    """Add the classes, messages and codes that the sources have gained to the catalog, then generate."""
    from errdex.api import adopting
    from errdex.cli.import_report import harvest_report, numbering_report

    harvested, generated = adopting.harvest(catalog, first_code)
    print_findings(harvested.findings, "text")
    if first_code or harvested.codes:
        say(numbering_report(harvested.codes))
    say(harvest_report(harvested) + "\n")
    show_generated(generated)


@errdex.command()
@options.catalog
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to print the list.")
@click.option(
    "--from",
    "reports",
    type=click.Path(path_type=Path, allow_dash=True),
    multiple=True,
    help="Order by what a log or a JSON list of issues shows; - is standard input. It may be repeated.",
)
def todo(catalog: Path | None, form: str, reports: tuple[Path, ...]) -> None:
    """List the hints and summaries that are still to write, the most used first."""
    from errdex.adopt.todo import todo_list
    from errdex.cli.todo_report import share_with_fix, todo_json, todo_text

    accepted = catalogs.read(catalog)
    items, findings = todo_list(accepted)
    if reports:
        from errdex.adopt.reports.ranking import ranked_by_hits

        items, *hits = ranked_by_hits(accepted, items, reports)
    print_findings(findings, "text", sys.stderr)
    say(todo_json(items, has_hits=bool(reports)) if form == "json" else todo_text(items))
    if reports:
        say(f"\n{share_with_fix(*hits)}", sys.stderr if form == "json" else sys.stdout)


@errdex.command()
def schema() -> None:
    """Print the catalog's JSON Schema."""
    say(schema_text().rstrip("\n"))
