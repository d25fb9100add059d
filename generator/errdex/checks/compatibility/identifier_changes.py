"""How the ways to name an error differ: its names, its code, its page and its submodule."""

from collections.abc import Iterator, Set

from errdex.diagnostics import KeyPath
from errdex.model import ErrorClass
from errdex.model.difference import CatalogPair, Difference, added, breaking, changed


def name_differences(catalogs: CatalogPair, old: ErrorClass, new: ErrorClass, pages: Set[str]) -> Iterator[Difference]:
    path, name = ("errors", new.name), f"`{new.name}`"
    if old.is_generated:
        yield from _compare_aliases(catalogs, old, new, path)
    elif old.name != new.name:
        effect = "" if new.is_reported else ", which is the `name` that `describe` gives"
        yield changed(f"the entry `{old.name}` is renamed to {name}{effect}", path)
    elif old.names != new.names:
        yield changed(f"the other names of {name}", path)
    if old.code and old.code != new.code:
        replaced = f"the code of {name} changed from `{old.code}` to `{new.code}`"
        text = replaced if new.code else f"{name} lost its code `{old.code}`"
        who = "code and alerts that use the old code"
        is_intended = old.code in catalogs.new.retired
        yield breaking(text, who, (*path, "code"), is_intended=is_intended, hint=retiring_hint(old.code))
    elif new.code != old.code:
        yield added(f"the code `{new.code}` of {name}", (*path, "code"))
    for page in (old.slug, *old.redirects):
        if page not in pages:
            text = f"the docs URL `errors/{page}{catalogs.old.project.page_suffix}` of {name} no longer resolves"
            yield breaking(text, "links in logs and in released versions", path, hint=_redirect_hint(new, page))
    if not (old.is_generated and new.is_generated):
        return
    if old.module and old.module != new.module:
        text = f"{name} is no longer in the submodule `{old.module}`"
        yield breaking(text, "imports from that submodule, and old pickles", (*path, "module"))
    elif old.module != new.module:
        yield added(f"{name} also imports from the submodule `{new.module}`", (*path, "module"))


def retiring_hint(name: str, condition: str = "If you mean it,") -> str:
    return f"{condition} add this line under `retired`: `{name}: What became of it.`"


def _redirect_hint(error: ErrorClass, page: str) -> str:
    if "redirects" in error.stated:
        return f"Add `{page}` to the `redirects` of {error.name}."
    return f"Add this line to {error.name}: `redirects: [{page}]`"


def _compare_aliases(catalogs: CatalogPair, old: ErrorClass, new: ErrorClass, path: KeyPath) -> Iterator[Difference]:
    name = f"`{new.name}`"
    before, after = set(old.names), set(new.names)
    was_former, is_former = set(old.renamed_from), set(new.renamed_from)
    if old.name != new.name:
        how = "still imports, with a warning, but not by `import *`" if old.name in is_former else "still imports"
        wire = f"logs and serialised errors now call it {name}"
        yield changed(f"`{old.name}` is renamed to {name}: the old name {how}, and {wire}", path)
    for other in old.names[1:]:
        if other not in after:
            is_intended = other in catalogs.new.retired
            text, hint = f"{name} lost its alias `{other}`", retiring_hint(other)
            yield breaking(text, "code that imports it", path, is_intended=is_intended, hint=hint)
        elif other in is_former and other not in was_former:
            text = f"the alias `{other}` of {name} is now a former name: it warns, and `import *` leaves it out"
            yield changed(text, (*path, "renamed_from"))
        elif other in was_former and other not in is_former:
            yield changed(f"the former name `{other}` of {name} imports without a warning again", path)
    for other in new.names[1:]:
        if other not in before:
            yield added(f"the {'former name' if other in is_former else 'alias'} `{other}` of {name}", path)


def retirement_differences(catalogs: CatalogPair, pages: Set[str]) -> Iterator[Difference]:
    new = catalogs.new
    for name, retired in catalogs.old.retired.items():
        if user := new.by_any_name.get(name) or new.by_code.get(name):
            who = "whoever still has the old meaning in logs, docs or code"
            yield breaking(f"the retired `{name}` is reused by `{user.name}`", who, ("errors", user.name))
        elif retired.slug not in pages:
            text = f"the docs URL of the retired `{name}` no longer resolves"
            yield breaking(text, "links to its page", ("retired",))
        elif retired != new.retired.get(name):
            yield changed(f"the page of the retired `{name}`", ("retired", name))
