"""What the catalog's names are called inside the file. Each is exported as the catalog spells it."""

from collections.abc import Iterator

from errdex import errors
from errdex.diagnostics import Fault
from errdex.model import Catalog, ErrorClass
from errdex.model.difference import Difference, breaking
from errdex.model.merging import merged
from errdex.targets.problems import sent_errors

_PROMISED = ("AnyError", "fromProblem")
# These are exported unless the catalog has the name.
_SUPPORT = ("CatalogError", "Category", "ErrorDetails", "Problem")
_KEYWORDS = (
    "any arguments await bigint boolean case catch const debugger declare default delete do enum eval export exports "
    "extends false function implements infer instanceof interface keyof let never new null number object package "
    "private protected public readonly require static string super switch symbol this throw true type typeof "
    "undefined unique unknown var void"
)
_GLOBALS = "Array BigInt Error Exclude Infinity Math NaN Number Object Promise Readonly Record String Symbol globalThis"
_OWN = "Given BY_CODE BY_NAME ErrorClass fields float format given options own pick repr text fixed"
_TAKEN = frozenset([*f"{_KEYWORDS} {_GLOBALS} {_OWN}".split(), *_PROMISED, *_SUPPORT])


def exported_errors(catalog: Catalog) -> list[ErrorClass]:
    """Parents first. An ancestor that is never sent is still needed for `instanceof`."""
    needed = {name for error in sent_errors(catalog) for name in (error.name, *error.catalog_ancestors)}
    return [error for error in catalog.parents_first if error.name in needed]


class LocalNames:
    def __init__(self, catalog: Catalog) -> None:
        self._error_names = {name for error in exported_errors(catalog) for name in error.names}
        self.wanted = {*self._error_names, *catalog.reasons}
        self._given: dict[str, str] = {}
        self._in_use = set(_TAKEN)

    def __getitem__(self, name: str) -> str:
        """The name itself, or with `_` added if JavaScript or the support code needs it."""
        if name not in self._given:
            local = name.replace(".", "_")
            while local in self._in_use or (local != name and local in self.wanted):
                local += "_"
            self._in_use.add(local)
            self._given[name] = local
        return self._given[name]

    def key_of_reasons(self, reason_set: str) -> str:
        """An error of another catalog may have the set's name, and keeps it."""
        return f"{reason_set}.Reason" if reason_set in self._error_names else reason_set

    def hints_of(self, reason_set: str) -> str:
        return self[f"{reason_set}.HINTS"]


def name_faults(catalog: Catalog) -> Iterator[Fault]:
    for name in _PROMISED:
        if (error := catalog.by_any_name.get(name)) and not error.is_reported:
            path = ("errors", error.name) if error.name in catalog.errors else ("outputs", "typescript")
        elif name in catalog.reasons:
            path = ("reasons", name)
        else:
            continue
        problem = errors.BadName(name=name, kind="an export", reason="`outputs.typescript` exports that name itself")
        yield Fault(problem, path, "key")


def lost_exports(old: Catalog, new: Catalog) -> Iterator[Difference]:
    # The loss of a name that Python has too, or of a whole error, is reported already.
    reported = {
        *old.reasons,
        *(["Category"] if old.categories else []),
        *(name for error in old.generated.values() for name in error.names),
        *(name for error in old.known.values() if error.name not in new.by_any_name for name in error.names),
    }
    for name in sorted(_exports(merged(old)) - _exports(merged(new)) - reported):
        text = f"the TypeScript file no longer exports `{name}`"
        change = breaking(text, "code that imports it", ("outputs", "typescript"), is_intended=name in new.all_retired)
        yield change.concerning(old.by_any_name[name]) if name in old.by_any_name else change


def _exports(catalog: Catalog) -> set[str]:
    return LocalNames(catalog).wanted | ({"Category"} if catalog.categories else set())
