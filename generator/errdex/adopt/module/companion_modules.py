"""Writes the two modules for what the catalog cannot say: one imported before the classes, one after."""

import ast
import re
from collections.abc import Collection, Mapping

from errdex.adopt.module.entry_drafts import Draft
from errdex.adopt.module.partition import Partition, reads_whole_module
from errdex.adopt.module.statements import Statement, first_line, functions, globals_of, mentioned
from errdex.model.references import Kind
from errdex.targets.python.scope import import_statement


class CompanionModules:
    def __init__(self, partition: Partition, drafts: dict[str, Draft]) -> None:
        self._partition = partition
        self._module = module = partition.module
        self._mixins = {draft.cls.statement: draft for draft in drafts.values() if draft.mixin_members}
        self._dot = "." if module.package else ""
        self._package = "." if module.is_package else self._dot + module.path.stem

    def mixins(self) -> str | None:
        before = set(self._partition.before)
        blocks = [
            self._block(item) if item in before else self._mixin(self._mixins[item])
            for item in self._module.statements
            if item in before or item in self._mixins
        ]
        if not blocks:
            return None
        names = {draft.cls.name: draft.mixin_name for draft in self._mixins.values()}
        body = _with_local_imports(self._moved(blocks, names), self._partition.late_names, self._package)
        used = mentioned(ast.parse(body))
        late_names = sorted(used & self._partition.late_names)
        late = import_statement(self._package, late_names) if late_names else []
        purpose = f"What the errors of `{self._module.name}` need that their catalog cannot say."
        return self._file(purpose, body, used, self._partition.late_names, [], late)

    def extras(self) -> str | None:
        after = self._partition.after
        if not after:
            return None
        body = self._moved([*map(self._block, after)], {})
        classes = {*self._partition.adopted, *self._partition.aliases}
        helpers = {name for item in self._partition.before for name in item.surely_binds}
        used = mentioned(ast.parse(body)) | ({*classes, *helpers} if any(map(reads_whole_module, after)) else set())
        sources = {self._dot + self._module.mixins_name: used & helpers, self._package: used & classes}
        imports = [
            line for source, names in sources.items() if names for line in import_statement(source, sorted(names))
        ]
        purpose = f"Names of `{self._module.name}` that need its generated classes."
        return self._file(purpose, body, used, classes, imports, [])

    def _block(self, item: Statement) -> str:
        text = item.text
        if isinstance(item.node, ast.ClassDef):
            # Tracebacks and pickles name a class by its module.
            text += f'\n\n\n{item.node.name}.__module__ = "{self._module.name}"'
        return text

    def _mixin(self, draft: Draft) -> str:
        members = draft.mixin_members
        margin = re.split(r"\S", members[0].source, maxsplit=1)[0]
        base = f"_{draft.cls.name.lstrip('_')}Base"
        # A builtin that the module goes on to shadow must be spelled out.
        bases = ", ".join(
            found.full_name if found and found.kind is Kind.BUILTIN and text in self._partition.late_names else text
            for text, found in zip(map(ast.unparse, draft.cls.node.bases), draft.cls.bases, strict=True)
        )
        # The constants are now on the generated class, which type checkers do not see from here.
        read = {node.attr for member in members for node in ast.walk(member.node) if isinstance(node, ast.Attribute)}
        constants = [
            f"{margin}{name}: {_annotation(draft, name, value)}"
            for name, value in draft.keys.get("constants", {}).items()
            if name in read
        ]
        texts = [("\n" if hasattr(member.node, "body") else "") + member.text for member in members]
        body = "\n".join([*constants, *texts]).lstrip("\n")
        for_checkers = f"    {base} = {bases}" if len(draft.cls.bases) == 1 else f"\n    class {base}({bases}): ...\n"
        switch = f"if TYPE_CHECKING:\n{for_checkers}\nelse:\n    {base} = object"
        return f"{switch}\n\n\nclass {draft.mixin_name}({base}):\n{body}"

    def _moved(self, blocks: list[str], mixins: Mapping[str, str]) -> str:
        """The code as it was typed, but for the names that would mean something else where it now stands."""
        source = "\n\n\n".join(blocks)
        nodes = list(ast.walk(ast.parse(source)))
        # Before Python 3.12 an f-string cannot hold its own kind of quotes, and its inner places are unsure.
        f_strings = [node for node in nodes if isinstance(node, ast.JoinedStr)]
        inside_text = {line for node in f_strings for line in range(node.lineno, (node.end_lineno or 0) + 1)}
        edits = []
        for node in nodes:
            match node:
                # It must go on meaning the original module, as in a logger's name.
                case ast.Name("__name__") if node.lineno not in inside_text:
                    edits.append((node.lineno, node.col_offset, node.id, f'"{self._module.name}"'))
                # `super(Foo, self)` would now start at Foo's mixin, and never end.
                case ast.Call(ast.Name("super"), [ast.Name(name) as owner, *_]) if name in mixins:
                    edits.append((owner.lineno, owner.col_offset, name, mixins[name]))
        return _edited(source, edits)

    def _file(
        self, purpose: str, body: str, used: set[str], rebound: Collection[str], imports: list[str], late: list[str]
    ) -> str:
        """`imports` run, whereas `late` has those of the generated classes that only type checkers follow."""
        module = self._module
        needed = {"*", *used}.difference(rebound, ["TYPE_CHECKING"])
        wanted = [item for item in module.all_imports if item.local in needed]
        typing_imports = [*dict.fromkeys(ast.unparse(item.node) for item in wanted if item.is_for_typing), *late]
        if "builtins" in used and "builtins" not in module.imports:
            typing_imports.insert(0, "import builtins")
        own = dict.fromkeys(ast.unparse(item.node) for item in wanted if not item.is_for_typing)
        flag = ["from typing import TYPE_CHECKING"] if typing_imports or "TYPE_CHECKING" in used else []
        lines = [*flag, *own, *imports]
        paragraphs = [
            "\n".join([*module.header, f'"""{purpose}"""']),
            "from __future__ import annotations" if module.has_lazy_annotations or typing_imports else "",
            "\n".join(line for line in lines if line.startswith("import ")),
            "\n".join(line for line in lines if not line.startswith("import ")),
            "\n    ".join(["if TYPE_CHECKING:", *typing_imports]) if typing_imports else "",
        ]
        return "\n\n".join(filter(None, paragraphs)) + f"\n\n\n{body}\n"


