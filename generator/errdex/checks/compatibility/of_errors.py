"""How the errors differ between two catalogs."""

from collections.abc import Iterator

from errdex.checks.compatibility.difference import Difference, added, breaking, changed
from errdex.diagnostics import KeyPath
from errdex.model import Catalog, ErrorClass, Field, FieldType, Kind, Reference
from errdex.model.references import spelled

# Attributes that programs branch on, with who depends on each.
_CONTRACT = {
    "category": ("category", "code that branches on `category`"),
    "retryable": ("`retryable`", "retry loops"),
    "exit_status": ("exit status", "scripts that test the exit status"),
    "http_status": ("HTTP status", "HTTP clients"),
    "args": ("`args`", "code that reads `args`"),
    "plain": ("`plain`", "code that constructs it or reads its attributes"),
}
_WORDING = ("summary", "description", "message", "hint", "format", "troubleshooting", "example", "since", "match")


class ErrorComparison:
    def __init__(self, old: Catalog, new: Catalog) -> None:
        self._old = old
        self._new = new
        self._pages = {
            *(page for error in new.errors.values() for page in (error.slug, *error.redirects)),
            *(retired.slug for retired in new.retired.values()),
        }

    def differences(self) -> Iterator[Difference]:
        continued = set()
        for old in self._old.errors.values():
            new = self._new.by_any_name.get(old.name)
            if new is None:
                yield self._removal(old)
            else:
                continued.add(new.name)
                yield from self._of_error(old, new, ("errors", new.name))
        for name, error in self._new.errors.items():
            if name not in continued:
                yield added(f"{_label(error)}: {error.summary}", ("errors", name))
        for name, retired in self._old.retired.items():
            user = self._new.by_any_name.get(name) or self._new.by_code.get(name)
            if user:
                who = "whoever still has the old meaning in logs, docs or code"
                yield breaking(f"the retired `{name}` is reused by `{user.name}`", who, ("errors", user.name))
            elif retired.slug not in self._pages:
                yield breaking(
                    f"the docs URL of the retired `{name}` no longer resolves", "links to its page", ("retired",)
                )

    def _removal(self, old: ErrorClass) -> Difference:
        who = "code that imports, raises or catches it"
        change = breaking(f"{_label(old)} is removed", who, ("errors",), is_intended=self._is_retired(old.name))
        if heir := old.code and self._new.by_code.get(old.code):
            hint = f"If it became {heir.name}, which has its code, add `renamed_from: [{old.name}]` there."
            return change._replace(path=("errors", heir.name), hint=hint)
        return change

    def _is_retired(self, name: str) -> bool:
        error = self._old.errors.get(name)
        return error is not None and not self._new.retired.keys().isdisjoint((name, error.code))

    def _renamed(self, old: Reference) -> Reference:
        heir = self._new.by_any_name.get(old.name) if old.kind is Kind.ERROR else None
        return Reference.error(heir.name) if heir else old

    def _of_error(self, old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
        yield from self._of_identity(old, new, path)
        yield from self._of_ancestry(old, new, path)
        name = f"`{new.name}`"
        for key, (label, who) in _CONTRACT.items():
            before, after = getattr(old, key), getattr(new, key)
            if before is None and after is not None and (key == "category" or after == 500):
                yield added(f"the {label} `{after}` of {name}", (*path, key))
            elif before != after:
                yield breaking(f"the {label} of {name} changed from `{before}` to `{after}`", who, (*path, key))
        yield from self._of_fields(old, new, path)
        for kind, before, after in (
            ("constant", old.constants, new.constants),
            ("attribute alias", old.attribute_aliases, new.attribute_aliases),
        ):
            for key in {**before, **after}:
                if key not in after:
                    yield breaking(f"{name} lost its {kind} `{key}`", "code that reads it", path)
                elif key not in before:
                    yield added(f"the {kind} `{key}` of {name}", path)
                elif repr(before[key]) != repr(after[key]):
                    yield changed(f"the {kind} `{key}` of {name} is now `{after[key]}`", path)
        # An inherited text is reported once, on the error that has it.
        parents = [self._new.errors[parent] for parent in new.parents]
        for key in _WORDING:
            value = getattr(new, key)
            is_inherited = key in ("message", "hint", "format") and any(
                value and getattr(parent, key) == value for parent in parents
            )
            if getattr(old, key) != value and not is_inherited:
                yield changed(f"the {'match rules' if key == 'match' else key} of {name}", (*path, key))
        if old.deprecated != new.deprecated:
            successor = f"; use `{new.deprecated.use}`" if new.deprecated and new.deprecated.use else ""
            yield changed(f"{name} is {'' if new.deprecated else 'no longer '}deprecated{successor}", path)

    def _of_identity(self, old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
        name = f"`{new.name}`"
        if old.name != new.name:
            yield changed(f"`{old.name}` is renamed to {name}, and the old name still works", path)
        for other in old.names[1:]:
            if other not in new.names:
                is_intended = other in self._new.retired
                yield breaking(
                    f"{name} lost its alias `{other}`", "code that imports it", path, is_intended=is_intended
                )
        yield from (added(f"the alias `{other}` of {name}", path) for other in new.aliases if other not in old.names)
        if old.code and old.code != new.code:
            text = (
                f"the code of {name} changed from `{old.code}` to `{new.code}`"
                if new.code
                else f"{name} lost its code `{old.code}`"
            )
            who = "code, alerts and `lookup` calls that use the old code"
            yield breaking(text, who, (*path, "code"), is_intended=old.code in self._new.retired)
        elif new.code != old.code:
            yield added(f"the code `{new.code}` of {name}", (*path, "code"))
        for page in (old.slug, *old.redirects):
            if page not in self._pages:
                text = f"the docs URL `errors/{page}/` of {name} no longer resolves"
                yield breaking(text, "links in logs and in released versions", path)
        if old.module and old.module != new.module:
            text = f"{name} is no longer in the submodule `{old.module}`"
            yield breaking(text, "imports from that submodule, and old pickles", (*path, "module"))
        elif old.module != new.module:
            yield added(f"{name} also imports from the submodule `{new.module}`", (*path, "module"))

    def _of_ancestry(self, old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
        before = [*map(self._renamed, old.lineage), *self._old.imported_ancestors(old)]
        after = [Reference.error(new.name), *new.lineage, *self._new.imported_ancestors(new)]
        for base in dict.fromkeys(before):
            if base not in after:
                text = f"`{new.name}` lost its base `{base.short_name}`"
                yield breaking(
                    text,
                    "handlers and callers that rely on that base",
                    (*path, "extends"),
                    is_intended=self._is_retired(base.full_name),
                )
        for base in (*new.extends, *([Reference.imported(new.mixin)] if new.mixin else [])):
            if base not in before:
                yield added(f"the base `{base.short_name}` of `{new.name}`", (*path, "extends"))

    def _of_fields(self, old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
        for key in {**old.fields, **new.fields}:
            yield from self._of_field(
                f"field `{key}` of `{new.name}`", old.fields.get(key), new.fields.get(key), (*path, "fields", key)
            )
        if new.positional[: len(old.positional)] != old.positional:
            before, after = (", ".join(error.positional) for error in (old, new))
            text = f"the positional parameters of `{new.name}` changed from `({before})` to `({after})`"
            yield breaking(text, "calls that pass arguments by position", (*path, "positional"))
        elif new.positional != old.positional:
            yield added(f"more positional parameters for `{new.name}`", (*path, "positional"))
            for name in sorted(
                {"message", "hint"}.intersection(new.required_parameters).difference(old.required_parameters)
            ):
                text = f"`{name}` of `{new.name}` is now required, as it stands before a required field"
                yield breaking(text, "calls that leave it out", (*path, "positional"))

    def _of_field(self, label: str, old: Field | None, new: Field | None, path: KeyPath) -> Iterator[Difference]:
        if new is None:
            yield breaking(f"the {label} is removed", "code that passes or reads it", path)
        elif new.required and not (old and old.required):
            yield breaking(f"the {label} is {'now' if old else 'new, and'} required", "calls that leave it out", path)
        elif old is None:
            yield added(f"the optional {label}", path)
        if old is None or new is None:
            return
        if not self._is_same_type(old.type, new.type):
            text = f"the type of {label} changed from `{old.type.text}` to `{new.type.text}`"
            yield breaking(text, "code that passes or reads it", path)
        if new.private and not old.private:
            yield breaking(
                f"the public {label} is made private", "clients that read it from `to_dict` or `to_problem`", path
            )
        elif (old.private, old.secret) != (new.private, new.secret):
            yield changed(f"the privacy of {label}", path)
        if (old.required and not new.required) or repr(old.default) != repr(new.default):
            yield changed(f"the default of {label} is now `{new.default!r}`", path)
        if old.summary != new.summary:
            yield changed(f"the summary of {label}", path)

    def _is_same_type(self, old: FieldType, new: FieldType) -> bool:
        before = {spelled(tree, lambda name: self._renamed(name).full_name) for tree in old.alternatives}
        return before == {spelled(tree, lambda name: name.full_name) for tree in new.alternatives}


def _label(error: ErrorClass) -> str:
    return f"`{error.name}`" + (f" (`{error.code}`)" if error.code else "")
