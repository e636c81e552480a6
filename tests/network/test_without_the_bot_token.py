"""Tables in places where the bot has nothing but its players' interactions."""

import asyncio

import pytest

from tests.loopback import Refusal
from tests.network.on_loopback import A_WHILE, DAY, open_on_loopback
from tests.process.party import control


def private_thread(on_loopback):
    thread = on_loopback.discord.thread(on_loopback.channel)
    thread.shuts_bot_out = True
    return thread


def denied_channel(on_loopback):
    on_loopback.discord.deny(on_loopback.channel, "send_messages")
    return on_loopback.channel


PLACES = {
    "mention me in a private thread": private_thread,
    "give me **Send Messages**": denied_channel,
    "add me as a member": lambda v: v.discord.channel(v.discord.guild_without_bot()),
    "not rated": lambda v: v.discord.group_dm(),
    "add me to a server": lambda v: v.discord.channel(
        v.discord.guild_without_bot(has_commands=False)
    ),
}
each_place = pytest.mark.parametrize("advice", PLACES)


@pytest.fixture
async def on_loopback(tmp_path, errors_logged):
    async with open_on_loopback(tmp_path, user_install=True) as on_loopback:
        await on_loopback.start()
        yield on_loopback


async def all_leave(party):
    for user in party.users:
        await party.leave(user)
    await party.discord.until(party.standings, 60)


@each_place
async def test_lobby_board_pings_and_result_all_appear(on_loopback, advice):
    discord, party = on_loopback.discord, on_loopback.party(2, PLACES[advice](on_loopback))
    host, guest = party.users
    lobby = (await party.command(host, "easypeasy", pace="untimed", length="5-rounds")).message
    await discord.click(guest, lobby, control(lobby, "join")).answer()
    await discord.until(lambda: "2/6" in party.board().text)
    await party.command(host, "start")
    await party.play(moves=4)
    await on_loopback.settle(party)

    await asyncio.sleep(6 * 60)  # Past a sweep.
    [ping] = on_loopback.pings(party)
    assert ping.pings == {party.panel_to_move().owner.id}
    answer = await party.command(guest, "board")
    await on_loopback.settle(party)
    assert party.board().id > answer.message.id

    await all_leave(party)
    await on_loopback.settle(party)
    told = [each for each in party.channel.messages.values() if "You can play here" in each.text]
    assert [(each.owner, advice in each.text) for each in told] == [(host, True)]
    refusals = discord.counters.errors
    assert refusals[50001] + refusals[50013] <= 1
    assert refusals[40094] == 0


@each_place
async def test_the_board_outlasts_its_token_and_a_restart(on_loopback, advice):
    party = await on_loopback.game(channel=PLACES[advice](on_loopback))
    for _ in range(3):
        await asyncio.sleep(8 * 60)
        for user in party.users:
            await party.command(user, "hand")
        await party.play(moves=1)
        await asyncio.sleep(A_WHILE)
        await on_loopback.restart()
    await on_loopback.settle(party)


async def test_a_board_whose_last_token_dies_says_so_and_any_button_brings_another(on_loopback):
    party = await on_loopback.game(channel=private_thread(on_loopback))
    await asyncio.sleep(16 * 60)
    old = party.board()
    assert "stopped updating" in old.text
    await on_loopback.discord.click(party.users[0], old, "rules").answer()
    await asyncio.sleep(A_WHILE)
    assert party.board().id != old.id
    assert "stopped updating" not in party.board().text


async def test_the_bot_token_is_the_way_again_once_the_bot_is_let_in(on_loopback):
    thread = private_thread(on_loopback)
    party = await on_loopback.game(channel=thread)
    await asyncio.sleep(16 * 60)
    await party.open_panels()
    await asyncio.sleep(A_WHILE)
    thread.shuts_bot_out = False
    await asyncio.sleep(12 * 60)
    await party.command(party.users[0], "board")
    await on_loopback.settle(party)
    assert "nonce" in party.board().extras


@pytest.mark.parametrize("advice", ["not rated", "add me to a server"])
async def test_a_game_through_a_users_own_install_is_casual_and_private(on_loopback, advice):
    party = await on_loopback.game(channel=PLACES[advice](on_loopback))
    await all_leave(party)
    standings = party.standings()
    assert "Not rated" in standings.text
    assert on_loopback.truth.rows("SELECT * FROM ratings") == []
    for person, may_see in ((party.users[1], True), (on_loopback.discord.user("Eli"), False)):
        answer = await on_loopback.discord.click(
            person, standings, control(standings, "record")
        ).answer()
        assert bool(answer.message.files) is may_see


