"""Test proxies and certificates, against servers on loopback only."""

import asyncio
import os
import ssl
from contextlib import asynccontextmanager, suppress
from unittest.mock import patch
from urllib.parse import urlsplit

import certifi
import pytest
import trustme

from bot.infra.config import load_settings
from tests.process.real_process import closed_port, open_real_process
from tests.support.host import hosting


@pytest.fixture
async def host(tmp_path, monkeypatch):
    async with hosting(tmp_path, monkeypatch) as host:
        host.write_env(f"DISCORD_TOKEN={host.discord.token}")
        yield host


async def pipe(reader, writer, seen):
    with suppress(OSError):
        while data := await reader.read(65536):
            seen += data
            writer.write(data)
    writer.close()


@asynccontextmanager
async def relay(discord, seen, tls=None):
    """Forward every connection to the loopback Discord, and yield the port that listens."""

    async def serve(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pipe(reader, far_writer, seen), pipe(far_reader, writer, bytearray()))

    port = urlsplit(discord.api_url).port
    server = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()


@pytest.mark.parametrize("exempt", ["", "localhost", "127.0.0.1"])
async def test_the_api_interactions_and_gateway_obey_the_proxy_settings(tmp_path, exempt):
    seen = bytearray()
    async with (
        open_real_process(tmp_path) as real_process,
        relay(real_process.discord, seen) as port,
    ):
        real_process.env["HTTP_PROXY"] = f"http://bot:hush-hush@127.0.0.1:{port}"
        real_process.env["NO_PROXY"] = exempt
        real_process.env["DISCORD_GATEWAY_URL"] = real_process.discord.gateway.url.replace(
            "127.0.0.1", "localhost"
        )
        await real_process.bot.start()
        await (await real_process.game()).play(moves=2)
        await real_process.bot.terminate()
    through = [each in seen for each in (b"/users/@me", b"/callback", b"Upgrade: websocket")]
    assert through == [exempt != "127.0.0.1"] * 2 + [exempt != "localhost"]
    assert b"Proxy-Authorization: Basic" in seen
    assert "hush-hush" not in real_process.bot.log


async def test_a_dead_proxy_is_named_without_its_password(host, monkeypatch):
    with closed_port() as port:
        monkeypatch.setenv("https_proxy", f"bot:hush-hush@127.0.0.1:{port}")
        monkeypatch.setenv("DISCORD_API_URL", host.discord.api_url.replace("http", "https"))
        output = (await host.run("doctor")).output
    assert "through the proxy" in output
    assert "hush-hush" not in output


def test_proxies_come_from_the_environment_or_the_file_and_a_bad_one_is_a_warning(tmp_path):
    (file := tmp_path / ".env").write_text("HTTPS_PROXY=a:1\nNO_PROXY=x,y\nHTTP_PROXY=b:2")
    with patch.dict(os.environ, {"http_proxy": "socks5://bot:hush@c:3"}, clear=True):
        settings = load_settings(file)
    assert settings.proxies == {"https": "http://a:1", "no": "x,y"}
    [warning] = settings.warnings
    assert warning.startswith("HTTP_PROXY is ignored")
    assert "hush" not in warning + repr(settings)


@pytest.mark.parametrize("trusted_by", ["nobody", "the host", "the bundle"])
async def test_both_the_hosts_certificates_and_the_bundle_are_trusted(
    host, monkeypatch, trusted_by
):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(pem := str(host.folder / "authority.pem"))
    trustme.CA().cert_pem.write_to_path(other := str(host.folder / "other.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(host.folder))
    monkeypatch.setenv("SSL_CERT_FILE", pem if trusted_by == "the host" else other)
    if trusted_by == "the bundle":
        monkeypatch.setattr(certifi, "where", lambda: pem)
    async with relay(host.discord, bytearray(), tls) as port:
        monkeypatch.setenv("DISCORD_API_URL", f"https://127.0.0.1:{port}/api/v10")
        output = (await host.run("doctor")).output
    assert ("accepts the token" in output) == (trusted_by != "nobody")
    assert ("certificate of 127.0.0.1 is not trusted" in output) == (trusted_by == "nobody")
    assert "connection" not in output
