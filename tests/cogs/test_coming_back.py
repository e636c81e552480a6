"""Statistics, the leaderboard, replays, settings and being forgotten."""

import json

from bot.engine.record import decode_record, replay
from bot.infra.text.symbols import cards_text
from bot.tables.model.options import Pace
from bot.tables.model.table import Status
from tests.support.people import ranked_person


async def test_a_rated_game_shows_in_stats_and_on_the_leaderboard(on_simcord):
    await on_simcord.begin(2, computers=1)
    state = await on_simcord.finish()
    game, seat = state.game, state.table.seat_of(on_simcord.ann.id)
    ended = [result.zeroed for result in game.results if result.ender == seat]
    stats = await on_simcord.slash(on_simcord.bo, "stats", player=on_simcord.ann)
    assert f"won {int(seat in game.winners)} of 1 game" in stats.text
    assert f"{round(game.totals[seat] / 3, 1):g}pt a round" in stats.text
    assert f"zeroed {ended.count(True)} · doubled {ended.count(False)}" in stats.text
    assert list(stats.files) == ["rating.png"]
    assert list(on_simcord.public()[-1].files) == ["totals.png"]

    by_total = sorted(state.table.people, key=lambda p: game.totals[state.table.seat_of(p.user_id)])
    _, _, *lines, _, _ = (await on_simcord.slash(on_simcord.cy, "leaderboard")).text.splitlines()
    assert [line.split("**")[1] for line in lines] == [player.name for player in by_total]


async def test_the_leaderboard_is_paged_and_of_this_server_only(on_simcord):
    for number in range(13):
        guild_id = on_simcord.guild.id if number < 12 else 1
        person = ranked_person(on_simcord.database, guild_id, number, f"P{number}")
        row = (person, guild_id, 1000 + number)
        on_simcord.sql("INSERT INTO ratings VALUES (?, ?, 25, 8, ?, 5)", *row)
    first = await on_simcord.slash(on_simcord.ann, "leaderboard")
    assert first.text.splitlines()[1].startswith("🥇 **P11**")
    second = await on_simcord.press(on_simcord.ann, first, "Next")
    assert [line.split()[:2] for line in second.text.splitlines()[1:-1]] == [
        ["#11", "**P1**"],
        ["#12", "**P0**"],
    ]
    assert [part["label"] for part in second.parts if "label" in part] == ["Back", "Post here"]


async def test_replay_never_gives_a_running_game(on_simcord):
    await on_simcord.begin()
    assert not (await on_simcord.slash(on_simcord.ann, "replay")).files
    finished = await on_simcord.finish()
    await on_simcord.begin()
    [data] = (await on_simcord.slash(on_simcord.ann, "replay")).files.values()
    assert replay(decode_record(data.decode())) == finished.game


async def test_replay_lists_recent_games_and_steps_through_them_with_all_cards_open(on_simcord):
    await on_simcord.begin()
    first_deal = (await on_simcord.state()).game.round
    await on_simcord.finish()
    elsewhere = on_simcord.guild.create_text_channel("elsewhere")
    assert not (await on_simcord.slash(on_simcord.cy, "replay", elsewhere)).controls
    listing = await on_simcord.slash(on_simcord.cy, "replay", elsewhere, player=on_simcord.ann)
    [control] = (each for each in listing.controls if each.startswith("game-of:"))
    picked = await on_simcord.use(on_simcord.cy, listing, control)
    assert picked.text == listing.text
    for words in ("🏆", "<t:", "Games of **Ann**"):
        assert words in picked.text
    assert (picked.components[-1]["type"], "Review" in picked.controls.values()) == (13, False)
    step = await on_simcord.press(on_simcord.cy, picked, "Step through")
    assert list(step.files) == ["table.png"]
    assert step.is_private
    assert "?" not in step.text
    for hand in first_deal.hands:
        assert cards_text(hand).replace("\u2060", "") in step.text
    step = await on_simcord.press(on_simcord.cy, step, "▶️")
    assert "pointed the arrow" in step.text
    assert "played" in step.text
    while "⏭️" in step.controls.values():
        step = await on_simcord.press(on_simcord.cy, step, "⏭️")
    assert "Round 3 ·" in step.text
    assert "🏆" in step.text


async def test_replay_of_a_player_keeps_to_their_games(on_simcord):
    await on_simcord.begin()
    await on_simcord.finish()
    answer = await on_simcord.slash(on_simcord.ann, "replay", player=on_simcord.cy)
    assert (answer.text, answer.files) == ("**Cy** has no finished games here.", {})


async def test_a_leaver_is_a_computer_only_from_when_they_left(on_simcord):
    await on_simcord.begin(3, computers=2)
    await on_simcord.play_until(lambda state: state.game.results)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.play_until(lambda state: len(state.game.results) == 2)
    await on_simcord.confirmed(on_simcord.cy, "leave")
    await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")
    listing = await on_simcord.slash(on_simcord.ann, "replay")
    [record] = listing.files.values()
    names = set(decode_record(record.decode()).players)
    assert names == {"Ann", "Bo", "Cy", "easy bot 1", "easy bot 2"}
    step, marked = await on_simcord.press(on_simcord.ann, listing, "Step through"), []
    for _ in range(3):
        marked.append("**Bo** 🤖" in step.text)
        step = await on_simcord.press(on_simcord.ann, step, "⏭️") if len(marked) < 3 else step
    assert marked == [False, False, True]


