"""Turns the nodes that the visitor set aside into one file's facts."""

import ast
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from errdex.model.message import wording, wording_of
from errdex.sources.assignments import assigned_before
from errdex.sources.codes import StringSearch, may_hold_code
from errdex.sources.facts import (
    Borrowed,
    CallShape,
    ClassFact,
    CodeFact,
    FileFacts,
    Phrase,
    Query,
    RaiseFact,
    Role,
    Signature,
    Span,
    UseFact,
)
from errdex.sources.listing import SourceFile
from errdex.sources.phrases import as_template, phrases_of
from errdex.sources.scopes import NameScope
from errdex.sources.walking import Site, Walk, base_addresses

MESSAGE_PARAMETERS = ("message", "msg")
_MESSAGE_ATTRIBUTES = (*MESSAGE_PARAMETERS, "_message", "default_message", "default_detail", "message_template")
_NEVER_TEXT = (ast.List, ast.Dict, ast.Tuple, ast.Set, ast.Lambda, ast.Subscript, ast.Name, ast.Attribute)


def python_facts(file: SourceFile, text: str, query: Query) -> FileFacts:
    with warnings.catch_warnings(action="ignore"):
        walk = Walk(ast.parse(text), file, query.wants_uses)
    top = walk.top
    facts = FileFacts(file.path, file.module, file.is_own, stars=top.stars)
    facts.names = {name: None if bound is None else top.address_of(ast.Name(name)) for name, bound in top.names.items()}
    facts.classes = list(_classes(walk))
    facts.uses = list(_uses(walk)) if query.wants_uses else []
    if query.code_pattern or query.codes:
        facts.codes = _codes(walk, StringSearch(query, file.path, text), query)
    if file.is_own:
        facts.raises = [fact for site in walk.raises for fact in _raises(site)]
        facts.constants = {address: phrases[0].pieces for address, phrases in _constants(walk) if phrases}
        facts.wordings = set(_wordings(walk)) & query.wordings if query.wordings else set()
    return facts


def _classes(walk: Walk) -> Iterator[ClassFact]:
    statements = defaultdict(list)
    for site in (*walk.assignments, *walk.calls, *walk.returns):
        statements[site.scope.parent if site.scope.is_function else site.scope].append(site)
    for site, scope, bases in walk.classes:
        node = site.node
        if node.bases:
            methods = [item for item in node.body if isinstance(item, ast.FunctionDef)]
            signatures = {
                item.name: _signature(item) for item in methods if item.name == "__init__" or item.decorator_list
            }
            yield ClassFact(
                scope.address,
                Span.of(node),
                tuple(bases or base_addresses(node, site.scope)),
                (ast.get_docstring(node) or "").strip().partition("\n\n")[0] or None,
                signatures,
                [phrase for inner in statements[scope] for phrase in _own_phrases(inner)],
                has_code="code" in scope.names
                or any("code" in (*item.positional, *item.keyword_only) for item in signatures.values()),
                is_stub=all(
                    isinstance(item, ast.Expr) and getattr(item.value, "value", None) is ... for item in node.body
                ),
            )
    for site in statements[walk.top]:
        match site.node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("type"), [_, ast.Tuple(parents), _])):
                made_from = tuple(map(walk.top.address_of, parents))
                yield ClassFact(f"{walk.top.address}.{name}", Span.of(site.node), made_from, None, {}, [], False, False)


def _signature(method: ast.FunctionDef) -> Signature:
    is_static = any(getattr(decorator, "id", None) == "staticmethod" for decorator in method.decorator_list)
    positional = [*method.args.posonlyargs, *method.args.args][not is_static :]
    return Signature(tuple(item.arg for item in positional), tuple(item.arg for item in method.args.kwonlyargs))


def _own_phrases(site: Site) -> list[Phrase]:
    """What a statement of a class, or of one of its methods, makes its text from."""
    method = getattr(site.scope.node, "name", "") if site.scope.is_function else None
    match method, site.node:
        case (
            None | "__init__" | "__post_init__",
            ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value),
        ):
            name = getattr(target, "attr" if method else "id", None)
            found = phrases_of(value, site.scope, site.trail) if name in _MESSAGE_ATTRIBUTES else []
            return found if method else [_as_either_template(phrase) for phrase in found]
        case "__str__", ast.Return(ast.expr() as value):
            return phrases_of(value, site.scope, site.trail)
        case (str(), ast.Return(ast.Call(ast.Name("cls")) as call)) | (
            "__init__" | "__post_init__",
            ast.Expr(ast.Call() as call),
        ):
            named = [keyword.value for keyword in call.keywords if keyword.arg in MESSAGE_PARAMETERS]
            texts = (phrases_of(value, site.scope, site.trail) for value in named or call.args)
            return next(filter(None, texts), [])
    return []


