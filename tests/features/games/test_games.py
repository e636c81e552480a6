import re
from unittest.mock import patch

import discord
import pytest

from bot.features.games.model import OTHERS_PER_PAGE, OWN_PER_PAGE
from bot.table_ui.slots import Unplayed
from bot.tables.model.table import Title
from tests.cogs.test_other_peoples_tables import REFUSED
from tests.cogs.test_who_may_see import hide


@pytest.fixture(autouse=True)
def features(on_simcord):
    """Take away the features' unplayed games, as today's deal would be on every list."""
    sources = dict(on_simcord.bot.unplayed_games)
    on_simcord.bot.unplayed_games.clear()
    return sources


def new_channel(on_simcord):
    return on_simcord.guild.create_text_channel("more")


async def game_awaiting(on_simcord, person, pace="daily"):
    """Start a game of Ann and Bo in a new channel, and return its id and that channel."""
    channel = new_channel(on_simcord)
    await on_simcord.wait(1)  # No two deadlines are the same.
    await on_simcord.begin(2, channel, pace=pace, thread=False)
    while await on_simcord.on_turn(channel) is not person:
        await on_simcord.move(channel)
    return (await on_simcord.state(channel)).table.id, channel


async def games_in_direct_message(on_simcord, person):
    await person.user.slash("games")
    return on_simcord.private(person, person.user.dm_channel)[-1]


def listed(message, action="open-game"):
    return [each.partition(":")[2] for each in message.controls if each.startswith(f"{action}:")]


async def take_turn(on_simcord, person, panel):
    while panel.moves:
        await on_simcord.use(person, panel, min(panel.moves.values()))
        panel = on_simcord.current(panel)
    return panel


