"""What an error's methods are made of. Its templates become f-strings, so they cost what hand-written ones do."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Field, Kind, Placeholder, Reference, Template
from errdex.model.references import ANY, NONE, Either, TypeTree, alternatives_of, builtin_type
from errdex.model.standard_library import standard_error
from errdex.targets.python.escaping import Expression, literal
from errdex.targets.python.optional_runtime import imported_bases, late_required
from errdex.targets.python.runtime.masking import MASK
from errdex.targets.python.scope import ClassScope

_STR = builtin_type("str")
_OBJECT = builtin_type("object")
_BYTES = {builtin_type("bytes"), builtin_type("bytearray")}
_SCALARS = {NONE, *_BYTES, *map(builtin_type, ("str", "int", "float", "bool"))}
_BARE = ("Exception", "BaseException")
# Not every Python has these, or the interpreter sets them to objects of its own.
_NOT_PICKLED = ("winerror", "characters_written", "name_from", "print_file_and_line", "obj")
OPTIONAL_TEXT = Either((_STR, NONE))


class TextRun(NamedTuple):
    """A stretch of a template, which is left out if one of the `optional` values is None."""

    optional: list[str]
    pieces: list[str]


class FillView(NamedTuple):
    """A template that has placeholders."""

    runs: list[TextRun]
    # What `Exception` is called here. None in a single module, where a value that will not format raises.
    exception: str | None


class ParameterView(NamedTuple):
    name: str
    annotation: str
    # As code; None where it is required.
    default: str | None


class SignatureView(NamedTuple):
    positional: list[ParameterView]
    keyword_only: list[ParameterView]


class LateRequiredView(NamedTuple):
    """Required parameters that stand after an optional one, which only overloads can tell a type checker."""

    names: list[str]
    overloads: list[SignatureView]
    decorator: str
    check: str


class AllocatorView(NamedTuple):
    any: str
    os_error: str


class ReducerView(NamedTuple):
    scope: ClassScope
    is_os_error: bool
    # The attributes that a builtin base keeps outside `vars`.
    slots: tuple[str, ...]


class ConstructorView(NamedTuple):
    scope: ClassScope
    has_runtime: bool
    signature: SignatureView
    late_required: LateRequiredView | None
    attributes: list[str]
    # Those whose type a type checker would find wider than in a parent.
    widened: list[str]
    # The enum of each attribute that holds a reason.
    reasons: dict[str, str]
    # `message`, `hint` or both. `to_dict` must rebuild them without private fields, unless the caller gave them.
    private_texts: list[str]
    flag_type: str
    message: FillView | None
    hint: FillView | None
    # What `args` is set to. Where it is empty, `args` stays as the call left it.
    args: tuple[str, ...]
    # For each imported base, the call that runs its constructor: the function, and the class.
    base_calls: list[tuple[str, str]]
    secrets: list[str]
    # The function that hides those in a text.
    masking: str
    # A traceback shows a SyntaxError's `msg`, not its text.
    sets_msg: bool


class TextView(NamedTuple):
    returns: str
    has_runtime: bool
    # None where the text is the message alone.
    fill: FillView | None


def allocator(scope: ClassScope) -> AllocatorView:
    return AllocatorView(scope.annotation(ANY), scope.builtin("OSError"))


def constructor(catalog: Catalog, error: ErrorClass, scope: ClassScope) -> ConstructorView:
    fields = error.fields.values()
    parameters = _parameters(error, scope)
    secrets = [field.attribute for field in fields if field.secret]
    late = late_required(error)
    lenient = {name: parameters[name]._replace(default=scope.support("required_arguments", "MISSING")) for name in late}
    inherited = [field for ancestor in catalog.ancestors_of(error) for field in ancestor.fields.values()]
    has_runtime = not catalog.is_one_module
    private_texts = _private_texts(error) if has_runtime else []
    caught = scope.builtin("Exception") if has_runtime and _has_templates(error) else None
    return ConstructorView(
        scope=scope,
        has_runtime=has_runtime,
        signature=_signature(parameters | lenient, error.constructor.by_position),
        late_required=_late_required_view(error, parameters, scope) if late else None,
        attributes=[field.attribute for field in fields],
        widened=[old.attribute for old in inherited if _takes_none(error.fields[old.name]) > _takes_none(old)],
        reasons={field.attribute: scope.name(enum) for field in fields if (enum := field.type.reason_enum)},
        private_texts=private_texts,
        flag_type=scope.builtin("bool") if private_texts else "",
        message=_filled_from_fields(error.message, error, caught),
        hint=_filled_from_fields(error.hint, error, caught),
        args={"message": ("message",), "given": (), "all": error.constructor.by_position}[error.constructor.args],
        base_calls=[
            (scope.support("imported_bases", "initialise_base"), scope.name(base))
            for base in imported_bases(catalog, error)
        ],
        secrets=secrets,
        masking=scope.support("", "masked") if secrets else "",
        sets_msg=error.has_builtin_ancestor("SyntaxError") and "msg" not in error.fields,
    )


def text(template: Template, scope: ClassScope, *, has_runtime: bool) -> TextView:
    if template.pieces == [Placeholder("message")]:
        return TextView(scope.builtin("str"), has_runtime, None)
    runs = _runs(
        template,
        value=lambda placeholder: Expression(f"self.{placeholder.name}{placeholder.suffix}"),
        optional=lambda names: [f"self.{name}" for name in names if name != "message"],
    )
    caught = scope.builtin("Exception") if has_runtime else None
    return TextView(scope.builtin("str"), has_runtime, FillView(runs, caught))


def reducer(error: ErrorClass, scope: ClassScope) -> ReducerView:
    return ReducerView(scope, error.has_builtin_ancestor("OSError"), builtin_slots(error))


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


def _has_templates(error: ErrorClass) -> bool:
    return any(template and template.names for template in (error.message, error.hint))


def _takes_none(field: Field) -> bool:
    return field.type.allows_none or field.defaults_to_none


def _signature(parameters: dict[str, ParameterView], by_position: Sequence[str]) -> SignatureView:
    keyword_only = [parameter for name, parameter in parameters.items() if name not in by_position]
    return SignatureView([parameters[name] for name in by_position], keyword_only)


def _late_required_view(error: ErrorClass, parameters: dict[str, ParameterView], scope: ClassScope) -> LateRequiredView:
    order, late = error.constructor.by_position, late_required(error)
    # Each overload stops before a late parameter that follows an optional one, or takes them all by position.
    stops = [at for at, name in enumerate(order) if name in late and order[at - 1] not in late]
    overloads = []
    for stop in (*stops, len(order)):
        given = max((at for at, name in enumerate(order[:stop]) if name in late), default=0)
        insistent = {name: parameters[name]._replace(default=None) for name in order[:given]}
        overloads.append(_signature(parameters | insistent, order[:stop]))
    decorator = scope.module.name(Reference.imported("typing.overload"), scope.hidden, at_run_time=False)
    return LateRequiredView(late, overloads, decorator, scope.support("required_arguments", "require"))


def _parameters(error: ErrorClass, scope: ClassScope) -> dict[str, ParameterView]:
    required = error.constructor.required
    optional_text = f"{scope.builtin('str')} | None"
    fields = [
        (field.attribute, scope.annotation(parameter_type(field)), field.default) for field in error.fields.values()
    ]
    return {
        name: ParameterView(name, annotation, None if name in required else literal(default))
        for name, annotation, default in [("message", optional_text, None), *fields, ("hint", optional_text, None)]
    }


def _private_texts(error: ErrorClass) -> list[str]:
    # A value that is not a scalar may hold a private field, or another library's exception.
    private = {field.name for field in error.fields.values() if field.private or not _is_scalar(field)}
    reasons = [field.name for field in error.fields.values() if field.type.reason_set]
    shown = {
        "message": error.message.names if error.message else [],
        "hint": (error.hint.names if error.hint else []) + reasons,
    }
    return [key for key, names in shown.items() if private.intersection(names)]


def _is_scalar(field: Field) -> bool:
    return bool(field.type.reason_set) or field.type.alternatives <= _SCALARS


def _filled_from_fields(template: Template | None, error: ErrorClass, caught: str | None) -> FillView | None:
    if not template or not template.names:
        return None

    def value(placeholder: Placeholder) -> str:
        field = error.fields[placeholder.name]
        # Type checkers take bytes with no conversion for a mistake.
        is_bytes = not placeholder.conversion and not field.type.alternatives.isdisjoint(_BYTES)
        if is_bytes and (
            re.fullmatch(r"(.?[<>^]\d*)?", placeholder.spec) or field.type.alternatives <= {*_BYTES, _STR, NONE}
        ):
            placeholder = placeholder._replace(conversion="s")
        return MASK if field.secret else Expression(field.attribute + placeholder.suffix)

    runs = _runs(template, value, optional=lambda names: [error.fields[name].attribute for name in names])
    return FillView(runs, caught)


def _runs(
    template: Template, value: Callable[[Placeholder], str], optional: Callable[[list[str]], list[str]]
) -> list[TextRun]:
    runs: list[TextRun] = []
    for part in template.parts:
        needed = optional(part.names) if template.is_list else []
        if not runs or runs[-1].optional != needed:
            runs.append(TextRun(needed, []))
        runs[-1].pieces.extend(piece if isinstance(piece, str) else value(piece) for piece in part.pieces)
    return runs
