import asyncio

import pytest

from tests.loopback import Fault, Faults, Refusal
from tests.network.evenings import finish_games
from tests.network.on_loopback import A_WHILE, DAY, HOUR, MINUTE
from tests.process.party import Party, control


async def test_every_ping_has_its_sentence_in_content(on_loopback):
    pings = {}
    on_loopback.discord.watch(lambda change, each: each.pings and pings.update({each.id: each}))
    party = on_loopback.party(3)
    host, *others = party.users
    await party.command(host, "easypeasy", pace="untimed", length="30-points")
    for other in others:
        await party.command(other, "join")
    await asyncio.sleep(15 * 60)
    await party.command(host, "start")
    await asyncio.sleep(15 * 60)
    eli = on_loopback.discord.user("Eli")
    taken = (await party.command(eli, "easypeasy")).message
    on_loopback.refuse("create_thread", Refusal.MISSING_PERMISSIONS)
    question = (
        await on_loopback.discord.click(eli, taken, control(taken, "thread")).answer()
    ).message
    await on_loopback.discord.click(eli, question, control(question, "yes")).answer()
    await asyncio.sleep(A_WHILE)
    await finish_games(on_loopback)
    await asyncio.sleep(A_WHILE)
    said = "\n".join(each.content for each in pings.values())
    for sentence in (
        "The game has started",
        "it is your turn",
        "left its channel",
        "The game is over",
    ):
        assert sentence in said
    for ping in pings.values():
        assert all(f"<@{user_id}>" in ping.content for user_id in ping.pings)


async def test_an_untimed_game_pings_within_two_minutes_of_each_move(on_loopback):
    party = await on_loopback.game(pace="untimed")
    for _ in range(2):
        panel = await party.next_turn()
        assert on_loopback.pings(party) == []
        await asyncio.sleep(120 - A_WHILE)
        [ping] = on_loopback.pings(party)
        assert ping.pings == {panel.owner.id}
        await party.take_turn(panel)
        await asyncio.sleep(A_WHILE)


async def test_someone_who_plays_alone_is_not_hurried(on_loopback):
    party = await on_loopback.game(1, computers=1)
    await asyncio.sleep(10 * 60)
    assert on_loopback.pings(party) == []


async def test_whoever_answers_a_ping_and_stops_in_mid_turn_is_pinged_again(on_loopback):
    party = await on_loopback.game(pace="untimed")
    on_loopback.discord.advance(16 * 60)
    mover = (await party.next_turn()).owner
    while (panel := await party.next_turn()).owner == mover:
        await party.take_turn(panel)
    await party.click(panel, "draw")
    await asyncio.sleep(A_WHILE)
    assert on_loopback.pings(party) == []
    await asyncio.sleep(120 - A_WHILE)
    assert [each.pings for each in on_loopback.pings(party)] == [{panel.owner.id}]


@pytest.mark.usefixtures("welcome_elsewhere")
async def test_a_ping_whose_reply_was_lost_is_deleted_though_a_kick_came_between(on_loopback):
    party, discord = await on_loopback.game(pace="live"), on_loopback.discord
    discord.rest.faults = Faults(1, kinds=[Fault.DROP_AFTER], requests=["send"])
    [ping] = await discord.until(lambda: on_loopback.pings(party), 60)
    mover = party.panel_to_move().owner
    while party.panel_to_move().owner is mover:
        await party.take_turn(party.panel_to_move())
        await asyncio.sleep(1)
    discord.kick(on_loopback.guild)
    await asyncio.sleep(2 * A_WHILE)
    discord.rest.faults = Faults(0)
    discord.invite(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert ping not in party.public()


async def slow_games(on_loopback, count):
    """Return games of the same two people, in each of which the first is on turn, unpinged."""
    discord, users, parties = on_loopback.discord, on_loopback.party().users, []
    for _ in range(count):
        parties.append(party := Party(discord, discord.channel(on_loopback.guild), users))
        await party.begin(pace="daily", thread=False)
        await party.open_panels()
        if (await party.next_turn()).owner != users[0]:
            await party.pass_turn()
        await party.command(users[0], "hand")
    await on_loopback.stay_up(20 * MINUTE)  # No panel can be edited any more.
    return parties


async def pass_the_turn(on_loopback, party, mover):
    await party.command(mover, "hand")
    while (await on_loopback.truth.state(party.channel)).person_on_turn == mover.id:
        await party.take_turn(party.panel_to_move())
    await asyncio.sleep(A_WHILE)


async def test_a_days_turn_is_pinged_silently_while_a_recent_ping_is_unanswered(on_loopback):
    parties = await slow_games(on_loopback, 3)
    mover, waiter = parties[0].users
    for party, hours_later, is_silent in zip(
        parties, (0, 11, 13), (False, True, False), strict=True
    ):
        await on_loopback.stay_up(hours_later * HOUR)
        await pass_the_turn(on_loopback, party, mover)
        [ping] = on_loopback.pings(party)
        assert (ping.pings, ping.is_silent) == ({waiter.id}, is_silent)
        assert await on_loopback.time_left(party) == pytest.approx(4 * DAY, abs=MINUTE)


async def test_a_last_call_is_never_silent(on_loopback):
    parties = await slow_games(on_loopback, 2)
    for party in parties:
        await pass_the_turn(on_loopback, party, party.users[0])
    await on_loopback.stay_up(4 * DAY - 2 * HOUR)
    for party in parties:
        [ping] = on_loopback.pings(party)
        assert ("last call" in ping.content, ping.is_silent) == (True, False)


async def test_whoever_has_looked_at_their_days_turn_gets_only_the_last_call(on_loopback):
    [party] = await slow_games(on_loopback, 1)
    await on_loopback.stay_up(3 * DAY)
    assert on_loopback.pings(party) == []
    await on_loopback.stay_up(DAY - 2 * HOUR)
    [ping] = on_loopback.pings(party)
    assert (ping.pings, "last call" in ping.content) == ({party.users[0].id}, True)


async def test_a_days_turn_that_only_a_panel_showed_is_pinged_once_that_has_expired(on_loopback):
    [party] = await slow_games(on_loopback, 1)
    mover, waiter = party.users
    await party.command(waiter, "hand")
    await pass_the_turn(on_loopback, party, mover)
    assert on_loopback.pings(party) == []
    before = (await on_loopback.table(party)).turn.deadline
    await asyncio.sleep(16 * MINUTE)
    assert [each.pings for each in on_loopback.pings(party)] == [{waiter.id}]
    assert (await on_loopback.table(party)).turn.deadline == before
