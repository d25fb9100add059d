"""Where pip can get this same errdex. It is not on PyPI, so its bare name would install a stranger's package."""

import json
from importlib.metadata import distribution
from urllib.parse import urlsplit


def install_source() -> str | None:
    origin = json.loads(distribution("errdex").read_text("direct_url.json") or "{}")
    if "url" not in origin:
        return None
    url = urlsplit(origin["url"])
    # The user of an ssh URL is no secret, and is needed.
    public_url = (url if url.scheme == "ssh" else url._replace(netloc=url.netloc.rpartition("@")[2])).geturl()
    vcs = origin.get("vcs_info")
    return f"{vcs['vcs']}+{public_url}@{vcs['commit_id']}" if vcs else public_url
