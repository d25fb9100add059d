"""The docs targets: the one-file reference, and the pages of the site."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from textwrap import indent

from errdex.model import Catalog
from errdex.model.banner import banner, header_comment
from errdex.model.merging import as_documented
from errdex.model.target import Output, PublicFile, Target
from errdex.search.index import index_of
from errdex.search.language_packs import pack_of
from errdex.targets.docs.home_page import Home
from errdex.targets.docs.views import View
from errdex.translations.languages import Languages

_ASSETS = Path(__file__).parent / "assets"
_FINDER_STEPS = (
    "common",
    "tracebacks",
    "match_identifiers",
    "match_messages",
    "match_words",
    "hint_values",
    "several_errors",
    "finder",
)


class ReferenceTarget(Target):
    key = "markdown"
    public_file = PublicFile("the Markdown reference", "links to it")

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        yield _page(catalog.output_paths[self.key], "reference", View(as_documented(catalog), "#error-{slug}"))


class SiteTarget(Target):
    key = "site"

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        site, documented = catalog.output_paths[self.key], as_documented(catalog)
        top = View(documented, "errors/{slug}.md", home="")
        yield _page(site / "index.md", "home", top, home=Home(documented))
        for name in top.listings:
            yield _page(site / f"{name}.md", name, top)
        yield from _error_pages(View(documented, "{slug}.md", home="../"), site / "errors")
        yield from _assets(documented, site / "assets")
        yield from _language_assets(documented, Languages(catalog), site / "assets")

    def folders(self, catalog: Catalog) -> Iterator[Path]:
        yield catalog.output_paths[self.key]


def _error_pages(view: View, folder: Path) -> Iterator[Output]:
    catalog = view.catalog
    yield _page(folder / "index.md", "all-errors", view)
    for error in catalog.errors.values():
        yield _page(folder / f"{error.slug}.md", "error", view, error=error)
        for slug in error.redirects:
            yield _page(folder / f"{slug}.md", "moved", view, error=error)
    for retired in catalog.retired.values():
        yield _page(folder / f"{retired.slug}.md", "retired", view, retired=retired)


def _page(path: Path, template: str, view: View, **subject: object) -> Output:
    def render() -> str:
        # Commands that only list the outputs do not pay for loading Jinja.
        from errdex.targets.docs.rendering import render_page

        return render_page(template, view, path, subject)

    return Output(path, render)


def _assets(catalog: Catalog, folder: Path) -> Iterator[Output]:
    sources: dict[str, Callable[[], str]] = {
        file.name: partial(file.read_text, encoding="utf-8") for file in sorted(_ASSETS.glob("errdex-*"))
    }
    sources |= {"errdex-finder.js": _finder, "errdex-index.js": partial(_lookup_index, catalog)}
    for name, source in sources.items():
        yield Output(folder / name, partial(_asset, catalog, folder / name, source))


def _language_assets(catalog: Catalog, languages: Languages, folder: Path) -> Iterator[Output]:
    def chooser() -> str:
        script = (_ASSETS / "languages.js").read_text(encoding="utf-8")
        return f"window.errdexLanguages = {json.dumps(dict.fromkeys(languages.files))};\n\n{script}"

    def pack(name: str) -> str:
        additions = pack_of(catalog, languages.read(name)).items()
        rows = "".join(f"{json.dumps(error)}: {json.dumps(added, ensure_ascii=False)},\n" for error, added in additions)
        return f"window.errdexLanguages[{json.dumps(name)}] = {{\n{rows}}};\n"

    if languages.files:
        yield Output(path := folder / "errdex-languages.js", partial(_asset, catalog, path, chooser))
    for name in languages.files:
        path = folder / f"errdex-language-{name}.js"
        yield Output(path, partial(_asset, catalog, path, partial(pack, name)))


def _asset(catalog: Catalog, path: Path, source: Callable[[], str]) -> str:
    return f"/* {banner(catalog.path, path)} */\n" + header_comment(catalog.project.header, "/*", "*/") + source()


def _finder() -> str:
    """The steps have a file each, as they do in Python. The page gets them as one function."""
    steps = "\n".join((_ASSETS / "finder" / f"{step}.js").read_text(encoding="utf-8") for step in _FINDER_STEPS)
    return f'window.errdexFinder = (index) => {{\n  "use strict";\n\n{indent(steps, "  ")}}};\n'


def _lookup_index(catalog: Catalog) -> str:
    """Each topic has a line of its own, so that a change to one error is a small diff."""
    data = index_of(catalog)
    topics = ",\n".join([json.dumps(topic, ensure_ascii=False) for topic in data["topics"]])
    others = "".join(
        f'"{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in data.items() if key != "topics"
    )
    return f'window.errdexIndex = {{\n{others}"topics": [\n{topics}\n]}};\n'
