"""`explain`: finds what a pasted text is about."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from errdex import errors
from errdex.api.catalogs import CatalogPath, load
from errdex.model import Catalog
from errdex.model.merging import as_documented
from errdex.model.names import letters_of
from errdex.search.finder import Finder, Result
from errdex.search.language_packs import index_in_all_languages
from errdex.system.garbage_collection import without_collections
from errdex.system.progress import stage

_OWN_CATALOG = Path(errors.__file__).parent.with_name("catalog.yaml")


@dataclass(frozen=True)
class Match:
    name: str
    code: str | None
    summary: str
    fix: str | None
    # None without a `docs_url`.
    url: str | None
    # `error`, `reason`, `exit`, `symptom` or `retired`.
    kind: str
    # The message or symptom that was found, where the error has several or its summary is terse.
    message: str | None
    is_former: bool
    # It could have a fix, and nobody has written one.
    lacks_fix: bool = False
    # Then, a search of the project's issues, where `issues_url` allows one.
    issue_search: str | None = None
    # The text surely shows it. A text may show several errors.
    sure: bool = False
    # Those of the message that was found. The description is Markdown.
    description: str | None = None
    see: tuple[str, ...] = ()


@dataclass(frozen=True)
class Explanation:
    """What `explain` found, best first. Unless it is `sure`, the first match may not be the main error."""

    sure: bool
    matches: tuple[Match, ...]
    # A code in the text that looks like one of the catalog's, and is not.
    unknown_code: str | None = None


@without_collections()
@stage("Searching")
def explain(text: str, catalog: CatalogPath | Catalog = None) -> Explanation:
    """Find the entries for a code, a name, or a pasted message or traceback."""
    searched = as_documented(catalog if isinstance(catalog, Catalog) else catalog_for(text, catalog))
    answer = Finder(index_in_all_languages(searched)).find(text)
    matches = tuple(_match(searched, result) for result in answer.results)
    return Explanation(answer.is_sure, matches, answer.unknown_code)


def catalog_for(text: str, path: CatalogPath) -> Catalog:
    """errdex's own catalog answers for its codes, unless the user's has such a code too."""
    mentioned = {letters_of(code) for code in re.findall(r"\bEDX[- ]?\d{3}\b", text, re.IGNORECASE)}
    if not mentioned:
        return load(path)
    # One of errdex's codes is most often looked up because the user's catalog does not load.
    with suppress(errors.Failure):
        catalog, plain_text = load(path), letters_of(text)
        labels = {*map(letters_of, (*catalog.by_code, *catalog.by_any_name, *catalog.all_retired))}
        if any(code in label and label in plain_text for label in labels for code in mentioned):
            return catalog
    return load(_OWN_CATALOG)


def _match(catalog: Catalog, result: Result) -> Match:
    topic = result.topic
    error = catalog.errors.get(topic["name"]) if result.page == topic["page"] and topic["kind"] == "error" else None
    url = (error and error.docs_url) or catalog.project.page_url(result.page)
    listed = [item for item in error.messages if item.anchor == result.anchor] if error else []
    return Match(
        name=topic["name"],
        code=topic.get("code"),
        summary=topic.get("summary", ""),
        fix=result.fix.replace("{command}", "errdex generate") if catalog.path == _OWN_CATALOG else result.fix or None,
        url=url and url + (result.anchor and f"#{result.anchor}"),
        kind=topic["kind"],
        message=result.message or None,
        is_former=result.is_former,
        lacks_fix=result.lacks_fix,
        issue_search=result.issue_search or None,
        sure=result.is_sure,
        description=next((item.description for item in listed if item.description), None),
        see=tuple(address for item in listed for address in item.see),
    )
