"""The shop under uvicorn, with its client and with other people's tools."""

import json
import shutil
import socket
import subprocess
import sys
from urllib.request import urlopen

import errdex
import pytest
from node_tools import in_node, needs_node, tsc
from openapi_spec_validator import validate
from support import ROOT

SHOP = ROOT / "examples/shop"


@pytest.fixture(scope="module")
def address():
    # The socket listens before the server starts, so a request simply waits for it.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-B", "-m", "uvicorn", "service:app", "--fd", str(listener.fileno())]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = subprocess.Popen(command, cwd=SHOP, pass_fds=[listener.fileno()], **quiet)
        port = listener.getsockname()[1]
    with server:
        yield f"http://127.0.0.1:{port}/"
        server.terminate()


@needs_node
def test_an_error_reaches_fetch_as_the_same_class_and_fields(address):
    source = f"""
        import {{ advice, placeOrder }} from "./client";
        import {{ OutOfStockError, PaymentError }} from "./errors";
        const orders = [{{ quantity: 9 }}, {{ card: "expired" }}, {{ card: "slow" }}, {{ quantity: 0 }}];
        const failures = orders.map((order) =>
          placeOrder("{address}", {{ item: "pen", quantity: 1, card: "good", ...order }}).catch((error) =>
            [error instanceof OutOfStockError, error instanceof PaymentError, error.fields, advice(error)]));
        Promise.all(failures).then((seen) => console.log(JSON.stringify(seen)));
    """
    problem = {"where": "body.quantity", "what": "Input should be greater than 0"}
    assert in_node(SHOP / "web", source) == [
        [True, False, {"item": "pen", "left": 3}, "We have 3 left."],
        [False, True, {"reason": "expired"}, "Use a newer card."],
        [False, True, {"retry_after": 30}, "Try again in 30 seconds."],
        [False, False, {"problems": [problem]}, "The request is not valid."],
    ]


@needs_node
def test_the_compiler_rejects_a_switch_that_forgets_an_error(tmp_path):
    client = shutil.copytree(SHOP / "web", tmp_path / "web") / "client.ts"
    assert tsc(client) == ""
    client.write_text(client.read_text().replace('case "PaymentError":', ""))
    assert "lacks ending return statement" in tsc(client)


@needs_node
def test_a_validator_and_openapi_typescript_accept_both_documents(address, tmp_path):
    served = tmp_path / "served.json"
    served.write_bytes(urlopen(f"{address}openapi.json").read())
    for document in (served, SHOP / "errors.openapi.json"):
        validate(json.loads(document.read_bytes()))
        assert 'name: "CardDeclinedError";' in subprocess.check_output(["openapi-typescript", document], text=True)


def test_schemathesis_finds_no_response_that_the_schema_does_not_allow(address, tmp_path):
    checks = "status_code_conformance,content_type_conformance,response_headers_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{address}openapi.json", "--checks", checks]
    options = ["--max-examples", "60", "--seed", "1", "--suppress-health-check", "all"]
    result = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Tested: 2" in result.stdout


def test_a_stale_code_in_the_client_fails_check(tmp_path):
    shop = shutil.copytree(SHOP, tmp_path / "shop")
    assert errdex.check(shop / "catalog/errors.yaml", strict=True).ok
    (shop / "web/cart.ts").write_text('if (error.code === "SHOP-103") retry();\n')
    (finding,) = errdex.check(shop / "catalog/errors.yaml").findings
    assert (finding.place.path.name, finding.is_error) == ("cart.ts", True)
