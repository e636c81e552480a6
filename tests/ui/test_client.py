import asyncio

import discord
import pytest
from discord.gateway import DiscordWebSocket

from bot.app import open_bot
from bot.ui.timing import NO_PAUSES


async def test_an_unreachable_gateway_is_retried_ever_more_slowly_and_then_given_up(
    tmp_path, monkeypatch
):
    clock, tries = [0], []

    async def refuse(*arguments, **options):
        tries.append(clock[0])
        raise ConnectionRefusedError

    async def sleep(seconds):
        clock[0] += seconds

    async with open_bot(tmp_path / "games.db", NO_PAUSES, shard_count=1) as bot:
        with monkeypatch.context() as patch:
            patch.setattr(DiscordWebSocket, "from_client", refuse)
            patch.setattr(asyncio, "sleep", sleep)
            with pytest.raises(discord.GatewayNotFound):
                await bot.launch_shards()
    assert tries[:5] == [0, 5, 12, 23, 42]
    assert (len(tries), tries[-1] - tries[-2]) == (100, 125)
