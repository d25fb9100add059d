"""How an error's constructor differs: its fields, their order, and what `args` holds."""

import typing
from collections.abc import Callable, Hashable, Iterator

from errdex.diagnostics import KeyPath
from errdex.model import ErrorClass, Field
from errdex.model.difference import CatalogPair, Difference, added, breaking, changed, is_reordered
from errdex.model.references import Bracketed, Named, Reference, TypeTree, members_of


def constructor_differences(catalogs: CatalogPair, old: ErrorClass, new: ErrorClass) -> Iterator[Difference]:
    path = ("errors", new.name)
    for key in {**old.fields, **new.fields}:
        label, place = f"field `{key}` of `{new.name}`", (*path, "fields", key)
        if key not in new.fields:
            yield breaking(f"the {label} is removed", "code that passes or reads it", place)
        elif key in old.fields:
            yield from _compare_field(catalogs, label, old.fields[key], new.fields[key], place)
        elif new.fields[key].required:
            yield breaking(f"the {label} is new, and required", "calls that leave it out", place)
        else:
            yield added(f"the optional {label}", place)
    if is_reordered(old.fields, new.fields):
        yield changed(f"the order of the fields of `{new.name}`", (*path, "fields"))
    yield from _compare_positions(old, new, (*path, "positional"))
    if (before := _held_in_args(old, old)) != (after := _held_in_args(new, old)):
        text = f"the `args` of `{new.name}` changed from {before} to {after}"
        yield breaking(text, "code that reads `args`", (*path, "args"))


def _compare_positions(old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
    before, after = old.constructor.by_position, new.constructor.by_position
    if after[: len(before)] != before:
        was, now = ", ".join(before), ", ".join(after)
        text = f"the positional parameters of `{new.name}` changed from `({was})` to `({now})`"
        yield breaking(text, "calls that pass arguments by position", path)
    elif after != before:
        yield added(f"more positional parameters for `{new.name}`", path)
    for name in ("message", "hint"):
        was_required, is_required = name in old.constructor.required, name in new.constructor.required
        if is_required and not was_required:
            text = f"`{name}` of `{new.name}` is now required, as it stands before a required field"
            yield breaking(text, "calls that leave it out", path)
        elif was_required and not is_required:
            yield changed(f"`{name}` of `{new.name}` may now be left out", path)


def _held_in_args(error: ErrorClass, called_as: ErrorClass) -> str:
    """What `args` holds after a call that suits the earlier constructor."""
    args = error.constructor.args
    if args == "all":
        return f"`all`, which is `({', '.join(error.constructor.by_position)})`"
    secrets = {field.attribute for field in error.fields.values() if field.secret}
    masked = [f"`{name}`" for name in called_as.constructor.by_position if name in secrets]
    return f"`given` with {', '.join(masked)} masked" if args == "given" and masked else f"`{args}`"


def _compare_field(catalogs: CatalogPair, label: str, old: Field, new: Field, path: KeyPath) -> Iterator[Difference]:
    # The constructor turns text into a member of the reason set, which `Optional` or `Union` would hide from it.
    is_converted_alike = old.type.reason_set == new.type.reason_set
    if _meaning(old.type.tree, catalogs.renamed) != _meaning(new.type.tree) or not is_converted_alike:
        text = f"the type of {label} changed from `{old.type.text}` to `{new.type.text}`"
        yield breaking(text, "code that passes or reads it", path)
    if old.attribute != new.attribute:
        yield breaking(f"the {label} is now `{new.attribute}` in Python", "code that passes or reads it", path)
    if new.required and not old.required:
        yield breaking(f"the {label} is now required", "calls that leave it out", path)
    elif old.required and not new.required:
        yield changed(f"the default of {label} is now `{new.default!r}`", path)
    elif repr(old.default) != repr(new.default):
        text = f"the default of {label} changed from `{old.default!r}` to `{new.default!r}`"
        yield breaking(text, "calls that leave it out", path)
    yield from _compare_privacy(label, old, new, path)
    if old.summary != new.summary:
        yield changed(f"the summary of {label}", path)


def _compare_privacy(label: str, old: Field, new: Field, path: KeyPath) -> Iterator[Difference]:
    if new.private and not old.private:
        yield breaking(f"the public {label} is made private", "clients that read it from a serialised error", path)
    elif old.secret and not new.secret:
        yield breaking(f"the {label} is no longer secret", "code that counts on its staying out of logs", path)
    elif old.private and not new.private:
        yield breaking(f"the {label} is no longer private", "code that counts on its staying out of responses", path)
    elif new.secret and not old.secret:
        yield changed(f"the private {label} is now secret", path)


def _meaning(tree: TypeTree, renamed: Callable[[Reference], Reference] = lambda name: name) -> frozenset[Hashable]:
    """The type's alternatives, however it is spelled, with no order at any depth."""

    def each(items: tuple[TypeTree, ...] | None) -> tuple[frozenset[Hashable], ...]:
        return tuple(_meaning(item, renamed) for item in items or ())

    def meaning(member: TypeTree) -> Hashable:
        if isinstance(member, Named):
            return _unaliased(renamed(member.reference)), each(member.parameters)
        # `1` and `True` are equal, and not the same.
        return each(member.items) if isinstance(member, Bracketed) else repr(member)

    return frozenset(map(meaning, members_of(tree)))


def _unaliased(reference: Reference) -> str:
    """`typing.List` is `builtins.list`, and `typing.Text` is `builtins.str`."""
    alias = vars(typing).get(reference.name) if reference.module == "typing" else None
    cls = typing.get_origin(alias) or alias
    return f"{cls.__module__}.{cls.__name__}" if isinstance(cls, type) else reference.full_name
