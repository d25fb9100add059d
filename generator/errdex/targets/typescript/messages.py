"""Messages and hints as TypeScript expressions, and the formats that it cannot print as Python does."""

import re
from collections.abc import Iterator
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Fault
from errdex.model import Catalog, ErrorClass, Field, Kind, Part, Placeholder, Template
from errdex.model.references import NONE, Constant, Named, TypeTree, builtin_type, members_of
from errdex.targets.json_types import SENT_AS_ARRAYS, SENT_AS_OBJECTS
from errdex.targets.problems import public_template
from errdex.targets.typescript.escaping import literal, template_text

_HELPERS = Path(__file__).parent / "helpers"
_STR, _INT, _FLOAT, _BOOL = map(builtin_type, ("str", "int", "float", "bool"))
_ANYTHING = ("typing.Any", "builtins.object")
_LISTS_AND_DICTS = {"list", "sequence", "mutablesequence", "dict", "mapping", "mutablemapping"}
# Their JSON form is not their text.
_SENT_OTHERWISE = ("builtins.bytes", "builtins.bytearray", "datetime.datetime")
# What helpers/format.ts can do. Zeros in front go with neither an alignment nor grouping.
_SPEC = re.compile(
    r"(?:(?:.?[<>^])?[-+ ]?(?:[1-9]\d*)?(?:[,_](?![xXob]))?|[-+ ]?0\d+)(?P<precision>\.[1-4]?\d)?(?P<type>[sdf%xXob]?)"
)

_TEXT_SPEC = re.compile(r"(?:.?[<>^])?\d*(?:\.\d+)?s?")


class Wording:
    """Writes expressions over the constructor's `fields`, and notes the helpers that they call."""

    def __init__(self) -> None:
        self.helpers = {"own"}

    def helper_sources(self) -> list[str]:
        """Only of those and their callees, since `noUnusedLocals` refuses a function that nothing calls."""
        sources = {file.stem: file.read_text(encoding="utf-8") for file in sorted(_HELPERS.glob("*.ts"))}
        wanted = set(self.helpers)
        for _ in sources:
            wanted |= sources.keys() & {callee for name in wanted for callee in re.findall(r"(\w+)\(", sources[name])}
        return [source for name, source in sources.items() if name in wanted]

    def expression(self, error: ErrorClass, template: Template) -> str:
        runs: list[tuple[list[str], list[Part]]] = []
        for part in template.parts:
            optional = [name for name in part.names if template.is_list and _may_be_none(error.fields[name])]
            if not runs or runs[-1][0] != optional or part.singular or runs[-1][1][0].singular:
                runs.append((optional, []))
            runs[-1][1].append(part)
        return " +\n  ".join(self._run(error, optional, Template(tuple(parts))) for optional, parts in runs)

    def _run(self, error: ErrorClass, optional: list[str], template: Template) -> str:
        text = self._text(error, template.in_singular(()))
        for count in template.counts:
            text = f"(fields.{count} === 1 ? {self._text(error, template.in_singular([count]))} : {text})"
        is_missing = " || ".join(f"fields.{name} === null" for name in optional)
        return f'({is_missing} ? "" : {text})' if optional else text

    def _text(self, error: ErrorClass, template: Template) -> str:
        if not template.names:
            return literal(template.text)
        text = literal_text = ""
        for piece in template.pieces:
            if isinstance(piece, str):
                # Texts are escaped together: one part may end in `$`, and the next start with `{`.
                literal_text += piece
            else:
                text += f"{template_text(literal_text)}${{{self._value(error.fields[piece.name], piece)}}}"
                literal_text = ""
        return f"`{text}{template_text(literal_text)}`"

    def _value(self, field: Field, placeholder: Placeholder) -> str:
        kinds, value = set(members_of(field.type.tree)), f"fields.{field.name}"
        # Python prints a default of 2 as it was typed.
        is_float = kinds - {NONE} == {_FLOAT} and not isinstance(field.default, int)
        is_repr = placeholder.conversion in ("r", "a")
        printer = "float" if is_float else "repr" if is_repr else "text"
        if not placeholder.spec:
            is_plain = kinds <= {_STR, _INT} and not is_repr and not _may_be_none(field)
            return value if is_plain else self.call(printer, value)
        if placeholder.conversion:
            return self.call("format", self.call(printer, value), literal(placeholder.spec))
        return self.call("format", value, literal(placeholder.spec), *(["true"] if is_float else []))

    def call(self, helper: str, *arguments: str) -> str:
        self.helpers.add(helper)
        return f"{helper}({', '.join(arguments)})"


def may_be_empty(error: ErrorClass, template: Template) -> bool:
    return template.is_list and all(any(_may_be_none(error.fields[name]) for name in p.names) for p in template.parts)


def _may_be_none(field: Field) -> bool:
    kinds = members_of(field.type.tree)
    return field.defaults_to_none or any(kind == NONE or _is_anything(kind) for kind in kinds)


def _is_anything(kind: TypeTree) -> bool:
    return isinstance(kind, Named) and kind.reference.full_name in _ANYTHING


def format_faults(catalog: Catalog) -> Iterator[Fault]:
    for error in catalog.generated.values():
        parents = catalog.parents_of(error)
        for key in ("message", "hint"):
            template = getattr(error, key)
            # An inherited template is reported once, on the parent.
            is_own = all(getattr(parent, key) != template for parent in parents)
            public = public_template(error, template) if is_own else None
            for piece in dict.fromkeys(public.all_pieces if public else ()):
                field = error.fields.get(piece.name) if isinstance(piece, Placeholder) else None
                if isinstance(piece, Placeholder) and field and not _prints_alike(field, piece):
                    problem = errors.UnprintableFormat(placeholder=piece.source, type=field.type.text)
                    yield Fault(problem, ("errors", error.name, key))


def _prints_alike(field: Field, placeholder: Placeholder) -> bool:
    kinds = set(members_of(field.type.tree)) - {NONE}
    spec = (_TEXT_SPEC if placeholder.conversion else _SPEC).fullmatch(placeholder.spec)
    if spec is None or placeholder.conversion == "a":
        return False
    if not placeholder.conversion and spec["precision"] and not spec["type"] and _FLOAT in kinds:
        return False
    if placeholder.conversion == "r" or (placeholder.spec and not placeholder.conversion):
        is_text = bool(field.type.reason_set) and not placeholder.conversion
        return is_text or all(kind == _FLOAT or _is_json(kind) for kind in kinds)
    return all(_is_json(kind) or _is_sent_as_its_text(kind) for kind in kinds)


def _is_json(kind: TypeTree) -> bool:
    """Whether JSON keeps all that its `repr` shows. It does not tell a whole float from an int."""
    match kind:
        case Constant(value):
            return not isinstance(value, bytes)
        case Named(reference, parameters) if parameters and reference.name.lower() in _LISTS_AND_DICTS:
            has_text_keys = len(parameters) == 1 or parameters[0] == _STR or _is_anything(parameters[0])
            return has_text_keys and all(map(_is_json, members_of(parameters[-1])))
    return kind in (_STR, _INT, _BOOL) or _is_anything(kind)


def _is_sent_as_its_text(kind: TypeTree) -> bool:
    if not isinstance(kind, Named) or kind.reference.kind is Kind.ERROR:
        return False
    is_container = kind.reference.name.lower() in SENT_AS_ARRAYS | SENT_AS_OBJECTS
    return not is_container and kind.reference.full_name not in _SENT_OTHERWISE