def _as_either_template(phrase: Phrase) -> Phrase:
    """A class's `message` attribute is mostly filled in by a base, with `%` or with `.format`."""
    text = "".join(piece for piece in phrase.pieces if isinstance(piece, str))
    style = "%" if "%(" in text or "%s" in text else "{" if "{" in text else ""
    return phrase._replace(pieces=as_template(phrase.pieces, style)) if style else phrase


def _raises(site: Site) -> Iterator[RaiseFact]:
    raised, scope = site.node.exc, site.scope
    made = [(raised, site.trail)]
    if isinstance(raised, ast.Name) and scope.is_function and scope.names.get(raised.id, "") is None:
        # The variable of an `except` clause has no assignment, and raising it again says nothing new.
        made = [(value, trail) for value, trail in assigned_before(raised.id, site.trail)[0]]
    for node, trail in made:
        if isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "with_traceback":
            node = node.func.value  # type: ignore[attr-defined]
        if isinstance(node, ast.Call):
            values: dict[int | str, ast.expr] = dict(enumerate(node.args))
            values |= {keyword.arg or "**": keyword.value for keyword in node.keywords}
            arguments = {key: phrases_of(value, scope, trail) for key, value in values.items()}
            yield RaiseFact(scope.address_of(node.func), Span.of(node), arguments)
        elif address := scope.address_of(node):
            yield RaiseFact(address, Span.of(node), {})


def _constants(walk: Walk) -> Iterator[tuple[str, list[Phrase]]]:
    for node, scope, trail in walk.assignments:
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if isinstance(target, ast.Name) and not scope.is_function and not isinstance(node.value, _NEVER_TEXT):
            yield f"{scope.address}.{target.id}", phrases_of(node.value, scope, trail)


def _wordings(walk: Walk) -> Iterator[str]:
    for node, site, _ in walk.strings:
        if type(node) is ast.Constant:
            # A docstring that quotes a message does not give it.
            if getattr(site.node, "value", None) is not node or type(site.node) is not ast.Expr:
                yield wording(str(node.value))
        else:
            for phrase in phrases_of(node, site.scope, None):
                yield wording_of("{}" if isinstance(piece, Borrowed) else piece for piece in phrase.pieces)


def _codes(walk: Walk, search: StringSearch, query: Query) -> list[CodeFact]:
    found = [
        fact
        for node, site, is_handled in walk.strings
        if type(node) is ast.JoinedStr or (type(node) is ast.Constant and may_hold_code(query, str(node.value)))
        for fact in search.codes_in(node, site, is_handled)
    ]
    return sorted(found, key=lambda fact: fact.place[1:3])


def _uses(walk: Walk) -> Iterator[UseFact]:
    for address, alias in walk.imported:
        yield UseFact(address, Span.of(alias), Role.HANDLED, None)
    for node, scope, role, call in walk.uses:
        if (found := _imported_address(node, scope, walk.top)) and not found.startswith("builtins."):
            yield UseFact(found, Span.of(node), role, _shape(call) if call else None)


def _imported_address(node: Any, scope: NameScope, top: NameScope) -> str | None:
    """None for the module's own names too, since none of those is the generated package's."""
    head = node
    while type(head) is ast.Attribute:
        head = head.value
    owner = scope.owner_of(head.id)
    is_imported = owner.names[head.id] is not None if owner else bool(top.stars)
    return scope.address_of(node) if is_imported else None


def _shape(call: ast.Call) -> CallShape:
    positional = sum(type(argument) is not ast.Starred for argument in call.args)
    keywords = tuple(sys.intern(keyword.arg) for keyword in call.keywords if keyword.arg)
    last_line = call.end_lineno or call.lineno
    return CallShape(positional, keywords, positional < len(call.args), len(keywords) < len(call.keywords), last_line)
