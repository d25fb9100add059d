"""Follows a constructor and `__str__` symbolically, and says them in the catalog's keys where that is exact."""

import ast
from collections.abc import Collection
from typing import Any

from errdex.adopt.module.exceptions_module import ExceptionClass, ExceptionsModule, own_names
from errdex.adopt.module.statements import is_filler, is_scalar
from errdex.model.names import ERROR_ATTRIBUTES, attribute_name
from errdex.model.references import Kind, Reference
from errdex.model.standard_library import BUILTIN_ERRORS, STANDARD_TYPES
from errdex.model.template import Part, Placeholder, Template
from errdex.sources.facts.scopes import parameter_defaults

Keys = dict[str, Any]
# What an expression gives: the caller's argument for a parameter, a text as a template, or any other constant.
_Value = Placeholder | str | ast.expr

DEFAULT_KEYS: Keys = {
    "positional": ["message"],
    "args": "message",
    "format": "{message}",
    "message": None,
    "fields": {},
}
_KNOWN_METHODS = ("__init__", "__str__", "__repr__", "__slots__")
# Builtins whose constructors do more than store `args`.
_PARTICULAR = (OSError, ImportError, SyntaxError, UnicodeError, StopIteration, SystemExit, BaseExceptionGroup)


class NotExpressible(Exception):
    """The catalog cannot say the same. The argument says why."""


