"""Renders the user's own Jinja templates over the JSON export."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Finding, Place
from errdex.model import Catalog
from errdex.model.banner import BANNER_LINES, banner, opening
from errdex.model.target import Output, Target
from errdex.targets.export import exported


class TemplatesTarget(Target):
    key = "templates"

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        for template, path in catalog.output_templates.items():
            yield Output(path, partial(_text, catalog, template, path), template)


def _text(catalog: Catalog, template: Path, path: Path) -> str:
    comment = banner(catalog.path, path)
    text = _rendered(template, catalog=exported(catalog, comment), banner=comment)
    if comment not in opening(text):
        raise _broken(template, 1, f"it does not print {{{{ banner }}}} in its first {BANNER_LINES} lines")
    return text


def _rendered(template: Path, **context: object) -> str:
    from jinja2 import FileSystemLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    loader = FileSystemLoader(template.parent, encoding="utf-8-sig")
    jinja = ImmutableSandboxedEnvironment(loader=loader, undefined=StrictUndefined, keep_trailing_newline=True)
    try:
        text = jinja.get_template(template.name).render(context).replace("\r\n", "\n")
        text.encode()
    except TemplateNotFound as error:
        raise _broken(template, 1, f"there is no file {template.parent / str(error.name)}") from None
    except TemplateSyntaxError as error:
        raise _broken(Path(error.filename or template), error.lineno, str(error.message)) from None
    except Exception as error:
        # A template is a program, and can fail in any way. Jinja puts its lines into the traceback.
        from traceback import extract_tb

        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(template)]
        raise _broken(template, (lines and lines[-1]) or 1, str(error) or type(error).__name__) from None
    return text


def _broken(template: Path, line: int, reason: str) -> errors.UserTemplateError:
    error = errors.UserTemplateError(name=template.name, reason=reason)
    error.findings = [Finding.of(error, Place(template, line))]
    return error
