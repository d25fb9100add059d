"""Where the project's code would notice that its exceptions module is generated."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from errdex.adopt.module.exceptions_module import ExceptionClass, ExceptionsModule, own_names
from errdex.adopt.module.partition import Partition
from errdex.adopt.module.project_code import Act, Line, ProjectCode
from errdex.diagnostics import short_path
from errdex.model.names import ERROR_ATTRIBUTES
from errdex.sources.facts.records import FileFacts
from errdex.sources.resolution.names import SourceIndex

# The methods that the classes of a folder get from `_CatalogError`.
_HELPERS = ("to_dict", "to_problem", "__reduce_ex__", "__copy__", "__deepcopy__")


def constructors_to_keep(module: ExceptionsModule, code: ProjectCode) -> dict[str, str]:
    """The classes that a generated constructor would not do for, each with the reason."""
    unread = next((f"{short_path(path)} cannot be read, and may build on it" for path in code.unread), None)
    reasons = {name: code.first_of(_noticing_acts(module, cls, code)) or unread for name, cls in module.classes.items()}
    return {name: reason for name, reason in reasons.items() if reason}


def _noticing_acts(module: ExceptionsModule, cls: ExceptionClass, code: ProjectCode) -> dict[Act, Collection[str]]:
    names = code.with_heirs([cls.name])
    # A generated text is fixed when the error is made, whereas `__str__` follows the attributes.
    shown = {node.attr for node in _nodes_of("__str__", module, cls) if isinstance(node, ast.Attribute)}
    takes_message = any(getattr(node, "arg", None) == "message" for node in _nodes_of("__init__", module, cls))
    return {
        Act.SUBCLASSES: names,
        Act.HANDS_ON: names | code.with_heirs(module.name.split(".")) if code.has_unknown_base else (),
        Act.ASSIGNS: {"args", "message", *shown},
        Act.ALTERS: shown - {"message"},
        Act.PROBES: ERROR_ATTRIBUTES,
        Act.INSPECTS: ["__dict__"],
        Act.GIVES_NONE: names if takes_message else (),
    }


def classes_to_keep(module: ExceptionsModule, code: ProjectCode, *, as_folder: bool) -> dict[str, str]:
    """Those that no mixin would do for: a generated class has no slots, and in a folder it has a further base."""
    reason = code.first_of({Act.INSPECTS: ["__slots__"]})
    slotted = {name: reason for name, cls in module.classes.items() if reason and cls.method("__slots__")}
    return dict(_noticed_roots(module, code) if as_folder else ()) | slotted


def _noticed_roots(module: ExceptionsModule, code: ProjectCode) -> Iterator[tuple[str, str]]:
    """The helpers' base comes before a subclass's later bases, and draws the builtins of two roots behind both."""
    roots = {name: cls for name, cls in module.classes.items() if not own_names(cls.bases)}
    gained = {name: [method for method in _HELPERS if not cls.method(method)] for name, cls in roots.items()}
    definers = {method: code.with_heirs(code.definers[method]) for method in _HELPERS}
    roots_of: dict[str, set[str]] = defaultdict(set)
    for name, cls in module.classes.items():
        for heir in code.with_heirs([name]):
            roots_of[heir].update(filter(roots.__contains__, own_names(cls.lineage)))
    sizes = Counter(root for found in roots_of.values() for root in found)
    for line, base, later in code.joins:
        for root in sorted({root for name in base for root in roots_of[name]}):
            for method in (method for method in gained[root] if later & definers[method]):
                yield root, f"{line} joins it with a base whose `{method}` a generated class would hide"
            for other in sorted({other for name in later if root not in roots_of[name] for other in roots_of[name]}):
                if not set(roots[root].lineage[1:]).issubset(roots[other].lineage):
                    # Either may stay hand-written, so it is the one that takes fewer classes with it.
                    smaller = min(other, root, key=sizes.__getitem__)
                    yield smaller, f"{line} has a subclass whose ancestors would change their order"
    for root, methods in gained.items():
        if reason := code.first_of({Act.PROBES_CAUGHT: methods}):
            yield root, reason


def broken_uses(partition: Partition, code: ProjectCode) -> list[str]:
    """The places that use a name which the package will not give, or will hold only a copy of."""
    module = partition.module
    index, spellings, bound = _index(module, code)
    given = set(partition.given_names)
    given.update(path.name.partition(".")[0] for path in module.path.parent.iterdir() if module.is_package)
    rebound = {name for node in ast.walk(module.tree) if isinstance(node, ast.Global) for name in node.names}
    read_by_moved_code = rebound.union(*(statement.needs_later for statement in module.statements))
    found: dict[tuple[Line, str], str] = {}
    for address, line in code.acts[Act.USES].items():
        resolved = index.resolved(address)
        for name in (resolved[len(top) + 1 :].partition(".")[0] for top in spellings if resolved.startswith(f"{top}.")):
            if name in rebound:
                found[line, name] = f"uses `{name}`, of which the generated module would keep only the first value"
            elif (name in bound or module.star_imports) and name not in given and not name.startswith("__"):
                found[line, name] = f"uses `{name}`, which the generated module would not give"
    for address, line in code.acts[Act.PATCHES].items():
        owner, _, name = address.rpartition(".")
        is_lost = name in bound and name not in given
        if (is_lost or name in read_by_moved_code) and index.resolved(owner) in spellings:
            found[line, name] = f"replaces `{name}`, which the code that moves out would not notice"
    return [f"{line} {what}" for (line, _), what in sorted(found.items())]


def _index(module: ExceptionsModule, code: ProjectCode) -> tuple[SourceIndex, set[str], set[str]]:
    """An index that follows a name as far as the module, with the module's import paths and its names."""
    listed = [file for file in code.files if file.path == module.path]
    starred = (other.names for file in listed for other in code.files if other.module in file.stars)
    names = set(module.times_bound).union(*starred)
    spellings = {module.name, *(file.module for file in listed)}
    exported = None if module.exported is None else frozenset(module.exported)
    ends = [FileFacts(module.path, spelling, True, dict.fromkeys(names), [], exported) for spelling in spellings]
    return SourceIndex(None, [*code.files, *ends]), spellings, names


def _nodes_of(method: str, module: ExceptionsModule, cls: ExceptionClass) -> Iterable[ast.AST]:
    members = (module.classes[name].method(method) for name in own_names(cls.lineage))
    return (node for member in members if member for node in ast.walk(member.node))
