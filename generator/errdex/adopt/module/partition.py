"""Decides what goes into the catalog, what is imported before the generated classes, and what after them."""

import ast
from collections.abc import Iterable

from errdex.adopt.module.exceptions_module import ExceptionClass, ExceptionsModule, own_names
from errdex.adopt.module.statements import Statement


class Partition:
    def __init__(self, module: ExceptionsModule, kept: dict[str, str]) -> None:
        """`kept` has the classes that stay hand-written, each with the reason; more may be added to it."""
        self.module = module
        self.kept = kept
        while True:
            self.adopted = {name: cls for name, cls in module.classes.items() if name not in kept}
            self.aliases = {alias: name for alias, name in module.aliases.items() if name in self.adopted}
            taken = {cls.statement for cls in self.adopted.values()}
            self._others = [
                item
                for item in module.statements
                if item not in taken and not (item.binds and item.binds <= self.aliases.keys())
            ]
            self._settle_late_statements()
            reasons = {name: reason for name, cls in self.adopted.items() if (reason := self._obstacle(cls))}
            if not reasons:
                break
            kept.update(reasons)
        self.before = [item for item in self._others if item not in self._late]
        self.after = [item for item in self._others if item in self._late]

    def _settle_late_statements(self) -> None:
        # The names that exist only once the generated classes do.
        self.late_names = {*self.adopted, *self.aliases}
        self._late: set[Statement] = set()
        # What a class needs in order to be defined must come first, even if its functions mention the classes.
        wanted = (self._reach(cls.statement.needs_now, through_calls=False) for cls in self.adopted.values())
        wanted_first = set[str]().union(*wanted)
        first_class = min((cls.node.lineno for cls in self.adopted.values()), default=0)
        data = {name for item in self._others if not hasattr(item.node, "name") for name in item.binds}

        def must_wait(item: Statement) -> bool:
            if (self._needs_at_import(item) | item.binds) & self.late_names or reads_whole_module(item):
                return True
            if item.binds & wanted_first:
                return False
            # A call may reach the classes in ways that no name shows, and data may be filled in by late code.
            may_see_classes = item.node.lineno > first_class and (item.calls_at_once or item.needs_now & data)
            # A name that exists only on some paths cannot be imported from the other module.
            unsure = item.binds.difference(item.surely_binds)
            is_needed = any(unsure & (late.needs_now | late.needs_later) for late in self._late)
            return bool(may_see_classes or is_needed or item.needs_later & self.late_names)

        while waiting := [item for item in self._others if item not in self._late and must_wait(item)]:
            self._late.update(waiting)
            self.late_names.update(name for item in waiting for name in item.binds)

    def _needs_at_import(self, item: Statement) -> set[str]:
        return self._reach(item.needs_now, through_calls=item.calls_at_once)

    def _reach(self, names: Iterable[str], *, through_calls: bool) -> set[str]:
        reached = set(names)
        waiting = list(self._others)
        while definers := [item for item in waiting if item.binds & reached]:
            waiting = [item for item in waiting if item not in definers]
            for item in definers:
                reached |= item.needs_now | (item.needs_later if through_calls else set())
        return reached

    def _obstacle(self, cls: ExceptionClass) -> str | None:
        node = cls.node
        by_hand = [name for name in own_names(cls.bases) if name in self.kept]
        local_bases = {base.name for base in cls.bases if base and self.module.is_helper(base)}
        needs = set[str]().union(*map(self._needs_at_import, cls.members), local_bases) & self.late_names
        inner = [item for member in cls.members for item in ast.walk(member.node)]
        obstacles = [
            (node.decorator_list, "it has a decorator"),
            (
                node.keywords or getattr(node, "type_params", None),
                "it has a metaclass, class keywords or type parameters",
            ),
            (None in cls.bases, "one of its bases is an expression that the catalog cannot name"),
            (by_hand, f"its parent {', '.join(by_hand)} stays hand-written"),
            (
                self.module.times_bound[cls.name] > 1 + (cls.name in self.module.imports),
                "its name is bound more than once",
            ),
            (cls.method("__init_subclass__"), "its `__init_subclass__` would also run for the class itself"),
            (needs, f"its definition needs {', '.join(sorted(needs))}, which would not exist yet"),
            (any(map(_depends_on_own_class, inner)), "a method depends on which class defines it"),
            (any(reads_whole_module(member) for member in cls.members), "a method reads the module's globals by name"),
            (any(isinstance(item, ast.Global) for item in inner), "a method assigns to a global"),
        ]
        return next((reason for applies, reason in obstacles if applies), None)


def reads_whole_module(item: Statement) -> bool:
    return "globals" in item.needs_later or not item.needs_now.isdisjoint(("globals", "locals", "vars"))


def _depends_on_own_class(node: ast.AST) -> bool:
    match node:
        case ast.Name(id="__class__"):
            return True
        case ast.Call(func=ast.Name(id="super"), args=[first, *_]):
            return not isinstance(first, ast.Name)
    return False
