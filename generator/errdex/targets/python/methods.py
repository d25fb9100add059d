"""The `__init__` and `__str__` of an error. Templates become f-strings, so they cost what hand-written ones do."""

from collections.abc import Callable, Collection

from errdex.model import ErrorClass, Field, Part, Placeholder, Template
from errdex.targets.python.escaping import Expression, assignment, call, indented, literal
from errdex.targets.python.runtime.base import MASK
from errdex.targets.python.scope import Scope


class Methods:
    def __init__(self, error: ErrorClass, scope: Scope, hidden: Collection[str]) -> None:
        self._error = error
        self._scope = scope
        self._hidden = hidden

    def _name(self, target: str) -> str:
        return self._scope.name(target, self._hidden)

    def constructor(self) -> list[str]:
        error = self._error
        body = [
            *(f"self.{field.attribute} = {field.attribute}" for field in error.fields.values()),
            *self._privacy_flags(),
            *self._message(),
            *self._hint(),
            *self._arguments(),
        ]
        return [
            *call("def __init__", self._parameters(), " -> None:", 1),
            *indented([*self._reason_members(), *body]),
        ]

    def allocator(self) -> list[str]:
        """`OSError` drops the positional arguments of a subclass that has its own `__init__`."""
        anything = self._scope.name("typing.Any", self._hidden, at_run_time=False)
        return [
            f"def __new__(cls, *args: {anything}, **kwargs: {anything}) -> {anything}:",
            *indented([f"self = {self._name('builtins.OSError')}.__new__(cls)", "self.args = args", "return self"]),
        ]

    def _parameters(self) -> list[str]:
        error = self._error
        required = error.required_parameters
        text = f"{self._name('builtins.str')} | None"
        parameters = {"message": (text, "None")}
        parameters |= {
            field.attribute: (self.field_annotation(field), literal(field.default)) for field in error.fields.values()
        }
        parameters["hint"] = (text, "None")
        code = {
            name: f"{name}: {annotation}" + ("" if name in required else f" = {default}")
            for name, (annotation, default) in parameters.items()
        }
        positional = [code.pop(name) for name in error.positional]
        return ["self", *positional, *(["*"] if code else []), *code.values()]

    def field_annotation(self, field: Field) -> str:
        annotation = self._scope.annotation(field.type, self._hidden)
        if field.type.reason_set and "builtins.str" not in field.type.members:
            annotation = annotation.removesuffix(" | None") + f" | {self._name('builtins.str')}"
        is_open = bool(field.type.members & {"typing.Any", "builtins.object"}) and not field.type.allows_none
        needs_none = field.type.allows_none or (not field.required and field.default is None and not is_open)
        return f"{annotation} | None" if needs_none and "None" not in annotation.split(" | ") else annotation

    def _reason_fields(self) -> list[Field]:
        return [field for field in self._error.fields.values() if field.type.reason_set]

    def _reason_members(self) -> list[str]:
        return [
            f"{field.attribute} = _runtime.member({self._name(str(field.type.reason_set))}, {field.attribute})"
            for field in self._reason_fields()
        ]

    def _privacy_flags(self) -> list[str]:
        """`to_dict` sends a caller's own text as it is, and must rebuild generated text without private fields."""
        error = self._error
        private = {field.name for field in error.fields.values() if field.private}
        shown = {
            "message": error.message.names if error.message else [],
            "hint": [
                *(error.hint.names if error.hint else []),
                *(field.name for field in self._reason_fields()),
            ],
        }
        return [
            f"self._{key}_is_generated = {key} is None" for key, names in shown.items() if private.intersection(names)
        ]

    def _message(self) -> list[str]:
        template = self._error.message
        if template and template.names:
            return [
                "if message is None:",
                *indented(self._guarded_fill("message", template)),
                "self.message = message",
            ]
        return ["if message is None:", *indented(["message = self.message"]), "self.message = message"]

    def _hint(self) -> list[str]:
        template = self._error.hint
        lines = []
        if reasons := self._reason_fields():
            lines += [
                "if hint is None:",
                *indented([f"hint = _runtime.reason_hint({', '.join(field.attribute for field in reasons)})"]),
            ]
        if not template or not template.names:
            return [*lines, "if hint is not None:", *indented(["self.hint = hint"])]
        fill = self._guarded_fill("hint", template)
        if template.is_list and all(part.names for part in template.parts):
            fill.append("hint = hint or None")
        return [*lines, "if hint is None:", *indented(fill), "self.hint = hint"]

    def _arguments(self) -> list[str]:
        error = self._error
        secret = {field.attribute for field in error.fields.values() if field.secret}
        positions = [str(at) for at, name in enumerate(error.positional) if name in secret]
        if error.args == "message":
            lines = ["self.args = (message,)"]
        else:
            lines = [f"self.args = _runtime.masked(self.args, {', '.join(positions)})"] if positions else []
        # A traceback shows a SyntaxError's `msg`, not its text.
        if "builtins.SyntaxError" in error.ancestors and "msg" not in error.fields:
            lines.append('self.msg = f"{self}"')
        return lines

    def _guarded_fill(self, variable: str, template: Template) -> list[str]:
        fields = self._error.fields

        def value(placeholder: Placeholder) -> str:
            field = fields[placeholder.name]
            return MASK if field.secret else Expression(field.attribute + placeholder.suffix)

        fill = _fill(variable, template, value, lambda part: [fields[name].attribute for name in part.names], 4)
        return self._guarded(fill, f'{variable} = _runtime.salvage(self, "{variable}")')

    def _guarded(self, lines: list[str], recovery: str) -> list[str]:
        return [
            "try:",
            *indented(lines),
            f"except {self._name('builtins.Exception')}:",
            *indented([recovery]),
        ]

    def text(self) -> list[str]:
        template = self._error.format

        def value(placeholder: Placeholder) -> str:
            return Expression(f"self.{placeholder.name}{placeholder.suffix}")

        def optional(part: Part) -> list[str]:
            return [f"self.{name}" for name in part.names if name != "message"]

        pieces = [piece if isinstance(piece, str) else value(piece) for piece in template.pieces]
        whole = assignment("return ", pieces, 3)
        if template.is_list and any(map(optional, template.parts)):
            whole = [*_fill("text", template, value, optional, 3), "return text"]
        return [
            f"def __str__(self) -> {self._name('builtins.str')}:",
            *indented(self._guarded(whole, "return _runtime.salvage_text(self)")),
        ]


def _fill(
    variable: str,
    template: Template,
    value: Callable[[Placeholder], str],
    optional: Callable[[Part], list[str]],
    depth: int,
) -> list[str]:
    """Statements that leave the filled template in `variable`."""
    runs: list[tuple[list[str], list[str]]] = []
    for part in template.parts:
        conditions = optional(part) if template.is_list else []
        pieces = [piece if isinstance(piece, str) else value(piece) for piece in part.pieces]
        if runs and runs[-1][0] == conditions:
            runs[-1][1].extend(pieces)
        else:
            runs.append((conditions, pieces))
    lines = [f'{variable} = ""'] if runs[0][0] else []
    for at, (conditions, pieces) in enumerate(runs):
        opening = f"{variable} += " if at else f"{variable} = "
        if conditions:
            lines.append(f"if {' and '.join(f'{name} is not None' for name in conditions)}:")
            lines += indented(assignment(opening, pieces, depth + 1))
        else:
            lines += assignment(opening, pieces, depth)
    return lines