async def test_a_server_without_the_bot_user_keeps_its_data_for_a_year_after_its_last_use(
    on_loopback,
):
    party = await on_loopback.game(channel=PLACES["add me as a member"](on_loopback))
    await all_leave(party)
    results = "SELECT count(*) FROM results"
    await on_loopback.stay_down(300 * DAY)
    await party.command(party.users[0], "stats")
    await on_loopback.stay_down(364 * DAY)
    assert on_loopback.truth.rows(results) == [(2,)]
    await on_loopback.stay_down(3 * DAY)
    assert on_loopback.truth.rows(results) == [(0,)]


@pytest.mark.parametrize("game", ["daily", "solo"])
async def test_a_private_game_in_a_server_without_the_bot_user_survives_the_sweep(
    on_loopback, game
):
    party = on_loopback.party(1, PLACES["add me as a member"](on_loopback))
    [ann] = party.users
    if game == "daily":
        await party.command(ann, "daily")
    else:
        await party.command(ann, "easypeasy", level="easy")
        await party.command(ann, "start")
    await party.play(moves=1)
    await asyncio.sleep(6 * 60)
    await on_loopback.restart()
    await asyncio.sleep(A_WHILE)
    assert on_loopback.truth.rows("SELECT status, stop FROM tables") == [("playing", None)]
    await party.play(moves=2)
    assert on_loopback.truth.rows("SELECT count(*) FROM moves WHERE source = 'person'") == [(3,)]


async def test_where_answers_are_forced_to_be_private_a_solo_game_is_offered(on_loopback):
    discord = on_loopback.discord
    guild = discord.guild_without_bot(has_commands=False, allows_external_apps=False)
    party = on_loopback.party(1, discord.channel(guild))
    [ann] = party.users
    await party.command(ann, "easypeasy", length="30-points")
    await asyncio.sleep(A_WHILE)
    [question] = [each for each in on_loopback.private(party, ann) if control(each, "solo")]
    assert "Only you can see this table" in question.text
    await discord.click(ann, question, control(question, "solo")).answer()
    await party.play(moves=3)
    await party.leave(ann)
    await asyncio.sleep(A_WHILE)
    assert on_loopback.truth.status(party.channel) == "finished"
    assert any("went out" in each.text for each in on_loopback.private(party, ann))


async def test_a_board_is_never_replaced_by_one_that_only_one_player_sees(on_loopback):
    guild = on_loopback.discord.guild_without_bot(has_commands=False)
    party = await on_loopback.game(channel=on_loopback.discord.channel(guild))
    board, guild.allows_external_apps = party.board(), False
    await party.command(party.users[1], "board")
    await party.play(moves=2)
    await on_loopback.settle(party)
    assert party.board().id == board.id


async def test_a_closed_table_stops_trying_the_bot_token(on_loopback):
    party = on_loopback.party(1, private_thread(on_loopback))
    lobby = (await party.command(party.users[0], "easypeasy")).message
    await asyncio.sleep(31 * 60)
    assert "stopped updating" in on_loopback.discord.current(lobby).text
    counters = on_loopback.discord.counters
    calls = counters.bot_token_calls - counters.requests["get_emojis"]
    await asyncio.sleep(30 * 60)
    assert counters.bot_token_calls - counters.requests["get_emojis"] == calls <= 10
    assert on_loopback.truth.rows("SELECT * FROM boards") == []


async def test_neither_clicks_nor_changes_elsewhere_bring_more_refusals(on_loopback):
    discord, thread = on_loopback.discord, private_thread(on_loopback)
    discord.deny(on_loopback.channel, "send_messages_in_threads")
    party = await on_loopback.game(channel=thread)
    for _ in range(5):
        discord.deny(discord.channel(on_loopback.guild))
        await party.play(moves=1)
    await on_loopback.settle(party)
    assert discord.counters.errors[50001] == 1


async def test_a_board_says_that_it_has_stopped_after_a_restart_too(on_loopback):
    party = await on_loopback.game(1, private_thread(on_loopback), computers=1)
    await on_loopback.restart()
    await asyncio.sleep(16 * 60)
    assert "stopped updating" in party.board().text


async def test_follow_ups_that_are_refused_are_not_repeated(on_loopback):
    party = await on_loopback.game(channel=private_thread(on_loopback))
    on_loopback.refuse("token_send", Refusal.UNKNOWN_MESSAGE)
    await party.command(party.users[0], "board")
    await asyncio.sleep(60)
    await party.play(moves=1)
    await on_loopback.settle(party)
    assert on_loopback.discord.counters.errors[10008] <= 5  # One for each interaction.
