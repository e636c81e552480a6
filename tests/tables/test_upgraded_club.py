"""The third release left a club in the middle of everything, and this one takes over."""

import shutil

import pytest

from bot.deals.model import APART
from bot.infra.storage import files
from bot.tables.model.results import final_places
from bot.tables.model.table import RESERVE
from tests.cogs.test_who_may_see import exported_rows
from tests.features.leagues.test_leagues import points, time_after
from tests.support.apart import play, play_out
from tests.support.club import club_on
from tests.support.host import LATEST, ROOT, sql
from tests.support.on_simcord import DAY

FIXTURE = ROOT / "tests" / "data" / "club-12.db"
UPGRADE_TAKES = 20
PLACES = {
    "rematch": [2, 1, 3],
    "leavers": [1, 3, 2, 4],
    "conceded": [3, 2, 1],
    "unseated": [1, 2, 4, 3],
    "forfeit": [2, 1, 3],
}
"""The third release showed these places. Only in the first game do they follow the scores."""


@pytest.fixture
async def upgrade(on_simcord):
    """Call it to start the bot on the club's database. It returns the club."""

    async def started(down_for=UPGRADE_TAKES):
        club, now = await club_on(on_simcord), on_simcord.bot.now()
        await on_simcord.stop()
        shutil.copyfile(FIXTURE, on_simcord.database)
        on_simcord.sql("PRAGMA journal_mode = WAL")  # Otherwise it would pass for a backup.
        [(club.stopped_at,)] = on_simcord.sql("SELECT served_until FROM uptime")
        await on_simcord.start(club.stopped_at + down_for - now)
        return club

    return started


async def table_in(on_simcord, club, name):
    on_simcord.channel = club.channels[name]
    return (await on_simcord.state()).table


async def table_of_tournament(on_simcord, name):
    [(table_id,)] = on_simcord.sql(
        "SELECT tables.id FROM tables JOIN tournaments ON tournaments.id = origin_id"
        " WHERE instr(state, ?) AND closed_at IS NULL",
        f'"name":"{name}"',
    )
    return (await on_simcord.bot.tables.get(table_id)).table


async def resume_and_finish(on_simcord, table):
    with on_simcord.env._bot_scope():
        for player in table.present:
            await on_simcord.bot.tables.resume(table.id, player.user_id)
        await play_out(on_simcord.bot, table.id)
    await on_simcord.env.settle()


def posts(on_simcord, club, name, words=""):
    return [each for each in on_simcord.public(club.channels[name]) if words in each.text]


def test_the_fixture_is_of_the_third_release_and_has_no_tokens(tmp_path):
    path = shutil.copyfile(FIXTURE, tmp_path / "games.db")
    assert files.schema_version(path) == 12
    assert sql(path, "SELECT * FROM panels") == sql(path, "SELECT * FROM tokens") == []
    assert sql(path, "PRAGMA freelist_count") == [(0,)]


async def test_it_opens_whole_and_finished_games_keep_their_places(on_simcord, upgrade):
    club = await upgrade()
    for (table_id,) in on_simcord.sql("SELECT id FROM tables"):
        assert (await on_simcord.bot.tables.get(table_id)).table.status != "set-aside"
    for name, places in PLACES.items():
        finished = "SELECT id FROM tables WHERE status = 'finished' AND channel_id = ?"
        [(table_id,)] = on_simcord.sql(finished, club.channels[name].id)
        state = await on_simcord.bot.tables.get(table_id)
        assert final_places(state.table, state.game.results) == places
    before = on_simcord.database.with_name("games.db.schema-12.bak")
    for kept in ("SELECT * FROM results", "SELECT * FROM ratings", "SELECT * FROM moves"):
        assert on_simcord.sql(kept) == sql(before, kept)
    assert files.schema_version(on_simcord.database) == LATEST
    assert files.damage(on_simcord.database) == on_simcord.sql("PRAGMA foreign_key_check") == []


async def test_games_that_waited_for_resume_are_stopped_and_go_on(on_simcord, upgrade):
    club = await upgrade()
    await on_simcord.wait(DAY)  # The player who had not answered a Resume would have lost by now.
    for name in ("interrupted", "resuming", "slow", "untimed", "quiet", "paused"):
        table = await table_in(on_simcord, club, name)
        assert table.stop.reason == (name if name in ("quiet", "paused") else "interrupted")
        assert table.stop.closes_at == pytest.approx(club.stopped_at + 7 * DAY, rel=0, abs=60)
        for person in (on_simcord.ann, on_simcord.bo):
            await on_simcord.press(person, on_simcord.board(), "Resume")
        await on_simcord.move()
    await table_in(on_simcord, club, "solo")
    await on_simcord.press(on_simcord.ann, on_simcord.board(), "My hand")
    await on_simcord.move()
    assert (await on_simcord.state()).table.stop is None


async def test_games_that_were_out_of_reach_lose_no_time(on_simcord, upgrade):
    club = await upgrade()
    turns = {"unreached": DAY + RESERVE, "postponed": DAY + RESERVE, "removed": DAY + RESERVE}
    for name, seconds in (turns | {"unavailable": 90}).items():
        table = await table_in(on_simcord, club, name)
        assert (table.stop, table.turn.is_unreached) == (None, False)
        assert table.turn.deadline - on_simcord.bot.now() == pytest.approx(seconds, abs=2), name
        if name in ("unreached", "postponed"):
            assert [each.pinged for each in on_simcord.pings()] == [
                [(await on_simcord.on_turn()).id]
            ]


