"""Which addresses are taken, which are on this machine, and which key each may be sent."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

from huggingface_hub import get_token

from ..core.errors import UsageError

# The client insists on a key, and local servers ignore it.
_NO_KEY = "no-key"


def check_address(base_url: str) -> None:
    """The messages never repeat the address, which may hold a key."""
    try:
        parts = urlsplit(base_url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise UsageError("base_url must be an address such as http://localhost:11434/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise UsageError(
            "base_url is kept in records, so it must hold no password or query. "
            "Put the key in OPENAI_API_KEY."
        )


def is_loopback(base_url: str) -> bool:
    host = urlsplit(base_url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def key_for(base_url: str) -> str:
    """A Hub token goes to Hugging Face alone, wherever the user put it."""
    parts, key = urlsplit(base_url), os.environ.get("OPENAI_API_KEY", "").strip()
    host = parts.hostname if parts.scheme == "https" else None
    if host == "router.huggingface.co":
        return (key if key.startswith("hf_") else get_token()) or _NO_KEY
    is_hub_token = key.startswith("hf_") or key == get_token()
    if is_hub_token and not (host or "").endswith(".endpoints.huggingface.cloud"):
        return _NO_KEY
    return key or _NO_KEY
