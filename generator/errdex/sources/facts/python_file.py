"""Turns the nodes that the visitor set aside into one file's facts."""

import ast
from collections.abc import Iterator

from errdex.model.message import wording
from errdex.sources.facts.calls import call_facts
from errdex.sources.facts.classes import class_facts
from errdex.sources.facts.codes import StringSearch, may_hold_code
from errdex.sources.facts.definitions import add_constants, add_text_functions, exported_names
from errdex.sources.facts.literals import dedent_if_triple_quoted, written_form
from errdex.sources.facts.records import CodeFact, FileFacts, Query
from errdex.sources.facts.strings import strings_of
from errdex.sources.facts.text_pieces import literal_text
from errdex.sources.facts.uses import use_facts
from errdex.sources.facts.visitor import Visitor
from errdex.sources.files.listing import SourceFile
from errdex.system.python_syntax import syntax_tree


def python_facts(file: SourceFile, text: str, query: Query) -> FileFacts:
    visitor = Visitor(syntax_tree(text), file, query.wants_uses, query.wants_uses or query.seeks_codes)
    top, lines = visitor.top, text.split("\n")
    for node, _, is_handled in visitor.strings:
        if not is_handled and "\n" in written_form(node):
            dedent_if_triple_quoted(node, lines)
    facts = FileFacts(file.path, file.module, file.is_own, stars=top.stars, exported=exported_names(top))
    facts.names = {
        name: top.address_of(bound) if isinstance(bound, ast.expr) else bound for name, bound in top.names.items()
    }
    facts.classes = list(class_facts(visitor))
    facts.uses = list(use_facts(visitor)) if query.wants_uses else []
    if query.seeks_codes:
        facts.codes = _codes(visitor, StringSearch(query, file.path, lines), query)
    if file.is_own:
        facts.calls = sorted(call_facts(visitor, query.message_tables), key=lambda fact: fact.span)
        facts.has_ignore_mark = "errdex:" in text
        add_text_functions(visitor, facts)
        add_constants(visitor, facts)
        facts.wordings = {*map(wording, {*_texts(visitor)})} & query.wordings if query.wordings else set()
    return facts


def _texts(visitor: Visitor) -> Iterator[str]:
    for node, context, _ in visitor.strings:
        if type(node) is ast.BinOp:
            yield from (literal_text(string.pieces) for string in strings_of(node, context.scope))
        # A docstring that quotes a message does not give it.
        elif type(context.node) is not ast.Expr or context.node.value is not node:
            yield written_form(node)


def _codes(visitor: Visitor, search: StringSearch, query: Query) -> list[CodeFact]:
    found = [
        fact
        for node, context, is_handled in visitor.strings
        if not isinstance(node, ast.BinOp) and may_hold_code(query, written_form(node))
        for fact in search.codes_in(node, context, is_handled)
    ]
    return sorted(found, key=lambda fact: fact.place[1:3])
