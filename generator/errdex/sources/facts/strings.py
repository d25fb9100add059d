"""The texts that an expression may give, with a labelled placeholder wherever a value goes."""

import ast
import sys
from collections.abc import Iterable
from itertools import islice, product
from typing import Any

from errdex.model import Placeholder
from errdex.sources.facts.assignments import SOMETIMES_ADDED, additions_within, assigned_before
from errdex.sources.facts.records import (
    Arguments,
    ConstantReference,
    GivenText,
    InnerText,
    Piece,
    Pieces,
    Span,
    StringValue,
)
from errdex.sources.facts.scopes import BlockLocation, NameScope, last_name, parameter_defaults
from errdex.sources.facts.text_pieces import (
    MOST_FORMS,
    as_template,
    is_phrase,
    label_of_name,
    template_style,
    written_text,
)
from errdex.sources.facts.translation_calls import KEYWORDS, TranslationCall, translation_call
from errdex.sources.facts.wrapping_calls import KNOWN_WRAPPERS, gives_its_text, may_wrap_text

# Python 3.14 adds t-strings, which have the same parts as f-strings.
INTERPOLATED = (ast.JoinedStr, getattr(ast, "TemplateStr", ast.JoinedStr))
_DEEPEST = 40
_VERBATIM = (-1, ord("s"))
_Location = BlockLocation | None
# The texts that each item of a list may be. None stands for items that only some runs add.
_Items = list[list[Pieces] | None]


def strings_of(node: ast.expr, scope: NameScope, location: BlockLocation | None) -> list[StringValue]:
    """Empty if nothing of its text is known. Without a location, the values inside it are not followed."""
    found = _StringEvaluator(scope).read(node, location)
    return [string for string in dict.fromkeys(found) if not _is_unknown(string.pieces)]


def returned_forms(node: ast.expr, scope: NameScope, location: BlockLocation) -> list[Pieces]:
    """What a `return` gives, in terms of its function's parameters, and with a placeholder for what is not known."""
    return [string.pieces for string in _StringEvaluator(scope, keeps_parameters=True).read(node, location)]


def label_of(node: ast.expr) -> str:
    if name := last_name(node):
        return label_of_name(name)
    match node:
        case ast.Call(ast.Name("str" | "repr" | "list" | "sorted") | ast.Attribute(attr="join"), [inner, *_]):
            return label_of(inner)
        case ast.Call(ast.Attribute(inner), []) | ast.Call(inner) | ast.Subscript(inner) | ast.Starred(inner):
            return label_of(inner)
    return "value"


