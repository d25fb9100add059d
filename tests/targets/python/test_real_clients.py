"""Real exceptions of real HTTP clients, raised against a loopback server."""

import asyncio
import json
import time
import urllib.request
from http.server import BaseHTTPRequestHandler

import aiohttp
import anthropic
import botocore.config
import botocore.session
import httpx
import openai
import pytest
import requests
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
        body = json.dumps({"error": {"code": "spent", "message": "rate limit"}}).encode()
        self.send_response(int(wanted))
        headers = {
            "Retry-After": 3,
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "X-Amzn-ErrorType": "spent",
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
