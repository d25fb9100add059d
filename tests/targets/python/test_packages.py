"""Packages that use one another, each built as a wheel and installed."""

import os
import shutil
import subprocess
import sys
import textwrap

import errdex
import pytest
from support import Project

CORE = """
    errdex: 1
    project: {name: Core, docs_url: "https://example.com/core/"}
    outputs: {python: acme_core}
    categories: {lookup: {summary: s}, limits: {summary: s}}
    exit_codes: {missing: {value: 4, summary: s}, busy: {value: 5, summary: s}}
    reasons: {Why: {codes: {archived: {summary: s, hint: Restore it.}}}}
    fallback: CoreError
    errors:
      CoreError: {summary: Something failed., format: ["[{code}] ", "{message}"]}
      NotFoundError:
        extends: CoreError
        code: ACME-1
        summary: Nothing was found.
        message: "No {key}"
        hint: Check the key.
        http_status: 404
        category: lookup
        exit: missing
        constants: {LEVEL: 1}
        fields: {key: str, owner: {type: str | None, private: true}}
      SlowError: {extends: CoreError, code: ACME-2, summary: Too slow., retryable: true, match: [{type: TimeoutError}]}
      ShapedError: {summary: s, mixin: acme_shapes.Shaped}
      OldError: {class: acme_shapes.OldError, summary: An old error., hint: Try the new way.}
      ValueError: {class: builtins.ValueError, summary: s, messages: [{text: "Not a key: {text}", hint: Give a key.}]}
"""
SHAPES = """
    from typing import Any

    class OldError(Exception): ...

    class Shaped:
        def to_dict(self) -> dict[str, Any]:
            return {"shaped": True}
"""
ORDERS = """
    errdex: 1
    project: {name: Orders}
    outputs: {python: src/acme_orders/errors}
    uses: {core: ../core/errors.yaml}
    categories: {lookup: {summary: s}}
    fallback: core.CoreError
    errors:
      OrderNotFoundError: {extends: core.NotFoundError, code: ACME-101, summary: No such order.}
      OrderGoneError:
        extends: OrderNotFoundError
        code: ACME-102
        summary: The order is gone.
        module: gone
        category: lookup
        exit: core.busy
        constants: {LEVEL: high}
        fields: {why: core.Why | None, cause: core.CoreError | None}
      OrderShapedError: {extends: core.ShapedError, summary: s}
      OrderOldError: {extends: core.OldError, summary: s}
      OrderError: {summary: s}
      OrderSlowError: {extends: [OrderError, core.SlowError], code: ACME-103, summary: s, category: core.limits}
      ValueError: {class: builtins.ValueError, summary: s, messages: [{text: "Not an order: {text}", hint: Give one.}]}
"""
BILLING = """
    errdex: 1
    project: {name: Billing}
    outputs: {python: acme_billing}
    uses: {core: ../core/errors.yaml}
    errors:
      InvoiceNotFoundError: {extends: core.NotFoundError, code: ACME-201, summary: No such invoice.}
"""
ALL = """
    errdex: 1
    project: {name: Acme}
    outputs: {%s}
    uses: {orders: ../orders/errors.yaml, billing: ../billing/errors.yaml}
"""
PYPROJECT = """
    [build-system]
    requires = ["uv_build"]
    build-backend = "uv_build"
    [project]
    name = "acme-%s"
    version = "1"
    [tool.uv.build-backend]
    module-root = "%s"
"""
IMPORTS = "import pickle, sys, acme_all, acme_billing as billing, acme_core as core, acme_orders.errors as orders\n"


@pytest.fixture(scope="module")
def monorepo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("monorepo"))
    project.write("installed/acme_shapes.py", SHAPES)
    project.write("orders/src/acme_orders/__init__.py", "")
    project.write("orders/src/acme_orders/py.typed", "")
    for name, catalog in {"core": CORE, "orders": ORDERS, "billing": BILLING, "all": ALL % "python: acme_all"}.items():
        errdex.generate(project.write(f"{name}/errors.yaml", catalog))
        project.write(f"{name}/pyproject.toml", PYPROJECT % (name, "src" if name == "orders" else ""))
    return project


@pytest.fixture(scope="module")
def installed(monorepo):
    """A folder that holds the installed wheels, and the hand-written classes."""
    uv = shutil.which("uv", path=os.path.dirname(sys.executable)) or "uv"
    project = Project(monorepo.root / "installed")
    options = ["--offline", "--no-cache", "--python", sys.executable]
    for name in ("core", "orders", "billing", "all"):
        subprocess.run([uv, "build", "--wheel", *options, "-o", "dist", name], cwd=monorepo.root, check=True)
    wheels = (monorepo.root / "dist").glob("*.whl")
    subprocess.run([uv, "pip", "install", *options, "--target", project.root, *wheels], check=True)
    return project


@pytest.fixture
def run(installed):
    def run(code):
        result = installed.python("-c", IMPORTS + textwrap.dedent(code))
        assert result.returncode == 0, result.stderr
        return result

    return run


