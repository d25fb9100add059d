"""How the errors differ between two catalogs: which there are, what they inherit from, and their class attributes."""

from collections.abc import Iterator
from operator import attrgetter

from errdex.checks.compatibility.class_changes import class_differences, classes_of, is_same_class
from errdex.checks.compatibility.constructor_changes import constructor_differences
from errdex.checks.compatibility.identifier_changes import name_differences, retirement_differences, retiring_hint
from errdex.checks.compatibility.message_changes import MessageComparison
from errdex.diagnostics import KeyPath
from errdex.model import Catalog, ErrorClass, Reference
from errdex.model.difference import CatalogPair, Difference, added, breaking, changed, is_reordered
from errdex.model.error import ErrorKind
from errdex.targets.problems import status_of

# Attributes that programs branch on, with who depends on each.
_CONTRACT = {
    "category": ("category", "code that branches on `category`"),
    "retryable": ("`retryable`", "retry loops"),
    "exit_status": ("exit status", "scripts that test the exit status"),
    "plain": ("`plain`", "code that constructs it or reads its attributes"),
}
# Attributes that a plain error can lose while no value above changes, by the key that gives each.
_PLAIN_ATTRIBUTES = {key: key for key in ("message", "hint", "retryable", "http_status")} | {"exit": "exit_status"}
_INHERITED_WORDING = ("message", "hint", "format")
_WORDING = ("summary", "description", *_INHERITED_WORDING, "troubleshooting", "example", "since")


def error_differences(catalogs: CatalogPair) -> Iterator[Difference]:
    pages = {
        *(page for error in catalogs.new.errors.values() for page in (error.slug, *error.redirects)),
        *(retired.slug for retired in catalogs.new.retired.values()),
    }
    messages = MessageComparison(catalogs)
    for old in catalogs.old.errors.values():
        yield from (change.concerning(old) for change in _compare_error(catalogs, old, pages, messages))
    continued = set(map(catalogs.new_name, catalogs.old.errors))
    for name, error in catalogs.new.errors.items():
        if name not in continued:
            yield added(f"{_label(error)}: {error.summary}", ("errors", name))
    yield from _compare_used_errors(catalogs)
    yield from retirement_differences(catalogs, pages)


def _compare_error(
    catalogs: CatalogPair, old: ErrorClass, pages: set[str], messages: MessageComparison
) -> Iterator[Difference]:
    new = catalogs.new.by_any_name.get(old.name)
    # An error that has moved to a used catalog no longer imports from this package.
    if new is None or new.package:
        yield _removal(catalogs, old)
        return
    path = ("errors", new.name)
    yield from name_differences(catalogs, old, new, pages)
    if not (old.is_reported or new.is_reported):
        yield from _compare_ancestry(catalogs, old, new, (*path, "extends"))
    yield from _compare_contract(old, new, path)
    yield from _compare_response(old, new, path)
    if old.plain and new.plain and old.is_generated and new.is_generated:
        for lost in sorted(_attributes(catalogs.old, old) - _attributes(catalogs.new, new)):
            yield breaking(f"the plain `{new.name}` lost its attribute `{lost}`", "code that reads it", path)
    yield from class_differences(old, new)
    if old.is_generated and new.is_generated:
        yield from constructor_differences(catalogs, old, new)
    yield from _compare_members(old, new, path)
    yield from _compare_wording(catalogs, old, new, path)
    yield from messages.differences(old, new)


def _compare_used_errors(catalogs: CatalogPair) -> Iterator[Difference]:
    """Only which there are. How one has changed is for the `diff` of its own catalog."""
    for name, error in catalogs.old.used_errors.items():
        if name not in catalogs.new.by_any_name:
            text = f"{_label(error)} of `{error.package}` is no longer among the used errors"
            who = "clients, links and lookups that find it through this catalog"
            yield breaking(text, who, ("uses",), is_intended=catalogs.is_retired(name)).concerning(error)
    continued = set(map(catalogs.new_name, catalogs.old.known))
    for name, error in catalogs.new.used_errors.items():
        if name not in continued:
            yield added(f"the used error {_label(error)} of `{error.package}`", ("uses",))


def _removal(catalogs: CatalogPair, old: ErrorClass) -> Difference:
    who = "links to its page" if old.is_reported else "code that imports, raises or catches it"
    change = breaking(f"{_label(old)} is removed", who, ("errors",), is_intended=catalogs.is_retired(old.name))
    if successor := old.code and catalogs.new.by_code.get(old.code):
        hint = f"If it became {successor.name}, which has its code, add `renamed_from: [{old.name}]` there."
        return change._replace(path=("errors", successor.name), hint=hint)
    renaming = f"If it has a new name, add `renamed_from: [{old.name}]` there. Otherwise"
    return change._replace(hint=retiring_hint(old.code or old.name, renaming))


