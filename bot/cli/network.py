"""Choose the proxy and the trusted certificates for connections to Discord."""

import asyncio
import ssl
import urllib.request
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

import aiohttp
import certifi
import discord

from bot.discord_io import discord_internals, faults
from bot.infra.config import Settings

LOGIN_SECONDS = 60


class NotDiscordError(ConnectionError):
    """Something other than Discord answered, such as a network's sign-in page."""


def prepare(client: discord.Client, settings: Settings) -> None:
    """Give a client its addresses, proxies and certificates. Call this before it logs in."""
    discord_internals.point_at(settings.api_url, settings.gateway_url)
    connector = aiohttp.TCPConnector(limit=0, ssl=_trust())
    discord_internals.connect_by(client, connector, partial(proxy_for, settings.proxies))


@asynccontextmanager
async def logged_in(settings: Settings, token: str) -> AsyncIterator[discord.Client]:
    """Log in by HTTP only, which uses no gateway login and does not disturb a running bot."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        prepare(client, settings)
        try:
            async with asyncio.timeout(LOGIN_SECONDS):
                await client.login(token)
        except (TypeError, KeyError):
            raise NotDiscordError from None
        yield client


def proxy_for(proxies: Mapping[str, str], url: str) -> str | None:
    parts = urlsplit(url)
    if urllib.request.proxy_bypass_environment(parts.netloc, proxies):  # type: ignore[attr-defined]
        return None
    return proxies.get("https" if parts.scheme in ("https", "wss") else "http")


def unreachable(settings: Settings, error: BaseException) -> str:
    url, reason = discord_internals.api_url(), faults.describe(error)
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"The certificate of {error.host} is not trusted. Check this machine's date. If a "
            "proxy or a virus scanner inspects its traffic, set SSL_CERT_FILE in the environment "
            "to the file with that program's certificate."
        )
    if proxy_for(settings.proxies, url):
        return (
            f"Discord cannot be reached at {url} through the proxy ({reason}). "
            "Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY."
        )
    return (
        f"Discord cannot be reached at {url} ({reason}). Check this machine's connection, "
        "and DISCORD_API_URL and DISCORD_GATEWAY_URL if you set them."
    )


def _trust() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # The system's certificates may not be enough. python.org's Python on a Mac has none, and
    # Windows fetches one only when a program of its own needs it.
    context.load_verify_locations(certifi.where())
    return context
