"""Challenges through outages and lost replies, and where the bot's own token cannot post."""

import asyncio

import pytest

from tests.loopback import Fault, Faults, Refusal
from tests.network.on_loopback import A_WHILE, DAY, HOUR, MINUTE
from tests.process.party import control
from tests.support.apart import play_out

pytestmark = pytest.mark.usefixtures("welcome_elsewhere")


class Duel:
    def __init__(self, on_loopback, channel=None):
        self.on_loopback, self.discord = on_loopback, on_loopback.discord
        self.party = on_loopback.party(2, channel)
        self.ann, self.bo = self.party.users

    async def open(self):
        await self.party.command(self.ann, "challenge", player=self.bo, days=1)
        await asyncio.sleep(A_WHILE)
        return self

    async def press(self, user, action="challenge", message=None):
        """Return the person's newest private message."""
        message = message or self.party.public()[0]
        await self.discord.click(user, message, control(message, action)).answer()
        await asyncio.sleep(A_WHILE)
        return self.on_loopback.private(self.party, user)[-1]

    async def play(self, user, after=0):
        panel = await self.press(user)
        await asyncio.sleep(after)
        await play_out(self.on_loopback.bot, control(panel, "refresh")[8:], seed=user.id)
        await asyncio.sleep(A_WHILE)

    def results(self):
        return [each for each in self.party.public() if each.content.startswith("### 🏆")]


@pytest.mark.parametrize("trouble", ["down", "kicked"])
async def test_an_outage_moves_no_date(on_loopback, trouble):
    duel = await Duel(on_loopback).open()
    await duel.play(duel.ann)
    await duel.press(duel.bo)
    [(before,)] = on_loopback.truth.rows("SELECT closes_at FROM challenges")
    if trouble == "kicked":
        on_loopback.discord.kick(on_loopback.guild)
        await asyncio.sleep(A_WHILE)
    await on_loopback.stay_down(8 * HOUR)
    if trouble == "kicked":
        on_loopback.discord.invite(on_loopback.guild)
        await asyncio.sleep(A_WHILE)
    assert on_loopback.truth.rows("SELECT closes_at FROM challenges") == [(before,)]
    assert f"<t:{round(before)}:f>" in duel.party.public()[0].content
    assert f"<t:{round(before)}:" in (await duel.party.command(duel.bo, "games")).message.text
    assert f"<t:{round(before)}:f>" in (await duel.press(duel.bo)).text
    await duel.play(duel.bo)
    [result] = duel.results()
    assert "did not finish" not in result.content


async def test_a_duel_whose_date_passed_in_an_outage_closes_and_counts(on_loopback):
    duel = await Duel(on_loopback).open()
    await duel.play(duel.ann)
    await on_loopback.stay_down(DAY + HOUR)
    [result] = duel.results()
    assert "Ann" in result.content


async def test_a_restore_voids_a_duel_and_brings_no_second_result(on_loopback):
    duel = await Duel(on_loopback).open()
    await duel.press(duel.bo)
    backup = await on_loopback.back_up()
    for user in duel.party.users:
        await duel.play(user)
    [result] = duel.results()
    await on_loopback.restore(backup)
    await on_loopback.stay_down(2 * HOUR)
    assert not on_loopback.bot.tables.all_open()
    for user in duel.party.users:
        assert "void" in (await duel.press(user, "compare", result)).text
    assert duel.party.public()[0].controls == []
    await on_loopback.stay_up(2 * DAY)
    assert duel.results() == [result]
    told = [each for each in duel.party.public()[1:] if "void" in each.content]
    assert [each.pings for each in told] == [{duel.ann.id, duel.bo.id}]


async def test_a_move_to_another_machine_voids_nothing(on_loopback):
    duel = await Duel(on_loopback).open()
    await duel.play(duel.ann)
    await duel.press(duel.bo)
    await on_loopback.restore(await on_loopback.back_up())
    await on_loopback.stay_down(50 * MINUTE)
    await duel.play(duel.bo)
    [result] = duel.results()
    assert "did not finish" not in result.content


async def test_lost_replies_and_a_deleted_message_repeat_no_post_and_no_ping(on_loopback):
    on_loopback.discord.rest.faults = Faults(0.5, kinds=[Fault.DROP_AFTER], requests=["send"])
    duel = await Duel(on_loopback).open()
    await asyncio.sleep(MINUTE)
    [message] = duel.party.public()
    assert message.pings == {duel.bo.id}
    panel = await duel.press(duel.ann)
    on_loopback.discord.delete_message(message)
    await play_out(on_loopback.bot, control(panel, "refresh")[8:])
    await on_loopback.restart()
    await asyncio.sleep(MINUTE)
    await duel.play(duel.bo)
    await asyncio.sleep(MINUTE)
    assert [each.pings for each in duel.party.public()] == [set(), {duel.ann.id, duel.bo.id}]


@pytest.mark.parametrize("place", ["group", "muted", "refused"])
async def test_without_the_bots_token_clicks_keep_the_message_true(on_loopback, place):
    if place == "muted":
        on_loopback.discord.deny(on_loopback.channel, "send_messages")
    if place == "refused":
        on_loopback.refuse("send", Refusal.MISSING_PERMISSIONS)
    chat = on_loopback.discord.group_dm() if place == "group" else None
    duel = await Duel(on_loopback, chat).open()
    assert [each.pings for each in duel.party.public()] == [{duel.bo.id}]
    await on_loopback.stay_down(HOUR)
    await duel.play(duel.ann)
    assert "Played: Ann" in duel.party.public()[0].content
    await duel.play(duel.bo)
    message, result = duel.party.public()
    assert ("🏆" in message.content, result.pings) == (True, {duel.ann.id, duel.bo.id})


async def test_in_a_group_a_result_waits_for_the_next_interaction_there(on_loopback):
    chat = on_loopback.discord.group_dm()
    duel = await Duel(on_loopback, chat).open()
    await duel.play(duel.ann)
    await duel.play(duel.bo, after=16 * MINUTE)
    await on_loopback.restart()
    await on_loopback.discord.slash(duel.ann, on_loopback.discord.group_dm(), "help").answer()
    await asyncio.sleep(A_WHILE)
    assert duel.results() == []
    for _ in range(2):
        assert "⛳" in (await duel.press(duel.ann)).text
    [result] = duel.results()
    await on_loopback.discord.click(duel.bo, result, control(result, "challenge-again")).answer()
    assert "Bo vs Ann" in duel.party.public()[-1].content
    for file in on_loopback.database.parent.glob("games.db*"):
        assert chat.id.to_bytes(8) not in file.read_bytes()


async def test_a_direct_message_has_nobody_to_challenge(on_loopback):
    ann = on_loopback.discord.user("Ann")
    answer = await on_loopback.discord.slash(ann, on_loopback.discord.dm(ann), "challenge").answer()
    assert "Nobody else is here" in answer.message.text
