"""Threads that Discord will not open, or that somebody else gets to first."""

import asyncio

import pytest

from tests.loopback import Fault, Faults
from tests.network.evenings import BREAK, begun, finish_games
from tests.network.on_loopback import A_WHILE, MINUTE
from tests.process.evening import Evening
from tests.process.party import Party, control


def threads(on_loopback):
    return [each for each in on_loopback.guild.channels.values() if each.parent]


async def test_a_long_429_opens_the_table_in_the_channel_and_holds_up_no_join(on_loopback):
    discord, [ann] = on_loopback.discord, on_loopback.party(1).users
    other = on_loopback.party(1, discord.channel(on_loopback.guild))
    lobby = (await other.command(other.users[0], "easypeasy")).message
    discord.use_up_threads(on_loopback.guild)
    opening = discord.slash(ann, on_loopback.channel, "easypeasy", thread=True)
    joining = discord.click(ann, lobby, control(lobby, "join"))
    assert "You have a seat" in (await joining.answer()).message.text
    assert await opening.answer()
    await asyncio.sleep(A_WHILE)
    party = Party(discord, on_loopback.channel, [ann])
    assert control(party.board(), "join")
    assert any("no more threads" in each.text for each in on_loopback.private(party, ann))
    assert threads(on_loopback) == []


@pytest.mark.parametrize("left", [0, 1])
async def test_no_thread_is_asked_for_until_the_limit_has_passed(on_loopback, left):
    discord = on_loopback.discord

    async def open_one():
        host, channel = discord.user("Ann"), discord.channel(on_loopback.guild)
        await asyncio.sleep(1)
        assert await discord.slash(host, channel, "easypeasy", thread=True).answer()
        await asyncio.sleep(A_WHILE)

    discord.use_up_threads(on_loopback.guild, left)
    for _ in range(4):
        await open_one()
    assert (len(on_loopback.bot.tables.all_open()), len(threads(on_loopback))) == (4, left)
    assert discord.counters.rate_limited["threads"] == 1
    await asyncio.sleep(5 * MINUTE)
    await open_one()
    assert len(threads(on_loopback)) == left + 1


async def test_a_tournament_plays_in_panels_where_its_threads_run_out(on_loopback):
    on_loopback.discord.use_up_threads(on_loopback.guild, left=1)
    evening = await begun(on_loopback, 12)
    [thread] = evening.threads(1)
    called = evening.called_to(thread) + evening.called_to(on_loopback.channel)
    assert sorted(user.id for user in called) == [user.id for user in evening.users]
    assert "private panels" in evening.message().text


async def thread_whose_reply_is_lost(on_loopback, evening):
    on_loopback.discord.rest.faults = Faults(
        1, kinds=[Fault.DROP_AFTER], requests=["create_thread"]
    )
    await evening.start()
    [thread] = await on_loopback.discord.until(lambda: evening.threads(1))
    on_loopback.discord.rest.faults = None
    return thread


async def test_a_lobby_that_takes_a_tournaments_new_thread_strands_nothing(on_loopback):
    evening = Evening(on_loopback.discord, on_loopback.channel, 2)
    await evening.open(games=2, length="30-points")
    squatter = on_loopback.party(1, await thread_whose_reply_is_lost(on_loopback, evening))
    await squatter.command(squatter.users[0], "easypeasy")
    await asyncio.sleep(A_WHILE)
    assert control(squatter.board(), "join")
    assert evening.called_to(on_loopback.channel) == evening.users
    question = (await squatter.command(squatter.users[0], "end")).message
    await on_loopback.discord.click(squatter.users[0], question, control(question, "yes")).answer()
    await finish_games(on_loopback)
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users


async def test_somebody_elses_thread_of_the_same_name_is_never_taken(on_loopback):
    discord, evening = on_loopback.discord, Evening(on_loopback.discord, on_loopback.channel, 2)
    await evening.open()
    ours = await thread_whose_reply_is_lost(on_loopback, evening)
    discord.delete_channel(ours)
    theirs = discord.thread(on_loopback.channel, ours.name, owner=discord.user("Eli"))
    await asyncio.sleep(A_WHILE)
    [thread] = set(evening.threads(1)) - {theirs}
    assert (evening.called_to(thread), theirs.messages) == (evening.users, {})


async def test_two_tournaments_of_one_name_share_no_thread(on_loopback):
    first = await begun(on_loopback, 2)
    second = Evening(on_loopback.discord, on_loopback.channel, 2)
    second.message = lambda: next(iter(second.public()[1:]), None)
    await second.open(games=2)
    await second.start()
    await asyncio.sleep(A_WHILE)
    assert [(first.called_to(each), second.called_to(each)) for each in first.threads(1)] == [
        (first.users, []),
        ([], second.users),
    ]
