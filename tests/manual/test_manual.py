"""Runs the manual's examples."""

import doctest
import re
import shlex
import shutil
import subprocess
import threading
import time

import agent_errors
import pytest
import uvicorn
import yaml
from support import ROOT, Project, free_port

from scripts import format_reference


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def recipe(heading):
    section = (ROOT / "docs/recipes.md").read_text(encoding="utf-8").partition(f"## {heading}\n")[2]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


def cooked(heading):
    exec(recipe(heading), names := {"__name__": "recipe"})
    return names


def run_session(text, names):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, names, "manual", None, 0))
    assert result.failed == 0
    assert result.attempted > 0


def run_commands(project, block):
    for line in block.splitlines():
        program, *arguments = shlex.split(line)
        result = (
            project.run(*arguments)
            if program == "errdex"
            else subprocess.run([program, *arguments], cwd=project.root, check=False)
        )
        assert result.returncode == 0, line


def test_the_readme(project, monkeypatch):
    project.write(project.catalog, blocks("README.md", "yaml")[0])
    project.generate()
    monkeypatch.syspath_prepend(project.root)
    run_session(blocks("README.md", "python")[0], {})


def test_getting_started(tmp_path, monkeypatch):
    project = Project(tmp_path / "acme")
    project.root.mkdir()
    start, mend, look_up = blocks("docs/getting-started.md", "sh")
    run_commands(project, start)
    project.write(
        project.catalog, (project.read(project.catalog) + blocks("docs/getting-started.md", "yaml")[0]).encode()
    )
    assert project.run("check").returncode == 1
    run_commands(project, mend + look_up)
    monkeypatch.syspath_prepend(project.root / "generated")
    run_session(blocks("docs/getting-started.md", "python")[0], {})


def test_the_generated_api():
    run_session("\n".join(blocks("docs/generated-api.md", "python")), {})


def test_adoption(project):
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/errors.py", blocks("docs/adoption.md", "python")[0])
    run_commands(project, blocks("docs/adoption.md", "sh")[0])
    shown, codes, text_format = blocks("docs/adoption.md", "yaml")
    catalog = project.read(project.catalog)
    assert yaml.safe_load(catalog)["errors"] == yaml.safe_load(shown)["errors"]
    script = "from shop.errors import *; error = OutOfStock('tea'); print(error.code, error)"
    for added, printed in (
        (codes, "SHOP-1 tea is out of stock\n"),
        (codes + text_format, "SHOP-1 [SHOP-1] tea is out of stock\n  → Order"),
    ):
        project.write(project.catalog, catalog.replace("      item: str\n", f"      item: str\n{added}").encode())
        project.generate()
        assert project.python("-c", script, cwd=project.root / "src").stdout.startswith(printed)


@pytest.mark.skipif(not shutil.which("ruby"), reason="Ruby is not installed")
def test_the_ruby_template(project):
    project.write("catalog/templates/errors.rb.j2", blocks("docs/templates.md", "jinja")[0])
    entries = (
        'errors: {Child: {summary: "it\'s #{1} \\\\", extends: [KeyError, Base], code: C-1}, Base: {summary: s}}\n'
    )
    project.write(project.catalog, "errdex: 1\nproject: {name: x}\n" + blocks("docs/templates.md", "yaml")[0] + entries)
    project.generate()
    script = "load 'generated/errors.rb'; begin; raise Errors::Child; rescue Errors::Base => e; puts e.message, e.class::CODE; end"
    assert subprocess.check_output(["ruby", "-e", script], cwd=project.root, text=True) == "it's #{1} \\\nC-1\n"


def test_an_error_crosses_from_fastapi_to_an_httpx_client():
    port = free_port()
    server = uvicorn.Server(uvicorn.Config(cooked("FastAPI")["app"], host="127.0.0.1", port=port, log_level="error"))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        while thread.is_alive() and not server.started:
            time.sleep(0.02)
        with pytest.raises(agent_errors.RateLimitError) as caught:
            cooked("An httpx client")["get"](f"http://127.0.0.1:{port}/answer")
    finally:
        server.should_exit = True
        thread.join()
    assert caught.value.to_dict() == agent_errors.RateLimitError(retry_after=1.5).to_dict()


def test_flask():
    response = cooked("Flask")["app"].test_client().get("/answer")
    assert response.status_code == 404
    assert response.content_type == "application/problem+json"
    assert response.json["status"] == 404
    assert response.json["code"] == "LA-404"


PROGRAMS = {
    "click": recipe("click"),
    "typer": "import sys, typer\nfrom agent_errors import *\napp = typer.Typer()\n@app.command()\ndef main():\n    raise BudgetExceededError\nsys.exit(run_cli(app))",
    "argparse": "import sys, argparse\nfrom agent_errors import *\ndef main():\n    argparse.ArgumentParser().parse_args()\n    raise BudgetExceededError\nsys.exit(run_cli(main))",
}


@pytest.mark.parametrize("framework", PROGRAMS)
def test_command_lines(project, framework):
    def run(source, *arguments):
        return project.python("-c", source, *arguments, env={"PYTHONPATH": str(ROOT / "generated")})

    source = PROGRAMS[framework]
    failed, interrupted = run(source), run(source.replace("raise BudgetExceededError", "raise KeyboardInterrupt"))
    assert failed.returncode == 1
    assert failed.stderr == f"{agent_errors.BudgetExceededError()}\n"
    assert interrupted.returncode == 0
    assert "Traceback" not in interrupted.stderr
    assert run(source, "--nope").returncode == 2


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("signal.raise_signal(signal.SIGINT)", 0),
        ("click.termui.visible_prompt_func = lambda _: signal.raise_signal(signal.SIGINT); click.prompt('Name')", 0),
        ("raise click.Abort", 1),
        ("sys.exit(4)", 4),
    ],
)
def test_click_tells_ctrl_c_from_other_ways_out(project, body, status):
    source = f"import click, signal, sys\nfrom agent_errors import run_cli\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n@click.command()\ndef main():\n    {body}\nsys.exit(run_cli(lambda: main()))"
    result = project.python("-c", source, env={"PYTHONPATH": str(ROOT / "generated")})
    assert result.returncode == status
    assert "Traceback" not in result.stderr


def test_tenacity():
    failures = [agent_errors.RateLimitError(retry_after=0.25), TimeoutError(), ValueError("final"), TimeoutError()]
    pauses = []

    @cooked("tenacity")["patiently"]
    def call():
        raise failures.pop(0)

    with pytest.raises(ValueError, match="final"):
        call.retry_with(sleep=pauses.append)()
    assert pauses == [0.25, 4]


def test_logging(caplog):
    cooked("logging")["log_failure"](TimeoutError("?key=SECRET"))
    assert caplog.messages == ["LA-408: The request ran out of time."]
    assert (caplog.records[0].error["retryable"]) is True


def test_the_format_page_is_the_schemas():
    assert format_reference.PAGE.read_text(encoding="utf-8") == format_reference.page(), "run `make generate`"


def test_links_between_pages_resolve():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = (page.parent / path).read_bytes().decode(errors="replace")
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.lower(), (page, path, anchor)
