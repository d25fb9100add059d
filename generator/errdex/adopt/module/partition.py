"""Decides what goes into the catalog, what is imported before and after its classes, and what is passed on."""

import ast
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from errdex.adopt.module.exceptions_module import ExceptionClass, ExceptionsModule, Import, own_names
from errdex.adopt.module.statements import Statement
from errdex.model.names import INTERNAL_NAMES

_TYPING_MODULES = ("typing", "typing_extensions", "collections.abc")


class Partition:
    def __init__(self, module: ExceptionsModule, kept: dict[str, str]) -> None:
        """`kept` has the classes that stay hand-written, each with the reason."""
        self.module, self.kept = module, kept
        self.adopted = {name: cls for name, cls in module.classes.items() if name not in kept}
        self.aliases = {alias: name for alias, name in module.aliases.items() if name in self.adopted}
        taken = {cls.statement for cls in self.adopted.values()}
        taken.update(item for item in module.statements if item.binds and item.binds <= self.aliases.keys())
        self.others = [item for item in module.statements if item not in taken]
        self._definers = _by_name(self.others, lambda item: item.binds)
        # The names that exist only once the generated classes do.
        self.late_names = {*self.adopted, *self.aliases}
        # Those, and the names through which a call may come to them.
        self._late_if_called = set(self.late_names)
        late = self._late_statements()
        self.before = [item for item in self.others if item not in late]
        self.after = [item for item in self.others if item in late]

    def obstacles(self) -> dict[str, str]:
        """The further classes that must stay hand-written. The partition holds only if there are none."""
        return {name: reason for name, cls in self.adopted.items() if (reason := self._obstacle(cls))}

    @cached_property
    def reexports(self) -> dict[str, list[str]]:
        """The catalog's key: by module, the names that the generated one passes on."""
        module = self.module
        sources: dict[str, tuple[str, str]] = {}
        for item in _passed_on(module):
            origin, _, name = item.target.rpartition(".")
            sources[item.local] = (origin, name if name == item.local else f"{name} as {item.local}")
        companions = {module.mixins_module: self.before, module.extras_module: self.after}
        for origin, statements in companions.items():
            sources |= {name: (origin, name) for statement in statements for name in statement.surely_binds}
        deletions = [item.node for item in module.statements if isinstance(item.node, ast.Delete)]
        left_out = {ast.unparse(target) for node in deletions for target in node.targets}
        left_out.update(INTERNAL_NAMES, self.adopted, self.aliases, ["__all__"])
        by_module: dict[str, list[str]] = {}
        for name, (origin, text) in sources.items():
            if name not in left_out:
                by_module.setdefault(origin, []).append(text)
        # Statements that bind no name must still run, and the module that needs the classes comes last.
        for origin, statements in companions.items():
            if statements:
                by_module[origin] = by_module.pop(origin, [])
        return by_module

    @cached_property
    def given_names(self) -> list[str]:
        reexported = [text.rpartition(" ")[2] for names in self.reexports.values() for text in names]
        return [*self.adopted, *self.aliases, *reexported]

    def _late_statements(self) -> set[Statement]:
        late: set[Statement] = set()
        needed_late: set[str] = set()
        # What a class needs in order to be defined must come first, even if its functions mention the classes.
        wanted = (name for cls in self.adopted.values() for name in cls.statement.needs_now)
        wanted_first = self._reach(wanted, through_calls=False)
        first_class = min((cls.node.lineno for cls in self.adopted.values()), default=0)
        data = {name for item in self.others if not hasattr(item.node, "name") for name in item.binds}

        def must_wait(item: Statement) -> bool:
            if self._needs_late_name(item) or item.binds & self.late_names or reads_whole_module(item):
                return True
            if item.binds & wanted_first:
                return False
            # A call may reach the classes in ways that no name shows, and data may be filled in by late code.
            may_see_classes = item.node.lineno > first_class and (item.calls_at_once or item.needs_now & data)
            # A name that exists only on some paths cannot be imported from the other module.
            unsure = item.binds.difference(item.surely_binds)
            return bool(may_see_classes or unsure & needed_late or item.needs_later & self.late_names)

        def mark(marked: set[str], names: set[str]) -> None:
            unchecked.extend(item for name in names - marked for item in mentions[name])
            marked.update(names)

        # A statement is looked at again only when one of its names is marked.
        mentions = _by_name(self.others, lambda item: item.binds | item.needs)
        unchecked = list(self.others)
        while unchecked:
            if (item := unchecked.pop()) not in late and must_wait(item):
                late.add(item)
                mark(self.late_names, item.binds)
                mark(needed_late, item.needs)
            if item in late or item.needs & self._late_if_called:
                mark(self._late_if_called, item.binds)
        return late

    def _needs_late_name(self, item: Statement) -> bool:
        return bool(item.needs_now & (self._late_if_called if item.calls_at_once else self.late_names))

    def _reach(self, names: Iterable[str], *, through_calls: bool) -> set[str]:
        reached, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                for item in self._definers.get(name, ()):
                    waiting += item.needs if through_calls else item.needs_now
        return reached

    def _obstacle(self, cls: ExceptionClass) -> str | None:
        node = cls.node
        by_hand = [name for name in own_names(cls.bases) if name in self.kept]
        local_bases = {base.name for base in cls.bases if base and base.module == self.module.mixins_module}
        early = filter(self._needs_late_name, cls.members)
        reached = (self._reach(item.needs_now, through_calls=item.calls_at_once) for item in early)
        needs = local_bases.union(*reached) & self.late_names
        inner = [item for member in cls.members for item in ast.walk(member.node)]
        has_class_arguments = node.keywords or getattr(node, "type_params", None)
        is_rebound = self.module.times_bound[cls.name] > 1 + (cls.name in self.module.imports)
        obstacles = [
            (node.decorator_list, "it has a decorator"),
            (has_class_arguments, "it has a metaclass, class keywords or type parameters"),
            (None in cls.bases, "one of its bases is an expression that the catalog cannot name"),
            (by_hand, f"its parent {', '.join(by_hand)} stays hand-written"),
            (is_rebound, "its name is bound more than once"),
            (cls.method("__init_subclass__"), "its `__init_subclass__` would also run for the class itself"),
            (needs, f"its definition needs {', '.join(sorted(needs))}, which would not exist yet"),
            (any(map(_depends_on_own_class, inner)), "a method depends on which class defines it"),
            (any(reads_whole_module(member) for member in cls.members), "a method reads the module's globals by name"),
            (any(isinstance(item, ast.Global) for item in inner), "a method assigns to a global"),
        ]
        return next((reason for applies, reason in obstacles if applies), None)