def _compare_ancestry(catalogs: CatalogPair, old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
    before = dict.fromkeys([*map(catalogs.renamed, old.lineage), *catalogs.old.imported_ancestors(old)])
    after = dict.fromkeys([Reference.error(new.name), *new.lineage, *catalogs.new.imported_ancestors(new)])
    # A hand-written base is the same base whether `extends` names its entry or its class.
    had, has = classes_of(catalogs.old, old), classes_of(catalogs.new, new)
    for cls in has.values():
        for entry in catalogs.new.by_class.get(cls.full_name, [])[:1]:
            after |= dict.fromkeys(entry.lineage)
    as_class = {catalogs.renamed(base): cls for base, cls in had.items()}
    lost = [
        base
        for base in before
        if base not in after and not any(is_same_class(as_class.get(base, base), cls) for cls in has.values())
    ]
    for base in lost:
        text = f"`{new.name}` lost its base `{base.short_name}`"
        who = "handlers and callers that rely on that base"
        yield breaking(text, who, path, is_intended=catalogs.is_retired(base.full_name))
    gained = [base for base in _own_bases(new) if base not in before and has.get(base) not in had.values()]
    yield from (added(f"the base `{base.short_name}` of `{new.name}`", path) for base in gained)
    is_rearranged = [*map(catalogs.renamed, _own_bases(old))] != _own_bases(new)
    if is_rearranged and not gained and not lost:
        what = "the order of the bases" if is_reordered(before, after) else "the direct bases"
        yield changed(f"{what} of `{new.name}`", path)


def _own_bases(error: ErrorClass) -> list[Reference]:
    return [*([Reference.imported(error.mixin)] if error.mixin else []), *error.extends]


def _compare_contract(old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
    for key, (label, who) in _CONTRACT.items():
        before, after = getattr(old, key), getattr(new, key)
        if before is None and after is not None and key == "category":
            yield added(f"the {label} `{after}` of `{new.name}`", (*path, key))
        elif before != after:
            yield breaking(f"the {label} of `{new.name}` changed from `{before}` to `{after}`", who, (*path, key))
    if old.exit != new.exit and old.exit_status == new.exit_status:
        yield changed(f"the exit code of `{new.name}`, whose status is still {new.exit_status}", (*path, "exit"))


def _compare_response(old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
    place = (*path, "http_status")
    if status_of(old) != status_of(new):
        text = f"the HTTP status of `{new.name}` changed from `{status_of(old)}` to `{status_of(new)}`"
        yield breaking(text, "HTTP clients", place)
    elif old.http_status != new.http_status and not new.is_generated:
        yield changed(f"the entry `{new.name}` {'now' if new.http_status else 'no longer'} has an HTTP status", place)
    # HTTP ignores the case of a header's name.
    before, after = ({name.lower(): value for name, value in error.headers.items()} for error in (old, new))
    for name in {**before, **after}:
        label, place = f"the header `{name}` of `{new.name}`", (*path, "headers")
        if name not in after:
            yield breaking(f"{label} is removed", "HTTP clients", place)
        elif name not in before:
            yield added(label, place)
        elif before[name] != after[name]:
            yield breaking(f"{label} changed from `{before[name]}` to `{after[name]}`", "HTTP clients", place)


def _attributes(catalog: Catalog, error: ErrorClass) -> set[str]:
    """A plain error has those that the catalog sets, and those of its generated ancestors."""
    found = {*error.constants, *error.attribute_aliases}
    for member in (error, *catalog.ancestors_of(error)):
        # Only a generated constructor fills in placeholders.
        unfilled = {key for key, text in (("message", member.message), ("hint", member.hint)) if text and text.names}
        if member.kind is ErrorKind.GENERATED:
            found.update(_PLAIN_ATTRIBUTES.values())
        elif member.is_generated:
            found.update(name for key, name in _PLAIN_ATTRIBUTES.items() if key in member.stated - unfilled)
    return found.intersection(_PLAIN_ATTRIBUTES.values())


def _compare_members(old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
    for kind, section in (("constant", "constants"), ("attribute alias", "attribute_aliases")):
        before, after = getattr(old, section), getattr(new, section)
        for key in {**before, **after}:
            label, place = f"the {kind} `{key}` of `{new.name}`", (*path, section, key)
            if key not in after:
                yield breaking(f"`{new.name}` lost its {kind} `{key}`", "code that reads it", path)
            elif key not in before:
                yield added(label, place)
            # `1`, `1.0` and `True` are equal, and not the same.
            elif repr(before[key]) != repr(after[key]):
                text = f"{label} changed from `{before[key]!r}` to `{after[key]!r}`"
                yield breaking(text, "code that reads it", place)


def _compare_wording(catalogs: CatalogPair, old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
    parents = [
        (catalogs.old.known[name], catalogs.new.known[catalogs.new_name(name)])
        for name in old.parents
        if catalogs.new_name(name) in new.parents
    ]
    for key in _WORDING:
        read = attrgetter("constructor.format" if key == "format" else key)
        before, after = read(old), read(new)
        # A change that comes down from a parent is reported once, on the parent.
        is_inherited = key in _INHERITED_WORDING and any(
            (read(was), read(now)) == (before, after) for was, now in parents
        )
        if before != after and not is_inherited:
            yield changed(f"the {key} of `{new.name}`", (*path, key))
    if old.internal != new.internal:
        yield changed(f"`{new.name}` is {'now' if new.internal else 'no longer'} internal", (*path, "internal"))
    if old.raised != new.raised:
        yield changed(f"`{new.name}` is {'now' if new.raised else 'no longer'} marked as raised", (*path, "raised"))
    if old.deprecated != new.deprecated:
        successor = f"; use `{new.deprecated.use}`" if new.deprecated and new.deprecated.use else ""
        yield changed(f"`{new.name}` is {'' if new.deprecated else 'no longer '}deprecated{successor}", path)


def _label(error: ErrorClass) -> str:
    return f"`{error.name}`" + (f" (`{error.code}`)" if error.code else "")