def _with_local_imports(source: str, names: Collection[str], module: str) -> str:
    """Functions import the generated classes when they run, since those are defined after this code."""
    lines = source.split("\n")
    edits = []
    for function in functions(ast.parse(source)):
        if needed := sorted(globals_of(function).intersection(names)):
            statement = f"from {module} import {', '.join(needed)}"
            first = function.body[ast.get_docstring(function) is not None]
            before = lines[first_line(first) - 1].encode()[: first.col_offset].decode()
            text = f"{statement}\n\n{before}" if before.isspace() else f"{statement}; "
            edits.append((first_line(first), first.col_offset, "", text))
    return _edited(source, edits)


def _edited(source: str, edits: list[tuple[int, int, str, str]]) -> str:
    """An edit has a line, a column in bytes, the text that stands there, and the one that replaces it."""
    lines = source.encode().split(b"\n")
    for line, column, old, new in sorted(edits, reverse=True):
        lines[line - 1] = lines[line - 1][:column] + new.encode() + lines[line - 1][column + len(old.encode()) :]
    return b"\n".join(lines).decode()


def _annotation(draft: Draft, name: str, value: object) -> str:
    member = draft.cls.method(name)
    written = member and getattr(member.node, "annotation", None)
    if written and "Final" not in ast.unparse(written):
        return ast.unparse(written)
    return "object" if value is None else type(value).__name__