class ConstructorReader:
    """Raises `NotExpressible` at anything but storing parameters, f-strings and calls of the next constructor."""

    def __init__(self, module: ExceptionsModule, cls: ExceptionClass) -> None:
        self._module, self._lineage = module, cls.lineage
        for ancestor in cls.lineage:
            is_particular = ancestor.kind is Kind.BUILTIN and issubclass(BUILTIN_ERRORS[ancestor.name], _PARTICULAR)
            if is_particular or ancestor.kind is Kind.IMPORTED:
                raise NotExpressible(f"its base {ancestor.short_name} has a constructor of its own")
        self._attributes: dict[str, _Value] = {}
        # None while `args` stays as the call left it.
        self._args: list[_Value] | None = None
        at, constructor = self._next("__init__", 0)
        if constructor is None:
            raise NotExpressible("it takes any arguments")
        self._defaults = _parameters(constructor)
        self._positional = [item.arg for item in constructor.args.args[1:]]
        self._types = {item.arg: item.annotation for item in (*constructor.args.args, *constructor.args.kwonlyargs)}
        self._run(at, constructor, {name: Placeholder(name) for name in self._defaults})
        self._text = self._own_text()

    def keys(self, adopted: Collection[str]) -> Keys:
        """Those of `DEFAULT_KEYS` as this class needs them, inherited or not."""
        ancestors = [self._module.classes[name] for name in own_names(self._lineage)]
        members = {name for ancestor in ancestors for member in ancestor.members for name in member.binds}
        taken = {*ERROR_ATTRIBUTES, "args", *self._attributes}
        special = {name for name in members if name.startswith("__") and name not in _KNOWN_METHODS}
        if clashes := (members & taken) | special:
            raise NotExpressible(f"it has its own `{min(clashes)}`")
        names = [name for name in self._defaults if name != "message"]
        stored = {name: value for name, value in self._attributes.items() if name != "message"}
        if stored != {name: Placeholder(name) for name in names}:
            raise NotExpressible("its attributes are not simply its parameters")
        if reserved := [name for name in names if attribute_name(name) != name or name.startswith("__")]:
            raise NotExpressible(f"errdex has its own meaning for `{reserved[0]}`")
        fields = {name: self._field(name, adopted) for name in names}
        message = self._given_message() if "message" in self._defaults else self._own_message()
        return {**DEFAULT_KEYS, "positional": self._positional, "fields": fields, **message}

    def _given_message(self) -> Keys:
        given, default = Placeholder("message"), self._defaults["message"]
        annotation = self._types["message"]
        # A generated class takes None for "no message", so None must be outside the old one's contract.
        is_text = (annotation and ast.unparse(annotation).strip("'") == "str") or self._text == given
        is_passed_on = self._args == [given] and self._attributes.get("message", given) == given
        message = self._value(default, {}) if default and is_scalar(default) else default
        if not (is_text and is_passed_on and isinstance(message, str | None)):
            raise NotExpressible("its `message` is not simply text that is passed on")
        if self._text in (None, given):
            return {"message": message}
        if isinstance(self._text, str) and Part.parsed(self._text).names == ["message"]:
            return {"message": message, "format": self._text}
        raise NotExpressible("its text mixes the message with other values")

    def _own_message(self) -> Keys:
        if self._args is not None and len(self._args) != 1:
            raise NotExpressible("its `args` are neither the message nor the arguments as given")
        message = self._args[0] if self._args else self._text
        if message is None or self._attributes.get("message", message) != message or self._text not in (None, message):
            raise NotExpressible("its `args` and its text differ")
        if not isinstance(message, str):
            raise NotExpressible("its message may not be text")
        return {"message": message, "args": "message" if self._args else "given"}

    def _field(self, name: str, adopted: Collection[str]) -> str | Keys:
        annotation, default = self._types[name], self._defaults[name]
        written = _type(self._module, annotation, adopted) if annotation else "Any"
        if default is None:
            return written
        if not is_scalar(default):
            raise NotExpressible(f"the default of `{name}` is not a plain value")
        value = ast.literal_eval(default)
        return written if value is None and written.endswith("| None") else {"type": written, "default": value}

    def _own_text(self) -> _Value | None:
        """What a hand-written `__str__` returns; None where Python's own reads `args`."""
        method = self._next("__str__", 0)[1]
        match method and _body(method):
            case None:
                return None
            case [ast.Return(value=ast.expr() as returned)]:
                return self._value(returned, {})
        raise NotExpressible("its `__str__` does more than fill a template")

    def _next(self, method: str, start: int) -> tuple[int, ast.FunctionDef | None]:
        """The first definition from `start` on; None if it is `BaseException`'s, or the same."""
        for at, ancestor in enumerate(self._lineage[start:], start):
            name = ancestor.name
            if ancestor.kind is Kind.BUILTIN:
                if method == "__str__" and name == "KeyError":
                    raise NotExpressible("KeyError prints its argument in quotes")
                if method == "__init__" or (name != "BaseException" and method in vars(BUILTIN_ERRORS[name])):
                    break
            elif member := self._module.classes[name].method(method):
                match member.node:
                    case ast.FunctionDef(_, ast.arguments(args=[ast.arg("self"), *_]), decorator_list=[]) as node:
                        return at, node
                raise NotExpressible(f"its `{method}` is not an ordinary method")
        return len(self._lineage), None

    def _run(self, at: int, constructor: ast.FunctionDef, names: dict[str, _Value]) -> None:
        for statement in _body(constructor):
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                    names[name] = self._value(value, names)
                case ast.Assign([ast.Attribute(ast.Name("self"), name)], value) | ast.AnnAssign(
                    ast.Attribute(ast.Name("self"), name), _, ast.expr() as value
                ):
                    self._attributes[name] = self._value(value, names)
                case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("super"), owner), "__init__")) as call) if (
                    not owner or ast.unparse(owner[0]) == self._lineage[at].name
                ):
                    self._call_next(at, call, names)
                case _:
                    raise NotExpressible("its `__init__` does more than store its parameters")

    def _call_next(self, at: int, call: ast.Call, names: dict[str, _Value]) -> None:
        values = [self._value(argument, names) for argument in call.args]
        named = {str(keyword.arg): self._value(keyword.value, names) for keyword in call.keywords}
        at, constructor = self._next("__init__", at + 1)
        if constructor is None:
            self._args = values
            return
        defaults = _parameters(constructor)
        bound = {name: self._value(default, {}) for name, default in defaults.items() if default}
        bound |= dict(zip(defaults, values, strict=False)) | named
        if len(values) > len(defaults) or bound.keys() != defaults.keys():
            raise NotExpressible("its call of the next constructor cannot be followed")
        self._run(at, constructor, bound)

    def _value(self, node: ast.expr, names: dict[str, _Value]) -> _Value:
        match node:
            case ast.Name(id=name) if name in names:
                return names[name]
            case ast.Attribute(value=ast.Name(id="self"), attr=name) if name in self._attributes:
                return self._attributes[name]
            case ast.Constant(value=str() as text):
                return str(Template.literal(text).source)
            case ast.JoinedStr(values=parts):
                return "".join(str(self._value(part, names)) for part in parts)
            case ast.FormattedValue():
                return self._formatted(node, names)
            case _ if is_scalar(node):
                return node
        raise NotExpressible(f"it computes `{ast.unparse(node)[:50]}`")

    def _formatted(self, part: ast.FormattedValue, names: dict[str, _Value]) -> str:
        value = self._value(part.value, names)
        spec = self._value(part.format_spec, names) if part.format_spec else ""
        conversion = chr(part.conversion) if part.conversion >= 0 else None
        if isinstance(value, str) and not (conversion or spec):
            return value
        if isinstance(value, Placeholder) and isinstance(spec, str) and set(spec).isdisjoint("{}"):
            return Placeholder(value.name, conversion, spec).source
        raise NotExpressible("its text is more than a template")


def _body(function: ast.FunctionDef) -> list[ast.stmt]:
    return [node for node in function.body if not is_filler(node)]


def _parameters(function: ast.FunctionDef) -> dict[str, ast.expr | None]:
    """Each with its default."""
    if function.args.vararg or function.args.kwarg or function.args.posonlyargs:
        raise NotExpressible("its `__init__` takes any number of arguments")
    return {name: default for name, default in parameter_defaults(function).items() if name != "self"}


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