def test_a_child_inherits_as_from_a_local_parent(run):
    run("""
        error = orders.OrderNotFoundError(key="A7")
        assert isinstance(error, core.NotFoundError)
        assert str(error) == "[ACME-101] No A7"
        assert error.hint == "Check the key."
        assert error.to_problem()[0] == 404
        assert error.to_dict()["name"] == "OrderNotFoundError"
        assert error.to_dict()["fields"] == {"key": "A7"}
        assert error.docs_url is None
        assert not {"__init__", "__str__", "http_status", "category"} & vars(type(error)).keys()
        assert orders.OrderShapedError().to_dict() == {"shaped": True}
    """)


def test_members_come_from_the_package_that_defines_them(run):
    run("""
        assert orders.OrderNotFoundError.category is core.Category.LOOKUP
        assert orders.OrderGoneError.category is orders.Category.LOOKUP
        assert orders.OrderSlowError.category is core.Category.LIMITS
        error = orders.OrderGoneError(key="A7", why="archived")
        assert error.exit_status is core.ExitCode.BUSY
        assert error.why is core.Why.ARCHIVED
        assert error.hint == "Restore it."
        assert not {"NotFoundError", "Why"} & set(orders.__all__)
    """)


def test_helpers_know_the_used_errors(run):
    run("""
        assert acme_all.lookup("ACME-1") is core.NotFoundError
        assert acme_all.lookup("InvoiceNotFoundError") is billing.InvoiceNotFoundError
        assert type(acme_all.classify_exception(TimeoutError())) is core.SlowError
        assert type(orders.classify_exception(KeyError())) is core.CoreError
        assert billing.classify_exception(KeyError()) is None
        for error in (core.NotFoundError(key="k"), orders.OrderGoneError(key="k", why="archived")):
            received = acme_all.from_dict(error.to_dict())
            assert type(received) is type(error)
            assert received.to_dict() == error.to_dict()
    """)


def test_describe_covers_the_used_classes_and_pools_messages(run):
    run("""
        from acme_shapes import OldError
        assert billing.describe(OldError())["hint"] == "Try the new way."
        assert orders.describe(ValueError("Not a key: 1"))["hint"] == "Give a key."
        assert orders.describe(ValueError("Not an order: 1"))["hint"] == "Give one."
        assert orders.describe(ValueError("Other words")) is None
        assert orders.describe(core.SlowError())["docs_url"].startswith("https://example.com/core/")
    """)


def test_errors_survive_pickling(run):
    run("""
        error = orders.OrderGoneError(key="A7", why="archived", cause=billing.InvoiceNotFoundError(key="I1"))
        twin = pickle.loads(pickle.dumps(error))
        assert type(twin.cause) is billing.InvoiceNotFoundError
        assert twin.why is core.Why.ARCHIVED
        assert twin.to_dict() == error.to_dict()
    """)


@pytest.mark.parametrize("package", ["core", "billing", "acme_all"])
def test_any_package_recognises_the_error_of_another(run, package):
    result = run(f"""
        error = orders.OrderNotFoundError(key="A7")
        assert {package}.classify_exception(error) is error
        assert {package}.is_retryable(orders.OrderSlowError())
        assert {package}.format_error(error, "ship") == "[ACME-101] Failed to ship: No A7"
        def main():
            raise error
        assert {package}.run_cli(main) == 4
    """)
    assert result.stderr == "[ACME-101] No A7\n  → Check the key.\n"


def test_a_field_may_hold_the_error_of_another_package(run):
    run("""
        cause = billing.InvoiceNotFoundError(key="I1", owner="private")
        sent = orders.OrderGoneError(key="A7", cause=cause).to_dict()["fields"]["cause"]
        assert sent["code"] == "ACME-201"
        assert sent["fields"] == {"key": "I1"}
    """)


def test_strict_mypy_passes(installed):
    installed.write("caller.py", IMPORTS + "found: type[core.CoreError | core.ShapedError] = core.lookup('ACME-1')\n")
    targets = [f"--package=acme_{name}" for name in ("core", "orders", "billing", "all")]
    result = installed.python("-m", "mypy", "--strict", "--module=caller", *targets)
    assert result.returncode == 0, result.stdout


def test_one_site_finds_the_errors_of_all(monorepo):
    catalog = monorepo.write("docs/errors.yaml", ALL % "site: site")
    errdex.generate(catalog)
    pages = {page.stem for page in (catalog.parent / "site").rglob("*.md")}
    for name in ("core", "orders", "billing"):
        for error in errdex.load(monorepo.root / name / "errors.yaml").errors.values():
            assert error.slug in pages
    for code, name in {"ACME-1": "NotFound", "ACME-101": "OrderNotFound", "ACME-201": "InvoiceNotFound"}.items():
        assert f"{name}Error" in monorepo.run("explain", "-c", catalog, code).stdout
