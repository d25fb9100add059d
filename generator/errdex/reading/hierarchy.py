"""Works out each error's bases and ancestors, refusing what Python would refuse at import."""

from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import KeyPath
from errdex.model import Kind, Reference
from errdex.model.ancestry import BUILTIN_ERRORS, builtin_lineage, linearise, standard_lineage
from errdex.model.names import is_class_path, is_dotted_name
from errdex.reading import limits
from errdex.reading.document import Document
from errdex.reading.short_forms import Data, located
from errdex.reading.used_catalogs import UsedCatalogs

_DEFAULT_BASES = (Reference.builtin("Exception"),)


class Lineage(NamedTuple):
    bases: tuple[Reference, ...]
    ancestors: tuple[Reference, ...]
    depth: int
    # False where a fault hides some ancestor or what it declares: inherited keys cannot be judged then.
    is_whole: bool


def nameable_errors(entries: dict[str, Data]) -> dict[str, None]:
    """The entries that may be a parent or a type. One that describes a builtin leaves the name to the builtin."""
    return {name: None for name, entry in entries.items() if not entry.get("class", "").startswith("builtins.")}


class Hierarchy:
    def __init__(self, document: Document, entries: dict[str, Data], imports: UsedCatalogs) -> None:
        self._imports = imports
        self._document = document
        self._entries = entries
        self._nameable = nameable_errors(entries)
        self._base_names = dict.fromkeys([*BUILTIN_ERRORS, *self._nameable, *imports.error_names])
        self._first_of_class = {entry["class"]: name for name, entry in reversed(entries.items()) if "class" in entry}
        self._broken = {
            name for name in entries if any(document.is_damaged("errors", name, key) for key in ("extends", "fields"))
        }
        self._bases = {name: error.extends for name, error in imports.errors.items()}
        self._bases |= {name: self._declared_bases(name) for name in entries}
        self._stand_ins: dict[Reference, type] = {}
        # Parents come before their children.
        self.lineages = {
            name: Lineage(error.extends, error.lineage, len(error.catalog_ancestors) + 1, is_whole=True)
            for name, error in imports.errors.items()
            if name not in entries
        }
        for name in entries:
            if name not in self.lineages:
                self._settle(name)
        self.lineages = {name: lineage for name, lineage in self.lineages.items() if name in entries}

    def _parents(self, name: str) -> list[str]:
        return [base.name for base in self._bases[name] if base.kind is Kind.ERROR]

    def _declared_bases(self, name: str) -> tuple[Reference, ...]:
        declared = [
            self._base(base, where) for base, where in located(self._entries[name], ("errors", name), "extends")
        ]
        if None in declared:
            self._broken.add(name)
        bases = tuple(base for base in declared if base)
        if (path := self._entries[name].get("class")) is None:
            if "reported_by" in self._entries[name]:
                return ()
            return bases or _DEFAULT_BASES
        if (first := self._first_of_class[path]) != name:
            # Entries of the same class descend from the first, and any other base can only be its ancestor.
            kin = [base for base in bases if self._entries.get(base.full_name, {}).get("class") == path]
            return tuple(dict.fromkeys([*kin, Reference.error(first), *bases]))
        known = standard_lineage(Reference.imported(path)) if is_class_path(path) else None
        return bases or (known[1:2] or known if known else _DEFAULT_BASES)

    def _base(self, base: str, path: KeyPath) -> Reference | None:
        if base in self._nameable:
            return Reference.error(base)
        used = self._imports.errors.get(self._imports.error_names.get(base, ""))
        if used and not used.is_builtin:
            # A name that both catalogs have is reported as a clash.
            return None if used.name in self._entries else Reference.error(used.name)
        builtin = base.removeprefix("builtins.")
        if builtin in BUILTIN_ERRORS:
            return builtin_lineage(builtin)[0]
        if "." in builtin and is_dotted_name(base) and not self._imports.is_qualified(base):
            return Reference.imported(base)
        advice = "Name a catalog error, a builtin exception or a dotted import; write several as a list: [A, B]."
        self._document.report_unknown("error", builtin, self._base_names, path, otherwise=advice)
        return None

    def _settle(self, start: str) -> None:
        """Depth first, on a stack of its own: a chain may be longer than Python's recursion limit."""
        chain = {start: None}
        while chain:
            name = next(reversed(chain))
            waiting = next((parent for parent in self._parents(name) if parent not in self.lineages), None)
            if waiting is None:
                self.lineages[name] = self._lineage(name)
                del chain[name]
            elif waiting in chain:
                names = list(chain)
                cycle = " → ".join([*names[names.index(waiting) :], waiting])
                self._give_up(name, errors.InheritanceCycle(cycle=cycle))
            else:
                chain[waiting] = None

    def _lineage(self, name: str) -> Lineage:
        bases = self._bases[name]
        parents = [self.lineages[parent] for parent in self._parents(name)]
        depth = 1 + max((parent.depth for parent in parents), default=0)
        is_whole = name not in self._broken and all(parent.is_whole for parent in parents)
        ancestors = linearise([self._line_of(base) for base in bases])
        if depth > limits.INHERITANCE_DEPTH:
            problem: errors.ErrdexError = errors.LimitExceeded(
                what=f"the inheritance depth of {name}", limit=f"{limits.INHERITANCE_DEPTH} levels"
            )
        elif ancestors is None:
            problem = self._impossible(
                name, "Python finds no order for them: a base is repeated, or comes before its own subclass"
            )
        elif len(bases) > 1 and not self._layouts_agree(name):
            problem = self._impossible(name, "their builtin ancestors store their attributes in conflicting layouts")
        else:
            return Lineage(bases, ancestors, depth, is_whole)
        self._give_up(name, problem if is_whole else None)
        return self._lineage(name)

    def _line_of(self, base: Reference) -> tuple[Reference, ...]:
        if base.kind is Kind.ERROR:
            return (base, *self.lineages[base.name].ancestors)
        # Another package's class is never loaded, so its own ancestors are unknown.
        return standard_lineage(base) or (base,)

    def _layouts_agree(self, name: str) -> bool:
        try:
            self._stand_in(Reference.error(name))
        except TypeError:
            return False
        return True

    def _stand_in(self, cls: Reference) -> type:
        """An empty class of the same ancestry, so that Python itself judges the layouts."""
        if cls.kind is Kind.BUILTIN:
            return BUILTIN_ERRORS[cls.name]
        if cls not in self._stand_ins:
            bases = self._bases[cls.name] if cls.kind is Kind.ERROR else self._line_of(cls)
            others = [base for base in bases if base != cls]
            self._stand_ins[cls] = type("StandIn", tuple(map(self._stand_in, others)), {})
        return self._stand_ins[cls]

    def _impossible(self, name: str, reason: str) -> errors.ImpossibleBases:
        bases = ", ".join(base.short_name for base in self._bases[name])
        return errors.ImpossibleBases(error=name, bases=f"[{bases}]", reason=reason)

    def _give_up(self, name: str, problem: errors.ErrdexError | None) -> None:
        if problem:
            self._document.report(problem, ("errors", name, "extends"))
        self._broken.add(name)
        self._bases[name] = _DEFAULT_BASES
