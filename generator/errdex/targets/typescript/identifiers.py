"""What the catalog's names are called inside the file. Each is exported as the catalog spells it."""

from collections.abc import Iterable, Iterator

from errdex import errors
from errdex.diagnostics import Fault
from errdex.model import Catalog

_PROMISED = ("AnyError", "fromProblem")
# These are exported unless the catalog has the name.
SUPPORT_EXPORTS = ("CatalogError", "Category", "ErrorDetails", "Problem")
_KEYWORDS = (
    "any arguments await bigint boolean case catch const debugger declare default delete do enum eval export exports "
    "extends false function implements infer instanceof interface keyof let never new null number object package "
    "private protected public readonly require static string super switch symbol this throw true type typeof "
    "undefined unique unknown var void"
)
_GLOBALS = "Array BigInt Error Exclude Infinity Math NaN Number Object Promise Readonly Record String Symbol globalThis"
_OWN = "Given BY_CODE BY_NAME ErrorClass fields float format given options own pick repr text fixed"
_TAKEN = frozenset([*f"{_KEYWORDS} {_GLOBALS} {_OWN}".split(), *_PROMISED, *SUPPORT_EXPORTS])


class LocalNames:
    def __init__(self, error_names: Iterable[str], reason_sets: Iterable[str]) -> None:
        self._error_names = set(error_names)
        self.wanted = {*self._error_names, *reason_sets}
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
