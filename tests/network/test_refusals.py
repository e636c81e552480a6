"""Whoever asked is told why Discord refused the answer."""

import asyncio

from tests.loopback import Refusal
from tests.network.evenings import finish_games
from tests.network.on_loopback import A_WHILE, open_on_loopback


async def test_an_export_whose_file_is_refused_says_so(on_loopback):
    await on_loopback.game()
    await finish_games(on_loopback)
    on_loopback.refuse("callback", Refusal.UPLOADS_BLOCKED, lambda call: call.draft.uploads)
    answer = await on_loopback.export(
        on_loopback.discord.user("Mo", moderator=True), on_loopback.channel
    )
    assert answer.files == {}
    assert "Discord refused the file" in answer.text


async def test_an_answer_that_automod_blocks_is_explained_and_not_repeated(tmp_path, errors_logged):
    async with open_on_loopback(tmp_path, user_install=True) as on_loopback:
        await on_loopback.start()
        discord = on_loopback.discord
        guild = discord.guild_without_bot(has_commands=False)
        guild.blocked_word = "Ann"
        party = on_loopback.party(1, discord.channel(guild))
        answer = await party.command(party.users[0], "easypeasy")
        assert answer.message.owner == party.users[0]
        assert "AutoMod blocked" in answer.message.text
        await asyncio.sleep(A_WHILE)
        refusals = discord.counters.errors[200000]
        await asyncio.sleep(11 * 60)
        assert discord.counters.errors[200000] == refusals
        answer = await party.command(discord.user("Bo"), "easypeasy")
        assert answer.message.owner is None
