import asyncio

import pytest

from bot.tables.rules import endings
from tests.loopback import Fault, Faults, Refusal
from tests.network.on_loopback import A_WHILE
from tests.process.party import control


async def test_every_ping_has_its_sentence_in_content(on_loopback):
    pings = {}
    on_loopback.discord.watch(lambda change, each: each.pings and pings.update({each.id: each}))
    party = on_loopback.party(3)
    host, *guests = party.users
    await party.command(host, "easypeasy", pace="untimed", length="30-points")
    for guest in guests:
        await party.command(guest, "join")
    await asyncio.sleep(15 * 60)
    await party.command(host, "start")
    await asyncio.sleep(15 * 60)
    eli = on_loopback.discord.user("Eli")
    offer = (await party.command(eli, "easypeasy")).message
    on_loopback.refuse("create_thread", Refusal.MISSING_PERMISSIONS)
    question = (
        await on_loopback.discord.click(eli, offer, control(offer, "thread")).answer()
    ).message
    await on_loopback.discord.click(eli, question, control(question, "yes")).answer()
    await asyncio.sleep(A_WHILE)
    await on_loopback.bot.tables.apply(control(question, "yes").split(":")[3], endings.close)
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
    mover = party.offer().owner
    while party.offer().owner is mover:
        await party.take_turn(party.offer())
        await asyncio.sleep(1)
    discord.kick(on_loopback.guild)
    await asyncio.sleep(2 * A_WHILE)
    discord.rest.faults = Faults(0)
    discord.invite(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert ping not in party.public()
