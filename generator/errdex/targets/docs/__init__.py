"""The docs targets: the one-file reference, and the pages of the site."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import Any

from errdex.model import Catalog
from errdex.model.banner import banner, header_comment
from errdex.model.merging import as_documented
from errdex.model.target import Output, PublicFile, Target
from errdex.targets.docs.private_fields import pack_without_private_fields, without_private_fields
from errdex.targets.docs.views import View

_ASSETS = Path(__file__).parent / "assets"
_json = json.JSONEncoder(ensure_ascii=False).encode
# Each source file has one job. A script joins some of them, after the `common.js` of their folder.
_FINDER_STEPS = "tracebacks match_identifiers match_messages match_words hint_values several_errors finder"
_PAGE_SCRIPTS = {
    "errdex-lookup.js": "lookup_results lookup_text lookup",
    "errdex-messages.js": "message_links message_filter",
    "errdex-site.js": "search_offer missing_page moved_message whole_words",
    "errdex-table.js": "table_search table_filters",
}


class ReferenceTarget(Target):
    key = "markdown"
    public_file = PublicFile("the Markdown reference", "links to it")

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        yield _page(catalog.output_paths[self.key], "reference", View(as_documented(catalog), "#error-{slug}"))


class SiteTarget(Target):
    key = "site"

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        site, documented = catalog.output_paths[self.key], as_documented(catalog)
        public = without_private_fields(documented)
        top = View(public, "errors/{slug}.md", home="")
        yield _page(site / "index.md", "home", top)
        for name in top.listings:
            yield _page(site / f"{name}.md", name, top)
        view, folder = View(public, "{slug}.md", home="../"), site / "errors"
        yield _page(folder / "index.md", "all-errors", view)
        for error in public.errors.values():
            yield _page(folder / f"{error.slug}.md", "error", view, error=error)
            for slug in error.redirects:
                yield _page(folder / f"{slug}.md", "moved", view, error=error)
        for retired in public.retired.values():
            yield _page(folder / f"{retired.slug}.md", "retired", view, retired=retired)
        for name, source in _assets(catalog, documented, public):
            yield Output(site / "assets" / name, partial(_with_banner, documented, site / "assets" / name, source))

    def folders(self, catalog: Catalog) -> Iterator[Path]:
        yield catalog.output_paths[self.key]


def _page(path: Path, template: str, view: View, **subject: object) -> Output:
    def render() -> str:
        # Commands that only list the outputs do not pay for loading Jinja.
        from errdex.targets.docs.rendering import render_page

        return render_page(template, view, path, subject)

    return Output(path, render)


def _assets(as_written: Catalog, catalog: Catalog, public: Catalog) -> Iterator[tuple[str, Callable[[], str]]]:
    """The name of each, and what makes its text."""
    from errdex.translations.languages import Languages

    languages = Languages(as_written)
    for name in ("errdex-lookup.css", "errdex-pages.css"):
        yield name, partial(_read, name)
    for name, jobs in _PAGE_SCRIPTS.items():
        yield name, partial(_joined, "(() => {", "page", jobs, "})();")
    yield "errdex-finder.js", partial(_joined, "window.errdexFinder = (index) => {", "finder", _FINDER_STEPS, "};")
    yield "errdex-index.js", partial(_lookup_index, catalog, public)
    if languages.files:
        names = json.dumps(dict.fromkeys(languages.files))
        yield "errdex-languages.js", lambda: f"window.errdexLanguages = {names};\n\n{_read('languages.js')}"
    for name in languages.files:
        yield f"errdex-language-{name}.js", partial(_language_pack, catalog, languages.read, name)


def _with_banner(catalog: Catalog, path: Path, source: Callable[[], str]) -> str:
    return f"/* {banner(catalog.path, path)} */\n" + header_comment(catalog.project.header, "/*", "*/") + source()


def _read(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _joined(opening: str, folder: str, names: str, closing: str) -> str:
    """The files as the body of one function."""
    body = "\n".join(_read(f"{folder}/{name}.js") for name in ("common", *names.split()))
    return f'{opening}\n  "use strict";\n\n{indent(body, "  ")}{closing}\n'


def _lookup_index(catalog: Catalog, public: Catalog) -> str:
    """Each topic has a line of its own, so that a change to one error is a small diff."""
    from errdex.search.index import index_of

    index = index_of(catalog, public)
    topics = ",\n".join(map(_json, index["topics"]))
    others = "".join(f'"{key}": {_json(value)},\n' for key, value in index.items() if key != "topics")
    return f'window.errdexIndex = {{\n{others}"topics": [\n{topics}\n]}};\n'


def _language_pack(catalog: Catalog, read: Callable[[str], Any], name: str) -> str:
    from errdex.search.language_packs import pack_of

    pack = pack_without_private_fields(catalog, pack_of(catalog, read(name)))
    rows = "".join(f"{_json(error)}: {_json(added)},\n" for error, added in pack.items())
    return f"window.errdexLanguages[{_json(name)}] = {{\n{rows}}};\n"
