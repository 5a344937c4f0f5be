"""How the bot and webhooks alike reach Discord: trusting the system's certificates, through the system's proxy."""

from __future__ import annotations

import ssl
from urllib.request import getproxies, proxy_bypass

import aiohttp
import truststore
from yarl import URL

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def connector() -> aiohttp.TCPConnector:
    """A connector that trusts the system's store, since python.org's Python for the Mac has no certificates itself."""
    return aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


def proxy_for(url: str) -> str | None:
    address = URL(url)
    if address.host in THIS_COMPUTER or proxy_bypass(address.host or ""):
        return None
    return getproxies().get(address.scheme)


def why_unreachable(error: BaseException) -> str:
    """Say why a connection failed, without quoting any address."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "Discord's certificate is not trusted here. Check this computer's date, "
            "and whether an antivirus program or this network inspects secure connections"
        )
    if isinstance(error, aiohttp.ClientProxyConnectionError | aiohttp.ClientHttpProxyError | aiohttp.InvalidURL):
        return "Discord could not be reached through this computer's proxy. Check its settings, or HTTPS_PROXY"
    return "Discord could not be reached. Check this computer's connection"
