"""What a field's type means, however it is spelled."""

from collections.abc import Callable, Hashable

from errdex.model.references import NONE, Bracketed, Constant, Either, Named, Reference, TypeTree

_ALIASES_BY_MODULE = {
    "builtins": "dict frozenset list set tuple type",
    "collections": "ChainMap Counter OrderedDict defaultdict deque",
    "collections.abc": "AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container Coroutine "
    "Generator Hashable ItemsView Iterable Iterator KeysView Mapping MutableMapping MutableSequence MutableSet "
    "Reversible Sequence Sized ValuesView",
    "re": "Match Pattern",
}
# The class that each alias in `typing` stands for. In lower case, their names are the same.
_ALIASED = {
    "typing.abstractset": "collections.abc.Set",
    "typing.text": "builtins.str",
    **{
        f"typing.{name.lower()}": f"{module}.{name}"
        for module, names in _ALIASES_BY_MODULE.items()
        for name in names.split()
    },
}


def meaning(tree: TypeTree, renamed: Callable[[Reference], Reference] = lambda name: name) -> frozenset[Hashable]:
    """The type's alternatives, with no order at any depth."""

    def each(items: tuple[TypeTree, ...] | None) -> tuple[frozenset[Hashable], ...]:
        return tuple(meaning(item, renamed) for item in items or ())

    match tree:
        case Either(alternatives):
            return frozenset().union(*each(alternatives))
        case Named(Reference(module="typing", name="Union" | "Literal"), parameters) if parameters:
            return meaning(Either(parameters), renamed)
        case Named(Reference(module="typing", name="Optional"), parameters) if parameters:
            return meaning(Either((*parameters, NONE)), renamed)
        case Named(reference, parameters):
            name = renamed(reference).full_name
            return frozenset([(_ALIASED.get(name.lower(), name), each(parameters))])
        case Bracketed(items):
            return frozenset([each(items)])
        case Constant(value):
            # `1` and `True` are equal, and not the same.
            return frozenset([repr(value)])
