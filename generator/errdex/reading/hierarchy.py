"""Works out each error's bases and ancestors, refusing what Python would refuse at import."""

from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import KeyPath
from errdex.model import Kind, Reference
from errdex.model.ancestry import linearise
from errdex.model.names import is_class_path, is_dotted_name
from errdex.model.standard_library import BUILTIN_ERRORS, builtin_lineage, standard_lineage
from errdex.reading import limits
from errdex.reading.document import Document
from errdex.reading.short_forms import Data, values_at
from errdex.reading.used_catalogs import UsedCatalogs

_DEFAULT_BASES = (Reference.builtin("Exception"),)


class Lineage(NamedTuple):
    bases: tuple[Reference, ...]
    ancestors: tuple[Reference, ...]
    depth: int


class Hierarchy:
    def __init__(self, document: Document, imports: UsedCatalogs) -> None:
        entries: dict[str, Data] = document.data["errors"]
        self._imports = imports
        self._document = document
        self._entries = entries
        # The entries that may be a parent or a type. One that describes a builtin leaves the name to the builtin.
        self.nameable = {name: None for name in entries if not entries[name].get("class", "").startswith("builtins.")}
        self._base_names = dict.fromkeys([*BUILTIN_ERRORS, *self.nameable, *imports.error_names])
        self._first_of_class = {entry["class"]: name for name, entry in reversed(entries.items()) if "class" in entry}
        self._broken = document.broken_lineages
        for key in ("extends", "fields"):
            self._broken.update(name for name in entries if document.is_damaged("errors", name, key))
        self._bases = {name: error.extends for name, error in imports.errors.items()}
        self._bases |= {name: self._declared_bases(name) for name in entries}
        # Parents come before their children.
        self.lineages = {
            name: Lineage(error.extends, error.lineage, len(error.catalog_ancestors) + 1)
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
        declared = [self._base(*base) for base in values_at(self._entries[name], "extends", ("errors", name))]
        if None in declared:
            self._broken.add(name)
        bases = tuple(base for base in declared if base)
        if (path := self._entries[name].get("class")) is None:
            return () if "reported_by" in self._entries[name] else bases or _DEFAULT_BASES
        if (first := self._first_of_class[path]) != name:
            # Entries of the same class descend from the first, and any other base can only be its ancestor.
            kin = [base for base in bases if self._entries.get(base.full_name, {}).get("class") == path]
            return tuple(dict.fromkeys([*kin, Reference.error(first), *bases]))
        known = standard_lineage(Reference.imported(path)) if is_class_path(path) else None
        return bases or (known[1:2] or known if known else _DEFAULT_BASES)

    def _base(self, base: str, path: KeyPath) -> Reference | None:
        if base in self.nameable:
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
        parents = self._parents(name)
        depth = 1 + max((self.lineages[parent].depth for parent in parents), default=0)
        if self._broken.intersection(parents):
            self._broken.add(name)
        ancestors = linearise([self._line_of(base) for base in bases])
        if depth > limits.INHERITANCE_DEPTH:
            limit = f"{limits.INHERITANCE_DEPTH} levels"
            problem: errors.ErrdexError = errors.LimitExceeded(what=f"the inheritance depth of {name}", limit=limit)
        elif ancestors is None:
            reason = "Python finds no order for them: a base is repeated, or comes before its own subclass"
            problem = self._impossible(name, reason)
        elif len(bases) > 1 and not _layouts_agree(ancestors):
            problem = self._impossible(name, "their builtin ancestors store their attributes in conflicting layouts")
        else:
            return Lineage(bases, ancestors, depth)
        self._give_up(name, None if name in self._broken else problem)
        return self._lineage(name)

    def _line_of(self, base: Reference) -> tuple[Reference, ...]:
        if base.kind is Kind.ERROR:
            return (base, *self.lineages[base.name].ancestors)
        # Another package's class is never loaded, so its own ancestors are unknown.
        return standard_lineage(base) or (base,)

    def _impossible(self, name: str, reason: str) -> errors.ImpossibleBases:
        bases = ", ".join(base.short_name for base in self._bases[name])
        return errors.ImpossibleBases(error=name, bases=f"[{bases}]", reason=reason)

    def _give_up(self, name: str, problem: errors.ErrdexError | None) -> None:
        if problem:
            self._document.report(problem, ("errors", name, "extends"))
        self._broken.add(name)
        self._bases[name] = _DEFAULT_BASES


def _layouts_agree(ancestors: tuple[Reference, ...]) -> bool:
    """Only builtins have layouts of their own. Python itself judges them, in an empty class."""
    builtins = (BUILTIN_ERRORS.get(base.name) for base in ancestors if base.kind is Kind.BUILTIN)
    try:
        type("StandIn", tuple(filter(None, builtins)), {})
    except TypeError:
        return False
    return True
