"""Statistics, the leaderboard, replays, settings and being forgotten."""

import json

from bot.engine.record import decode_record, replay
from bot.infra.text.symbols import cards_text
from bot.tables.model.options import Pace
from bot.tables.model.table import Status
from tests.support.people import ranked_person


async def test_a_rated_game_shows_in_stats_and_on_the_leaderboard(world):
    await world.begin(2, computers=1)
    state = await world.finish()
    game, seat = state.game, state.table.seat_of(world.ann.id)
    ended = [result.zeroed for result in game.results if result.ender == seat]
    stats = await world.slash(world.bo, "stats", player=world.ann)
    assert f"won {int(seat in game.winners)} of 1 game" in stats.text
    assert f"{round(game.totals[seat] / 3, 1):g}pt a round" in stats.text
    assert f"zeroed {ended.count(True)} · doubled {ended.count(False)}" in stats.text
    assert list(stats.files) == ["rating.png"]
    assert list(world.public()[-1].files) == ["totals.png"]

    by_total = sorted(state.table.people, key=lambda p: game.totals[state.table.seat_of(p.user_id)])
    _, _, *lines, _, _ = (await world.slash(world.cy, "leaderboard")).text.splitlines()
    assert [line.split("**")[1] for line in lines] == [player.name for player in by_total]


async def test_the_leaderboard_is_paged_and_of_this_server_only(world):
    for number in range(13):
        guild_id = world.guild.id if number < 12 else 1
        person = ranked_person(world.database, guild_id, number, f"P{number}")
        row = (person, guild_id, 1000 + number)
        world.sql("INSERT INTO ratings VALUES (?, ?, 25, 8, ?, 5)", *row)
    first = await world.slash(world.ann, "leaderboard")
    assert first.text.splitlines()[1].startswith("🥇 **P11**")
    second = await world.press(world.ann, first, "Next")
    assert [line.split()[:2] for line in second.text.splitlines()[1:-1]] == [
        ["#11", "**P1**"],
        ["#12", "**P0**"],
    ]
    assert [part["label"] for part in second.parts if "label" in part] == ["Back", "Post here"]


async def test_replay_never_gives_a_running_game(world):
    await world.begin()
    assert not (await world.slash(world.ann, "replay")).files
    finished = await world.finish()
    await world.begin()
    [data] = (await world.slash(world.ann, "replay")).files.values()
    assert replay(decode_record(data.decode())) == finished.game


async def test_replay_lists_recent_games_and_steps_through_them_with_all_cards_open(world):
    await world.begin()
    first_deal = (await world.state()).game.round
    await world.finish()
    elsewhere = world.guild.create_text_channel("elsewhere")
    assert not (await world.slash(world.cy, "replay", elsewhere)).controls
    listing = await world.slash(world.cy, "replay", elsewhere, player=world.ann)
    [control] = (each for each in listing.controls if each.startswith("game-of:"))
    picked = await world.use(world.cy, listing, control)
    assert picked.text == listing.text
    for words in ("🏆", "<t:", "Games of **Ann**"):
        assert words in picked.text
    assert (picked.components[-1]["type"], "Review" in picked.controls.values()) == (13, False)
    step = await world.press(world.cy, picked, "Step through")
    assert list(step.files) == ["table.png"]
    assert step.is_private
    assert "?" not in step.text
    for hand in first_deal.hands:
        assert cards_text(hand).replace("\u2060", "") in step.text
    step = await world.press(world.cy, step, "▶️")
    assert "pointed the arrow" in step.text
    assert "played" in step.text
    while "⏭️" in step.controls.values():
        step = await world.press(world.cy, step, "⏭️")
    assert "Round 3 ·" in step.text
    assert "🏆" in step.text


async def test_replay_of_a_player_keeps_to_their_games(world):
    await world.begin()
    await world.finish()
    answer = await world.slash(world.ann, "replay", player=world.cy)
    assert (answer.text, answer.files) == ("**Cy** has no finished games here.", {})


async def test_a_leaver_is_a_computer_only_from_when_they_left(world):
    await world.begin(3, computers=2)
    await world.play_until(lambda state: state.game.results)
    await world.confirmed(world.bo, "leave")
    await world.play_until(lambda state: len(state.game.results) == 2)
    await world.confirmed(world.cy, "leave")
    await world.press(world.ann, world.panel(world.ann), "Take the win")
    listing = await world.slash(world.ann, "replay")
    [record] = listing.files.values()
    names = set(decode_record(record.decode()).players)
    assert names == {"Ann", "Bo", "Cy", "easy bot 1", "easy bot 2"}
    step, marked = await world.press(world.ann, listing, "Step through"), []
    for _ in range(3):
        marked.append("**Bo** 🤖" in step.text)
        step = await world.press(world.ann, step, "⏭️") if len(marked) < 3 else step
    assert marked == [False, False, True]


