"""A Sphinx project. Its conf.py is parsed, and never run."""

import ast
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from errdex.diagnostics import short_path
from errdex.system.file_errors import accessing
from errdex.system.python_syntax import syntax_tree

_EXTENSION = "errdex.sphinx"
_ROOT_SETTINGS = {"root_doc", "master_doc"}


class SphinxHost:
    tool = "Sphinx"
    requirement = "errdex[sphinx]"

    def __init__(self, config: Path) -> None:
        self.config, self.docs_dir = config, config.parent
        nodes = _nodes(config)
        self._names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        self._names |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        self._texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
        self.has_errdex = _EXTENSION in self._texts
        stems = [*_root_names(nodes), "index", "contents"]
        documents = (self.docs_dir / f"{stem}{suffix}" for stem in stems for suffix in (".rst", ".md", ".txt"))
        self._root_document = next(filter(Path.is_file, documents), None)

    @property
    def is_sphinx(self) -> bool:
        """Other programs have a conf.py too, and some have `extensions` in it."""
        has_setting = not self._names.isdisjoint({"html_theme", *_ROOT_SETTINGS})
        has_extension = self.has_errdex or any(text.startswith("sphinx.ext.") for text in self._texts)
        return has_setting or has_extension or self._root_document is not None

    def lines_to_add(self, folder: str, options: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        if "extensions" in self._names:
            others = "*extensions, "
        else:
            others = '*globals().get("extensions", []), ' * ("*" in self._names)
        settings = [f"errdex_{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in options.items()]
        lines = "\n".join([f'extensions = [{others}"{_EXTENSION}"]', *settings])
        yield f"At the end of {short_path(self.config)}, add", lines

        root = self._root_document
        entry = f"{'/' * (root is None or root.parent != self.docs_dir)}{folder}/index"
        is_markdown = root is not None and root.suffix == ".md"
        toctree = f"```{{toctree}}\n{entry}\n```" if is_markdown else f".. toctree::\n\n   {entry}"
        place = short_path(root) if root else "the root document"
        yield f"In {place}, list {entry} in a toctree, or add at the end, after an empty line", toctree

    def link_advice(self, folder: str) -> str:
        return (
            f"`docs_url` to the published address of {folder}/.\n"
            "With Sphinx's html builder, but not dirhtml, also set `page_suffix: .html`."
        )


def _nodes(config: Path) -> list[ast.AST]:
    with accessing("read", config):
        try:
            return list(ast.walk(syntax_tree(config.read_bytes())))
        except (SyntaxError, ValueError):
            # It may be another program's. If it is Sphinx's, the root document beside it tells.
            return []


def _root_names(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name), *_], ast.Constant(str(value))) if name in _ROOT_SETTINGS:
                yield value
