"""Threads that Discord will not open, or that somebody else gets to first."""

import asyncio

import pytest

from tests.loopback import Fault, Faults
from tests.network.evenings import BREAK, begun, finish_games
from tests.network.venue import A_WHILE, MINUTE
from tests.process.evening import Evening
from tests.process.party import Party, control


def threads(venue):
    return [each for each in venue.guild.channels.values() if each.parent]


async def test_a_long_429_opens_the_table_in_the_channel_and_holds_up_no_join(venue):
    discord, [ann] = venue.discord, venue.party(1).users
    other = venue.party(1, discord.channel(venue.guild))
    lobby = (await other.command(other.users[0], "easypeasy")).message
    discord.use_up_threads(venue.guild)
    opening = discord.slash(ann, venue.channel, "easypeasy", thread=True)
    joining = discord.click(ann, lobby, control(lobby, "join"))
    assert "You have a seat" in (await joining.answer()).message.text
    assert await opening.answer()
    await asyncio.sleep(A_WHILE)
    party = Party(discord, venue.channel, [ann])
    assert control(party.board(), "join")
    assert any("no more threads" in each.text for each in venue.private(party, ann))
    assert threads(venue) == []


@pytest.mark.parametrize("left", [0, 1])
async def test_no_thread_is_asked_for_until_the_limit_has_passed(venue, left):
    discord = venue.discord

    async def open_one():
        host, channel = discord.user("Ann"), discord.channel(venue.guild)
        await asyncio.sleep(1)
        assert await discord.slash(host, channel, "easypeasy", thread=True).answer()
        await asyncio.sleep(A_WHILE)

    discord.use_up_threads(venue.guild, left)
    for _ in range(4):
        await open_one()
    assert (len(venue.bot.tables.all_open()), len(threads(venue))) == (4, left)
    assert discord.counters.rate_limited["threads"] == 1
    await asyncio.sleep(5 * MINUTE)
    await open_one()
    assert len(threads(venue)) == left + 1


async def test_a_tournament_plays_in_panels_where_its_threads_run_out(venue):
    venue.discord.use_up_threads(venue.guild, left=1)
    evening = await begun(venue, 12)
    [thread] = evening.threads(1)
    called = evening.called_to(thread) + evening.called_to(venue.channel)
    assert sorted(user.id for user in called) == [user.id for user in evening.users]
    assert "private panels" in evening.message().text


async def thread_whose_reply_is_lost(venue, evening):
    venue.discord.rest.faults = Faults(1, kinds=[Fault.DROP_AFTER], requests=["create_thread"])
    await evening.start()
    [thread] = await venue.discord.until(lambda: evening.threads(1))
    venue.discord.rest.faults = None
    return thread


async def test_a_lobby_that_takes_a_tournaments_new_thread_strands_nothing(venue):
    evening = Evening(venue.discord, venue.channel, 2)
    await evening.open(games=2, length="30-points")
    squatter = venue.party(1, await thread_whose_reply_is_lost(venue, evening))
    await squatter.command(squatter.users[0], "easypeasy")
    await asyncio.sleep(A_WHILE)
    assert control(squatter.board(), "join")
    assert evening.called_to(venue.channel) == evening.users
    question = (await squatter.command(squatter.users[0], "end")).message
    await venue.discord.click(squatter.users[0], question, control(question, "end-yes")).answer()
    await finish_games(venue)
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users


async def test_somebody_elses_thread_of_the_same_name_is_never_taken(venue):
    discord, evening = venue.discord, Evening(venue.discord, venue.channel, 2)
    await evening.open()
    ours = await thread_whose_reply_is_lost(venue, evening)
    discord.delete_channel(ours)
    theirs = discord.thread(venue.channel, ours.name, owner=discord.user("Eli"))
    await asyncio.sleep(A_WHILE)
    [thread] = set(evening.threads(1)) - {theirs}
    assert (evening.called_to(thread), theirs.messages) == (evening.users, {})


async def test_two_tournaments_of_one_name_share_no_thread(venue):
    first = await begun(venue, 2)
    second = Evening(venue.discord, venue.channel, 2)
    second.message = lambda: next(iter(second.public()[1:]), None)
    await second.open(games=2)
    await second.start()
    await asyncio.sleep(A_WHILE)
    assert [(first.called_to(each), second.called_to(each)) for each in first.threads(1)] == [
        (first.users, []),
        ([], second.users),
    ]
