import asyncio
import re

import pytest

from tests.loopback import Fault, Faults, Refusal
from tests.network.evenings import BREAK, begun, finish_games
from tests.network.on_loopback import A_WHILE, DAY, MINUTE
from tests.process.evening import Evening
from tests.process.party import Party, control


async def managed(evening, action, user=None):
    """The organiser's way through Manage and its question. Returns the last answer's text."""
    discord, organiser = evening.discord, evening.organiser
    menu = (await evening.press(organiser, "manage")).message
    if user:
        tournament_id = control(menu, "call-off").partition(":")[2]
        asked = discord.select(organiser, menu, f"remove:{tournament_id}", [str(user.id)])
    else:
        asked = discord.use(organiser, menu, next(c for c in menu.controls if action in c.key))
    question = (await asked.answer()).message
    done = await discord.click(organiser, question, control(question, "yes")).answer()
    await asyncio.sleep(A_WHILE)
    return done.message.text


async def test_one_message_goes_from_sign_up_to_final_standings(on_loopback):
    evening = await begun(on_loopback, 7)
    first, threads = evening.message().id, evening.threads(1)
    assert [len(evening.called_to(each)) for each in threads] == [4, 3]
    assert all(f"<#{each.id}>" in evening.message().text for each in threads)
    user = evening.called_to(threads[1])[0]
    assert f"<#{threads[1].id}>" in (await evening.press(user, "my-table")).message.text
    await finish_games(on_loopback)
    assert sorted(evening.points().values()) == [0, 0, 4, 6, 8, 12, 12]
    await evening.start()  # It cuts the break short.
    await asyncio.sleep(A_WHILE)
    await finish_games(on_loopback)
    message, podium = evening.public()
    assert (message.id, message.controls) == (first, [])
    assert sum(evening.points().values()) == 2 * 6 * 7
    winner = next(each for each in evening.users if each.name == next(iter(evening.points())))
    assert f"🥇 {winner.name}" in podium.content
    assert winner.id in podium.pings
    stats = await on_loopback.discord.slash(winner, on_loopback.channel, "stats").answer()
    assert "tournaments won: 1" in stats.message.text
    assert on_loopback.truth.rows("SELECT * FROM jobs") == []


async def test_only_moderators_open_start_and_manage_one(on_loopback):
    evening = Evening(on_loopback.discord, on_loopback.channel, 2)
    refused = await on_loopback.discord.slash(
        evening.users[0], on_loopback.channel, "tournament"
    ).answer()
    await evening.open()
    answers = [refused, *[await evening.press(evening.users[0], a) for a in ("begin", "manage")]]
    assert all("moderator" in each.message.text.lower() for each in answers)
    await evening.press(evening.users[1], "withdraw")
    assert "You have not joined" in (await evening.press(evening.users[1], "withdraw")).message.text
    assert "two people" in (await evening.press(evening.organiser, "begin")).message.text


async def test_it_starts_at_the_typed_time_in_the_servers_zone(on_loopback):
    evening = Evening(on_loopback.discord, on_loopback.channel, 2)
    party = Party(on_loopback.discord, on_loopback.channel, [])
    await party.command(evening.organiser, "settings", timezone="Asia/Tokyo")
    unread = await party.command(evening.organiser, "tournament", starts="soon")
    assert "Asia/Tokyo" in unread.message.text
    await evening.open("Asia/Tokyo", starts="朝9時2分", name="@everyone **night**")
    due = 1767225600 + 120  # Two minutes into 2026.
    assert f"<t:{due}:F>" in evening.message().text
    await asyncio.sleep(due - on_loopback.bot.now() - 5)
    await on_loopback.restart()
    assert not evening.threads(1)
    await asyncio.sleep(A_WHILE)
    assert evening.called_to(*evening.threads(1)) == evening.users
    assert not evening.message().pings
    assert "**night**" not in evening.message().text


async def test_a_table_of_no_shows_is_called_once_the_others_wait_and_they_return_by_joining(
    on_loopback,
):
    evening = await begun(on_loopback, 7, pace="fast")
    played, deserted = evening.threads(1)
    players, absent = evening.called_to(played), evening.called_to(deserted)
    await finish_games(on_loopback, played)
    await asyncio.sleep(9 * MINUTE)
    said = [each.content for each in on_loopback.discord.messages(deserted)]
    assert sum("The tournament is waiting" in each for each in said) == 1
    assert "💤" not in evening.message().text
    await on_loopback.discord.until(lambda: "💤" in evening.message().text, 5 * MINUTE)
    assert {points_of(evening, user) for user in absent} == {0}
    await evening.press(absent[0], "enter")
    await asyncio.sleep(BREAK)
    assert set(evening.called_to(*evening.threads(2))) == {*players, absent[0]}


