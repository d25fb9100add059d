"""The texts that an expression may give, with a labelled placeholder wherever a value goes."""

import ast
import sys
from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import Any

from errdex.model import Placeholder
from errdex.sources.facts.error_calls import ArgumentKey
from errdex.sources.facts.literals import arguments_of, items_of
from errdex.sources.facts.records import Arguments, ConstantReference, InnerText, Piece, Pieces, Span, StringValue
from errdex.sources.facts.scopes import NameScope, last_name, parameter_defaults
from errdex.sources.facts.text_pieces import (
    MOST_FORMS,
    as_template,
    is_phrase,
    label_of_name,
    template_style,
    written_text,
)
from errdex.sources.facts.translation_calls import (
    KEYWORDS,
    KNOWN_WRAPPERS,
    TranslationCall,
    gives_its_text,
    may_wrap_text,
    translation_call,
)
from errdex.sources.facts.variables import SometimesAdded, is_surely_assigned, values_of

# Python 3.14 adds t-strings, which have the same parts as f-strings.
INTERPOLATED = (ast.JoinedStr, getattr(ast, "TemplateStr", ast.JoinedStr))
_DEEPEST = 40
_VERBATIM = (-1, ord("s"))
# A text, and the expression that spells it.
_Text = tuple[Pieces, ast.expr]
# The texts that each item of a list may be. None stands for items that only some runs add.
_Items = list[list[Pieces] | None]


def strings_of(node: ast.expr, scope: NameScope) -> list[StringValue]:
    """Empty if nothing of its text is known."""
    found = dict.fromkeys(_StringEvaluator(scope).read(node))
    return [StringValue(pieces, Span.of(source)) for pieces, source in found if not is_unknown(pieces)]


