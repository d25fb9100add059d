"""What an error's methods are made of. Its templates become f-strings, so they cost what hand-written ones do."""

from collections.abc import Callable
from typing import NamedTuple

from errdex.model import ErrorClass, Field, Placeholder, Reference, Template
from errdex.model.references import ANY, NONE, Either, TypeTree, alternatives_of, builtin_type
from errdex.targets.python.escaping import Expression, literal
from errdex.targets.python.runtime.masking import MASK
from errdex.targets.python.scope import ClassScope

_STR = builtin_type("str")
_OBJECT = builtin_type("object")
OPTIONAL_TEXT = Either((_STR, NONE))


class TextRun(NamedTuple):
    """A stretch of a template, which is left out if one of the `optional` values is None."""

    optional: list[str]
    pieces: list[str]


class FillView(NamedTuple):
    """A template that has placeholders."""

    runs: list[TextRun]
    # What `Exception` is called here.
    exception: str


class ParameterView(NamedTuple):
    name: str
    annotation: str
    # As code; None where it is required.
    default: str | None


class AllocatorView(NamedTuple):
    any: str
    os_error: str


class ConstructorView(NamedTuple):
    positional: list[ParameterView]
    keyword_only: list[ParameterView]
    attributes: list[str]
    # The enum of each attribute that holds a reason.
    reasons: dict[str, str]
    # `message`, `hint` or both. `to_dict` must rebuild them without private fields, unless the caller gave them.
    private_texts: list[str]
    message: FillView | None
    hint: FillView | None
    args_hold_message: bool
    secret_positions: list[int]
    # A traceback shows a SyntaxError's `msg`, not its text.
    sets_msg: bool


class TextView(NamedTuple):
    returns: str
    # None where the text is the message alone.
    fill: FillView | None


def allocator(scope: ClassScope) -> AllocatorView:
    return AllocatorView(scope.annotation(ANY), scope.builtin("OSError"))


def constructor(error: ErrorClass, scope: ClassScope) -> ConstructorView:
    fields = error.fields.values()
    parameters = _parameters(error, scope)
    secret = {field.attribute for field in fields if field.secret}
    return ConstructorView(
        positional=[parameters[name] for name in error.positional],
        keyword_only=[parameter for name, parameter in parameters.items() if name not in error.positional],
        attributes=[field.attribute for field in fields],
        reasons={
            field.attribute: scope.name(Reference.enum(field.type.reason_set))
            for field in fields
            if field.type.reason_set
        },
        private_texts=_private_texts(error),
        message=_filled_from_fields(error.message, error, scope),
        hint=_filled_from_fields(error.hint, error, scope),
        args_hold_message=error.args == "message",
        secret_positions=[at for at, name in enumerate(error.positional) if name in secret],
        sets_msg=error.has_builtin_ancestor("SyntaxError") and "msg" not in error.fields,
    )


def text(template: Template, scope: ClassScope) -> TextView:
    if template.pieces == [Placeholder("message")]:
        return TextView(scope.builtin("str"), None)
    runs = _runs(
        template,
        value=lambda placeholder: Expression(f"self.{placeholder.name}{placeholder.suffix}"),
        optional=lambda names: [f"self.{name}" for name in names if name != "message"],
    )
    return TextView(scope.builtin("str"), FillView(runs, scope.builtin("Exception")))


def parameter_type(field: Field) -> TypeTree:
    """The field's type, widened to all that the constructor takes: a reason as text, and None as a default."""
    kinds = [kind for kind in alternatives_of(field.type.tree) if kind != NONE]
    if field.type.reason_set and _STR not in kinds:
        kinds.append(_STR)
    takes_none = field.type.allows_none or (not field.required and field.default is None)
    if takes_none and ANY not in kinds and _OBJECT not in kinds:
        kinds.append(NONE)
    return kinds[0] if len(kinds) == 1 else Either(tuple(kinds))


def _parameters(error: ErrorClass, scope: ClassScope) -> dict[str, ParameterView]:
    required = error.required_parameters
    optional_text = f"{scope.builtin('str')} | None"
    fields = [
        (field.attribute, scope.annotation(parameter_type(field)), field.default) for field in error.fields.values()
    ]
    return {
        name: ParameterView(name, annotation, None if name in required else literal(default))
        for name, annotation, default in [("message", optional_text, None), *fields, ("hint", optional_text, None)]
    }


def _private_texts(error: ErrorClass) -> list[str]:
    private = {field.name for field in error.fields.values() if field.private}
    reasons = [field.name for field in error.fields.values() if field.type.reason_set]
    shown = {
        "message": error.message.names if error.message else [],
        "hint": (error.hint.names if error.hint else []) + reasons,
    }
    return [key for key, names in shown.items() if private.intersection(names)]


def _filled_from_fields(template: Template | None, error: ErrorClass, scope: ClassScope) -> FillView | None:
    if not template or not template.names:
        return None

    def value(placeholder: Placeholder) -> str:
        field = error.fields[placeholder.name]
        return MASK if field.secret else Expression(field.attribute + placeholder.suffix)

    runs = _runs(template, value, optional=lambda names: [error.fields[name].attribute for name in names])
    return FillView(runs, scope.builtin("Exception"))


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
