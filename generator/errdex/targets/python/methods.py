"""What an error's methods are made of. Its templates become f-strings, so they cost what hand-written ones do."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Field, Kind, Part, Placeholder, Reference, Template
from errdex.model.references import ANY, NONE, Either, TypeTree, alternatives_of, builtin_type
from errdex.model.standard_library import standard_error
from errdex.targets.python.class_entries import may_show_private
from errdex.targets.python.escaping import Expression, literal
from errdex.targets.python.scope import ClassScope

_STR = builtin_type("str")
_OBJECT = builtin_type("object")
_BARE = ("Exception", "BaseException")
# Not every Python has these, or the interpreter sets them to objects of its own.
_NOT_PICKLED = ("winerror", "characters_written", "name_from", "print_file_and_line", "obj")
OPTIONAL_TEXT = Either((_STR, NONE))


class TextRun(NamedTuple):
    """A stretch of a template, which is left out if one of the `optional` values is None."""

    optional: list[str]
    pieces: list[str]
    # For a plural: its count, and its pieces where that is 1.
    singular: tuple[str, list[str]] | None = None


class ConstructorView(NamedTuple):
    scope: ClassScope
    signature: list[str]
    # Required parameters that stand after an optional one, which only overloads can tell a type checker.
    late_required: list[str]
    overloads: list[list[str]]
    attributes: list[str]
    # Those whose type a type checker would find wider than in a parent.
    widened: list[str]
    # The enum of each attribute that holds a reason.
    reasons: dict[str, str]
    # `message`, `hint` or both. `to_dict` must word them again, unless the caller gave them.
    flagged_texts: list[str]
    # None where the template has no placeholders.
    message: list[TextRun] | None
    hint: list[TextRun] | None
    # What `args` is set to. Where it is empty, `args` stays as the call left it.
    args: tuple[str, ...]
    imported_bases: list[str]
    secrets: list[str]
    # A traceback shows a SyntaxError's `msg`, not its text.
    sets_msg: bool


def constructor(catalog: Catalog, error: ErrorClass, scope: ClassScope) -> ConstructorView:
    fields = error.fields.values()
    late = _late_required(error)
    defaults = _defaults(error) | {name: scope.helper("classes", "_MISSING", on_import=True) for name in late}
    inherited = [field for ancestor in catalog.ancestors_of(error) for field in ancestor.fields.values()]
    texts = {"message": error.message, "hint": error.hint} if catalog.has_class_entries else {}
    return ConstructorView(
        scope=scope,
        signature=_signature(error, scope, error.constructor.by_position, defaults),
        late_required=late,
        overloads=[*_overloads(error, scope)] if late else [],
        attributes=[field.attribute for field in fields],
        widened=[old.attribute for old in inherited if _takes_none(error.fields[old.name]) > _takes_none(old)],
        reasons={field.attribute: scope.name(enum) for field in fields if (enum := field.type.reason_enum)},
        flagged_texts=[name for name, template in texts.items() if may_show_private(error, template)],
        message=_filled_from_fields(error.message, error, scope),
        hint=_filled_from_fields(error.hint, error, scope),
        args={"message": ("message",), "given": (), "all": error.constructor.by_position}[error.constructor.args],
        imported_bases=[*map(scope.name, _imported_bases(catalog, error))],
        secrets=[field.attribute for field in fields if field.secret],
        sets_msg=error.has_builtin_ancestor("SyntaxError") and "msg" not in error.fields,
    )


def text(template: Template, scope: ClassScope) -> list[TextRun]:
    def value(placeholder: Placeholder) -> str:
        # The caller may give any object as the message or the hint.
        is_text = placeholder.name in ("code", "docs_url") and not placeholder.suffix
        code = f"self.{placeholder.name}"
        return Expression(code) if is_text else _shown(code, placeholder, scope)

    return _runs(template, value, variables=lambda names: [f"self.{name}" for name in names if name != "message"])


def parameter_type(field: Field) -> TypeTree:
    """The field's type, widened to all that the constructor takes: a reason as text, and None as a default."""
    kinds = [kind for kind in alternatives_of(field.type.tree) if kind != NONE]
    if field.type.reason_set and _STR not in kinds:
        kinds.append(_STR)
    if _takes_none(field) and ANY not in kinds and _OBJECT not in kinds:
        kinds.append(NONE)
    return kinds[0] if len(kinds) == 1 else Either(tuple(kinds))


