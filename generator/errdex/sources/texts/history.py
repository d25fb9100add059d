"""Where each text stands in a file, now and in the commit that last changed the catalog."""

import ast
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from errdex.model import Catalog
from errdex.model.message import wording
from errdex.sources.facts.literals import arguments_of
from errdex.sources.facts.scopes import StatementContext
from errdex.sources.facts.strings import strings_of
from errdex.sources.facts.text_pieces import literal_text
from errdex.sources.facts.visitor import Visitor
from errdex.sources.files.listing import SourceFile
from errdex.system.git import GitRefused, git, repository_roots
from errdex.system.python_syntax import syntax_tree


class Branch(NamedTuple):
    file: Path
    # Less its module, so that it is the same once it has moved.
    function: str
    # Of the `if` or the `except` that it stands in. Without one, the statement before it.
    condition: str
    # Of its own test, such as `not` and `<`. They outlast the renaming of a variable.
    operators: frozenset[type[ast.AST]]


def branches(files: Iterable[tuple[Path, bytes]]) -> dict[str, set[Branch]]:
    """By wording, the branches in which a call is given it."""
    found = defaultdict(set)
    for path, content in files:
        with suppress(SyntaxError, ValueError, RecursionError):
            file = SourceFile(path, "module", True, "", None)
            visitor = Visitor(syntax_tree(content), file, wants_uses=False, wants_notes=False)
            for call, context in visitor.calls:
                for value in arguments_of(call).values():
                    for string in strings_of(value, context.scope):
                        found[wording(literal_text(string.pieces))].add(_branch(path, context))
    return found


def earlier_contents(catalog: Catalog, files: Set[Path]) -> Iterator[tuple[Path, bytes]]:
    """Of those files that have changed since, and of the Python files that were deleted. Without git, of none."""
    for root in repository_roots(catalog.path.parent)[:1]:
        with suppress(GitRefused):
            commit = git(root, "rev-list", "-1", "HEAD", "--", str(catalog.path)).decode().strip() or "HEAD"
            names = git(root, "diff", "--name-only", "-z", "--no-renames", "--diff-filter=MD", commit, "--", "*.py")
            for name in map(os.fsdecode, names.split(b"\0")):
                if root / name in files or not os.path.lexists(root / name):
                    yield root / name, git(root, "cat-file", "blob", f"{commit}:{name}")


def _branch(path: Path, context: StatementContext) -> Branch:
    match context.scope.node, context.node:
        case ast.Module() | ast.ClassDef(), ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            # A constant has nothing to do with its neighbours, so it is known by its name.
            address = f"{context.scope.address}.{name}"
            return Branch(path, address, address, frozenset())
    return Branch(path, context.scope.address, *_condition(context))


def _condition(context: StatementContext) -> tuple[str, frozenset[type[ast.AST]]]:
    _, _, block, position, outer = context
    match outer and outer.node:
        case ast.If(test, body):
            operators = frozenset(type(node) for node in ast.walk(test) if isinstance(node, ast.cmpop | ast.unaryop))
            if body is block:
                return " ".join(_tests_passed(context)), operators
            return f"not {ast.dump(test)}", operators ^ {ast.Not}
        case ast.Try(body, handlers) if caught := [item.type for item in handlers if item.body is block]:
            return " ".join(ast.dump(node) for node in (*body, *caught) if node), frozenset({ast.ExceptHandler})
    return ast.dump(block[position - 1]) if position else "", frozenset()


def _tests_passed(context: StatementContext) -> Iterator[str]:
    """One such as `if fatal` says little without those around it."""
    while outer := context.outer:
        if isinstance(outer.node, ast.If) and outer.node.body is context.block:
            yield ast.dump(outer.node.test)
        context = outer
