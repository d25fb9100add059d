"""How two catalogs differ outside their errors."""

from collections.abc import Iterator, Mapping

from errdex.diagnostics import KeyPath
from errdex.model import Catalog
from errdex.model.difference import Difference, added, breaking, changed, is_reordered
from errdex.system.paths import relative


def section_differences(old: Catalog, new: Catalog) -> Iterator[Difference]:
    yield from _members("category", old.categories, new.categories, ("categories",), new)
    for name, reasons in old.reasons.items():
        if name in new.reasons:
            yield from _members("reason code", reasons.codes, new.reasons[name].codes, ("reasons", name, "codes"), new)
    for kind, key in (("reason set", "reasons"), ("exit code", "exit_codes")):
        had, has = ({name: item.summary for name, item in getattr(catalog, key).items()} for catalog in (old, new))
        yield from _members(kind, had, has, (key,), new)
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
    for name, category in new.categories.items():
        if name in old.categories and bool(old.categories[name].retryable) != bool(category.retryable):
            text = f"the category `{name}` is {'now' if category.retryable else 'no longer'} retryable"
            yield breaking(text, "retry loops", ("categories", name, "retryable"))
    yield from _exports(old, new)
    yield from _python_output(old, new)
    yield from _addresses(old, new)
    yield from _others(old, new)


def _members(
    kind: str, old: Mapping[str, object], new: Mapping[str, object], path: KeyPath, catalog: Catalog
) -> Iterator[Difference]:
    for name in {**old, **new}:
        if name not in new:
            is_intended = name in catalog.retired
            yield breaking(f"the {kind} `{name}` is removed", "code that names it", path, is_intended=is_intended)
        elif name not in old:
            yield added(f"the {kind} `{name}`", (*path, name))
        elif old[name] != new[name]:
            yield changed(f"the details of the {kind} `{name}`", (*path, name))
    if is_reordered(old, new):
        yield changed(f"the order of `{'.'.join(map(str, path))}`", path)


def _origins(catalog: Catalog) -> dict[str, str]:
    modules = catalog.reexports.items()
    return {name: f"{module}.{original}" for module, names in modules for name, original in names.items()}


def _exports(old: Catalog, new: Catalog) -> Iterator[Difference]:
    before, after = _origins(old), _origins(new)
    was_public, is_public = set(old.public_names), set(new.public_names)
    for name in {**before, **after}:
        if name not in is_public and name not in new.by_any_name:
            text = f"the re-exported name `{name}` is removed"
            yield breaking(text, "code that names it", ("reexports",), is_intended=name in new.retired)
        elif name not in was_public:
            yield added(f"the re-exported name `{name}`", ("reexports",))
        elif before.get(name) != after.get(name):
            was, now = (f"`{origins[name]}`" if name in origins else "generated" for origins in (before, after))
            yield changed(f"`{name}` was {was}, and is now {now}", ("reexports",))
    if before == after and list(old.reexports) != list(new.reexports):
        yield changed("the modules that are imported for `reexports`", ("reexports",))
    was_listed, is_listed = was_public.difference(old.unlisted), is_public.difference(new.unlisted)
    for name in new.unlisted:
        if name in was_listed:
            yield breaking(f"`{name}` is left out of `__all__`", "`import *`", ("unlisted",))
    yield from (added(f"`{name}` in `__all__`", ("unlisted",)) for name in old.unlisted if name in is_listed)


def _python_output(old: Catalog, new: Catalog) -> Iterator[Difference]:
    path = ("outputs", "python")
    if not (old.import_name and new.import_name):
        return
    if new.is_one_module and not old.is_one_module:
        yield breaking("the folder is now one module", "pickles that were stored before errdex 0.4", path)
    elif old.is_one_module and not new.is_one_module:
        yield changed("the module is now a folder", path)
    for name in sorted({*old.fixed_enums} - {*new.fixed_enums}):
        yield breaking(f"the enum `{name}` is removed, as it has no members", "code that imports it", path)
    if old.translation_folders and not new.translation_folders:
        yield breaking("errors are no longer translated", "code that passes `translations` or `localedir`", ())
    if dropped := [name for name in old.helpers if name not in new.helpers]:
        hint = f"To keep them, write `{new.helpers_line(*dropped)}`."
        for name in dropped:
            yield breaking(f"the helper `{name}` is removed", "code that uses it", ("helpers",), hint=hint)
    yield from (added(f"the helper `{name}`", ("helpers",)) for name in new.helpers if name not in old.helpers)


def _addresses(old: Catalog, new: Catalog) -> Iterator[Difference]:
    before, after = old.project.docs_address, new.project.docs_address
    if before and before == new.type_url != after:
        # A problem's `type` is to stay an address, so whoever names it keeps those pages up.
        yield changed(f"the docs URLs have left `{before}/`, which stays as `type_url`", ("project", "docs_url"))
    elif before and before != after:
        text = f"the docs URLs under `{before}/` no longer resolve"
        yield breaking(text, "links in logs and in released versions", ("project", "docs_url"))
    elif after != before:
        yield added(f"docs URLs under `{after}/`", ("project", "docs_url"))
    if old.project.page_suffix != new.project.page_suffix:
        text = f"page addresses end in `{new.project.page_suffix}`, and no longer in `{old.project.page_suffix}`"
        who = "links in logs and in released versions, and clients that compare a problem's `type`"
        path = ("project", "page_suffix")
        yield breaking(text, who, path) if before else changed(text, path)
    if old.import_name and old.import_name != new.import_name:
        fate = f"is now imported as `{new.import_name}`" if new.import_name else "is no longer generated"
        hint = "Undo it. If errdex has the name wrong, state the right one as `project.package`."
        yield breaking(f"the module `{old.import_name}` {fate}", "every import of it", ("outputs", "python"), hint=hint)
    elif old.import_name != new.import_name:
        yield added(f"the module `{new.import_name}`", ("outputs", "python"))


def _others(old: Catalog, new: Catalog) -> Iterator[Difference]:
    for section in ("troubleshooting", "components"):
        if getattr(old, section) != getattr(new, section):
            yield changed(f"the section `{section}`", (section,))
    had, has = ([relative(folder, each.path.parent) for folder in each.translation_folders] for each in (old, new))
    if has and had != has:
        yield changed("the folders of translations", ("translations",))
    if old.project._replace(docs_url=new.project.docs_url, page_suffix=new.project.page_suffix) != new.project:
        yield changed("the project's details", ("project",))
