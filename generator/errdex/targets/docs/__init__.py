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
from errdex.targets.docs.private_fields import pack_without_private_fields, without_private_fields
from errdex.targets.docs.views import View
from errdex.translations.languages import Languages

_ASSETS = Path(__file__).parent / "assets"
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
        yield _page(site / "index.md", "home", top, home=Home(public))
        for name in top.listings:
            yield _page(site / f"{name}.md", name, top)
        yield from _error_pages(View(public, "{slug}.md", home="../"), site / "errors")
        yield from _assets(documented, public, site / "assets")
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


def _assets(catalog: Catalog, public: Catalog, folder: Path) -> Iterator[Output]:
    sources: dict[str, Callable[[], str]] = {
        file.name: partial(file.read_text, encoding="utf-8") for file in sorted(_ASSETS.glob("errdex-*"))
    }
    sources |= {name: partial(_joined, "(() => {", "page", jobs, "})();") for name, jobs in _PAGE_SCRIPTS.items()}
    sources["errdex-finder.js"] = partial(_joined, "window.errdexFinder = (index) => {", "finder", _FINDER_STEPS, "};")
    sources["errdex-index.js"] = partial(_lookup_index, catalog, public)
    for name, source in sources.items():
        yield Output(folder / name, partial(_asset, catalog, folder / name, source))


def _language_assets(catalog: Catalog, languages: Languages, folder: Path) -> Iterator[Output]:
    def chooser() -> str:
        script = (_ASSETS / "languages.js").read_text(encoding="utf-8")
        return f"window.errdexLanguages = {json.dumps(dict.fromkeys(languages.files))};\n\n{script}"

    def pack(name: str) -> str:
        additions = pack_without_private_fields(catalog, pack_of(catalog, languages.read(name))).items()
        rows = "".join(f"{json.dumps(error)}: {json.dumps(added, ensure_ascii=False)},\n" for error, added in additions)
        return f"window.errdexLanguages[{json.dumps(name)}] = {{\n{rows}}};\n"

    if languages.files:
        yield Output(path := folder / "errdex-languages.js", partial(_asset, catalog, path, chooser))
    for name in languages.files:
        path = folder / f"errdex-language-{name}.js"
        yield Output(path, partial(_asset, catalog, path, partial(pack, name)))


def _asset(catalog: Catalog, path: Path, source: Callable[[], str]) -> str:
    return f"/* {banner(catalog.path, path)} */\n" + header_comment(catalog.project.header, "/*", "*/") + source()


def _joined(opening: str, folder: str, names: str, closing: str) -> str:
    """The files as the body of one function."""
    files = (_ASSETS / folder / f"{name}.js" for name in ("common", *names.split()))
    body = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return f'{opening}\n  "use strict";\n\n{indent(body, "  ")}{closing}\n'


def _lookup_index(catalog: Catalog, public: Catalog) -> str:
    """Each topic has a line of its own, so that a change to one error is a small diff."""
    data = index_of(catalog)
    # A paste may have a private part, so the whole text is matched. Only the public one is shown.
    for topic in data["topics"] if public is not catalog else ():
        if topic["kind"] == "error":
            error, shown = catalog.errors[topic["name"]], public.errors[topic["name"]]
            if error.hint:
                topic["fix"] = shown.hint.text if shown.hint else ""
            if "message" in topic:
                topic["message"] = shown.message.text if shown.message else ""
    topics = ",\n".join([json.dumps(topic, ensure_ascii=False) for topic in data["topics"]])
    others = "".join(
        f'"{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in data.items() if key != "topics"
    )
    return f'window.errdexIndex = {{\n{others}"topics": [\n{topics}\n]}};\n'