async def test_a_win_that_was_the_stayers_to_take_stays_theirs(on_simcord, upgrade):
    table = await table_in(on_simcord, await upgrade(), "came-back")
    await on_simcord.use(on_simcord.bo, on_simcord.board(), f"join:{table.id}")
    table = (await on_simcord.state()).table
    assert table.players[table.last_stayer].name == "Ann"
    await on_simcord.wait(DAY + RESERVE)
    state = await on_simcord.state()
    assert final_places(state.table, state.game.results)[table.seat_of(on_simcord.ann.id)] == 1


async def test_an_invitation_can_be_declined_and_a_rematch_accepted(on_simcord, upgrade):
    club = await upgrade()
    table = await table_in(on_simcord, club, "invited")
    assert table.invited_ids == [on_simcord.bo.id]
    await on_simcord.use(on_simcord.bo, on_simcord.board(), f"decline:{table.id}")
    assert (await on_simcord.state()).table.invited_ids == []
    assert (await table_in(on_simcord, club, "rematch")).invited_ids == [on_simcord.cy.id]
    await on_simcord.press(on_simcord.cy, on_simcord.board(), "Join")
    table = (await on_simcord.state()).table
    assert (len(table.present), table.is_running) == (3, True)


async def test_challenges_go_on_to_their_results(on_simcord, upgrade):
    club, (ann, bo, cy, *_) = await upgrade(), on_simcord.people
    on_simcord.channel = club.channels["closed-duel"]
    assert "Challenges with you" in (await on_simcord.slash(ann, "stats", player=cy)).text
    [duel], [challenge] = (posts(on_simcord, club, each) for each in ("duel", "challenge"))
    assert "Played: Ann\n▶️ Playing: Bo" in duel.text
    await on_simcord.wait(1.5 * DAY)
    assert [each.pinged for each in posts(on_simcord, club, "duel", "yet to finish")] == [[bo.id]]
    for message in (duel, challenge):
        await play(on_simcord, bo, message)
    await on_simcord.wait(1.5 * DAY)
    names = "duel", "challenge", "closed-duel"
    assert [len(posts(on_simcord, club, each, "🥇")) for each in names] == [1, 1, 0]


async def test_a_league_keeps_the_deadline_that_an_outage_had_moved(on_simcord, upgrade):
    club = await upgrade()
    on_simcord.channel = club.channels["league"]
    [message] = posts(on_simcord, club, "league", "Game 1 of 3")
    due, end = time_after("until", message), time_after("ends", message)
    assert end - due == pytest.approx(2 * 5 * DAY / 3)
    await on_simcord.wait(due - on_simcord.bot.now() + 1)
    await play(on_simcord, on_simcord.bo, message)
    await on_simcord.wait(end - on_simcord.bot.now() + 1)
    assert points(on_simcord, message) == {"Ann": 67, "Bo": 67, "Cy": 0}
    assert len(posts(on_simcord, club, "league", "## 🏆")) == 1


async def test_a_league_game_that_an_outage_had_voided_is_not_blamed_on_a_restore(
    on_simcord, upgrade
):
    club = await upgrade()
    [(id_,)] = on_simcord.sql(
        "SELECT id FROM tournaments WHERE NOT is_open AND instr(state, 'void-')"
    )
    with on_simcord.env._bot_scope():
        await on_simcord.cog("LeagueCommands").leagues.redraw(id_)
    await on_simcord.wait(1)
    [message] = posts(on_simcord, club, "void-league")
    assert (points(on_simcord, message), message.pinged) == ({"Ann": 100, "Bo": 0}, [])
    assert "away for most of these games: 2" in message.text


async def test_a_live_tournament_that_waited_is_resumed_by_a_moderator(on_simcord, upgrade):
    club = await upgrade()
    [message] = posts(on_simcord, club, "live", "## live")
    await on_simcord.press(on_simcord.moderator, message, "Resume")
    await resume_and_finish(on_simcord, await table_of_tournament(on_simcord, "live"))
    await on_simcord.wait(60)
    assert "Game 2 of 2" in on_simcord.current(message).text


@pytest.mark.parametrize("down_for", [UPGRADE_TAKES, 3600])
async def test_a_tournament_at_a_turn_a_day_ends_with_a_podium_or_becomes_a_league(
    on_simcord, upgrade, down_for
):
    club = await upgrade(down_for)
    await on_simcord.wait(60)
    await resume_and_finish(on_simcord, await table_of_tournament(on_simcord, "slow-game"))
    for name in ("slow-break", "slow-game"):
        [podium] = posts(on_simcord, club, name, "## 🏆")
        assert "🥇" in podium.text
    [sign_up] = posts(on_simcord, club, "slow-sign-up", "In your own time")
    await on_simcord.press(on_simcord.moderator, sign_up, "Start")
    assert (await on_simcord.press(on_simcord.ann, on_simcord.current(sign_up), "Play")).moves


async def test_attempts_from_before_the_upgrade_are_in_the_history(on_simcord, upgrade):
    club = await upgrade()
    on_simcord.channel = club.channels["closed-duel"]
    await on_simcord.wait(10 * DAY)
    stored = on_simcord.sql("SELECT origin, total FROM attempts WHERE total IS NOT NULL")
    _, rows = await exported_rows(on_simcord)
    apart = [(r["kind"], int(r["points"])) for r in rows if r["kind"] in APART and r["points"]]
    assert sorted(apart) == sorted(stored)
    assert {kind for kind, _ in apart} == {"challenge", "league"}
    listed = await on_simcord.slash(on_simcord.ann, "replay")
    duel = next(control for control, label in listed.controls.items() if "Challenge" in label)
    assert "Compare" in (await on_simcord.use(on_simcord.ann, listed, duel)).controls.values()
