"""Follows a constructor and `__str__` symbolically, to see whether the catalog can say exactly the same."""

import ast
from typing import NamedTuple

from errdex.adopt.module.exceptions_module import ExceptionClass, ExceptionsModule
from errdex.adopt.module.literals import NOT_SCALAR, scalar
from errdex.adopt.module.statements import is_filler
from errdex.model import Placeholder
from errdex.model.ancestry import BUILTIN_ERRORS
from errdex.model.references import Kind
from errdex.sources.facts.scopes import parameter_defaults

# Builtins whose constructors do more than store `args`.
_PARTICULAR = (OSError, ImportError, SyntaxError, UnicodeError, StopIteration, SystemExit, BaseExceptionGroup)


class NotExpressible(Exception):
    """The catalog cannot say the same. The argument says why."""


class Parameter(NamedTuple):
    name: str
    annotation: ast.expr | None
    default: ast.expr | None
    is_positional: bool


class GivenArgument(NamedTuple):
    """What the caller passed for a parameter."""

    name: str


class Text(NamedTuple):
    pieces: tuple[str | Placeholder, ...]


class OtherConstant(NamedTuple):
    """A constant that is not text."""

    code: str


Value = GivenArgument | Text | OtherConstant


class Behaviour(NamedTuple):
    parameters: list[Parameter]
    attributes: dict[str, Value]
    # None where `args` stays as the call left it.
    args: list[Value] | None
    # What a hand-written `__str__` returns; None where Python's own reads `args`.
    text: Value | None


def behaviour(module: ExceptionsModule, cls: ExceptionClass) -> Behaviour:
    """Raises `NotExpressible` at anything but storing parameters, f-strings and calls of the next constructor."""
    for ancestor in cls.lineage:
        if ancestor.kind is Kind.IMPORTED or (
            ancestor.kind is Kind.BUILTIN and issubclass(BUILTIN_ERRORS[ancestor.name], _PARTICULAR)
        ):
            raise NotExpressible(f"its base {ancestor.short_name} has a constructor of its own")
    return _Interpreter(module, cls).follow()


class _Interpreter:
    def __init__(self, module: ExceptionsModule, cls: ExceptionClass) -> None:
        self._classes = module.classes
        self._lineage = cls.lineage
        self._attributes: dict[str, Value] = {}
        self._args: list[Value] | None = None

    def follow(self) -> Behaviour:
        at, constructor = self._next("__init__", 0)
        if constructor is None:
            raise NotExpressible("it takes any arguments")
        parameters = _parameters(constructor)
        self._run(at, constructor, {parameter.name: GivenArgument(parameter.name) for parameter in parameters})
        method = self._next("__str__", 0)[1]
        match method and _body(method):
            case None:
                text = None
            case [ast.Return(value=ast.expr() as returned)]:
                text = self._value(returned, {})
            case _:
                raise NotExpressible("its `__str__` does more than fill a template")
        return Behaviour(parameters, self._attributes, self._args, text)

    def _next(self, method: str, start: int) -> tuple[int, ast.FunctionDef | None]:
        """The first definition from `start` on; None if it is `BaseException`'s, or the same."""
        for at, ancestor in enumerate(self._lineage[start:], start):
            name = ancestor.name
            if ancestor.kind is Kind.BUILTIN:
                if method == "__str__" and name == "KeyError":
                    raise NotExpressible("KeyError prints its argument in quotes")
                if method == "__init__" or (name != "BaseException" and method in vars(BUILTIN_ERRORS[name])):
                    break
            elif member := self._classes[name].method(method):
                node = member.node
                if (
                    not isinstance(node, ast.FunctionDef)
                    or node.decorator_list
                    or [arg.arg for arg in node.args.args[:1]] != ["self"]
                ):
                    raise NotExpressible(f"its `{method}` is not an ordinary method")
                return at, node
        return len(self._lineage), None

    def _run(self, at: int, constructor: ast.FunctionDef, names: dict[str, Value]) -> None:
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

    def _call_next(self, at: int, call: ast.Call, names: dict[str, Value]) -> None:
        values = [self._value(argument, names) for argument in call.args]
        named = {str(keyword.arg): self._value(keyword.value, names) for keyword in call.keywords}
        at, constructor = self._next("__init__", at + 1)
        if constructor is None:
            self._args = values
            return
        parameters = _parameters(constructor)
        bound = {item.name: self._value(item.default, {}) for item in parameters if item.default}
        bound |= {item.name: value for item, value in zip(parameters, values, strict=False)} | named
        if len(values) > len(parameters) or bound.keys() != {item.name for item in parameters}:
            raise NotExpressible("its call of the next constructor cannot be followed")
        self._run(at, constructor, bound)

    def _value(self, node: ast.expr, names: dict[str, Value]) -> Value:
        match node:
            case ast.Name(id=name) if name in names:
                return names[name]
            case ast.Attribute(value=ast.Name(id="self"), attr=name) if name in self._attributes:
                return self._attributes[name]
            case ast.Constant(value=str() as text):
                return Text((text,))
            case ast.JoinedStr(values=parts):
                return Text(tuple(piece for part in parts for piece in self._pieces(part, names)))
            case _ if scalar(node) is not NOT_SCALAR:
                return OtherConstant(ast.unparse(node))
        raise NotExpressible(f"it computes `{ast.unparse(node)[:50]}`")

    def _pieces(self, part: ast.expr, names: dict[str, Value]) -> tuple[str | Placeholder, ...]:
        if not isinstance(part, ast.FormattedValue):
            return (ast.literal_eval(part),)
        value = self._value(part.value, names)
        spec = self._value(part.format_spec, names) if part.format_spec else Text(())
        if isinstance(value, Text) and part.conversion < 0 and not part.format_spec:
            return value.pieces
        if isinstance(value, GivenArgument) and isinstance(spec, Text) and Placeholder not in map(type, spec.pieces):
            conversion = chr(part.conversion) if part.conversion >= 0 else None
            return (Placeholder(value.name, conversion, "".join(map(str, spec.pieces))),)
        raise NotExpressible("its text is more than a template")


def _body(function: ast.FunctionDef) -> list[ast.stmt]:
    return [node for node in function.body if not is_filler(node)]


def _parameters(function: ast.FunctionDef) -> list[Parameter]:
    signature = function.args
    if signature.vararg or signature.kwarg or signature.posonlyargs:
        raise NotExpressible("its `__init__` takes any number of arguments")
    positional, defaults = signature.args[1:], parameter_defaults(function)
    given = [*positional, *signature.kwonlyargs]
    return [Parameter(item.arg, item.annotation, defaults[item.arg], item in positional) for item in given]
