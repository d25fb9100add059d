"""The texts that an expression may give, with a labelled placeholder wherever a value goes."""

import ast
import re
from collections.abc import Iterable, Sequence
from itertools import islice, product
from string import Formatter

from errdex.model import Placeholder
from errdex.sources.assignments import assigned_before
from errdex.sources.facts import ConstantReference, Pieces, Span, StringValue
from errdex.sources.scopes import BlockLocation, NameScope

_MOST_FORMS = 8
_DEEPEST = 40
# Functions that give their argument's text, or its translation, and the positions of those arguments.
_TRANSPARENT = {
    **dict.fromkeys(
        ["_", "__", "N_", "_l", "gettext", "ugettext", "gettext_lazy", "lazy_gettext", "gettext_noop"], (0,)
    ),
    **dict.fromkeys(["dedent", "cleandoc", "fill", "str"], (0,)),
    **dict.fromkeys(["pgettext", "pgettext_lazy", "dgettext"], (1,)),
    **dict.fromkeys(["ngettext", "ungettext", "ngettext_lazy"], (0, 1)),
    **dict.fromkeys(["npgettext", "dngettext"], (1, 2)),
}
_PERCENT = re.compile(r"%(?:\(([^)]*)\))?[-#0+ ]*[\d*]*(?:\.[\d*]*)?[hlL]?([a-zA-Z%])")


def strings_of(node: ast.expr, scope: NameScope, location: BlockLocation | None) -> list[StringValue]:
    """Empty if nothing of its text is known."""
    found = _StringEvaluator(scope).read(node, location, 0)
    return [string for string in dict.fromkeys(found) if not all(type(piece) is Placeholder for piece in string.pieces)]


def as_template(pieces: Pieces, style: str, labels: Sequence[str] = ()) -> Pieces:
    """The pieces once `%` or `.format` has been applied to them. `labels` name the values given by position."""
    unused = iter(labels)

    def placeholder(key: str | None) -> Placeholder:
        if key and key.isdigit():
            return Placeholder(labels[int(key)] if int(key) < len(labels) else "value")
        return Placeholder(label_of_name(re.split(r"[.\[]", key)[0]) if key else next(unused, "value"))

    result: list[str | Placeholder | ConstantReference] = []
    for piece in pieces:
        if isinstance(piece, ConstantReference):
            result.append(piece._replace(style=piece.style or style))
        elif isinstance(piece, Placeholder):
            result.append(piece)
        elif style == "%":
            parts = _PERCENT.split(piece)
            for text, key, kind in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
                result += [text, "%" if kind == "%" else placeholder(key)]
            result.append(parts[-1])
        else:
            try:
                fields = list(Formatter().parse(piece))
            except ValueError:
                fields = [(piece, None, None, None)]
            for text, key, _, _ in fields:
                result += [text] if key is None else [text, placeholder(key)]
    return tuple(result)


def label_of(node: ast.expr) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return label_of_name(name)
        case ast.Call(ast.Name("str" | "repr" | "list" | "sorted") | ast.Attribute(attr="join"), [inner, *_]):
            return label_of(inner)
        case ast.Call(ast.Attribute(inner), []) | ast.Call(inner) | ast.Subscript(inner) | ast.Starred(inner):
            return label_of(inner)
    return "value"


def label_of_name(name: str) -> str:
    return name.strip("_") if name.strip("_").isidentifier() else "value"


class _StringEvaluator:
    def __init__(self, scope: NameScope) -> None:
        self._scope = scope
        # A long run of `text += …` under conditions could otherwise be read along every path.
        self._steps_left = 2000

    def read(self, node: ast.expr, location: BlockLocation | None, depth: int) -> list[StringValue]:
        self._steps_left -= 1
        found = self._known(node, location, depth + 1) if depth < _DEEPEST and self._steps_left > 0 else None
        return (found or [])[:_MOST_FORMS] or [StringValue((Placeholder(label_of(node)),), _span(node))]

    def _known(self, node: ast.expr, location: BlockLocation | None, depth: int) -> list[StringValue] | None:
        def each(nodes: Iterable[ast.expr]) -> list[StringValue]:
            return [string for inner in nodes for string in self.read(inner, location, depth)]

        def joined(nodes: Iterable[ast.expr]) -> list[StringValue]:
            combinations = islice(product(*(each([inner]) for inner in nodes)), _MOST_FORMS)
            return [StringValue(sum((part.pieces for part in parts), ()), _span(node)) for parts in combinations]

        def filled(template: ast.expr, style: str, values: Iterable[ast.expr]) -> list[StringValue]:
            labels = [*map(label_of, values)]
            return [StringValue(as_template(pieces, style, labels), span) for pieces, span in each([template])]

        match node:
            case ast.Constant(str(text)):
                return [StringValue((text,), _span(node))]
            case ast.JoinedStr(parts):
                pieces = (
                    Placeholder(label_of(part.value))
                    if isinstance(part, ast.FormattedValue)
                    else ast.literal_eval(part)
                    for part in parts
                )
                return [StringValue(tuple(pieces), _span(node))]
            case ast.BinOp(left, ast.Add(), right):
                return joined([left, right])
            case ast.BinOp(left, ast.Mod(), right):
                return filled(left, "%", right.elts if isinstance(right, ast.Tuple) else [right])
            case ast.IfExp(_, first, second):
                return each([first, second])
            case ast.BoolOp(ast.Or(), values):
                return each(values)
            case ast.Call(ast.Attribute(template, "format" | "format_map"), values):
                return filled(template, "{", values)
            case ast.Call(ast.Attribute(text_node, "strip" | "lstrip" | "rstrip"), []):
                return each([text_node])
            case ast.Call(ast.Attribute(ast.Constant(str()) as glue, "join"), [ast.List(items) | ast.Tuple(items)]):
                return joined([part for item in items for part in (glue, item)][1:])
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), values) if name in _TRANSPARENT:
                return each(values[at] for at in _TRANSPARENT[name] if at < len(values))
            case ast.Name(name) if self._scope.is_function and name in self._scope.names and location:
                return self._variable(name, location, depth) or self._constant(node)
            case ast.Name() | ast.Attribute():
                return self._constant(node)
        return None

    def _variable(self, name: str, location: BlockLocation, depth: int) -> list[StringValue]:
        assigned, is_sure = assigned_before(name, location)
        found = [string for value, where in assigned for string in self.read(value, where, depth)]
        if not is_sure and (default := _default_of(name, self._scope.node)):
            found += self.read(default, None, depth)
        return found

    def _constant(self, node: ast.expr) -> list[StringValue] | None:
        address, owner = self._scope.address_of(node), self._scope.parent
        match node:
            case ast.Attribute(ast.Name("self" | "cls"), name) if owner and isinstance(owner.node, ast.ClassDef):
                address = f"{owner.address}.{name}"
        return [StringValue((ConstantReference(address),), _span(node))] if address else None


def _default_of(name: str, function: ast.AST) -> ast.expr | None:
    given: ast.arguments = function.args  # type: ignore[attr-defined]
    positional = zip(reversed([*given.posonlyargs, *given.args]), reversed(given.defaults), strict=False)
    pairs = (*positional, *zip(given.kwonlyargs, given.kw_defaults, strict=True))
    return next((default for parameter, default in pairs if parameter.arg == name), None)


def _span(node: ast.expr) -> Span:
    return Span.of(node) if hasattr(node, "lineno") else Span(1, 0, 1, 0)
