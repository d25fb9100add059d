"""Splits each adopted class into its catalog entry and the members that need a mixin."""

import ast
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from errdex.adopt.module.constructors import DEFAULT_KEYS, ConstructorReader, Keys, NotExpressible
from errdex.adopt.module.exceptions_module import ExceptionClass, own_names
from errdex.adopt.module.partition import Partition
from errdex.adopt.module.source_comments import AttributeDoc, attribute_docs
from errdex.adopt.module.statements import Statement, is_filler, is_scalar
from errdex.model.names import ERROR_MEMBERS, in_words, why_not_identifier
from errdex.reading.short_forms import expanded
from errdex.sources.facts.calls import may_be_prose
from errdex.sources.facts.classes import is_message_member


class Draft(NamedTuple):
    cls: ExceptionClass
    keys: Keys
    mixin_name: str
    mixin_members: list[Statement]
    # Why its constructor or text could not go into the catalog.
    inexact: str | None
    # Those of the generated constructor's attributes, each less what became a field's summary.
    attribute_docs: list[AttributeDoc]


class Drafts:
    def __init__(self, partition: Partition, kept_plain: dict[str, str], relied_on: dict[str, str]) -> None:
        """Both have classes whose constructors stay hand-written: for the catalog's rules, and for other code."""
        self._partition = partition
        self._module = partition.module
        self._inexact = dict(kept_plain)
        self._declared: dict[str, Keys] = {}
        self._declare(relied_on)
        self._aliases: dict[str, list[str]] = defaultdict(list)
        for alias, name in partition.aliases.items():
            self._aliases[name].append(alias)
        self._not_constants = _not_constants(partition)
        self.by_name = {name: self._draft(cls) for name, cls in partition.adopted.items()}

    def _declare(self, relied_on: dict[str, str]) -> None:
        for name, cls in self._partition.adopted.items():
            try:
                if name not in self._inexact:
                    keys = ConstructorReader(self._module, cls).keys(self._partition.adopted)
                    self._check_inherited(cls, keys["fields"])
                    if name in relied_on:
                        raise NotExpressible(relied_on[name])
                    self._declared[name] = keys
            except NotExpressible as reason:
                self._inexact[name] = str(reason)
        # A hand-written descendant must find the constructor and text that it was written against.
        for name, cls in reversed(self._module.classes.items()):
            if name not in self._declared:
                why = self._inexact.get(name) or self._partition.kept[name]
                for ancestor in self._declared.keys() & set(own_names(cls.lineage)):
                    del self._declared[ancestor]
                    self._inexact[ancestor] = f"its descendant {name} needs it, as {why}"

    def _inherited(self, cls: ExceptionClass) -> list[Keys]:
        return [self._declared[parent] for parent in own_names(cls.bases) if parent in self._declared]

    def _check_inherited(self, cls: ExceptionClass, fields: Keys) -> None:
        parents = self._inherited(cls)
        if len(parents) > 1:
            raise NotExpressible("it inherits constructors from several parents")
        for name, inherited in parents[0]["fields"].items() if parents else ():
            if name not in fields or expanded(fields[name], "type")["type"] != expanded(inherited, "type")["type"]:
                raise NotExpressible(f"it does not take its parent's parameter `{name}` with the same type")

    def _draft(self, cls: ExceptionClass) -> Draft:
        summaries, docs = self._field_summaries(cls)
        in_docs = {place for doc in docs for place in doc.places}
        constants = {name: value for name, value in _constants(cls).items() if name not in self._not_constants}
        members = [
            member
            for member in cls.members
            if member.binds.isdisjoint(constants)
            and not self._is_replaced(cls, member)
            and (member.node.lineno, member.node.col_offset) not in in_docs
        ]
        if all(is_filler(member.node) for member in members):
            members = []
        # Python mangles `__x` with the class's name less its leading underscores, which must not change.
        has_mangled_names = any(re.search(r"\b__\w*[^\W_]_?\b", member.source) for member in members)
        mixin = f"_{cls.name}" if has_mangled_names else f"{cls.name}Mixin"
        summary, _, description = (ast.get_docstring(cls.node) or "").strip().partition("\n\n")
        adopted = self._partition.adopted
        bases = [base.full_name if base.name in adopted else base.short_name for base in cls.bases if base]
        keys = {
            "extends": None if bases == ["Exception"] else bases[0] if len(bases) == 1 else bases,
            "summary": " ".join(summary.split()) or in_words(cls.name),
            "description": description.strip("\n") or None,
            "aliases": self._aliases.get(cls.name),
            **self._behaviour(cls, summaries),
            "constants": constants or None,
            "mixin": f"{self._module.mixins_module}.{mixin}" if members else None,
        }
        inexact = self._inexact.get(cls.name) if cls.method("__init__") or cls.method("__str__") else None
        stated = {key: value for key, value in keys.items() if value is not None}
        return Draft(cls, stated, mixin, members, inexact, docs)

    def _field_summaries(self, cls: ExceptionClass) -> tuple[dict[str, str], list[AttributeDoc]]:
        """The first paragraph of each field's documentation, and the documentation that is then left."""
        if cls.name not in self._declared:
            return {}, []
        fields, comments = self._declared[cls.name]["fields"], self._module.doc_comments
        docs = [doc for doc in attribute_docs(cls.node.body, "", comments) if doc.name in ("message", *fields)]
        if (constructor := cls.method("__init__")) and isinstance(constructor.node, ast.FunctionDef):
            docs += attribute_docs(constructor.node.body, "self.", comments)
        summaries: dict[str, str] = {}
        for at, doc in enumerate(docs):
            if doc.name in fields and doc.name not in summaries:
                summary, _, rest = doc.text.partition("\n\n")
                summaries[doc.name], docs[at] = " ".join(summary.split()), doc._replace(text=rest)
        return summaries, docs

    def _is_replaced(self, cls: ExceptionClass, member: Statement) -> bool:
        is_docstring = member is cls.members[0] and is_filler(member.node)
        if is_docstring or member.binds == {"__slots__"} or isinstance(member.node, ast.Pass):
            return True
        if cls.name not in self._declared:
            return False
        annotated = ast.unparse(member.node.target) if isinstance(member.node, ast.AnnAssign) else None
        attributes = ("message", *self._declared[cls.name]["fields"])
        return member.binds in ({"__init__"}, {"__str__"}) or annotated in attributes

    def _behaviour(self, cls: ExceptionClass, summaries: dict[str, str]) -> Keys:
        """The keys that differ from what the entry would inherit."""
        parents = own_names(cls.bases)
        own = self._declared.get(cls.name)
        if own is None:
            return {"plain": None if parents else True}
        inherited = next(iter(self._inherited(cls)), None)
        base = inherited or DEFAULT_KEYS
        keys = {key: value for key, value in own.items() if value != base[key]}
        fields = {
            name: expanded(value, "type") | {"summary": summaries[name]} if name in summaries else value
            for name, value in own["fields"].items()
            if name in summaries or value != base["fields"].get(name)
        }
        return {
            "plain": False if parents and (inherited is None or len(parents) > 1) else None,
            **keys,
            "fields": fields or None,
        }


def _not_constants(partition: Partition) -> set[str]:
    """The members that stay in their mixins, in every class that has them."""
    members = [member.node for cls in partition.module.classes.values() for member in cls.members]
    read = {node.attr for member in members for node in ast.walk(member) if isinstance(node, ast.Attribute)}
    names = set()
    for cls in partition.adopted.values():
        constants = _constants(cls)
        for member in cls.members:
            # A generated class repeats no inherited constant, so a mixin between two classes must not redefine one.
            names |= member.binds.difference(constants)
            # `harvest` finds a text only beside the hand-written code that may make a message of it.
            if may_be_prose(getattr(member.node, "value", None)):
                names.update(name for name in member.binds if name in read or is_message_member(name))
    return names


def _constants(cls: ExceptionClass) -> Keys:
    uses = Counter(name for member in cls.members for name in (*member.binds, *member.needs_now))
    constants = {}
    for member in cls.members:
        match member.node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                if is_scalar(value) and uses[name] == 1 and name not in ERROR_MEMBERS and not why_not_identifier(name):
                    constants[name] = ast.literal_eval(value)
    return constants
