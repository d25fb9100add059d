"""Runs each recipe against its real library."""

import json
import threading

import agent_errors
import pytest
from manual.pages import blocks, cooked, recipe
from support import HEAD, ROOT
from werkzeug import Response
from werkzeug.serving import make_server


def test_an_error_crosses_from_a_server_to_an_httpx_client():
    status, headers, body = agent_errors.ModelNotFoundError().to_problem()
    server = make_server("127.0.0.1", 0, Response(json.dumps(body), status, headers))
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    try:
        with pytest.raises(agent_errors.ModelNotFoundError) as caught:
            cooked("An httpx client")["get"](f"http://127.0.0.1:{server.port}/answer")
    finally:
        server.shutdown()
        thread.join()
    assert caught.value.to_dict() == agent_errors.ModelNotFoundError().to_dict()


def test_the_httpx_client_on_a_problem_that_is_not_in_the_catalog(project):
    project.write(
        project.catalog,
        HEAD + "outputs: {python: ../agent_errors}\nerrors: {Gone: {summary: Gone., extends: KeyError, code: A-1}}",
    )
    project.generate()
    script = """if True:
        for body in ({"type": "about:blank", "title": "Not Found", "status": 404}, {"code": "A-2"}, {"code": "A-1"}):
            headers = {"Content-Type": "application/problem+json; charset=utf-8"}
            httpx.get = httpx.Client(transport=httpx.MockTransport(lambda _: httpx.Response(404, json=body, headers=headers))).get
            try:
                get("http://127.0.0.1/")
            except Exception as error:
                print(type(error).__name__)
    """
    result = project.python("-c", recipe("An httpx client") + script)
    assert result.stdout.split() == ["HTTPStatusError", "HTTPStatusError", "Gone"], result.stderr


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


def test_logging(project):
    project.run("init")
    project.write(project.catalog, f"{project.read(project.catalog)}helpers: [log_filter]\n")
    module = project.generate().catalog.import_name
    source = recipe("logging").replace("shop_errors", module)
    source += f"from {module} import ConfigNotFoundError\n"
    source += "logging.error('Cannot start', exc_info=ConfigNotFoundError(path='a'))\nlogging.error('Late')"
    first, *_, last = project.python("-c", source).stderr.splitlines()
    assert (first, last) == ("ERROR APP-001 Cannot start", "ERROR None Late")


def test_celery(project):
    project.write(project.catalog, blocks("docs/recipes.md", "yaml")[0])
    project.generate()
    project.write("tasks.py", recipe("Celery"))
    script = """if True:
        from celery.contrib.testing.worker import start_worker
        from tasks import ExportError, app, export
        app.conf.update(broker_url="memory://", result_backend="file://results")
        with start_worker(app, perform_ping_check=False):
            try:
                export.delay("sales").get(interval=0.05)
            except ExportError as error:
                print(error.report, error)
        import pathlib
        backend = app.backend
        stored = backend.encode(backend.prepare_exception(ExportError(report=pathlib.PurePosixPath("a.csv"))))
        print(backend.exception_to_python(backend.decode(stored)).report)
    """
    (project.root / "results").mkdir()
    result = project.python("-c", script)
    assert result.stdout == "sales Cannot export sales\nPurePosixPath('a.csv')\n", result.stderr
    (stored,) = (project.root / "results").iterdir()
    assert json.loads(stored.read_bytes())["result"]["exc_type"] == "ExportError"


def test_sentry(project):
    script = (
        recipe("Sentry")
        + """if True:
        import agent_errors, sentry_sdk
        class Printing(sentry_sdk.Transport):
            def capture_envelope(self, envelope):
                if event := envelope.get_event():
                    print(event.get("fingerprint"), event.get("tags", {}).get("error_code"))
        sentry_sdk.init("http://key@127.0.0.1/1", transport=Printing, before_send=by_code, default_integrations=False)
        for error in (agent_errors.RateLimitError("one"), agent_errors.RateLimitError("two"), ValueError()):
            sentry_sdk.capture_exception(error)
    """
    )
    result = project.python("-c", script, env={"PYTHONPATH": str(ROOT / "generated")})
    assert result.stdout.splitlines() == ["['LA-429'] LA-429", "['LA-429'] LA-429", "None None"], result.stderr


def test_opentelemetry():
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    for error in (agent_errors.RateLimitError(), ValueError()):
        with pytest.raises(type(error)), cooked("OpenTelemetry")["traced"](provider.get_tracer("tests"), "ask"):
            raise error
    assert [span.attributes["error.type"] for span in exporter.get_finished_spans()] == ["LA-429", "ValueError"]
