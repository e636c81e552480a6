"""Direct messages and names of threads, both of which Discord may refuse."""

import asyncio
from itertools import pairwise

import pytest

from tests.loopback import Fault, Faults, Refusal
from tests.network.on_loopback import A_WHILE, MINUTE
from tests.process.party import Party, control


async def opt_in(party, user):
    menu = (await party.command(user, "preferences")).message
    choice = next(each for each in menu.controls if each.key == "prefer:direct:yes")
    await party.discord.use(user, menu, choice).answer()


async def game_of_direct_pings(on_loopback, channel=None):
    """Return a game whose people have opted in, and their direct channels."""
    party = on_loopback.party(2, channel)
    for user in party.users:
        await opt_in(party, user)
    await party.begin(pace="untimed")
    return party, {user: on_loopback.discord.dm(user) for user in party.users}


async def next_ping(party):
    await party.take_turn(await party.next_turn())
    await asyncio.sleep(2 * MINUTE)


async def test_a_direct_channel_is_opened_once_kept_and_erased(on_loopback):
    party, direct = await game_of_direct_pings(on_loopback)
    discord = on_loopback.discord
    discord.rest.faults = Faults(1, kinds=[Fault.DROP_AFTER], requests=["send"])
    await discord.until(lambda: any(each.messages for each in direct.values()), 3 * MINUTE)
    discord.rest.faults = None
    await asyncio.sleep(2 * A_WHILE)
    assert sum(len(each.messages) for each in direct.values()) == 1
    await on_loopback.restart()
    while min(len(each.messages) for each in direct.values()) < 2:
        await next_ping(party)
    assert (discord.counters.requests["open_direct"], on_loopback.pings(party)) == (2, [])
    ann, bo = party.users
    question = (await party.command(ann, "forget-me")).message
    await discord.click(ann, question, control(question, "yes")).answer()
    await asyncio.sleep(MINUTE)
    stored = b"".join(each.read_bytes() for each in on_loopback.database.parent.glob("games.db*"))
    assert [direct[each].id.to_bytes(8, "big") in stored for each in (ann, bo)] == [False, True]


@pytest.mark.parametrize("refusal", [Refusal.DIRECT_MESSAGES_CLOSED, Refusal.MISSING_ACCESS])
async def test_after_a_refusal_the_channel_is_used_until_they_opt_in_again(on_loopback, refusal):
    on_loopback.refuse("send", refusal, lambda call: call.channel.recipient)
    party, direct = await game_of_direct_pings(on_loopback)
    await asyncio.sleep(2 * MINUTE)
    pinged = []
    while len(pinged) < 3 or len(set(pinged)) < 2:
        [ping] = on_loopback.pings(party)
        pinged += ping.pings
        if len(pinged) == 1:
            await on_loopback.restart()
        await next_ping(party)
    assert on_loopback.discord.counters.errors[refusal.value[1]] == 2
    on_loopback.discord.rest.refusal = None
    for user in party.users:
        await opt_in(party, user)
    await next_ping(party)
    assert (sum(len(e.messages) for e in direct.values()), on_loopback.pings(party)) == (1, [])


async def test_a_refusal_that_is_about_the_bot_keeps_the_persons_choice(on_loopback):
    refusal = Refusal.OPENING_DIRECT_MESSAGES_TOO_FAST
    on_loopback.refuse("send", refusal, lambda call: call.channel.recipient)
    party, direct = await game_of_direct_pings(on_loopback)
    await asyncio.sleep(2 * MINUTE)
    assert len(on_loopback.pings(party)) == 1
    on_loopback.discord.rest.refusal = None
    while not all(each.messages for each in direct.values()):
        await next_ping(party)
        assert on_loopback.pings(party) == []


async def test_direct_messages_are_paced(on_loopback):
    discord, times = on_loopback.discord, []
    discord.set_latency(None)
    discord.watch(lambda _, each: each.channel.recipient and times.append(discord.clock.now()))
    channels = [discord.channel(on_loopback.guild) for _ in range(4)]
    await asyncio.gather(*(game_of_direct_pings(on_loopback, each) for each in channels))
    await asyncio.sleep(2 * MINUTE)
    assert len(times) == 4
    assert all(later - earlier > 0.9 for earlier, later in pairwise(times))


async def lobby_in_thread(on_loopback):
    party = on_loopback.party()
    await party.command(party.users[0], "easypeasy", pace="daily")
    await asyncio.sleep(A_WHILE)
    [thread] = (each for each in on_loopback.guild.channels.values() if each.parent)
    return party, Party(on_loopback.discord, thread, party.users)


async def test_a_lobby_in_a_thread_is_joined_from_its_channel_and_named_at_the_start(on_loopback):
    outside, inside = await lobby_in_thread(on_loopback)
    (ann, bo), discord, [line] = outside.users, on_loopback.discord, outside.public()
    assert inside.channel.name == "Ann · Easy Peasy"
    assert (f"<#{inside.channel.id}>" in line.text, line.pings) == (True, set())
    await discord.click(bo, line, control(line, "join")).answer()
    await inside.command(ann, "start")
    await asyncio.sleep(A_WHILE)
    assert inside.channel.name in ("Ann, Bo · Easy Peasy", "Bo, Ann · Easy Peasy")
    assert discord.counters.requests["edit_channel"] == 1
    [now] = outside.public()
    assert (now.id, "are playing" in now.text, list(now.controls)) == (line.id, True, [])


async def test_a_filtered_name_costs_neither_the_thread_nor_the_game(on_loopback):
    on_loopback.refuse("create_thread", Refusal.NAME_BLOCKED, lambda c: "Ann" in str(c.draft.body))
    _, inside = await lobby_in_thread(on_loopback)
    on_loopback.refuse("edit_channel", Refusal.NAME_BLOCKED)
    await inside.command(inside.users[1], "join")
    await inside.command(inside.users[0], "start")
    await on_loopback.settle(inside)
    assert inside.channel.name == "Easy Peasy"
    assert on_loopback.discord.counters.requests["edit_channel"] == 1


async def test_somebody_elses_thread_keeps_its_name(on_loopback):
    thread = on_loopback.discord.thread(on_loopback.channel, "Ours", on_loopback.discord.user("E"))
    await on_loopback.game(channel=thread)
    assert thread.name == "Ours"
