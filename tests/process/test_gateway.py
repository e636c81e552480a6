import asyncio

from tests.process.real_process import open_real_process


async def test_games_on_two_shards_outlast_a_cut_gateway(tmp_path):
    async with open_real_process(tmp_path, shards=2) as real_process:
        discord = real_process.discord
        guilds = [real_process.guild, discord.guild()]
        assert [discord.gateway.shard_of(guild) for guild in guilds] == [0, 1]
        await real_process.bot.start()
        games = (
            real_process.game(discord.channel(guild), people=1, computers=1) for guild in guilds
        )
        parties = await asyncio.gather(*games)
        await asyncio.gather(*(party.play(moves=2) for party in parties))

        discord.cut_gateway()
        await asyncio.gather(*(party.play(moves=2) for party in parties))
        await real_process.settle(*parties)
        assert (discord.counters.identifies, discord.counters.resumes) == (2, 2)
