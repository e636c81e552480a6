import asyncio

from tests.process.stage import open_stage


async def test_games_on_two_shards_outlast_a_cut_gateway(tmp_path):
    async with open_stage(tmp_path, shards=2) as stage:
        discord = stage.discord
        guilds = [stage.guild, discord.guild()]
        assert [discord.gateway.shard_of(guild) for guild in guilds] == [0, 1]
        await stage.bot.start()
        games = (stage.game(discord.channel(guild), people=1, computers=1) for guild in guilds)
        parties = await asyncio.gather(*games)
        await asyncio.gather(*(party.play(moves=2) for party in parties))

        discord.cut_gateway()
        await asyncio.gather(*(party.play(moves=2) for party in parties))
        await stage.settle(*parties)
        assert (discord.counters.identifies, discord.counters.resumes) == (2, 2)