async def test_review_is_only_for_those_who_moved(world):
    await world.begin()
    mover = await world.on_turn()
    other = world.bo if mover is world.ann else world.ann
    await world.move()
    await world.confirmed(mover, "leave")
    final = await world.press(other, world.panel(other), "Take the win")
    assert "Review" not in final.controls.values()
    assert "Review" in (await world.slash(mover, "replay")).controls.values()
    forged = f"review:{(await world.state()).table.id}"
    assert "made no move" in (await world.use(other, final, forged)).text


async def test_another_servers_game_cannot_be_opened(world):
    for person in await world.begin():
        await world.confirmed(person, "leave")
    control = world.public()[-1].control("Replay")
    other = world.env.create_guild()
    stranger = other.add_member(world.env.create_user("Zed"))
    rules = await world.slash(stranger, "rules", other.create_text_channel("games"))
    assert "no such table" in (await world.use(stranger, rules, control)).text


async def test_settings_give_tables_their_defaults(world):
    menu = await world.slash(world.moderator, "settings")
    assert "Manage Server" in (await world.press(world.ann, menu, "Hints: off")).text
    for label in ("Length: 5 rounds", "Pace: Untimed", "Hints: off", "Language: 日本語"):
        menu = await world.press(world.moderator, menu, label)
    await world.press(world.moderator, menu, "New thread: on")
    await world.restart()
    await world.slash(world.ann, "easypeasy", pace="fast")
    options = (await world.state(world.channel.threads[0])).table.options
    assert (options.length, options.hints, options.language) == ("5-rounds", False, "ja")
    assert options.pace is Pace.FAST


async def test_settings_limit_the_channels(world):
    allowed = world.guild.create_text_channel("cards")
    menu = await world.slash(world.moderator, "settings")
    menu = await world.use(world.moderator, menu, "channels", [str(allowed.id)])
    assert allowed.mention in (await world.slash(world.ann, "easypeasy")).text
    assert not (await world.slash(world.ann, "easypeasy", allowed)).is_private
    await world.use(world.moderator, menu, "channels", [])
    assert not (await world.slash(world.ann, "easypeasy")).is_private


async def test_forget_me_erases_a_person_and_leaves_others_games_whole(world):
    person = world.people[1] = world.guild.add_member(world.env.create_user("Wolfeschlegel"))
    await world.begin(2)
    finished = await world.finish()
    anns_stats = (await world.slash(world.ann, "stats")).text
    await world.begin(2)
    await world.play_until(lambda state: state.person_on_turn == person.id)
    await world.slash(person, "easypeasy", world.guild.create_text_channel("lobby"))
    question = await world.slash(person, "forget-me")
    assert "Nothing was changed" in (await world.press(person, question, "Cancel")).text
    seats = "SELECT count(*) FROM seats JOIN people USING (person) WHERE user_id = ?"
    assert world.sql(seats, person.id) == [(3,)]

    await world.press(person, question, "Forget me")
    assert not any(f"<@{person.id}>" in str(call.json) for call in world.env.http_requests)
    assert (await world.slash(world.ann, "stats")).text == anns_stats.replace("rank 2", "rank 1")
    [data] = (await world.slash(world.ann, "replay")).files.values()
    assert replay(decode_record(data.decode())) == finished.game
    assert sorted(json.loads(data)["players"]) == ["?", "Ann"]
    assert "Former player" in world.board().text
    assert (await world.finish()).table.status is Status.FINISHED
    stored = b"".join(path.read_bytes() for path in world.database.parent.glob("games.db*"))
    for trace in (b"Wolfeschlegel", person.id.to_bytes(8)):
        assert trace not in stored
    assert world.ann.id.to_bytes(8) in stored


async def test_deleting_the_only_allowed_channel_lifts_the_limit(world):
    allowed = world.guild.create_text_channel("cards")
    menu = await world.slash(world.moderator, "settings")
    await world.use(world.moderator, menu, "channels", [str(allowed.id)])
    world.backend.delete_channel(allowed.id)
    assert not (await world.slash(world.ann, "easypeasy")).is_private


async def test_commands_about_a_server_are_not_offered_in_direct_messages(world):
    tree = world.bot.tree
    hidden = {each.name for each in tree.get_commands() if each.to_dict(tree)["contexts"] == [0]}
    assert hidden == {"settings", "leaderboard", "unseat", "tournament", "tables", "Challenge"}
