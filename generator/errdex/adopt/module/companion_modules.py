"""Writes the two modules for what the catalog cannot say: one imported before the classes, one after."""

import ast
import re
from collections.abc import Collection, Iterable

from errdex.adopt.module.code_edits import with_local_imports, with_mixin_supers, with_module_name
from errdex.adopt.module.entry_drafts import Draft
from errdex.adopt.module.exceptions_module import Import
from errdex.adopt.module.partition import Partition, reads_whole_module
from errdex.adopt.module.statements import Statement, mentioned
from errdex.model.references import Kind, Reference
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
        body = with_mixin_supers("\n\n\n".join(blocks), names)
        body = with_local_imports(body, self._partition.late_names, self._package)
        used = mentioned(ast.parse(body))
        late_names = sorted(used & self._partition.late_names)
        late = import_statement(self._package, late_names) if late_names else []
        purpose = f"What the errors of `{self._module.name}` need that their catalog cannot say."
        return self._file(purpose, body, used, self._partition.late_names, [], late)

    def extras(self) -> str | None:
        after = self._partition.after
        if not after:
            return None
        body = "\n\n\n".join(map(self._block, after))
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
        bases = ", ".join(
            self._base(node, base) for node, base in zip(draft.cls.node.bases, draft.cls.bases, strict=True)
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

    def _base(self, node: ast.expr, base: Reference | None) -> str:
        """A builtin that the module goes on to shadow must be spelled out."""
        written = ast.unparse(node)
        is_shadowed = written in self._partition.late_names
        return base.full_name if base and base.kind is Kind.BUILTIN and is_shadowed else written

    def _file(
        self,
        purpose: str,
        body: str,
        used: set[str],
        rebound: Collection[str],
        imports: list[str],
        typing_imports: list[str],
    ) -> str:
        module = self._module
        needed = used.difference(rebound)
        wanted = [item for item in (*module.plain_imports, *module.imports.values()) if item.local in needed]
        typing_imports = _import_lines(item for item in wanted if item.is_for_typing) + typing_imports
        if "builtins" in used and "builtins" not in module.imports:
            typing_imports.insert(0, "import builtins")
        own = _import_lines(item for item in wanted if not item.is_for_typing and item.local != "TYPE_CHECKING")
        flag = ["from typing import TYPE_CHECKING"] if typing_imports or "TYPE_CHECKING" in used else []
        lines = [*flag, *own, *map(ast.unparse, module.star_imports), *imports]
        paragraphs = [
            "\n".join([*module.header, f'"""{purpose}"""']),
            "from __future__ import annotations" if module.has_lazy_annotations or typing_imports else "",
            "\n".join(line for line in lines if line.startswith("import ")),
            "\n".join(line for line in lines if not line.startswith("import ")),
            "\n    ".join(["if TYPE_CHECKING:", *typing_imports]) if typing_imports else "",
        ]
        return "\n\n".join(filter(None, paragraphs)) + f"\n\n\n{with_module_name(body, module.name)}\n"


def _import_lines(imports: Iterable[Import]) -> list[str]:
    return list(dict.fromkeys(ast.unparse(item.node) for item in imports))


def _annotation(draft: Draft, name: str, value: object) -> str:
    member = draft.cls.method(name)
    written = member and getattr(member.node, "annotation", None)
    if written and "Final" not in ast.unparse(written):
        return ast.unparse(written)
    return "object" if value is None else type(value).__name__
