"""Tables in places where the bot has nothing but its players' interactions."""

import asyncio

import pytest

from tests.loopback import Refusal
from tests.network.venue import A_WHILE, DAY, open_venue
from tests.process.party import control


def private_thread(venue):
    thread = venue.discord.thread(venue.channel)
    thread.shuts_bot_out = True
    return thread


def denied_channel(venue):
    venue.discord.deny(venue.channel, "send_messages")
    return venue.channel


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
async def venue(tmp_path, errors_logged):
    async with open_venue(tmp_path, user_install=True) as venue:
        await venue.start()
        yield venue


async def all_leave(party):
    for user in party.users:
        await party.leave(user)
    await party.discord.until(party.standings, 60)


@each_place
async def test_lobby_board_pings_sheets_and_result_all_appear(venue, advice):
    discord, party = venue.discord, venue.party(2, PLACES[advice](venue))
    host, guest = party.users
    lobby = (await party.command(host, "easypeasy", pace="untimed", length="5-rounds")).message
    await discord.click(guest, lobby, control(lobby, "join")).answer()
    await discord.until(lambda: "2/6" in party.board().text)
    await party.command(host, "start")
    await party.play(moves=4)
    await venue.settle(party)

    await asyncio.sleep(6 * 60)  # Past a sweep.
    [ping] = venue.pings(party)
    assert ping.pings == {party.offer().owner.id}
    answer = await party.command(guest, "board")
    await venue.settle(party)
    assert party.board().id > answer.message.id

    await all_leave(party)
    await venue.settle(party)
    told = [each for each in party.channel.messages.values() if "You can play here" in each.text]
    assert [(each.owner, advice in each.text) for each in told] == [(host, True)]
    refusals = discord.counters.errors
    assert refusals[50001] + refusals[50013] <= 1
    assert refusals[40094] == 0


@each_place
async def test_the_board_outlasts_its_token_and_a_restart(venue, advice):
    party = await venue.game(channel=PLACES[advice](venue))
    for _ in range(3):
        await asyncio.sleep(8 * 60)
        for user in party.users:
            await party.command(user, "hand")
        await party.play(moves=1)
        await asyncio.sleep(A_WHILE)
        await venue.restart()
    await venue.settle(party)


async def test_a_board_whose_last_token_dies_says_so_and_any_button_brings_another(venue):
    party = await venue.game(channel=private_thread(venue))
    await asyncio.sleep(16 * 60)
    old = party.board()
    assert "stopped updating" in old.text
    await venue.discord.click(party.users[0], old, "rules").answer()
    await asyncio.sleep(A_WHILE)
    assert party.board().id != old.id
    assert "stopped updating" not in party.board().text


async def test_the_bot_token_is_the_way_again_once_the_bot_is_let_in(venue):
    thread = private_thread(venue)
    party = await venue.game(channel=thread)
    await asyncio.sleep(16 * 60)
    for user in party.users:
        await party.command(user, "hand")
    await asyncio.sleep(A_WHILE)
    thread.shuts_bot_out = False
    await asyncio.sleep(12 * 60)
    await party.command(party.users[0], "board")
    await venue.settle(party)
    assert "nonce" in party.board().extras


@pytest.mark.parametrize("advice", ["not rated", "add me to a server"])
async def test_a_game_through_a_users_own_install_is_casual_and_private(venue, advice):
    party = await venue.game(channel=PLACES[advice](venue))
    await all_leave(party)
    standings = party.standings()
    assert "Not rated" in standings.text
    assert venue.truth.rows("SELECT * FROM ratings") == []
    for person, may_see in ((party.users[1], True), (venue.discord.user("Eli"), False)):
        answer = await venue.discord.click(person, standings, control(standings, "record")).answer()
        assert bool(answer.message.files) is may_see


