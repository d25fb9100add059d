"""An MkDocs project. Its configuration is parsed but not loaded, since its tags import and call Python."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import yaml

from errdex.diagnostics import short_path
from errdex.reading.values import FLAGS
from errdex.scaffold.templates import quoted
from errdex.system.decoding import decoded


class _Setting(NamedTuple):
    file: Path
    text: str
    key: yaml.Node
    value: yaml.Node


class MkDocsHost:
    tool = "MkDocs"
    requirement = "errdex"

    def __init__(self, config: Path) -> None:
        self.config = config
        self._settings = _settings(config)
        self.docs_dir = (config.parent / (self._text("docs_dir") or "docs")).resolve()
        self.has_errdex = "plugins" in self._settings and "errdex" in _names(self._settings["plugins"].value)

    def lines_to_add(self, folder: str, options: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        """Each instruction, with its lines indented as they must be. `options` differ from their defaults."""
        mapping = "{" + ", ".join(f"{name}: {quoted(value)}" for name, value in options.items()) + "}"
        plugin = f"errdex: {mapping}" if options else "errdex"
        plugins = self._settings.get("plugins")
        if plugins and isinstance(plugins.value, yaml.CollectionNode):
            yield _item_in(plugins, f"errdex: {mapping}" if isinstance(plugins.value, yaml.MappingNode) else plugin)
        else:
            # MkDocs has `search` by default only while no plugins are listed.
            lines = f"plugins:\n  - search\n  - {plugin}"
            yield _replacing(plugins, lines) if plugins else (f"At the end of {short_path(self.config)}, add", lines)

    def link_advice(self, folder: str) -> str:
        """What the catalog's `project` must say for each error to link to its page."""
        site_url = self._text("site_url")
        url = (
            f"`docs_url: {site_url.rstrip('/')}/{folder}/`"
            if site_url
            else f"`docs_url` to the published address of {folder}/"
        )
        has_html_urls = FLAGS.get(self._text("use_directory_urls").lower()) is False
        return f"{url}{', and `page_suffix: .html`' * has_html_urls}."

    def _text(self, key: str) -> str:
        """Empty for a setting that is missing, or that a tag such as !ENV computes."""
        value = self._settings[key].value if key in self._settings else None
        return value.value if isinstance(value, yaml.ScalarNode) and value.tag.endswith((":str", ":bool")) else ""


def _settings(file: Path, heirs: tuple[Path, ...] = ()) -> dict[str, _Setting]:
    """Each top-level key as it is written, in this file or in one that it inherits from."""
    try:
        text = decoded(file.read_bytes())
        root = None if file in heirs else yaml.compose(text, yaml.SafeLoader)
    except (OSError, UnicodeError, yaml.YAMLError):
        # It may be a template, or inherit from a file that a build makes. If it is broken, MkDocs will say so.
        return {}
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    own = {str(key.value): _Setting(file, text, key, value) for key, value in pairs}
    if (parent := own.get("INHERIT")) and isinstance(parent.value, yaml.ScalarNode):
        return _settings((file.parent / parent.value.value).resolve(), (*heirs, file)) | own
    return own


def _names(plugins: yaml.Node) -> list[str]:
    """From a list of names and mappings, or from one mapping."""
    if isinstance(plugins, yaml.SequenceNode):
        return [name for item in plugins.value for name in _names(item)]
    return [key.value for key, _ in plugins.value] if isinstance(plugins, yaml.MappingNode) else [plugins.value]


def _item_in(setting: _Setting, item: str) -> tuple[str, str]:
    """One more item for a list or a mapping, in the style that it has."""
    file, text, key, value = setting
    if isinstance(value, yaml.CollectionNode) and value.flow_style:
        closing = value.end_mark.index - 1
        last = value.value[-1] if value.value else None
        end = (last[1] if isinstance(last, tuple) else last).end_mark.index if last else closing
        before, after = text[key.start_mark.index : end], text[end : closing + 1]
        return _replacing(setting, f"{before}{', ' * bool(last)}{item}{after}".replace("\r", ""))
    # A node starts at its anchor or tag, so the indentation is that of the first line below the key.
    below = text.split("\n")[key.start_mark.line + 1 :]
    first = next(line for line in below if line.strip() and not line.lstrip().startswith("#"))
    lead = first.removesuffix(first.lstrip()) + "- " * isinstance(value, yaml.SequenceNode)
    return f"In {short_path(file)}, add as the last item of `{key.value}`", lead + item


def _replacing(setting: _Setting, lines: str) -> tuple[str, str]:
    return f"In {short_path(setting.file)}, replace `{setting.key.value}` with", lines
