"""Tells the errors that only a programmer can cause from those that a user can."""

import ast
import re

from errdex.sources.facts import CallFact
from errdex.sources.scopes import BlockLocation

# A class that extends only these is as internal as they are.
INTERNAL_BASES = frozenset({"builtins.AssertionError", "builtins.NotImplementedError"})
_INTERNAL_CLASSES = INTERNAL_BASES | {
    f"builtins.{name}" for name in ("TypeError", "AttributeError", "NameError", "IndexError", "KeyError", "SystemError")
}
# Programs raise these both at their users and at their own callers.
_GENERAL_CLASSES = frozenset(f"builtins.{name}" for name in ("Exception", "ValueError", "RuntimeError", "LookupError"))
_GENERAL_CLASS_NAME = re.compile(r"\.(Internal|Programming)(Error|Exception)$")
_TYPE_CHECKS = frozenset({"isinstance", "issubclass", "callable", "hasattr", "type"})
_ADMITS_A_BUG = re.compile(
    r"\b(should|can|must) ?(not|never|n't|'t) (ever )?(happen|be reached|get here)"
    r"|\bunreachable (code|state)|^unreachable\W*$"
    r"|\b(programming|programmer) error|\bthis is a bug|^bug\b|\bby (a |the )?subclass|\bsubclass(es)? (must|should)"
    r"|\bplease (report|file) (this |it )?(as )?a bug",
    re.IGNORECASE,
)
_CODE_WORD = re.compile(r"[a-z]+(_[a-z]+)+")
_SPEAKS_OF_CODE = re.compile(
    r"\w\(\)|\b__\w+__\b|\bNone\b|\b(sub|base )class|\b(instance of|callable|kwargs?|keyword argument|decorator)\b"
    r"|^@\w|\b(context manager|coroutine|event loop|(be|been|was) called|(not|cannot|can't) call)\b"
    r"|\bcall(ed)? (with|before|after|twice)\b"
    r"|\b(not|already)( been| yet)? (initiali[sz]ed|started|entered|registered|set up)\b",
)
# These judge what a user gave, whatever they raise.
_CHECKS_INPUT = re.compile(r"valid|parse|config")


def follows_type_check(location: BlockLocation) -> bool:
    """Whether the statement stands directly under a test of some value's type."""
    outer = location.outer
    guard = outer.block[outer.position] if outer else None
    return isinstance(guard, ast.If) and any(
        isinstance(node, ast.Call) and getattr(node.func, "id", None) in _TYPE_CHECKS for node in ast.walk(guard.test)
    )


def ends_dispatch(location: BlockLocation) -> bool:
    """Whether the statement stands in the branch for a value that is none of those that the code knows."""
    outer = location.outer
    match outer.block[outer.position] if outer else None:
        case ast.If(ast.Compare(_, [ast.Eq() | ast.Is() | ast.In()]), _, otherwise):
            return otherwise is location.block
        case ast.Match(_, [*_, ast.match_case(ast.MatchAs(None), None, body)]):
            return body is location.block
    return False


def is_internal_message(owner: str | None, wording: str, fact: CallFact) -> bool:
    if owner in _INTERNAL_CLASSES or _ADMITS_A_BUG.search(wording) or _CODE_WORD.fullmatch(wording):
        return True
    if owner not in _GENERAL_CLASSES and not _GENERAL_CLASS_NAME.search(owner or ""):
        return False
    if _SPEAKS_OF_CODE.search(wording):
        return True
    if fact.function is None or _CHECKS_INPUT.search(fact.function.address.rpartition(".")[2]):
        return False
    if fact.follows_type_check or fact.ends_dispatch:
        return True
    return any(_names_parameter(wording, name) for name in fact.function.signature.names)


def _names_parameter(wording: str, name: str) -> bool:
    """As code spells it. A plain word may just be what the user calls the thing."""
    if name not in wording:
        return False
    if "_" in name and re.search(rf"\b{name}\b", wording):
        return True
    return bool(
        re.search(
            rf"[`'\"]{name}[`'\"]|^{name} (must|should|cannot|can't|is required)|\b{name}(=| argument| parameter)",
            wording,
        )
    )
