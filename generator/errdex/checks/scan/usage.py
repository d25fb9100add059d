"""What one Python file does with the catalog's errors."""

import ast

from errdex import errors
from errdex.checks.scan.codes import CodeSearch, deprecation, outdated
from errdex.checks.scan.files import SourceFile
from errdex.checks.scan.names import Bindings, Meaning, PackageName, Resolver, bindings_of, origin_of
from errdex.diagnostics import Place
from errdex.model import Catalog, ErrorClass

_HANDLING_CALLS = ("isinstance", "issubclass", "raises", "warns", "suppress", "assertRaises", "startswith")
_HANDLING_KEYS = ("annotation", "returns", "type", "bases", "pattern")
_Scopes = tuple[Bindings, ...]


class Usage:
    def __init__(self, catalog: Catalog, resolver: Resolver, codes: CodeSearch, file: SourceFile) -> None:
        self._catalog = catalog
        self._resolver = resolver
        self._codes = codes
        self._file = file
        self.raised: dict[str, Place] = {}
        # Put in a table, passed as an argument or named by its code: it may be raised from there.
        self.handed_on: set[str] = set()
        assert file.tree
        # Not recursive, since generated or long chained expressions nest deeply.
        waiting: list[tuple[ast.AST, _Scopes, bool]] = [(file.tree, (resolver.top_level(file),), False)]
        while waiting:
            node, scopes, is_handling = waiting.pop()
            waiting += reversed(self._visit(node, scopes, is_handling))

    def _visit(self, node: ast.AST, scopes: _Scopes, is_handling: bool) -> list[tuple[ast.AST, _Scopes, bool]]:
        """Looks at the node, and returns what is left to look at inside it."""
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute() if error := self._error(node, scopes):
                self._check_spelling(self._resolver.expression(node, scopes), node)
                if not is_handling:
                    self.handed_on.add(error.name)
                return []
            case ast.Name(ctx=ast.Load()) | ast.Attribute():
                self._check_spelling(self._resolver.expression(node, scopes), node)
            case ast.ImportFrom(names=aliases):
                for alias in aliases:
                    self._check_spelling(self._resolver.member(origin_of(node, self._file.path), alias.name), alias)
            case ast.Constant(value=str()) | ast.JoinedStr():
                named = list(self._codes.search_string(self._file, node))
                self.handed_on.update(() if is_handling else named)
                pieces = node.values if isinstance(node, ast.JoinedStr) else []
                return [(piece.value, scopes, is_handling) for piece in pieces if isinstance(piece, ast.FormattedValue)]
            case ast.Call(func=callee, args=arguments, keywords=keywords):
                self._check_construction(callee, node, arguments, keywords, scopes)
                is_handling = getattr(callee, "id", getattr(callee, "attr", None)) in _HANDLING_CALLS
            case ast.Raise(exc=ast.Name() | ast.Attribute() as bare):
                self._check_construction(bare, bare, [], [], scopes)
            case ast.ClassDef():
                self._check_subclass(node, scopes)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                scopes = (*scopes, bindings_of(node, self._file.path))
            # A comparison, a docstring or an alias raises nothing.
            case ast.Compare() | ast.Expr(value=ast.Constant()):
                is_handling = True
            case ast.Assign(value=ast.Name() | ast.Attribute()) if len(scopes) == 1:
                is_handling = True
        return [
            (child, scopes, is_handling or key in _HANDLING_KEYS)
            for key, value in ast.iter_fields(node)
            for child in (value if isinstance(value, list) else [value])
            if isinstance(child, ast.AST)
        ]

    def _error(self, node: ast.expr, scopes: _Scopes) -> ErrorClass | None:
        meaning = self._resolver.expression(node, scopes)
        return self._catalog.by_any_name.get(meaning.name) if isinstance(meaning, PackageName) else None

    def _check_spelling(self, meaning: Meaning, node: ast.expr | ast.alias) -> None:
        if not isinstance(meaning, PackageName):
            return
        error = self._catalog.by_any_name.get(meaning.name)
        problem: errors.ErrdexError | None
        if meaning.name in self._catalog.retired and error is None:
            problem = outdated(meaning.name, "retired", self._catalog.retired[meaning.name].use)
        elif error is None:
            is_there = meaning.name in self._catalog.public_names or meaning.name.startswith(("__", "*"))
            problem = None if is_there else errors.UnknownImport(name=meaning.name)
        elif meaning.name in error.renamed_from:
            problem = outdated(meaning.name, f"renamed to {error.name}", error.name)
        else:
            problem = deprecation(meaning.name, error)
        if problem:
            self._file.report(problem, self._file.place(node))

    def _check_construction(
        self, callee: ast.expr, call: ast.expr, arguments: list[ast.expr], keywords: list[ast.keyword], scopes: _Scopes
    ) -> None:
        if error := self._error(callee, scopes):
            place = self._file.place(callee)
            self.raised.setdefault(error.name, place)
            for problem in () if error.plain else _call_problems(error, arguments, keywords):
                fields = ", ".join(field.attribute for field in error.fields.values())
                hint = f"Its fields are: {fields}." if fields else None
                self._file.report(errors.BadCall(error=error.name, problem=problem, hint=hint), place, call.end_lineno)

    def _check_subclass(self, node: ast.ClassDef, scopes: _Scopes) -> None:
        parents = [error for base in node.bases if (error := self._error(base, scopes))]
        self.handed_on.update(parent.name for parent in parents)
        # A mixin names its parent error for type checkers, directly or through a class with no body.
        is_stub = all(isinstance(item, ast.Expr) and getattr(item.value, "value", None) is ... for item in node.body)
        mixins = (error.mixin.rpartition(".")[2] for error in self._catalog.errors.values() if error.mixin)
        if parents and not (is_stub and node.name.startswith("_")) and node.name not in mixins:
            problem = errors.UncataloguedSubclass(subclass=node.name, error=parents[0].name)
            self._file.report(problem, self._file.place(node))


def _call_problems(error: ErrorClass, arguments: list[ast.expr], keywords: list[ast.keyword]) -> list[str]:
    known = {"message", "hint", *(field.attribute for field in error.fields.values())}
    named = [keyword.arg for keyword in keywords if keyword.arg]
    counted = [argument for argument in arguments if not isinstance(argument, ast.Starred)]
    by_position = error.by_position[: len(counted)]
    problems = [f"with the unknown field {name}" for name in named if name not in known]
    problems += [f"with {name} twice" for name in named if name in by_position]
    if len(counted) > len(error.by_position):
        problems.append(f"with {len(counted)} positional arguments, but takes {len(error.by_position)}")
    # `*values` and `**values` may hold anything.
    if len(named) == len(keywords):
        given = {*named, *(by_position if len(counted) == len(arguments) else error.by_position)}
        problems += [f"without its required field {name}" for name in error.required_parameters if name not in given]
    return problems