async def test_a_leaver_scores_nothing_and_a_latecomer_plays_the_next_game(on_loopback):
    evening = await begun(on_loopback, 3)
    leaver, *stayers = evening.users
    await Party(on_loopback.discord, *evening.threads(1), evening.users).leave(leaver)
    evening.users.append(late := on_loopback.discord.user("P99"))
    assert "next game" in (await evening.press(late, "enter")).message.text
    await finish_games(on_loopback)
    points = evening.points()
    assert (points.pop(leaver.name), points.pop(late.name)) == (0, 0)
    assert sorted(points.values()) == [0, 12]  # Nobody gains from someone who made no move.
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == [*stayers, late]


async def test_the_organiser_removes_a_player_closes_a_game_and_cancels(on_loopback):
    evening = await begun(on_loopback, 4, games=3)
    removed = evening.users[0]
    assert await managed(evening, "remove", removed) == "Done."
    assert "removed you" in (await evening.press(removed, "enter")).message.text
    assert await managed(evening, "close") == "Done."
    assert sorted(re.findall(r"P\d\d", evening.message().text)) == ["P01", "P02", "P03"]
    assert evening.points() == {}  # No round was complete.
    assert on_loopback.truth.rows("SELECT * FROM results") == []
    await managed(evening, "call-off")
    await asyncio.sleep(BREAK)
    message, told = evening.public()
    assert "cancelled" in message.text
    assert told.pings == {user.id for user in evening.users[1:]}
    assert not evening.threads(2)


def points_of(evening, user):
    return evening.points()[user.name]


async def test_a_playing_moderator_can_neither_unseat_nor_end(on_loopback):
    evening = Evening(on_loopback.discord, on_loopback.channel, 1)
    evening.users.append(moderator := on_loopback.discord.user("P77", moderator=True))
    await evening.open(games=2)
    await evening.start()
    await asyncio.sleep(A_WHILE)
    party = Party(on_loopback.discord, *evening.threads(1), evening.users)
    for name, options in (("end", {}), ("unseat", {"player": evening.users[0]})):
        answer = await party.command(moderator, name, **options)
        assert "only a moderator who is not in it" in answer.message.text
    assert len((await on_loopback.table(party)).present) == 2


@pytest.mark.parametrize("leader_quits", [True, False])
async def test_when_one_of_two_quits_only_a_leader_who_stayed_wins(on_loopback, leader_quits):
    evening = await begun(on_loopback, 2, games=5)
    await finish_games(on_loopback)
    by_points = sorted(evening.users, key=lambda user: points_of(evening, user))
    await evening.press(by_points[leader_quits], "withdraw")
    await asyncio.sleep(9 * 60)
    assert "needs two people" in evening.message().text
    await asyncio.sleep(2 * 60)
    assert (len(evening.public()), len(evening.podiums())) == (2, not leader_quits)


async def test_a_leaver_who_presses_join_during_that_game_is_seated_in_the_next(on_loopback):
    evening = await begun(on_loopback, 3)
    await Party(on_loopback.discord, *evening.threads(1), evening.users).leave(evening.users[0])
    await evening.press(evening.users[0], "enter")
    await finish_games(on_loopback)
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users


@pytest.mark.parametrize(("movers", "points"), [(0, 0), (1, 6), (2, 12)])
async def test_what_the_stayer_gets_depends_on_who_had_moved(on_loopback, movers, points):
    evening = await begun(on_loopback, 2, games=1, pace="fast")
    party = Party(on_loopback.discord, *evening.threads(1), evening.users)
    await party.open_panels()
    stayer = party.panel_to_move().owner
    [leaver] = set(party.users) - {stayer}
    for _ in range(movers):
        await party.pass_turn()
    await party.leave(leaver)
    await asyncio.sleep(90)
    assert evening.points() == ({stayer.name: points, leaver.name: 0} if points else {})
    assert (f"🥇 {stayer.name}" in evening.podiums()[0].content) == bool(points)


async def test_a_sign_up_deleted_while_the_bot_was_down_comes_back(on_loopback):
    evening = Evening(on_loopback.discord, on_loopback.channel, 2)
    await evening.open()
    await asyncio.sleep(A_WHILE)
    await on_loopback.stop()
    on_loopback.discord.delete_message(evening.message())
    await on_loopback.start()
    await asyncio.sleep(A_WHILE)
    assert "P00" in evening.message().text


async def test_a_deleted_message_comes_back_and_a_deleted_threads_game_goes_on_in_panels(
    on_loopback,
):
    evening = await begun(on_loopback, 2, games=1)
    [thread], [table] = evening.threads(1), on_loopback.bot.tables.all_open()
    await Party(on_loopback.discord, thread, evening.users).play(moves=2)
    on_loopback.discord.delete_channel(thread)
    on_loopback.discord.delete_message(evening.message())
    await asyncio.sleep(A_WHILE)
    assert not evening.threads(1)
    assert "thread was deleted" in evening.message().text
    [moved] = [each for each in evening.public() if "left its channel" in each.content]
    assert moved.pings == {user.id for user in evening.users}
    await Party(on_loopback.discord, on_loopback.channel, evening.users).play(moves=2)
    assert (await on_loopback.bot.tables.get(table.id)).move_number == 4
    await finish_games(on_loopback)
    assert len(evening.podiums()) == 1