def _by_name(statements: list[Statement], names: Callable[[Statement], set[str]]) -> dict[str, list[Statement]]:
    found = defaultdict(list)
    for item in statements:
        for name in names(item):
            found[name].append(item)
    return found


def _passed_on(module: ExceptionsModule) -> Iterator[Import]:
    """Callers may take an imported name from the module too. What served only its annotations is left out."""
    exported = set(module.exported or ())
    only_in_annotations = {node.id for node in ast.walk(module.tree) if isinstance(node, ast.Name)}
    only_in_annotations.difference_update(*(item.needs for item in module.statements))
    for item in module.imports.values():
        origin = item.target.rpartition(".")[0]
        is_standard = origin.partition(".")[0] in sys.stdlib_module_names
        is_type = origin in _TYPING_MODULES or (is_standard and item.local in only_in_annotations)
        is_wanted = item.local in exported or not (is_type or isinstance(item.node, ast.Import))
        if is_wanted and origin and item.local != "*" and not item.is_for_typing:
            yield item


def reads_whole_module(item: Statement) -> bool:
    return "globals" in item.needs_later or not item.needs_now.isdisjoint(("globals", "locals", "vars"))


def _depends_on_own_class(node: ast.AST) -> bool:
    match node:
        case ast.Name(id="__class__"):
            return True
        case ast.Call(func=ast.Name(id="super"), args=[first, *_]):
            return not isinstance(first, ast.Name)
    return False
