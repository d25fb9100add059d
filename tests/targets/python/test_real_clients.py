"""Real exceptions of real HTTP clients, raised against a loopback server."""

import asyncio
import json
import socket
import sqlite3
import ssl
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler

import aiohttp
import anthropic
import botocore.config
import botocore.session
import grpc
import httpx
import openai
import pytest
import requests
import urllib3
import werkzeug.exceptions
from agent_errors import classify_exception
from browser import serving

CODES = {
    **{status: f"LA-{status}" for status in (400, 401, 403, 404, 408, 413, 429, 500, 503)},
    502: "LA-500",
    504: "LA-503",
}


class Provider(BaseHTTPRequestHandler):
    """Answers with the status that the path starts with."""

    def do_GET(self):
        wanted = self.path.split("/")[1]
        if wanted == "slow":
            time.sleep(2)
            return
        is_detailed = "/detailed" in self.path
        details = {"details": {"error_code": "case_closed"}} if is_detailed else {}
        body = json.dumps({"error": {"code": "spent", "message": "rate limit", **details}}).encode()
        self.send_response(int(wanted))
        headers = {
            "Retry-After": 3,
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "X-Amzn-ErrorType": "spent",
            **({"retry-after-ms": 250} if is_detailed else {}),
        }
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


async def with_aiohttp(url, timeout):
    async with aiohttp.ClientSession(raise_for_status=True, timeout=aiohttp.ClientTimeout(timeout)) as session:
        await session.get(url)


def with_botocore(url, timeout, session=botocore.session.get_session()):  # noqa: B008
    config = botocore.config.Config(read_timeout=timeout, retries={"total_max_attempts": 1}, defaults_mode="legacy")
    keys = {"aws_access_key_id": "test", "aws_secret_access_key": "test"}
    session.create_client("lambda", "us-east-1", endpoint_url=url, config=config, **keys).list_functions()


CLIENTS = {
    "requests": lambda url, timeout: requests.get(url, timeout=timeout).raise_for_status(),
    "httpx": lambda url, timeout: httpx.get(url, timeout=timeout).raise_for_status(),
    "aiohttp": lambda url, timeout: asyncio.run(with_aiohttp(url, timeout)),
    "urllib": lambda url, timeout: urllib.request.urlopen(url, timeout=timeout),
    "openai": lambda url, timeout: openai.OpenAI(
        base_url=url, api_key="test", max_retries=0, timeout=timeout
    ).models.list(),
    "anthropic": lambda url, timeout: anthropic.Anthropic(
        base_url=url, api_key="test", max_retries=0, timeout=timeout
    ).models.list(),
    "botocore": with_botocore,
}


@pytest.fixture(scope="module")
def provider():
    with serving(Provider) as url:
        yield url


@pytest.mark.parametrize("client", CLIENTS)
def test_each_status_and_a_timeout_get_their_code(provider, client, recwarn):
    def classified(path, timeout=30):
        try:
            CLIENTS[client](f"{provider}{path}", timeout)
        except Exception as exception:
            recwarn.clear()
            return classify_exception(exception)

    assert {status: classified(status).code for status in CODES} == CODES
    assert classified("slow", 0.2).code == "LA-408"
    limited = classified(429)
    # The exceptions of aiohttp and urllib do not hold the body.
    assert (limited.status, limited.retry_after, limited.provider_code) == (
        429,
        3,
        None if client in ("aiohttp", "urllib") else "spent",
    )
    assert [item for item in recwarn if item.category is not ResourceWarning] == []


def failure_of(call, *arguments, **options):
    with pytest.raises(Exception) as caught:
        call(*arguments, **options)
    return caught.value


@pytest.mark.parametrize(
    ("client", "code"), [("openai", "spent"), ("anthropic", "case_closed"), ("requests", "case_closed")]
)
def test_the_finer_delay_and_the_clients_own_code_win(provider, client, code):
    error = classify_exception(failure_of(CLIENTS[client], f"{provider}429/detailed", 30))
    assert error.retry_after == 0.25
    assert error.provider_code == code


@pytest.mark.parametrize("status", [429, 503])
def test_spent_retries_keep_their_status(provider, status):
    retry = urllib3.Retry(total=1, status_forcelist=[status], respect_retry_after_header=False)
    with requests.Session() as session, urllib3.PoolManager(retries=retry) as pool:
        session.mount("http://", requests.adapters.HTTPAdapter(max_retries=retry))
        assert classify_exception(failure_of(session.get, f"{provider}{status}")).code == CODES[status]
        assert classify_exception(failure_of(pool.request, "GET", f"{provider}{status}")).code == CODES[status]


def test_a_status_in_code_is_a_status():
    error = classify_exception(werkzeug.exceptions.GatewayTimeout())
    assert error.status == 504
    assert error.provider_code is None


@pytest.fixture
def closed_port():
    """Bound, so that nothing else takes it, and not listening."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/"


@pytest.mark.parametrize(
    "connect", [lambda url: urllib3.request("GET", url, retries=0), requests.get, urllib.request.urlopen]
)
def test_a_refused_connection_is_no_timeout(closed_port, connect):
    error = classify_exception(failure_of(connect, closed_port))
    assert error.code == "LA-UNKNOWN"
    assert error.provider_code == "ECONNREFUSED"


def test_a_grpc_status_is_a_provider_code():
    server = grpc.server(ThreadPoolExecutor(1))
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()

    async def call_async():
        async with grpc.aio.insecure_channel(address) as channel:
            await channel.unary_unary("/shop/Order")(b"")

    try:
        with grpc.insecure_channel(address) as channel:
            failures = [failure_of(channel.unary_unary("/shop/Order"), b""), failure_of(asyncio.run, call_async())]
    finally:
        server.stop(None).wait()
    assert [classify_exception(failure).provider_code for failure in failures] == ["UNIMPLEMENTED"] * 2


@pytest.mark.parametrize(
    ("exception", "code"),
    [
        (type("UniqueViolation", (Exception,), {"sqlstate": "23505"})(), "23505"),
        (type("Deadlock", (Exception,), {"pgcode": "40P01"})(), "40P01"),
        (failure_of(sqlite3.connect, "/"), "SQLITE_CANTOPEN"),
        (FileNotFoundError(2, "No file"), "ENOENT"),
        (ssl.SSLError(1, "Not errno 1"), None),
    ],
)
def test_database_and_system_codes(exception, code):
    assert classify_exception(exception).provider_code == code
