"""The commands. Each imports what only it needs, so that `check` starts quickly."""

import re
import sys
from pathlib import Path

import click

from errdex import api, errors
from errdex.cli.options import (
    FILE,
    catalog_option,
    config_option,
    format_option,
    report_failure,
    reporting,
    tally,
)
from errdex.cli.output import counted, print_findings, say, visible
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.reading import find_catalog, read_catalog
from errdex.reading.schema import schema_text
from errdex.reading.source import decoded

_OWN_CATALOG = Path(errors.__file__).parent.with_name("catalog.yaml")
_MOST_FILES_NAMED = 20


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="errdex")
def errdex() -> None:
    """One YAML catalog becomes typed Python exceptions, a Markdown reference and a searchable site."""


@errdex.command()
@click.argument("folder", metavar="[DIR]", type=FILE, default=".")
@reporting
def init(folder: Path) -> None:
    """Start a project with a small catalog, a site and CI workflows. Overwrites nothing."""
    from errdex import scaffold

    for path, is_new in scaffold.init(folder):
        say(f"created {path}" if is_new else f"kept    {path} (it exists already)")
    say("\nNext: edit catalog/errors.yaml, then run `errdex generate` or `errdex serve`.")


@errdex.command()
@catalog_option
@format_option()
@reporting
def validate(catalog: Path | None, form: str) -> None:
    """Report every fault of the catalog."""
    reading = read_catalog(catalog)
    print_findings(reading.warnings, form)
    if form != "json":
        warnings = f", with {tally(reading.warnings)}" if reading.warnings else ""
        exceptions = counted(len(reading.catalog.errors), "exception")
        say(f"{short_path(reading.catalog.path)} is valid{warnings}. It defines {exceptions}.")


@errdex.command()
@catalog_option
@click.option("--force", is_flag=True, help="Also overwrite files that lack this catalog's banner.")
@format_option()
@reporting
def generate(catalog: Path | None, force: bool, form: str) -> None:
    """Write the outputs that changed, and remove orphans."""
    _generate(catalog, form, force=force)


def _generate(catalog: Path | None, form: str = "text", *, force: bool = False) -> Catalog:
    result = api.generate(catalog, force=force)
    print_findings(result.findings, form, sys.stderr)
    if form != "json":
        if len(result.written) + len(result.removed) <= _MOST_FILES_NAMED:
            for verb, paths in (("wrote", result.written), ("removed", result.removed)):
                for path in paths:
                    say(f"{verb} {short_path(path)}")
        written = counted(len(result.written), "file")
        summary = f"{written} written, {len(result.removed):,} removed, {len(result.unchanged):,} unchanged."
        say(summary if any(result.catalog.outputs) else "The catalog has no `outputs`, so there is nothing to write.")
    return result.catalog


@errdex.command()
@catalog_option
@click.option("--examples", is_flag=True, help="Also run each error's example. This runs code from the catalog.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=api.EXAMPLE_SECONDS,
    show_default=True,
    help="Seconds that one example may take.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option()
@reporting
def check(catalog: Path | None, examples: bool, timeout: float, strict: bool, form: str) -> int:
    """Fail if generated files, your code or your docs have drifted from the catalog."""
    report = api.check(catalog, examples=examples, strict=strict, timeout=timeout)
    print_findings(report.findings, form)
    if form != "json":
        say(
            f"\n{'Passed' if report.ok else 'Failed'}, with {tally(report.findings)}."
            if report.findings
            else "No drift."
        )
    return errors.EXIT_OK if report.ok else errors.EXIT_DRIFT


@errdex.command()
@catalog_option
@click.option("--against", required=True, metavar="REF_OR_FILE", help="A git ref, or another catalog file.")
@format_option("markdown")
@reporting
def diff(catalog: Path | None, against: str, form: str) -> int:
    """List what changed for users, and fail if any of it breaks them."""
    from errdex.checks import compatibility

    reading = read_catalog(catalog)
    changes = compatibility.changes_since(against, reading.catalog)
    if form == "markdown":
        say(compatibility.release_notes(changes))
    else:
        print_findings(compatibility.findings(changes, reading), form)
    breaking = sum(change.verdict is compatibility.Verdict.BREAKING for change in changes)
    if form in ("text", "github"):
        say(
            f"\n{counted(len(changes), 'change')}, {counted(breaking, 'undeclared break')}."
            if changes
            else "No changes."
        )
    return errors.EXIT_DRIFT if breaking else errors.EXIT_OK


@errdex.command()
@catalog_option
@config_option
@reporting
def build(catalog: Path | None, config_file: Path | None) -> None:
    """Generate, then build the site."""
    from errdex.cli.site_log import Progress, show_mkdocs_log
    from errdex.site.building import build_site
    from errdex.site.config import find_config

    generated = _generate(catalog)
    show_mkdocs_log(is_chatty=False)
    say(f"Built the site in {short_path(build_site(generated, find_config(generated.path, config_file), Progress()))}.")


@errdex.command()
@catalog_option
@config_option
@click.option("-p", "--port", type=click.IntRange(1, 65535), help="Default: that of dev_addr in mkdocs.yml, else 8000.")
@reporting
def serve(catalog: Path | None, config_file: Path | None, port: int | None) -> None:
    """Serve the site on loopback, and follow edits of the catalog."""
    from errdex.cli.site_log import show_mkdocs_log
    from errdex.site.config import find_config
    from errdex.site.serving import serve_site

    def regenerate() -> Catalog | None:
        try:
            return _generate(path)
        except errors.Failure as failure:
            report_failure(failure)
            return None

    path = find_catalog(catalog)
    show_mkdocs_log(is_chatty=True)
    serve_site(path, find_config(path, config_file), port, regenerate)


@errdex.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@catalog_option
@reporting
def explain(words: tuple[str, ...], catalog: Path | None) -> None:
    """Explain a code, a name, or a pasted message or traceback. `-` reads standard input."""
    from errdex.cli.explanation import explanation
    from errdex.search.finder import Finder

    text = " ".join(words)
    if text == "-":
        text = decoded(sys.stdin.buffer.read(), "replace")
    is_own_code = re.search(r"\bEDX[- ]?\d{3}\b", text, re.IGNORECASE)
    searched = api.load(_OWN_CATALOG if is_own_code else catalog)
    found, is_guess = Finder(searched).find(text)
    if not found:
        raise errors.NothingFoundError
    answer = explanation(searched, found, is_guess=is_guess)
    say(visible(answer.replace("{command}", "errdex generate") if is_own_code else answer))


@errdex.command(name="import")
@click.argument("module", metavar="MODULE.py", type=FILE)
@click.option(
    "-c",
    "--catalog",
    type=FILE,
    default="catalog/errors.yaml",
    show_default=True,
    help="The catalog to write.",
)
@reporting
def import_module(module: Path, catalog: Path) -> None:
    """Write a catalog from a hand-written exceptions module, without running it."""
    from errdex.adopt import adopt
    from errdex.cli.adoption import adoption_report

    say(adoption_report(adopt(module, catalog)))


@errdex.command()
@reporting
def schema() -> None:
    """Print the catalog's JSON Schema."""
    say(schema_text().rstrip("\n"))