def returned_forms(node: ast.expr, scope: NameScope) -> list[Pieces]:
    """What a `return` gives, in terms of its function's parameters, and with a placeholder for what is not known."""
    return [pieces for pieces, _ in _StringEvaluator(scope, keeps_parameters=True).read(node)]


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

    def read(self, node: ast.expr) -> list[_Text]:
        self._steps_left -= 1
        self._depth += 1
        found = self._known(node) if self._depth <= _DEEPEST and self._steps_left > 0 else None
        self._depth -= 1
        return found[:MOST_FORMS] if found else [_unknown(node)]

    def _each(self, nodes: Iterable[ast.expr]) -> list[_Text]:
        return [text for node in nodes for text in self.read(node)]

    def _forms(self, node: ast.expr) -> list[Pieces]:
        return [pieces for pieces, _ in self.read(node)]

    def _known(self, node: Any) -> list[_Text] | None:
        kind = type(node)
        if kind is ast.Constant:
            text = node.value.decode(errors="replace") if type(node.value) is bytes else node.value
            return [((text,), node)] if type(text) is str else None
        if kind is ast.Name or kind is ast.Attribute:
            is_variable = kind is ast.Name and self._scope.is_function and node.id in self._scope.names
            return (is_variable and self._variable(node)) or self._constant(node)
        if kind is ast.Call:
            return self._call(node)
        if kind in INTERPOLATED:
            return [(tuple(map(self._part, node.values)), node)]
        match node:
            case ast.BinOp(left, ast.Add(), right):
                return _concatenated([self._forms(left), self._forms(right)], node)
            case ast.BinOp(left, ast.Mod(), right):
                return self._filled(
                    left, "%", dict([(0, right), *(() if type(right) is ast.List else items_of(right))])
                )
            case ast.IfExp(_, first, second):
                return self._each([first, second])
            case ast.BoolOp(ast.Or(), values):
                return self._each(values)
            case ast.NamedExpr(_, value) | ast.Await(value):
                return self.read(value)
        return None

    def _part(self, part: Any) -> Piece:
        """Of an f-string."""
        if type(part) is ast.Constant:
            return str(part.value)
        forms = self._inner(part.value) if part.conversion in _VERBATIM and not part.format_spec else ()
        match forms, part.value:
            case [[str(text)]], ast.Call(ast.Name(name), [ast.Constant()]) if gives_its_text(name):
                return text
        return InnerText(label_of(part.value), forms) if forms else Placeholder(label_of(part.value))

    def _inner(self, node: ast.expr) -> tuple[Pieces, ...]:
        """The forms of a value inside another text; none if nothing of it is known."""
        was_inner, self._is_inner = self._is_inner, True
        forms = self._forms(node)
        self._is_inner = was_inner
        return () if all(map(is_unknown, forms)) else tuple(forms)

    def _arguments(self, given: dict[ArgumentKey, ast.expr]) -> Arguments:
        return tuple([(key, forms) for key, value in given.items() if (forms := self._inner(value))])

    def _filled(self, template: ast.expr, style: str, given: dict[ArgumentKey, ast.expr]) -> list[_Text]:
        labels, texts = [label_of(given[key]) for key in given if type(key) is int], self._arguments(given)
        return [(as_template(pieces, style, labels, texts), source) for pieces, source in self.read(template)]

    def _translated(self, node: ast.Call, row: TranslationCall) -> list[_Text]:
        values, templates = arguments_of(node), []
        for position, parameter in enumerate(row.parameters):
            keys: tuple[ArgumentKey, ...] = (position, *KEYWORDS.get(parameter, ()))
            given = next((values.pop(key) for key in keys if key in values), None)
            if given and parameter in ("message", "plural"):
                templates.append(given)
            elif given and parameter not in KEYWORDS:
                values[parameter] = given
        values = {key - len(row.parameters) if type(key) is int else key: value for key, value in values.items()}
        found = []
        for template in templates:
            texts = self.read(template)
            if values:
                # Some libraries take options there, and others fill in braces.
                text = "".join(written_text(pieces) for pieces, _ in texts)
                style = (
                    template_style(text, 0 in values, [key for key in values if type(key) is str])
                    if text
                    else row.style
                )
                texts = self._filled(template, style, values) if style else texts
            found += texts
        return found

    def _call(self, node: ast.Call) -> list[_Text] | None:
        name, address = last_name(node.func), self._address(node.func)
        if row := translation_call(name, address):
            return self._translated(node, row)
        if name in KNOWN_WRAPPERS:
            return self._each(node.args[:1])
        if type(node.func) is ast.Attribute:
            match name, node.args:
                case "format" | "format_map", _:
                    return self._filled(node.func.value, "{", arguments_of(node))
                case ("strip" | "lstrip" | "rstrip" | "expandtabs", []) | ("encode" | "decode", [] | [ast.Constant()]):
                    return self.read(node.func.value)
                case "strip" | "lstrip" | "rstrip", [ast.Constant(str(signs))] if signs.isspace():
                    return self.read(node.func.value)
                # It masks or shortens a value.
                case "replace", [ast.Name() | ast.Attribute() | ast.Call(), _]:
                    return self.read(node.func.value)
                case "join", [items]:
                    return self._joined(node, node.func.value, items)
        if not address and type(node.func) is ast.Name and (owner := self._scope.owner_of(name)):
            # A function that is defined inside another.
            address = f"{owner.address}.{name}"
        if address and self._may_be_own(address):
            arguments = self._arguments(arguments_of(node))
            return [((ConstantReference(address, arguments=arguments, label=label_of(node)),), node)]
        if node.args and may_wrap_text(name):
            return [text for text in self.read(node.args[0]) if is_phrase(text[0])]
        return None

    def _joined(self, node: ast.Call, glue_node: ast.expr, items: ast.expr) -> list[_Text]:
        glue = [("\n",)] if self._scope.address_of(glue_node) == "os.linesep" else self._forms(glue_node)
        found, optional = [], list[_Text]()
        for listed in self._lists(items, optional):
            parts: list[Sequence[Pieces]] = []
            for forms in listed:
                parts += [[(Placeholder("value"),)]] if forms is None else [glue, forms] if parts else [forms]
            found += _concatenated(parts, node)
        if isinstance(items, ast.List | ast.Tuple) or any(is_phrase(pieces) for pieces, _ in found):
            return found
        # A list of the problems that were found: each is a message, and the whole is not known.
        problems = [text for text in optional if is_phrase(text[0])]
        return problems and [_unknown(node), *problems]

    def _lists(self, node: ast.expr, optional: list[_Text], depth: int = 0) -> list[_Items]:
        """The lists that an expression may give. What only some runs add is put into `optional`."""
        self._steps_left -= 1
        match node:
            case _ if depth > _DEEPEST or self._steps_left < 0:
                pass
            case ast.List(items) | ast.Tuple(items):
                return [[*map(self._forms, items)]]
            case ast.BinOp(start, _, SometimesAdded(parts=parts)):
                lists = self._lists(start, optional, depth + 1)
                optional += self._each(item for part in parts for item in getattr(part, "elts", ()))
                return [listed if listed[-1:] == [None] else [*listed, None] for listed in lists]
            case ast.BinOp(left, ast.Add(), right):
                pairs = product(*(self._lists(side, optional, depth + 1) for side in (left, right)))
                return [first + second for first, second in islice(pairs, MOST_FORMS)]
            case ast.Call(ast.Attribute(text, "split" | "splitlines"), []) | ast.Call(
                ast.Attribute(attr="wrap"), [text, *_]
            ):
                return [[self._forms(text)]]
            case ast.Name() if values := values_of(node):
                return [listed for value in values for listed in self._lists(value, optional, depth + 1)]
        return [[[(Placeholder(label_of(node)),)]]]

    def _variable(self, node: ast.Name) -> list[_Text]:
        found = self._each(values_of(node))
        if is_surely_assigned(node):
            return found
        if self._keeps_parameters and node.id in parameter_defaults(self._scope.node):
            return [*found, ((ConstantReference(node.id),), node)]
        if self._is_inner:
            return found and [_unknown(node), *found]
        default = parameter_defaults(self._scope.node).get(node.id)
        return found + self.read(default) if default else found

    def _constant(self, node: ast.expr) -> list[_Text] | None:
        # An instance or a subclass may have another value than the class does.
        is_member = type(node) is ast.Attribute and getattr(node.value, "id", "") in ("self", "cls")
        if self._is_inner and is_member and not last_name(node).isupper():
            return None
        address = self._address(node)
        return [((ConstantReference(address),), node)] if address else None

    def _address(self, node: ast.expr) -> str | None:
        return self._scope.member_address(node) or self._scope.address_of(node)

    def _may_be_own(self, address: str) -> bool:
        top = address.partition(".")[0]
        return top not in sys.stdlib_module_names or top == self._scope.address.partition(".")[0]


def _concatenated(parts: list[Sequence[Pieces]], node: ast.expr) -> list[_Text]:
    return [(sum(forms, ()), node) for forms in islice(product(*parts), MOST_FORMS)]


def _unknown(node: ast.expr) -> _Text:
    return (Placeholder(label_of(node)),), node


def is_unknown(pieces: Pieces) -> bool:
    return all(type(piece) is Placeholder for piece in pieces)