def builtin_slots(error: ErrorClass) -> tuple[str, ...]:
    """Those of a builtin base's own attributes that a pickle must carry."""
    fields = {field.attribute for field in error.fields.values()}
    builtins = (standard_error(base) for base in error.lineage if base.kind is Kind.BUILTIN)
    names = [name for known in builtins if known and known.lineage[0].name not in _BARE for name in known.attributes]
    return tuple(name for name in dict.fromkeys(names) if name in fields or name not in _NOT_PICKLED)


def _late_required(error: ErrorClass) -> list[str]:
    """The required parameters that `args: all` puts after an optional one."""
    order, required = error.constructor.by_position, error.constructor.required
    first_optional = next(at for at, name in enumerate((*order, "")) if name not in required)
    return [name for name in order[first_optional:] if name in required and error.constructor.args == "all"]


def _imported_bases(catalog: Catalog, error: ErrorClass) -> list[Reference]:
    line = [error, *catalog.ancestors_of(error)]
    return list(dict.fromkeys(base for member in line for base in member.extends if base.kind is Kind.IMPORTED))


def _takes_none(field: Field) -> bool:
    return field.type.allows_none or field.defaults_to_none


def _signature(error: ErrorClass, scope: ClassScope, by_position: Sequence[str], defaults: dict[str, str]) -> list[str]:
    fields = {field.attribute: parameter_type(field) for field in error.fields.values()}
    parameters = {
        name: f"{name}: {scope.annotation(tree)}" + (f" = {defaults[name]}" if name in defaults else "")
        for name, tree in {"message": OPTIONAL_TEXT, **fields, "hint": OPTIONAL_TEXT}.items()
    }
    positional = [parameters.pop(name) for name in by_position]
    return ["self", *positional, *(["*", *parameters.values()] if parameters else [])]


def _defaults(error: ErrorClass) -> dict[str, str]:
    values = {"message": None, "hint": None} | {field.attribute: field.default for field in error.fields.values()}
    return {name: literal(value) for name, value in values.items() if name not in error.constructor.required}


def _overloads(error: ErrorClass, scope: ClassScope) -> Iterator[list[str]]:
    order, late = error.constructor.by_position, _late_required(error)
    # Each overload stops before a late parameter that follows an optional one, or takes them all by position.
    stops = [at for at, name in enumerate(order) if name in late and order[at - 1] not in late]
    for stop in (*stops, len(order)):
        given = max((at for at, name in enumerate(order[:stop]) if name in late), default=0)
        defaults = {name: code for name, code in _defaults(error).items() if name not in order[:given]}
        yield _signature(error, scope, order[:stop], defaults)


def _filled_from_fields(template: Template | None, error: ErrorClass, scope: ClassScope) -> list[TextRun] | None:
    if not template or not template.names:
        return None

    def value(placeholder: Placeholder) -> str:
        field = error.fields[placeholder.name]
        shown = _shown(field.attribute, placeholder, scope)
        if secrets := ", ".join(other.attribute for other in error.fields.values() if other.secret):
            shown = Expression(f"{scope.helper('values', '_masked')}({shown}, {secrets})")
        return "***" if field.secret else shown

    return _runs(template, value, variables=lambda names: [error.fields[name].attribute for name in names])


def _shown(value: str, placeholder: Placeholder, scope: ClassScope) -> Expression:
    # It stands inside an f-string, where Python 3.10 allows no backslash. A format has no double quote.
    quote = "'''" if "'" in placeholder.spec else "'"
    form = f", {quote}{{{placeholder.suffix}}}{quote}" if placeholder.suffix else ""
    return Expression(f"{scope.helper('values', '_shown')}({value}{form})")


def _runs(
    template: Template, value: Callable[[Placeholder], str], variables: Callable[[list[str]], list[str]]
) -> list[TextRun]:
    def filled(part: Part) -> list[str]:
        return [piece if isinstance(piece, str) else value(piece) for piece in part.pieces]

    runs: list[TextRun] = []
    for part in template.parts:
        needed = variables(part.names) if template.is_list else []
        singular = part.singular and (variables([part.singular.count_field])[0], filled(part.singular.part))
        if not runs or runs[-1].optional != needed or singular or runs[-1].singular:
            runs.append(TextRun(needed, [], singular))
        runs[-1].pieces.extend(filled(part))
    return runs