async def test_review_is_only_for_those_who_moved(on_simcord):
    await on_simcord.begin()
    mover = await on_simcord.on_turn()
    other = on_simcord.bo if mover is on_simcord.ann else on_simcord.ann
    await on_simcord.move()
    await on_simcord.confirmed(mover, "leave")
    final = await on_simcord.press(other, on_simcord.panel(other), "Take the win")
    assert "Review" not in final.controls.values()
    assert "Review" in (await on_simcord.slash(mover, "replay")).controls.values()
    forged = f"review:{(await on_simcord.state()).table.id}"
    assert "made no move" in (await on_simcord.use(other, final, forged)).text


async def test_another_servers_game_cannot_be_opened(on_simcord):
    for person in await on_simcord.begin():
        await on_simcord.confirmed(person, "leave")
    control = on_simcord.public()[-1].control("Replay")
    other = on_simcord.env.create_guild()
    stranger = other.add_member(on_simcord.env.create_user("Zed"))
    rules = await on_simcord.slash(stranger, "rules", other.create_text_channel("games"))
    assert "cannot show you that table" in (await on_simcord.use(stranger, rules, control)).text


async def test_settings_give_tables_their_defaults(on_simcord):
    menu = await on_simcord.slash(on_simcord.moderator, "settings")
    assert "Manage Server" in (await on_simcord.press(on_simcord.ann, menu, "Hints: off")).text
    for label in ("Length: 5 rounds", "Pace: Untimed", "Hints: off", "Language: 日本語"):
        menu = await on_simcord.press(on_simcord.moderator, menu, label)
    await on_simcord.press(on_simcord.moderator, menu, "New thread: on")
    await on_simcord.restart()
    await on_simcord.slash(on_simcord.ann, "easypeasy", pace="fast")
    options = (await on_simcord.state(on_simcord.channel.threads[0])).table.options
    assert (options.length, options.hints, options.language) == ("5-rounds", False, "ja")
    assert options.pace is Pace.FAST


async def test_settings_limit_the_channels(on_simcord):
    allowed = on_simcord.guild.create_text_channel("cards")
    menu = await on_simcord.slash(on_simcord.moderator, "settings")
    menu = await on_simcord.use(on_simcord.moderator, menu, "channels", [str(allowed.id)])
    assert allowed.mention in (await on_simcord.slash(on_simcord.ann, "easypeasy")).text
    assert not (await on_simcord.slash(on_simcord.ann, "easypeasy", allowed)).is_private
    await on_simcord.use(on_simcord.moderator, menu, "channels", [])
    assert not (await on_simcord.slash(on_simcord.ann, "easypeasy")).is_private


async def test_forget_me_erases_a_person_and_leaves_others_games_whole(on_simcord):
    person = on_simcord.people[1] = on_simcord.guild.add_member(
        on_simcord.env.create_user("Wolfeschlegel")
    )
    await on_simcord.begin(2)
    finished = await on_simcord.finish()
    anns_stats = (await on_simcord.slash(on_simcord.ann, "stats")).text
    await on_simcord.begin(2)
    await on_simcord.play_until(lambda state: state.person_on_turn == person.id)
    await on_simcord.slash(person, "easypeasy", on_simcord.guild.create_text_channel("lobby"))
    question = await on_simcord.slash(person, "forget-me")
    assert "Nothing was changed" in (await on_simcord.press(person, question, "Cancel")).text
    seats = "SELECT count(*) FROM seats JOIN people USING (person) WHERE user_id = ?"
    assert on_simcord.sql(seats, person.id) == [(3,)]

    await on_simcord.press(person, question, "Forget me")
    assert not any(f"<@{person.id}>" in str(call.json) for call in on_simcord.env.http_requests)
    assert (await on_simcord.slash(on_simcord.ann, "stats")).text == anns_stats.replace(
        "rank 2", "rank 1"
    )
    [data] = (await on_simcord.slash(on_simcord.ann, "replay")).files.values()
    assert replay(decode_record(data.decode())) == finished.game
    assert sorted(json.loads(data)["players"]) == ["?", "Ann"]
    assert "Former player" in on_simcord.board().text
    assert (await on_simcord.finish()).table.status is Status.FINISHED
    stored = b"".join(path.read_bytes() for path in on_simcord.database.parent.glob("games.db*"))
    for trace in (b"Wolfeschlegel", person.id.to_bytes(8)):
        assert trace not in stored
    assert on_simcord.ann.id.to_bytes(8) in stored


async def test_deleting_the_only_allowed_channel_lifts_the_limit(on_simcord):
    allowed = on_simcord.guild.create_text_channel("cards")
    menu = await on_simcord.slash(on_simcord.moderator, "settings")
    await on_simcord.use(on_simcord.moderator, menu, "channels", [str(allowed.id)])
    on_simcord.backend.delete_channel(allowed.id)
    assert not (await on_simcord.slash(on_simcord.ann, "easypeasy")).is_private
