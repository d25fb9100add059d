"""What an error's methods are made of. Its templates become f-strings, so they cost what hand-written ones do."""

from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Field, Part, Placeholder, Reference, Template
from errdex.model.references import ANY, NONE, Either, TypeTree, alternatives_of, builtin_type
from errdex.targets.python.class_entries import may_show_private
from errdex.targets.python.escaping import Expression, literal
from errdex.targets.python.inheritance import Inheritance
from errdex.targets.python.scope import Scope

_STR, _OBJECT = map(builtin_type, ("str", "object"))
_SYNTAX_ERROR = Reference.builtin("SyntaxError")
# Not every Python has these, or the interpreter sets them to objects of its own.
_NOT_PICKLED = ("winerror", "characters_written", "name_from", "print_file_and_line", "obj")


class TextRun(NamedTuple):
    """A stretch of a template, which is left out if one of the `optional` values is None."""

    optional: list[str]
    pieces: list[str]
    # For a plural: its count, and its pieces where that is 1.
    singular: tuple[str, list[str]] | None


class ConstructorView:
    def __init__(self, catalog: Catalog, error: ErrorClass, scope: Scope, inherited: Inheritance) -> None:
        self._error, self._scope = error, scope
        fields = error.fields.values()
        order, required = error.constructor.by_position, error.constructor.required
        values = {"message": None, "hint": None} | {field.attribute: field.default for field in fields}
        self._defaults = {name: literal(value) for name, value in values.items() if name not in required}
        # Required parameters that `args: all` puts after an optional one, which only overloads can tell a type checker.
        after_optional = dropwhile(lambda name: name in required, order) if error.constructor.args == "all" else ()
        self.late_required = [name for name in after_optional if name in required]
        missing = {name: scope.helper("classes", "_MISSING", on_import=True) for name in self.late_required}
        self.signature = self._signature(order, self._defaults | missing)
        # The attributes whose type a type checker would find wider than in a parent.
        earlier = (field for ancestor in inherited.ancestors for field in ancestor.fields.values())
        self.widened = [old.attribute for old in earlier if _takes_none(error.fields[old.name]) > _takes_none(old)]
        self.attributes = [field.attribute for field in fields]
        self.secrets = ", ".join([field.attribute for field in fields if field.secret])
        # Each attribute that holds a reason, with its enum.
        self.reasons = [(field.attribute, scope.name(enum)) for field in fields if (enum := field.type.reason_enum)]
        # `to_dict` must word these again, unless the caller gave them.
        texts = {"message": error.message, "hint": error.hint} if catalog.has_class_entries else {}
        self.flagged_texts = [name for name, template in texts.items() if may_show_private(error, template)]
        self.message, self.hint = self._filled(error.message), self._filled(error.hint)
        # What `args` is set to. Where it is empty, `args` stays as the call left it.
        self.args = {"message": ("message",), "given": (), "all": order}[error.constructor.args]
        self.imported_bases = [*map(scope.name, inherited.imported_bases)]
        # A traceback shows a SyntaxError's `msg`, not its text.
        self.sets_msg = _SYNTAX_ERROR in error.lineage and "msg" not in error.fields

    def overloads(self) -> Iterator[list[str]]:
        order, late = self._error.constructor.by_position, self.late_required
        # Each overload stops before a late parameter that follows an optional one, or takes them all by position.
        stops = [at for at, name in enumerate(order) if name in late and order[at - 1] not in late]
        for stop in (*stops, len(order)):
            given = max((at for at, name in enumerate(order[:stop]) if name in late), default=0)
            defaults = {name: code for name, code in self._defaults.items() if name not in order[:given]}
            yield self._signature(order[:stop], defaults)

    def _signature(self, by_position: Sequence[str], defaults: dict[str, str]) -> list[str]:
        optional_text, fields = f"{self._scope.builtin('str')} | None", self._error.fields.values()
        types = {field.attribute: self._scope.annotation(parameter_type(field)) for field in fields}
        parameters = {
            name: f"{name}: {annotation} = {defaults[name]}" if name in defaults else f"{name}: {annotation}"
            for name, annotation in {"message": optional_text, **types, "hint": optional_text}.items()
        }
        positional = [parameters.pop(name) for name in by_position]
        return ["self", *positional, *(["*", *parameters.values()] if parameters else [])]

    def _filled(self, template: Template | None) -> list[TextRun] | None:
        """None where it has no placeholders."""
        if not template or not template.names:
            return None
        return _runs(template, self._value, lambda names: [self._error.fields[name].attribute for name in names])

    def _value(self, placeholder: Placeholder) -> str:
        field = self._error.fields[placeholder.name]
        shown = _shown(field.attribute, placeholder, self._scope)
        if self.secrets:
            shown = Expression(f"{self._scope.helper('values', '_masked')}({shown}, {self.secrets})")
        return "***" if field.secret else shown


def needed_methods(error: ErrorClass, inherited: Inheritance) -> dict[str, object]:
    """Each with all that its code depends on."""
    filled = [template if template and template.names else None for template in (error.message, error.hint)]
    fields = [(field._replace(summary=None), literal(field.default)) for field in error.fields.values()]
    bases = inherited.imported_bases, _SYNTAX_ERROR in error.lineage
    attributes = [field.attribute for field in error.fields.values()]
    needed: dict[str, object] = {
        "__init__": (fields, filled, error.constructor.positional, error.constructor.args, bases),
        "__str__": error.constructor.format,
        # Those of a builtin base's own attributes that a pickle must carry.
        "__reduce__": [name for name in inherited.builtin_attributes if name in attributes or name not in _NOT_PICKLED],
    }
    if error.constructor.args == "given" and error.has_builtin_ancestor("OSError"):
        needed["__new__"] = True
    return needed


def text(template: Template, scope: Scope) -> list[TextRun]:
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


def _takes_none(field: Field) -> bool:
    return field.type.allows_none or field.defaults_to_none


def _shown(value: str, placeholder: Placeholder, scope: Scope) -> Expression:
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