async def test_games_that_wait_come_first_by_deadline_with_what_tells_them_apart(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    assert "You have no game" in (await on_simcord.slash(ann, "games")).text
    theirs, _ = await game_awaiting(on_simcord, bo, "fast")
    untimed, _ = await game_awaiting(on_simcord, ann, "untimed")
    daily, channel = await game_awaiting(on_simcord, ann)
    live, _ = await game_awaiting(on_simcord, ann, "live")
    message = await on_simcord.slash(ann, "games")
    assert message.is_private
    assert listed(message) == [live, daily, untimed, theirs]
    assert list(message.controls.values())[:4] == ["Play", "Play", "Play", "Open"]
    deadline = round((await on_simcord.state(channel)).table.turn.deadline)
    entry = f"**Game with Bo (3)**\n-# You 0pt · Bo 0pt\n-# Round 1/3 · ⏱️ <t:{deadline}:R>"
    assert entry in message.text
    assert re.search(r"Waiting for you \(3\).*Waiting for others.*Bo's turn", message.text, re.S)


@pytest.mark.parametrize("place", ["channel", "direct", "another server"])
async def test_three_waiting_games_take_four_actions_from_anywhere(on_simcord, place):
    ann = on_simcord.ann
    games = [await game_awaiting(on_simcord, ann) for _ in range(3)]
    where, who = on_simcord.channel, ann
    if place == "direct":
        where = ann.user.dm_channel
    elif place == "another server":
        guild = on_simcord.env.create_guild()
        where, who = guild.create_text_channel("far"), guild.add_member(ann.user)
        await on_simcord.env.settle()
    before = [each.id for each in on_simcord.public(where)]
    if place == "direct":
        message = await games_in_direct_message(on_simcord, ann)
    else:
        message = await on_simcord.slash(who, "games", where)
    await on_simcord.use(ann, message, f"open-game:{listed(message)[0]}")
    for table_id, channel in games:
        panel = on_simcord.current(message)
        assert panel.action("refresh") == f"refresh:{table_id}"
        panel = await take_turn(on_simcord, ann, panel)
        assert await on_simcord.on_turn(channel) is on_simcord.bo
        await on_simcord.press(ann, panel, "Next game")
    assert "Waiting for you" not in on_simcord.current(message).text
    # A game that has let go of the message writes to it no more.
    await on_simcord.finish_turn(games[-1][1])
    assert len(listed(on_simcord.current(message))) == 3
    assert [each.id for each in on_simcord.private(ann, where)] == [message.id]
    assert [each.id for each in on_simcord.public(where)] == before


async def test_an_unplayed_game_is_listed_by_its_time_but_never_begun_unasked(on_simcord):
    async def unplayed(reply):
        return [Unplayed(Title("challenge", "Zed"), on_simcord.bot.now() + 3600, "tutorial")]

    on_simcord.bot.unplayed_games["puzzles"] = unplayed
    ann = on_simcord.ann
    (first, channel), (second, _) = [await game_awaiting(on_simcord, ann) for _ in range(2)]
    message = await on_simcord.slash(ann, "games")
    assert list(message.controls)[:2] == ["tutorial", f"open-game:{first}"]
    assert "**Zed's challenge**" in message.text
    panel = await take_turn(on_simcord, ann, on_simcord.panel(ann, channel))
    panel = await on_simcord.press(ann, panel, "Next game")
    assert panel.action("refresh") == f"refresh:{second}"
    panel = await take_turn(on_simcord, ann, panel)
    assert "**Zed's challenge**" in (await on_simcord.press(ann, panel, "Next game")).text


async def test_a_challenge_and_todays_deal_are_listed_and_played_in_place(on_simcord, features):
    on_simcord.bot.unplayed_games.update(features)
    bo = on_simcord.bo
    await on_simcord.slash(on_simcord.ann, "challenge", player=bo)
    message = await on_simcord.slash(bo, "games")
    assert re.search(r"Waiting for you \(2\).*Daily deal.*Ann", message.text, re.S)
    await on_simcord.use(bo, message, "daily")
    assert "Daily deal" in on_simcord.current(message).text
    await on_simcord.finish_in_private(bo, await on_simcord.private_game(bo))
    await on_simcord.press(bo, on_simcord.current(message), "Next game")
    await on_simcord.press(bo, on_simcord.current(message), "Play")
    assert "Duel with" in on_simcord.current(message).text
    assert [each.id for each in on_simcord.private(bo) if each.moves] == [message.id]
    assert len(listed(await on_simcord.slash(bo, "games"))) == 1


async def test_a_begun_attempt_is_listed_by_its_name_and_closing_time(on_simcord):
    await on_simcord.slash(on_simcord.ann, "daily")
    state = await on_simcord.bot.tables.get(await on_simcord.private_game(on_simcord.ann))
    text = (await on_simcord.slash(on_simcord.ann, "games")).text
    assert "Daily deal" in text
    assert f"<t:{round(state.table.closes_at)}:R>" in text
    assert "Ann" not in (await on_simcord.slash(on_simcord.bo, "games")).text


async def test_an_invitation_is_listed_and_accepted_even_in_a_direct_message(on_simcord):
    bo = on_simcord.bo
    await on_simcord.slash(on_simcord.ann, "easypeasy", invite=bo)
    message = await games_in_direct_message(on_simcord, bo)
    assert "Ann invites you" in message.text
    await on_simcord.press(bo, message, "Join")
    assert (await on_simcord.state()).table.seat_of(bo.id) == 1
    assert "invites you" not in (await on_simcord.slash(bo, "games")).text


async def test_lobbies_and_games_of_others_are_shown_only_to_who_can_see_them(on_simcord):
    cy, dana = on_simcord.people[2:4]
    await on_simcord.begin()
    seen, hidden = new_channel(on_simcord), new_channel(on_simcord)
    await on_simcord.slash(on_simcord.ann, "easypeasy", seen)
    await on_simcord.slash(dana, "easypeasy", hidden)
    hide(on_simcord, hidden, cy)
    await on_simcord.env.settle()
    message = await on_simcord.slash(cy, "games")
    assert re.search(
        rf"Open lobbies\n\*\*Ann\*\*.*<#{seen.id}>.*to watch.*Bo 0pt", message.text, re.S
    )
    assert ("Dana" in message.text, str(hidden.id) in message.text) == (False, False)
    unseen = f"sit-down:{(await on_simcord.state(hidden)).table.id}"
    assert REFUSED in (await on_simcord.use(cy, message, unseen)).text
    assert "You have a seat" in (await on_simcord.press(cy, message, "Join")).text
    assert (await on_simcord.state(seen)).table.seat_of(cy.id) == 1
    assert "Ann" not in (await games_in_direct_message(on_simcord, dana)).text


async def test_the_list_pages_and_loads_only_the_tables_of_its_page(on_simcord):
    ann, count = on_simcord.ann, OWN_PER_PAGE + 1
    for host in [ann] * count + [on_simcord.bo] * (OTHERS_PER_PAGE + 1):
        await on_simcord.slash(host, "easypeasy", new_channel(on_simcord))
    await on_simcord.restart()
    on_simcord.bot.unplayed_games.clear()
    store = on_simcord.bot.store.tables
    with patch.object(store, "load", wraps=store.load) as load:
        first = await on_simcord.slash(ann, "games")
    assert load.call_count == OWN_PER_PAGE + OTHERS_PER_PAGE
    await on_simcord.press(ann, first, "Next")
    second = on_simcord.current(first)
    assert len({*listed(first), *listed(second)}) == count
    assert (len(listed(second, "sit-down")), "Next" in second.controls.values()) == (1, False)
    await on_simcord.use(ann, second, "games:999")
    assert on_simcord.current(first).text == second.text


async def test_a_move_reads_nothing_for_next_game(on_simcord):
    await on_simcord.begin(pace="daily", thread=False)
    person, database = await on_simcord.on_turn(), on_simcord.bot.store.database
    with patch.object(database, "read", wraps=database.read) as read:
        await on_simcord.finish_turn()
    assert on_simcord.panel(person).control("Next game")
    assert [each for each in read.call_args_list if "seats" in each.args[0]] == []


async def test_the_panel_of_a_finished_game_leads_on_too(on_simcord):
    ann = on_simcord.ann
    table_id, _ = await game_awaiting(on_simcord, ann)
    await on_simcord.begin()
    panel = on_simcord.panel(ann)
    await on_simcord.finish()
    await on_simcord.press(ann, on_simcord.current(panel), "Next game")
    assert on_simcord.current(panel).action("refresh") == f"refresh:{table_id}"


async def test_a_rematch_is_accepted_from_another_channel(on_simcord):
    table_id, channel = await game_awaiting(on_simcord, on_simcord.ann)
    await on_simcord.finish(channel)
    rematch = f"rematch:{table_id}"
    await on_simcord.use(on_simcord.bo, on_simcord.public(channel)[-1], rematch)
    await on_simcord.use(on_simcord.ann, await on_simcord.slash(on_simcord.ann, "games"), rematch)
    assert ((await on_simcord.state(channel)).table.is_running, on_simcord.public()) == (True, [])


async def test_a_stopped_game_waits_for_whoever_has_not_resumed(on_simcord):
    _, channel = await game_awaiting(on_simcord, on_simcord.bo, "live")
    await on_simcord.restart(down_for=3600)
    on_simcord.bot.unplayed_games.clear()
    await on_simcord.press(on_simcord.bo, on_simcord.board(channel), "Resume")
    texts = [(await on_simcord.slash(each, "games")).text for each in on_simcord.people[:2]]
    assert ["Waiting for you" in each for each in texts] == [True, False]
    assert all("stopped" in each for each in texts)


async def test_an_invitation_is_declined_from_the_list_even_in_a_direct_message(on_simcord):
    bo = on_simcord.bo
    await on_simcord.slash(on_simcord.cy, "easypeasy")
    await on_simcord.slash(on_simcord.ann, "join")
    await on_simcord.slash(on_simcord.ann, "easypeasy", invite=bo)
    message = await games_in_direct_message(on_simcord, bo)
    assert "Ann invites you" in message.text
    answer = await on_simcord.press(bo, message, "Decline")
    assert "Not from this person again" in answer.controls.values()
    assert "invites you" not in (await on_simcord.slash(bo, "games")).text


async def test_the_fullest_page_has_no_more_than_40_components(on_simcord, features):
    ann, bo, cy, dana, eli, *_ = on_simcord.people
    on_simcord.bot.unplayed_games.update(features)
    await on_simcord.slash(cy, "challenge", player=ann)
    for host in (bo, cy, dana, eli, bo, cy, dana):
        await on_simcord.slash(host, "easypeasy", new_channel(on_simcord), invite=ann)
    for _ in range(2):
        await on_simcord.slash(ann, "easypeasy", new_channel(on_simcord))
    for _ in range(OTHERS_PER_PAGE + 1):
        await on_simcord.slash(eli, "easypeasy", new_channel(on_simcord))
    for _ in range(OTHERS_PER_PAGE):
        await on_simcord.slash(bo, "easypeasy", channel := new_channel(on_simcord), computers=1)
        await on_simcord.slash(bo, "start", channel)
    page = await on_simcord.press(ann, await on_simcord.slash(ann, "games"), "Next")
    for words in ("invites you", "Duel with Cy", "Waiting for others", "Open lobbies", "to watch"):
        assert words in page.text
    assert {"Back", "Next", "Decline"} <= set(page.controls.values())
    assert len(page.parts) == 40


async def test_hand_in_another_channel_leads_to_the_list(on_simcord):
    table_id, _ = await game_awaiting(on_simcord, on_simcord.ann)
    pointer = await on_simcord.slash(on_simcord.ann, "hand")
    assert listed(await on_simcord.press(on_simcord.ann, pointer, "My games")) == [table_id]


async def test_a_player_who_moderates_elsewhere_is_no_moderator_at_the_table(on_simcord):
    await on_simcord.slash(on_simcord.bo, "easypeasy", channel := new_channel(on_simcord))
    await on_simcord.slash(on_simcord.ann, "join", channel)
    table_id = (await on_simcord.state(channel)).table.id
    guild = on_simcord.env.create_guild()
    role = guild.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
    far, ann = guild.create_text_channel("far"), guild.add_member(on_simcord.ann.user, roles=[role])
    await on_simcord.env.settle()
    message = await on_simcord.slash(ann, "games", far)
    assert "or a moderator" in (await on_simcord.use(ann, message, f"end:{table_id}")).text
    assert (await on_simcord.state(channel)).table.status.is_open


async def test_nothing_that_a_far_panel_offers_posts_in_its_channel(on_simcord):
    ann = on_simcord.ann
    table_id, channel = await game_awaiting(on_simcord, ann)
    message = await on_simcord.slash(ann, "games")
    await on_simcord.press(ann, message, "Play")
    for action in ("more", "log", "board"):
        more = await on_simcord.use(ann, message, f"more:{table_id}")
        assert REFUSED not in (await on_simcord.use(ann, more, f"{action}:{table_id}")).text
    # Where the bot's own token is refused, the table posts through its players' stored tokens.
    on_simcord.deny("view_channel", channel=channel)
    await on_simcord.restart()
    live = await on_simcord.bot.display.of(table_id)
    assert live.channel_sender.spare_token(ann.id) is None
    assert live.channel_sender.spare_token(on_simcord.bo.id)
    await on_simcord.use(ann, message, f"yes:leave:leave:{table_id}")
    await on_simcord.slash(on_simcord.bo, "hand", channel)
    await on_simcord.press(on_simcord.bo, on_simcord.panel(on_simcord.bo, channel), "Take the win")
    assert "own channel" in (await on_simcord.use(ann, message, f"rematch:{table_id}")).text
    assert on_simcord.public() == []


async def test_next_game_takes_turns_before_attempts_and_begins_nothing(on_simcord, features):
    on_simcord.bot.unplayed_games.update(features)
    ann = on_simcord.ann
    await on_simcord.slash(ann, "daily")
    daily = await on_simcord.private_game(ann)
    await on_simcord.slash(on_simcord.cy, "challenge", player=ann)
    table_id, _ = await game_awaiting(on_simcord, ann)
    message = await on_simcord.slash(ann, "games")
    await on_simcord.use(ann, message, f"next-game:{'0' * 12}")
    assert on_simcord.current(message).action("refresh") == f"refresh:{table_id}"
    await on_simcord.use(ann, message, f"next-game:{table_id}")
    assert on_simcord.current(message).action("refresh") == f"refresh:{daily}"
    await on_simcord.finish_in_private(ann, daily)
    await on_simcord.use(ann, message, f"next-game:{table_id}")
    assert "Duel with Cy" in on_simcord.current(message).text
    assert on_simcord.sql("SELECT origin FROM attempts") == [("daily",)]


async def test_a_live_game_offers_no_way_to_another(on_simcord):
    people = await on_simcord.begin()
    assert not any("Next game" in on_simcord.panel(each).controls.values() for each in people)


async def test_a_begun_duel_keeps_its_rivals_name(on_simcord, features):
    on_simcord.bot.unplayed_games.update(features)
    await on_simcord.slash(on_simcord.cy, "challenge", player=on_simcord.ann)
    await on_simcord.press(on_simcord.ann, on_simcord.public()[-1], "Play")
    message = await on_simcord.slash(on_simcord.ann, "games")
    assert (message.text.count("Duel with Cy"), len(listed(message))) == (1, 1)
    assert "bot" not in message.text


async def test_of_two_games_opened_from_one_list_only_the_last_keeps_its_message(on_simcord):
    ann = on_simcord.ann
    (first, channel), (second, _) = [await game_awaiting(on_simcord, ann) for _ in range(2)]
    message = await on_simcord.slash(ann, "games")
    for table_id in (first, second):
        await on_simcord.use(ann, message, f"open-game:{table_id}")
    await on_simcord.slash(ann, "hand", channel)
    await on_simcord.finish_turn(channel)
    assert on_simcord.current(message).action("refresh") == f"refresh:{second}"


async def test_whoever_has_left_a_server_begins_nothing_new_there(on_simcord, features):
    on_simcord.bot.unplayed_games.update(features)
    ann, bo, cy = on_simcord.people[:3]
    await on_simcord.slash(on_simcord.moderator, "league", days=2)
    league = on_simcord.public()[-1]
    for person, label in ((ann, "Join"), (bo, "Join"), (on_simcord.moderator, "Start")):
        await on_simcord.press(person, league, label)
    await on_simcord.slash(cy, "challenge", player=ann)
    await on_simcord.slash(bo, "easypeasy", pace="daily", thread=False, invite=ann)
    other = on_simcord.env.create_guild("Other")
    channel, ann = other.create_text_channel("chat"), other.add_member(ann.user)
    on_simcord.backend.remove_member(on_simcord.guild.id, ann.id)
    message = await on_simcord.slash(ann, "games", channel)
    for action in ("sit-down", "challenge", "league-game"):
        answer = await on_simcord.use(ann, message, message.action(action))
        assert "no longer a member" in answer.text


async def test_next_game_goes_round_all_that_wait_on_ones_own_turn_too(on_simcord):
    ann = on_simcord.ann
    ids = [(await game_awaiting(on_simcord, ann))[0] for _ in range(3)]
    message = await on_simcord.slash(ann, "games")
    panel, visited = await on_simcord.use(ann, message, f"open-game:{ids[0]}"), []
    for _ in range(4):
        assert panel.moves
        panel = await on_simcord.press(ann, panel, "Next game")
        visited.append(panel.action("refresh").partition(":")[2])
    assert visited == [*ids[1:], *ids[:2]]