@pytest.mark.parametrize("is_heard", [True, False], ids=["heard", "while the bot is down"])
async def test_the_games_of_a_deleted_channel_go_on_and_ping_where_all_can_read(
    on_loopback, is_heard
):
    discord = on_loopback.discord
    staff, hall = discord.channel(on_loopback.guild, readers=()), discord.channel(on_loopback.guild)
    evening = await begun(on_loopback, 2)
    [table] = on_loopback.bot.tables.all_open()
    if not is_heard:
        await on_loopback.stop()
    discord.delete_channel(on_loopback.channel)
    if not is_heard:
        await on_loopback.start()
    await asyncio.sleep(A_WHILE)
    assert (evening.called_to(hall), evening.called_to(staff)) == (evening.users, [])
    party = Party(discord, discord.channel(on_loopback.guild), evening.users)
    await party.open_panels()
    await party.play(moves=2)
    assert (await on_loopback.bot.tables.get(table.id)).move_number == 2
    await finish_games(on_loopback)
    assert on_loopback.truth.rows("SELECT count(*) FROM ratings") == [(2,)]


@pytest.mark.parametrize(
    ("refusal", "why"),
    [(Refusal.TOO_MANY_THREADS, "as many threads as"), (Refusal.MISSING_PERMISSIONS, "may not")],
)
async def test_without_a_thread_the_game_is_played_in_panels(on_loopback, refusal, why):
    on_loopback.refuse("create_thread", refusal)
    evening = await begun(on_loopback, 2, games=1)
    message, start, turn = evening.public()
    assert why in message.text
    assert "has started" in start.content
    assert sorted([*start.pings, *turn.pings]) == [user.id for user in evening.users]
    for user in evening.users:
        await evening.press(user, "my-table")
    party = Party(on_loopback.discord, on_loopback.channel, evening.users)
    await party.play(moves=6)
    assert len({click.user for click in party.clicks}) == 2
    await finish_games(on_loopback)
    assert len(evening.podiums()) == 1


async def test_a_missing_permission_is_named_before_anyone_signs_up(on_loopback):
    on_loopback.discord.deny(on_loopback.channel, "send_messages")
    organiser = on_loopback.discord.user("Organiser", moderator=True)
    answer = await on_loopback.discord.slash(organiser, on_loopback.channel, "tournament").answer()
    assert "Send Messages" in answer.message.text


async def test_lost_replies_double_no_thread_and_no_post(on_loopback):
    requests = ["send", "edit", "create_thread"]
    on_loopback.discord.rest.faults = Faults(0.5, kinds=[Fault.DROP_AFTER], requests=requests)
    evening = await begun(on_loopback, 12, games=1)
    await on_loopback.discord.until(lambda: len(on_loopback.bot.tables.all_open()) == 3, 50)
    await finish_games(on_loopback)
    await asyncio.sleep(60)
    assert (len(evening.threads(1)), len(evening.public()), len(evening.podiums())) == (3, 2, 1)


async def test_whoever_is_forgotten_leaves_the_standings_nameless_and_plays_no_more(on_loopback):
    evening = await begun(on_loopback, 3)
    await finish_games(on_loopback)
    gone = evening.users[0]
    question = (
        await on_loopback.discord.slash(gone, on_loopback.channel, "forget-me").answer()
    ).message
    await on_loopback.discord.click(gone, question, "yes:forget:forget").answer()
    await asyncio.sleep(BREAK + 60)
    assert gone.name not in evening.message().text
    assert "Former player" in evening.message().text
    assert evening.called_to(*evening.threads(2)) == evening.users[1:]
    for file in on_loopback.database.parent.glob("games.db*"):
        assert gone.id.to_bytes(8) not in file.read_bytes()


async def test_a_day_down_moves_none_of_a_leagues_dates(on_loopback):
    evening = await begun(on_loopback, 2, days=2, length="3-rounds")
    [ping] = [each for each in evening.public() if each.pings]
    closes_at = int(re.search(r"<t:(\d+)", ping.content)[1])
    await on_loopback.stay_down(DAY - MINUTE)
    assert f"<t:{closes_at}:" in evening.message().text
    await on_loopback.stay_down(2 * DAY)
    assert f"<t:{closes_at + 2 * DAY}:" in evening.message().text
    assert "I was away for most of these games: 1" in evening.message().text
    assert evening.calls_to_resume() == []


async def test_sixty_four_start_within_the_rate_limits_and_one_more_is_refused(on_loopback):
    evening = Evening(on_loopback.discord, on_loopback.channel, 64)
    await evening.open()
    assert "full" in (await evening.press(on_loopback.discord.user("Late"), "enter")).message.text
    await evening.start()
    await asyncio.sleep(2 * A_WHILE)
    assert sorted(len(evening.called_to(each)) for each in evening.threads(1)) == [4] + [5] * 12
    assert all(user.name in evening.message().text for user in evening.users)
    assert not on_loopback.discord.counters.rate_limited
