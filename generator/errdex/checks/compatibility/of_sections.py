"""How two catalogs differ outside their errors."""

from collections.abc import Iterator, Mapping

from errdex.checks.compatibility.difference import Difference, added, breaking, changed
from errdex.diagnostics import KeyPath
from errdex.model import Catalog


def section_differences(old: Catalog, new: Catalog) -> Iterator[Difference]:
    yield from _members("category", old.categories, new.categories, ("categories",), new)
    for name in {**old.reasons, **new.reasons}:
        if name in old.reasons and name in new.reasons:
            yield from _members(
                "reason code", old.reasons[name].codes, new.reasons[name].codes, ("reasons", name, "codes"), new
            )
    summaries = [{name: reasons.summary for name, reasons in catalog.reasons.items()} for catalog in (old, new)]
    yield from _members("reason set", summaries[0], summaries[1], ("reasons",), new)
    summaries = [{name: item.summary for name, item in catalog.exit_codes.items()} for catalog in (old, new)]
    yield from _members("exit code", summaries[0], summaries[1], ("exit_codes",), new)
    statuses: list[tuple[str, int, int, KeyPath]] = [
        ("the exit status for Ctrl-C", old.interrupt_status, new.interrupt_status, ("cli",)),
        ("the exit status for an unexpected exception", old.unexpected_status, new.unexpected_status, ("cli",)),
        *(
            (f"the exit code `{name}`", item.value, new.exit_codes[name].value, ("exit_codes", name))
            for name, item in old.exit_codes.items()
            if name in new.exit_codes
        ),
    ]
    for label, before, after, path in statuses:
        if before != after:
            yield breaking(f"{label} changed from {before} to {after}", "scripts that test the exit status", path)
    exports = [dict.fromkeys(name for names in catalog.reexports.values() for name in names) for catalog in (old, new)]
    # A hand-written name may have become an entry of the catalog.
    exports[1] |= dict.fromkeys(exports[0].keys() & set(new.public_names))
    yield from _members("re-exported name", exports[0], exports[1], ("reexports",), new)
    yield from _addresses(old, new)
    yield from _others(old, new)


def _members(
    kind: str, old: Mapping[str, object], new: Mapping[str, object], path: KeyPath, catalog: Catalog
) -> Iterator[Difference]:
    for name in {**old, **new}:
        if name not in new:
            yield breaking(
                f"the {kind} `{name}` is removed", "code that names it", path, is_intended=name in catalog.retired
            )
        elif name not in old:
            yield added(f"the {kind} `{name}`", (*path, name))
        elif old[name] != new[name]:
            yield changed(f"the details of the {kind} `{name}`", (*path, name))


def _addresses(old: Catalog, new: Catalog) -> Iterator[Difference]:
    before, after = ((catalog.project.docs_url or "").rstrip("/") for catalog in (old, new))
    if before and before != after:
        text = f"the docs URLs under `{before}/` no longer resolve"
        yield breaking(text, "links in logs and in released versions", ("project", "docs_url"))
    elif after != before:
        yield added(f"docs URLs under `{after}/`", ("project", "docs_url"))
    if old.outputs.python and old.outputs.python.name != getattr(new.outputs.python, "name", None):
        text = f"the package `{old.outputs.python.name}` is no longer generated"
        yield breaking(text, "every import of it", ("outputs", "python"))


def _others(old: Catalog, new: Catalog) -> Iterator[Difference]:
    if old.fallback and not new.fallback:
        yield breaking(
            "the `fallback` is removed", "callers that count on `classify_exception` or `from_dict` giving an error", ()
        )
    elif old.fallback != new.fallback:
        yield changed(f"the `fallback` is now `{new.fallback}`", ("fallback",))
    for name in new.unlisted:
        if name not in old.unlisted and name in old.public_names:
            yield breaking(f"`{name}` is left out of `__all__`", "`import *`", ("unlisted",))
    for section in ("troubleshooting", "components"):
        if getattr(old, section) != getattr(new, section):
            yield changed(f"the section `{section}`", (section,))
    if old.project._replace(docs_url=None) != new.project._replace(docs_url=None):
        yield changed("the project's details", ("project",))
