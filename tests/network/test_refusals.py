"""Whoever asked is told why Discord refused the answer."""

import asyncio

from tests.loopback import Refusal
from tests.network.evenings import finish_games
from tests.network.venue import A_WHILE, open_venue


async def test_an_export_whose_file_is_refused_says_so(venue):
    await venue.game()
    await finish_games(venue)
    venue.refuse("callback", Refusal.UPLOADS_BLOCKED, lambda call: call.draft.uploads)
    answer = await venue.export(venue.discord.user("Mo", moderator=True), venue.channel)
    assert answer.files == {}
    assert "Discord refused the file" in answer.text


async def test_an_answer_that_automod_blocks_is_explained_and_not_repeated(tmp_path, errors_logged):
    async with open_venue(tmp_path, user_install=True) as venue:
        await venue.start()
        discord = venue.discord
        guild = discord.guild_without_bot(has_commands=False)
        guild.blocked_word = "Ann"
        party = venue.party(1, discord.channel(guild))
        answer = await party.command(party.users[0], "easypeasy")
        assert answer.message.owner == party.users[0]
        assert "AutoMod blocked" in answer.message.text
        await asyncio.sleep(A_WHILE)
        refusals = discord.counters.errors[200000]
        await asyncio.sleep(11 * 60)
        assert discord.counters.errors[200000] == refusals
        answer = await party.command(discord.user("Bo"), "easypeasy")
        assert answer.message.owner is None
