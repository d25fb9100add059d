"""Says a constructor's behaviour in the catalog's keys, where that is exact."""

import ast
from collections.abc import Collection
from typing import Any

from errdex.adopt.module.constructor_analysis import (
    Behaviour,
    GivenArgument,
    NotExpressible,
    Parameter,
    Text,
    behaviour,
)
from errdex.adopt.module.exceptions_module import ExceptionClass, ExceptionsModule, own_names
from errdex.adopt.module.literals import NOT_SCALAR, scalar
from errdex.model import Placeholder, Template
from errdex.model.ancestry import STANDARD_TYPES
from errdex.model.names import ERROR_ATTRIBUTES, attribute_name
from errdex.model.references import Reference

Keys = dict[str, Any]

DEFAULT_KEYS: Keys = {
    "positional": ["message"],
    "args": "message",
    "format": "{message}",
    "message": None,
    "fields": {},
}
_KNOWN_METHODS = ("__init__", "__str__", "__repr__", "__slots__")


def constructor_keys(module: ExceptionsModule, cls: ExceptionClass, adopted: Collection[str]) -> Keys:
    """The keys of `DEFAULT_KEYS` as this class needs them, inherited or not. Raises `NotExpressible`."""
    found = behaviour(module, cls)
    ancestors = [module.classes[name] for name in own_names(cls.lineage)]
    members = {name for ancestor in ancestors for member in ancestor.members for name in member.binds}
    taken = {*ERROR_ATTRIBUTES, "args", *found.attributes}
    special = {name for name in members if name.startswith("__") and name not in _KNOWN_METHODS}
    if clashes := (members & taken) | special:
        raise NotExpressible(f"it has its own `{min(clashes)}`")
    parameters = {parameter.name: parameter for parameter in found.parameters}
    message = parameters.pop("message", None)
    stored = {name: value for name, value in found.attributes.items() if name != "message"}
    if stored != {name: GivenArgument(name) for name in parameters}:
        raise NotExpressible("its attributes are not simply its parameters")
    if reserved := [name for name in parameters if attribute_name(name) != name or name.startswith("__")]:
        raise NotExpressible(f"errdex has its own meaning for `{reserved[0]}`")
    keys = {**DEFAULT_KEYS, "positional": [parameter.name for parameter in found.parameters if parameter.is_positional]}
    keys["fields"] = {name: _field(module, parameter, adopted) for name, parameter in parameters.items()}
    return keys | (_with_given_message(found, message) if message else _with_own_message(found))


def _with_given_message(found: Behaviour, message: Parameter) -> Keys:
    given = GivenArgument("message")
    default = message.default and scalar(message.default)
    # A generated class takes None for "no message", so None must be outside the old one's contract.
    is_text = _is_annotated_text(message) or found.text == given
    if (
        found.args != [given]
        or found.attributes.get("message", given) != given
        or not is_text
        or (message.default and not isinstance(default, str))
    ):
        raise NotExpressible("its `message` is not simply text that is passed on")
    keys = {"message": Template.literal(default).source if isinstance(default, str) else None}
    if found.text in (None, given):
        return keys
    if isinstance(found.text, Text):
        names = {piece.name for piece in found.text.pieces if isinstance(piece, Placeholder)}
        if names == {"message"}:
            return keys | {"format": _source(found.text)}
    raise NotExpressible("its text mixes the message with other values")


def _with_own_message(found: Behaviour) -> Keys:
    if found.args is not None and len(found.args) != 1:
        raise NotExpressible("its `args` are neither the message nor the arguments as given")
    message = found.args[0] if found.args else found.text
    if message is None or found.attributes.get("message", message) != message or (found.text or message) != message:
        raise NotExpressible("its `args` and its text differ")
    texts = [item.name for item in found.parameters if _is_annotated_text(item)]
    if isinstance(message, GivenArgument) and message.name in texts:
        message = Text((Placeholder(message.name),))
    if not isinstance(message, Text):
        raise NotExpressible("its message may not be text")
    return {"message": _source(message), "args": "message" if found.args else "given"}


def _is_annotated_text(parameter: Parameter) -> bool:
    return parameter.annotation is not None and ast.unparse(parameter.annotation).strip("'") == "str"


def _source(text: Text) -> str:
    return "".join(
        str(Template.literal(piece).source) if isinstance(piece, str) else f"{{{piece.name}{piece.suffix}}}"
        for piece in text.pieces
    )


def _field(module: ExceptionsModule, parameter: Parameter, adopted: Collection[str]) -> str | Keys:
    written = _type(module, parameter.annotation, adopted) if parameter.annotation else "Any"
    if parameter.default is None:
        return written
    default = scalar(parameter.default)
    if default is NOT_SCALAR:
        raise NotExpressible(f"the default of `{parameter.name}` is not a plain value")
    return written if default is None and written.endswith("| None") else {"type": written, "default": default}


def _type(module: ExceptionsModule, node: ast.expr, adopted: Collection[str]) -> str:
    """The annotation with every name spelled out, since the catalog has no imports."""
    match node:
        case ast.Constant(value=str() as text):
            try:
                return _type(module, ast.parse(text, mode="eval").body, adopted)
            except SyntaxError:
                raise NotExpressible(f"its annotation {text!r} is not a type") from None
        case ast.Constant():
            return ast.unparse(node)
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{_type(module, left, adopted)} | {_type(module, right, adopted)}"
        case ast.Tuple(items) | ast.List(items):
            inside = ", ".join(_type(module, item, adopted) for item in items)
            return f"[{inside}]" if isinstance(node, ast.List) else inside
        case ast.Subscript(generic, inside_node):
            head = _type(module, generic, adopted)
            if head == "Optional":
                return f"{_type(module, inside_node, adopted)} | None"
            if head == "Literal":
                return ast.unparse(node).replace(ast.unparse(generic), head, 1)
            return f"{head}[{_type(module, inside_node, adopted)}]"
    head, dot, rest = ast.unparse(node).partition(".")
    if head in adopted or (head in STANDARD_TYPES and head not in module.times_bound):
        return head + dot + rest
    target = module.imports[head].target if head in module.imports else f"{module.name}.{head}"
    reference = Reference.imported(target + dot + rest)
    is_known = reference.module in ("typing", "collections.abc") and reference.name in STANDARD_TYPES
    return reference.name if is_known and reference.name not in adopted else reference.full_name
