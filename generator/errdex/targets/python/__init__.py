"""The Python target: a package of ordinary exception classes."""

from pathlib import Path

from errdex.model import Catalog
from errdex.model.banner import banner
from errdex.model.names import HELPERS, member_name
from errdex.targets.jinja import environment
from errdex.targets.python import escaping, tables
from errdex.targets.python.modules import plan_modules
from errdex.targets.python.scope import Scope

_HERE = Path(__file__).parent
# The user's formatter and linter must leave the output alone, or `check` would see drift.
_HANDS_OFF = "# fmt: off\n# ruff: noqa\n# isort: skip_file\n"


def render(catalog: Catalog) -> dict[Path, str]:
    package = catalog.outputs.python
    if package is None:
        return {}
    jinja = environment(
        _HERE / "templates",
        literal=escaping.literal,
        lines=_lines,
        member_name=member_name,
        entry=tables.entry,
    )
    sources = {
        f"{module.name or '__init__'}.py": jinja.get_template("module.py.j2").render(module=module)
        for module in plan_modules(catalog)
    }
    sources["_enums.py"] = jinja.get_template("enums.py.j2").render(catalog=catalog, enums=tables.enums(catalog))
    sources["_helpers.py"] = jinja.get_template("helpers.py.j2").render(catalog=catalog, **_helper_names(catalog))
    rules = [tables.rule(*pair) for pair in catalog.match_rules]
    sources["_catalog.py"] = jinja.get_template("catalog.py.j2").render(catalog=catalog, rules=rules)
    for file in sorted((_HERE / "runtime").glob("*.py")):
        sources[f"_runtime/{file.name}"] = file.read_text(encoding="utf-8")
    files = {package / name: source for name, source in sources.items()}
    files = {
        path: f"# {banner(catalog.path, str(path.parent))}\n{_HANDS_OFF}{source}" for path, source in files.items()
    }
    return files | {package / "py.typed": f"# {banner(catalog.path, str(package))}\n"}


def _lines(lines: list[str], depth: int = 0) -> str:
    return "\n".join(escaping.indented("\n".join(lines).split("\n"), depth))


def _helper_names(catalog: Catalog) -> dict[str, object]:
    """The helpers' module names the roots, and a root may be called `Exception` or `Callable`."""
    own = "AnyError BaseException Callable TypeAlias bool default error found int object overload str type"
    scope = Scope(catalog, {}, [*HELPERS, *own.split()])
    roots = [scope.name(root.name, at_run_time=False) for root in catalog.roots]
    return {"roots": roots, "root_imports": scope.imports(at_run_time=False)[1]}
