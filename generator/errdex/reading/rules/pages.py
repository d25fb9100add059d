"""Codes and names must tell errors apart, to people and as page addresses on any file system."""

from dataclasses import replace

from errdex import errors
from errdex.diagnostics import KeyPath, Side, shown
from errdex.model import Catalog
from errdex.model.codes import next_code, taken_pages
from errdex.model.names import slug
from errdex.reading import limits
from errdex.reading.document import Document
from errdex.reading.rules.identifiers import Namespace
from errdex.reading.short_forms import values_at

# Each search goes through all the codes, and nobody reads the hints of a flood.
_MOST_FREE_CODES = 100


def check_pages(document: Document, catalog: Catalog) -> None:
    spellings = Namespace(document, "they differ only in case")
    codes = Namespace(document, "a code belongs to one error")
    pages = Namespace(document, "both would have the page errors/{}.md")
    retirements = Namespace(document, "a retired code or name is never reused")

    def claim_page(page: str, label: str, path: KeyPath, side: Side) -> None:
        if len(page) > limits.SLUG_CHARACTERS:
            limit = f"{limits.SLUG_CHARACTERS} characters"
            document.report(errors.LimitExceeded(what=f"the page name of {shown(label)}", limit=limit), path, side)
        pages.claim(page, label, path, side)

    for name, error in catalog.errors.items():
        path: KeyPath = ("errors", name)
        is_distinct = spellings.claim(name.casefold(), name, path)
        if error.code is None:
            if is_distinct and name.isidentifier() and not document.is_damaged(*path, "code"):
                claim_page(error.slug, name, path, "key")
        elif _is_code(document, error.code, (*path, "code"), "value"):
            label = f"code {error.code} of {name}"
            if codes.claim(error.code, label, (*path, "code"), "value"):
                claim_page(error.slug, label, (*path, "code"), "value")

    in_use = {spelling: error for error in catalog.errors.values() for spelling in (*error.names, error.code)}
    for name, retired in catalog.retired.items():
        if user := in_use.get(name):
            reuse: KeyPath = ("errors", user.name, "code") if name == user.code else ("errors", user.name)
            retirements.claim(name, f"retired {name}", ("retired", name))
            retirements.claim(name, user.name, reuse)
        elif _is_code(document, name, ("retired", name), "key"):
            claim_page(retired.slug, f"retired {name}", ("retired", name), "key")

    for name, error in catalog.errors.items():
        if error.redirects:
            entry, path = document.data["errors"][name], ("errors", name)
            earlier = [*values_at(entry, "redirects", path), *values_at(entry, "renamed_from", path)]
            for page, (old, path) in {slug(old): (old, path) for old, path in earlier}.items():
                if page != error.slug and _is_code(document, old, path, "value"):
                    claim_page(page, f"the redirect from {old} to {name}", path, "value")

    _name_free_codes(document, catalog)


def _name_free_codes(document: Document, catalog: Catalog) -> None:
    """Adds a free code to the hint of each clash at an error's code. No two errors are offered the same."""
    clashes = [
        (index, finding)
        for index, finding in enumerate(document.findings)
        if finding.code == errors.NameClash.code and finding.key_path[:1] + finding.key_path[2:] == ("errors", "code")
    ]
    taken = taken_pages(catalog) if clashes else set()
    for index, finding in clashes[:_MOST_FREE_CODES]:
        if free := next_code(catalog.errors[str(finding.key_path[1])].code or "", taken):
            taken.add(free)
            document.findings[index] = replace(finding, hint=f"{finding.hint} The next free code is {shown(free)}.")


def _is_code(document: Document, code: str, path: KeyPath, side: Side) -> bool:
    if code and code == code.strip() and code.isprintable():
        return True
    reason = "it has white space at an end, or an invisible character" if code else "it is empty"
    document.report(errors.BadName(name=shown(code), kind="a code or a page", reason=reason), path, side)
    return False