class _StringEvaluator:
    def __init__(self, scope: NameScope, keeps_parameters: bool = False) -> None:
        self._scope = scope
        self._keeps_parameters = keeps_parameters
        # Inside another text, a value counts only if all that it may be is known.
        self._is_inner = False
        self._depth = 0
        # A long run of `text += …` under conditions could otherwise be read along every path.
        self._steps_left = 2000

    def read(self, node: ast.expr, location: _Location) -> list[StringValue]:
        self._steps_left -= 1
        self._depth += 1
        found = self._known(node, location) if self._depth <= _DEEPEST and self._steps_left > 0 else None
        self._depth -= 1
        return found[:MOST_FORMS] if found else [StringValue((Placeholder(label_of(node)),), _span(node))]

    def _each(self, nodes: Iterable[ast.expr], location: _Location) -> list[StringValue]:
        return [string for node in nodes for string in self.read(node, location)]

    def _forms(self, node: ast.expr, location: _Location) -> list[Pieces]:
        return [string.pieces for string in self.read(node, location)]

    def _known(self, node: Any, location: _Location) -> list[StringValue] | None:
        kind = type(node)
        if kind is ast.Constant:
            text = node.value.decode(errors="replace") if type(node.value) is bytes else node.value
            return [StringValue((text,), _span(node))] if type(text) is str else None
        if kind is ast.Name or kind is ast.Attribute:
            is_variable = kind is ast.Name and self._scope.is_function and node.id in self._scope.names
            return (is_variable and location and self._variable(node, location)) or self._constant(node)
        if kind is ast.Call:
            return self._call(node, location)
        if kind in INTERPOLATED:
            return [StringValue(tuple([self._part(part, location) for part in node.values]), _span(node))]
        match node:
            case ast.BinOp(left, ast.Add(), right):
                return _concatenated([self._forms(left, location), self._forms(right, location)], node)
            case ast.BinOp(left, ast.Mod(), ast.Dict(keys, values)):
                named = {str(getattr(key, "value", "")): value for key, value in zip(keys, values, strict=True)}
                return self._filled(left, "%", [node.right], named, location)
            case ast.BinOp(left, ast.Mod(), ast.Call(ast.Name("dict")) as call):
                return self._filled(left, "%", [call], _keywords(call), location)
            case ast.BinOp(left, ast.Mod(), right):
                return self._filled(left, "%", right.elts if isinstance(right, ast.Tuple) else [right], {}, location)
            case ast.IfExp(_, first, second):
                return self._each([first, second], location)
            case ast.BoolOp(ast.Or(), values):
                return self._each(values, location)
            case ast.NamedExpr(_, value) | ast.Await(value):
                return self.read(value, location)
        return None

    def _part(self, part: Any, location: _Location) -> Piece:
        """Of an f-string."""
        if type(part) is ast.Constant:
            return str(part.value)
        forms = self._inner(part.value, location) if part.conversion in _VERBATIM and not part.format_spec else ()
        match part.value, forms:
            case ast.Call(ast.Name(name), [ast.Constant()]), [[str(text)]] if gives_its_text(name):
                return text
        return InnerText(label_of(part.value), forms) if forms else Placeholder(label_of(part.value))

    def _inner(self, node: ast.expr, location: _Location) -> tuple[Pieces, ...]:
        """The forms of a value inside another text; none if nothing of it is known."""
        if location is None:
            return ()
        was_inner, self._is_inner = self._is_inner, True
        forms = self._forms(node, location)
        self._is_inner = was_inner
        return () if all(map(_is_unknown, forms)) else tuple(forms)

    def _arguments(self, values: list[ast.expr], named: dict[str, ast.expr], location: _Location) -> Arguments:
        given: list[tuple[int | str, ast.expr]] = [*enumerate(values), *named.items()]
        return tuple([(key, forms) for key, value in given if (forms := self._inner(value, location))])

    def _filled(
        self, template: ast.expr, style: str, values: list[ast.expr], named: dict[str, ast.expr], location: _Location
    ) -> list[StringValue]:
        labels, texts = [*map(label_of, values)], self._arguments(values, named, location)
        found = self.read(template, location)
        return [StringValue(as_template(pieces, style, labels, texts), span) for pieces, span in found]

    def _translated(self, node: ast.Call, row: TranslationCall, location: _Location) -> list[StringValue]:
        named = {keyword.arg or "**": keyword.value for keyword in node.keywords}
        bound = dict(zip(row.parameters, node.args, strict=False))
        for parameter in row.parameters[len(node.args) :]:
            if keyword := next((word for word in KEYWORDS.get(parameter, ()) if word in named), None):
                bound[parameter] = named.pop(keyword)
        named |= {parameter: value for parameter, value in bound.items() if parameter not in KEYWORDS}
        values = node.args[len(row.parameters) :]
        found = []
        for template in filter(None, map(bound.get, ("message", "plural"))):
            strings = self.read(template, location)
            if values or named:
                # Some libraries take options there, and others fill in braces.
                text = "".join(written_text(string.pieces) for string in strings)
                style = template_style(text, bool(values), named) if text else row.style
                strings = self._filled(template, style, values, named, location) if style else strings
            found += strings
        return found

    def _call(self, node: ast.Call, location: _Location) -> list[StringValue] | None:
        name, address = last_name(node.func), self._address(node.func)
        if row := translation_call(name, address):
            return self._translated(node, row, location)
        if name in KNOWN_WRAPPERS:
            return self._each(node.args[:1], location)
        if type(node.func) is ast.Attribute:
            match name, node.args:
                case "format" | "format_map", values:
                    return self._filled(node.func.value, "{", values, _keywords(node), location)
                case ("strip" | "lstrip" | "rstrip" | "expandtabs", []) | ("encode" | "decode", [] | [ast.Constant()]):
                    return self.read(node.func.value, location)
                case "strip" | "lstrip" | "rstrip", [ast.Constant(str(signs))] if signs.isspace():
                    return self.read(node.func.value, location)
                # It masks or shortens a value.
                case "replace", [ast.Name() | ast.Attribute() | ast.Call(), _]:
                    return self.read(node.func.value, location)
                case "join", [items]:
                    return self._joined(node, node.func.value, items, location)
        if not address and type(node.func) is ast.Name and (owner := self._scope.owner_of(name)):
            # A function that is defined inside another.
            address = f"{owner.address}.{name}"
        if address and self._may_be_own(address):
            arguments = self._arguments(node.args, _keywords(node), location)
            return [StringValue((ConstantReference(address, arguments=arguments, label=label_of(node)),), _span(node))]
        if node.args and may_wrap_text(name):
            return [string for string in self.read(node.args[0], location) if is_phrase(string.pieces)]
        return None

    def _joined(self, node: ast.Call, glue_node: ast.expr, items: ast.expr, location: _Location) -> list[StringValue]:
        glue: list[Pieces] = self._forms(glue_node, location)
        if self._scope.address_of(glue_node) == "os.linesep":
            glue = [("\n",)]
        found, optional = [], list[StringValue]()
        for listed in self._lists(items, location, optional):
            parts: list[list[Pieces]] = []
            for forms in listed:
                parts += [[(Placeholder("value"),)]] if forms is None else [glue, forms] if parts else [forms]
            found += _concatenated(parts, node)
        if isinstance(items, ast.List | ast.Tuple) or any(is_phrase(string.pieces) for string in found):
            return found
        # A list of the problems that were found: each is a message, and the whole is not known.
        problems = [string for string in optional if is_phrase(string.pieces)]
        return problems and [StringValue((Placeholder(label_of(node)),), _span(node)), *problems]

    def _lists(self, node: ast.expr, location: _Location, optional: list[StringValue], depth: int = 0) -> list[_Items]:
        """The lists that an expression may give. What only some runs add is put into `optional`."""
        self._steps_left -= 1
        match node:
            case _ if depth > _DEEPEST or self._steps_left < 0:
                pass
            case ast.List(items) | ast.Tuple(items):
                return [[self._forms(item, location) for item in items]]
            case ast.BinOp(ast.Name(name) as start, ast.Add(), right) if right is SOMETIMES_ADDED and location:
                lists = self._lists(start, location, optional, depth + 1)
                for added, where in additions_within(name, location):
                    optional += self._each(getattr(added, "elts", []), where)
                return [listed if listed[-1:] == [None] else [*listed, None] for listed in lists]
            case ast.BinOp(left, ast.Add(), right):
                pairs = product(*(self._lists(side, location, optional, depth + 1) for side in (left, right)))
                return [first + second for first, second in islice(pairs, MOST_FORMS)]
            case ast.Call(ast.Attribute(text, "split" | "splitlines"), []) | ast.Call(
                ast.Attribute(attr="wrap"), [text, *_]
            ):
                return [[self._forms(text, location)]]
            case ast.Name(name) if location and (assigned := assigned_before(name, location)[0]):
                return [listed for item in assigned for listed in self._lists(*item, optional, depth + 1)]
        return [[[(Placeholder(label_of(node)),)]]]

    def _variable(self, node: ast.Name, location: BlockLocation) -> list[StringValue]:
        assigned, is_sure = assigned_before(node.id, location)
        found = [string for value, where in assigned for string in self.read(value, where)]
        if is_sure:
            return found
        defaults = parameter_defaults(self._scope.node)
        if self._keeps_parameters and node.id in defaults:
            return [*found, StringValue((GivenText(node.id),), _span(node))]
        if self._is_inner:
            return found and [StringValue((Placeholder(label_of(node)),), _span(node)), *found]
        return found + self.read(default, None) if (default := defaults.get(node.id)) else found

    def _constant(self, node: ast.expr) -> list[StringValue] | None:
        # An instance or a subclass may have another value than the class does.
        if self._is_inner and isinstance(node, ast.Attribute) and _is_self(node.value) and not node.attr.isupper():
            return None
        address = self._address(node)
        return [StringValue((ConstantReference(address),), _span(node))] if address else None

    def _address(self, node: ast.expr) -> str | None:
        return self._scope.member_address(node) or self._scope.address_of(node)

    def _may_be_own(self, address: str) -> bool:
        top = address.partition(".")[0]
        return top not in sys.stdlib_module_names or top == self._scope.address.partition(".")[0]


def _concatenated(parts: list[list[Pieces]], node: ast.expr) -> list[StringValue]:
    return [StringValue(sum(forms, ()), _span(node)) for forms in islice(product(*parts), MOST_FORMS)]


def _is_unknown(pieces: Pieces) -> bool:
    return all(type(piece) is Placeholder for piece in pieces)


def _is_self(node: ast.expr) -> bool:
    return type(node) is ast.Name and node.id in ("self", "cls")


def _keywords(call: ast.Call) -> dict[str, ast.expr]:
    return {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}


def _span(node: ast.expr) -> Span:
    return Span.of(node) if hasattr(node, "lineno") else Span(1, 0, 1, 0)