async def test_a_server_without_the_bot_user_keeps_its_data_for_a_year_after_its_last_use(venue):
    party = await venue.game(channel=PLACES["add me as a member"](venue))
    await all_leave(party)
    results = "SELECT count(*) FROM results"
    await venue.stay_down(300 * DAY)
    await party.command(party.users[0], "stats")
    await venue.stay_down(364 * DAY)
    assert venue.truth.rows(results) == [(2,)]
    await venue.stay_down(3 * DAY)
    assert venue.truth.rows(results) == [(0,)]


@pytest.mark.parametrize("game", ["daily", "solo"])
async def test_a_private_game_in_a_server_without_the_bot_user_survives_the_sweep(venue, game):
    party = venue.party(1, PLACES["add me as a member"](venue))
    [ann] = party.users
    if game == "daily":
        await party.command(ann, "daily")
    else:
        await party.command(ann, "easypeasy", level="easy")
        await party.command(ann, "start")
    await party.play(moves=1)
    await asyncio.sleep(6 * 60)
    await venue.restart()
    await asyncio.sleep(A_WHILE)
    assert venue.truth.rows("SELECT status, hold FROM tables") == [("playing", None)]
    await party.play(moves=2)
    assert venue.truth.rows("SELECT count(*) FROM moves WHERE maker = 'person'") == [(3,)]


async def test_where_answers_are_forced_to_be_private_a_solo_game_is_offered(venue):
    discord = venue.discord
    guild = discord.guild_without_bot(has_commands=False, allows_external_apps=False)
    party = venue.party(1, discord.channel(guild))
    [ann] = party.users
    await party.command(ann, "easypeasy", length="30-points")
    await asyncio.sleep(A_WHILE)
    [offer] = [each for each in venue.private(party, ann) if control(each, "solo")]
    assert "Only you can see this table" in offer.text
    await discord.click(ann, offer, control(offer, "solo")).answer()
    await party.play(moves=3)
    await party.leave(ann)
    await asyncio.sleep(A_WHILE)
    assert venue.truth.status(party.channel) == "finished"
    assert any("went out" in each.text for each in venue.private(party, ann))


async def test_a_board_is_never_replaced_by_one_that_only_one_player_sees(venue):
    guild = venue.discord.guild_without_bot(has_commands=False)
    party = await venue.game(channel=venue.discord.channel(guild))
    board, guild.allows_external_apps = party.board(), False
    await party.command(party.users[1], "board")
    await party.play(moves=2)
    await venue.settle(party)
    assert party.board().id == board.id


async def test_a_closed_table_stops_trying_the_bot_token(venue):
    party = venue.party(1, private_thread(venue))
    lobby = (await party.command(party.users[0], "easypeasy")).message
    await asyncio.sleep(31 * 60)
    assert "stopped updating" in venue.discord.current(lobby).text
    counters = venue.discord.counters
    calls = counters.bot_token_calls - counters.requests["get_emojis"]
    await asyncio.sleep(30 * 60)
    assert counters.bot_token_calls - counters.requests["get_emojis"] == calls <= 10
    assert venue.truth.rows("SELECT * FROM boards") == []


async def test_neither_clicks_nor_changes_elsewhere_bring_more_refusals(venue):
    discord, thread = venue.discord, private_thread(venue)
    discord.deny(venue.channel, "send_messages_in_threads")
    party = await venue.game(channel=thread)
    for _ in range(5):
        discord.deny(discord.channel(venue.guild))
        await party.play(moves=1)
    await venue.settle(party)
    assert discord.counters.errors[50001] == 1


async def test_a_board_says_that_it_has_stopped_after_a_restart_too(venue):
    party = await venue.game(1, private_thread(venue), computers=1)
    await venue.restart()
    await asyncio.sleep(16 * 60)
    assert "stopped updating" in party.board().text


async def test_follow_ups_that_are_refused_are_not_repeated(venue):
    party = await venue.game(channel=private_thread(venue))
    venue.refuse("token_send", Refusal.UNKNOWN_MESSAGE)
    await party.command(party.users[0], "board")
    await asyncio.sleep(60)
    await party.play(moves=1)
    await venue.settle(party)
    assert venue.discord.counters.errors[10008] <= 5  # One for each interaction.
