"""What `init` prints."""

from collections.abc import Iterable, Iterator

from errdex.api.starting import HostSetup
from errdex.cli.terminal import say, visible
from errdex.diagnostics import short_path
from errdex.scaffold import Scaffolded
from errdex.scaffold.install_source import install_source


def show_started(items: Iterable[Scaffolded | HostSetup | str]) -> None:
    notes, setups = [], []
    for item in items:
        if isinstance(item, str):
            notes.append(f"Note: {item}")
        elif isinstance(item, HostSetup):
            setups.append(item)
        else:
            say(f"{item.action:7} {short_path(item.path)}{' (it exists already)' * (item.action == 'kept')}")
    for paragraph in [*notes, *(text for setup in setups for text in _steps(setup)), _next_step(setups)]:
        say(f"\n{visible(paragraph)}")


def _steps(setup: HostSetup) -> Iterator[str]:
    """What is to be pasted has no indentation but its own."""
    host, catalog, folder, options = setup
    found = f"Found {host.tool} docs in {short_path(host.config)}"
    if host.has_errdex:
        yield f"{found}. They use errdex already."
        return
    yield f"{found}. They can hold the errors, so those need no site of their own."
    yield "1. Install errdex wherever the docs are built. It is not on PyPI, so always name its source:"
    yield f'python -m pip install "{host.requirement} @ {install_source() or "git+URL"}"'
    for number, (instruction, lines) in enumerate(host.lines_to_add(folder, options), start=2):
        yield f"{number}. {instruction}:"
        yield lines
    if not catalog.project.docs_url:
        where = f"under `project` in {short_path(catalog.path)}"
        yield f"For each error to link to its page, {where}, set {host.link_advice(folder)}"


def _next_step(setups: list[HostSetup]) -> str:
    if not setups:
        return "Next: edit the catalog, then run `errdex generate` or `errdex serve`."
    host, catalog = setups[0].host, setups[0].catalog
    steps = [] if host.has_errdex else [f"take the steps above{' for one of the two' * (len(setups) > 1)}"]
    steps.append("edit the catalog")
    if catalog.output_paths or catalog.output_templates:
        steps.append("run `errdex generate`")
    return f"Next: {', '.join(steps)}, then build your docs as usual."
