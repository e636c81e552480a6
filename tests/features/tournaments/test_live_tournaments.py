"""Stops, no-shows and moderators in a tournament that is played at tables."""

import pytest
from msgspec.structs import replace

from bot.deals.series import Score
from bot.features.sign_ups.model import Entrant, Stage
from bot.features.tournaments.model import Match, Tournament
from bot.features.tournaments.screens import overview
from bot.infra.text.catalogue import language
from bot.tables.model.options import Options
from tests.features.leagues.test_leagues import HOUR, begun, podiums, points, signed_up
from tests.support.apart import play_out
from tests.support.on_simcord import DAY


async def open_tables(on_simcord):
    ids = on_simcord.sql("SELECT id FROM tables WHERE closed_at IS NULL")
    return [(await on_simcord.bot.tables.get(each)).table for (each,) in ids]


async def press_resume(on_simcord, message, table, people):
    for person in people:
        if table.seat_of(person.id) is not None:
            await on_simcord.use(person, message, f"resume:{table.id}")


async def move_until(on_simcord, table, condition, movers):
    """Let the movers play, and the others' time run out."""
    tables = on_simcord.bot.tables
    while not condition(state := await tables.get(table.id)):
        if state.person_on_turn in [each.id for each in movers]:
            move = on_simcord.random.choice(state.game.legal_moves)
            with on_simcord.env._bot_scope():
                await tables.move(table.id, state.person_on_turn, move, None)
        else:
            await on_simcord.wait(30)
    await on_simcord.env.settle()


@pytest.mark.parametrize(("minutes", "stops"), [(29, False), (31, True)])
async def test_it_stops_as_its_games_do_until_a_moderator_resumes_it(on_simcord, minutes, stops):
    message = await begun(on_simcord, 2, command="tournament")
    await on_simcord.restart(down_for=minutes * 60)
    [table], message = await open_tables(on_simcord), on_simcord.current(message)
    assert (bool(table.stop), "Resume" in message.controls.values()) == (stops, stops)
    if stops:
        assert "moderator" in (await on_simcord.press(on_simcord.ann, message, "Resume")).text
        await on_simcord.wait(7 * DAY + 60)
        assert "cancelled" in on_simcord.current(message).text
        assert on_simcord.sql("SELECT * FROM results") == podiums(on_simcord) == []


async def test_ten_minutes_after_resume_a_table_closes_the_moderators_own_too(on_simcord):
    moderator = on_simcord.moderator
    message = await signed_up(
        on_simcord, [moderator, *on_simcord.people[:5]], command="tournament", games=1
    )
    await on_simcord.press(moderator, message, "Start")
    await on_simcord.restart(down_for=8 * HOUR)
    other, own = sorted(await open_tables(on_simcord), key=lambda e: moderator.id in e.expected_ids)
    await on_simcord.press(moderator, on_simcord.current(message), "Resume")
    await on_simcord.wait(9 * 60)
    await press_resume(on_simcord, message, own, [moderator])
    await press_resume(on_simcord, message, other, on_simcord.people)
    assert len(await open_tables(on_simcord)) == 2
    await on_simcord.wait(61)
    assert [(each.id, each.stop) for each in await open_tables(on_simcord)] == [(other.id, None)]
    with on_simcord.env._bot_scope():
        await play_out(on_simcord.bot, other.id)
    await on_simcord.env.settle()
    scores = points(on_simcord, message)
    assert [sum(scores[each.name] for each in table.players) for table in (own, other)] == [0, 18]
    assert on_simcord.sql("SELECT DISTINCT table_id FROM results") == [(other.id,)]


@pytest.mark.parametrize(("movers", "scores"), [(1, [0, 0, 6]), (2, [0, 0, 12])])
async def test_nobody_gains_from_a_no_show_who_then_sits_out(on_simcord, movers, scores):
    message = await begun(on_simcord, 3, command="tournament", games=2)
    [table], people = await open_tables(on_simcord), on_simcord.people[:movers]
    await move_until(on_simcord, table, lambda state: not state.table.status.is_open, people)
    assert sorted(points(on_simcord, message).values()) == scores
    assert "Cy 💤" in on_simcord.current(message).text
    assert on_simcord.sql("SELECT count(*) FROM ratings") == [(2 * (movers - 1),)]


@pytest.mark.parametrize(("rounds", "total"), [(0, 0), (1, 12)])
async def test_a_game_closed_before_a_round_is_complete_has_no_result(on_simcord, rounds, total):
    message, moderator = (
        await begun(on_simcord, 2, command="tournament", games=2),
        on_simcord.moderator,
    )
    [table] = await open_tables(on_simcord)

    def is_far_enough(state):
        return len(state.game.results) == rounds and all(e.has_moved for e in state.table.players)

    await move_until(on_simcord, table, is_far_enough, on_simcord.people)
    menu = await on_simcord.use(moderator, message, message.action("manage"))
    question = await on_simcord.press(moderator, menu, "Bo, Ann")
    await on_simcord.use(moderator, question, question.yes)
    assert sum(points(on_simcord, message).values()) == total
    assert on_simcord.sql("SELECT count(*) FROM results") == [(2 * rounds,)]
    await on_simcord.wait(60)
    assert "Game 2 of 2" in on_simcord.current(message).text


async def test_a_moderator_neither_closes_their_own_game_nor_removes_a_rival(on_simcord):
    ann, moderator = on_simcord.ann, on_simcord.moderator
    message = await signed_up(on_simcord, [moderator, ann], command="tournament")
    await on_simcord.press(moderator, message, "Start")
    before, manage = await open_tables(on_simcord), message.action("manage")
    menu = await on_simcord.use(moderator, message, manage)
    assert list(menu.controls.values()) == ["Call off the tournament"]
    [(table_id,)] = on_simcord.sql("SELECT id FROM tables")
    for control in (f"close:{manage[7:]}:{table_id}", f"remove-entrant:{manage[7:]}:{ann.id}"):
        assert "not in it" in (await on_simcord.use(moderator, menu, control)).text
    assert await open_tables(on_simcord) == before


async def test_whoever_is_left_out_is_told_once_and_finds_join_in_their_games(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    on_simcord.deny("create_public_threads")
    await begun(on_simcord, 3, command="tournament", games=2, name="Cup")
    [table] = await open_tables(on_simcord)
    assert "0 points for this game, and sit out" in (await on_simcord.slash(ann, "leave")).text
    await move_until(on_simcord, table, lambda state: len(state.table.present) == 2, [ann, bo])
    with on_simcord.env._bot_scope():
        await play_out(on_simcord.bot, table.id)
    await on_simcord.restart()
    [ping] = (each for each in on_simcord.pings() if "sit out of Cup" in each.text)
    assert ping.pinged == [cy.id]
    panel = await on_simcord.use(cy, ping, f"hand:{table.id}")
    assert "sits out of the tournament" in panel.text
    assert "so you sit out" in (await on_simcord.press(cy, panel, "Next game")).text
    await on_simcord.press(cy, await on_simcord.slash(cy, "games"), "Join")
    await on_simcord.wait(46)
    panel = await on_simcord.press(cy, panel, "Next game")
    assert panel.text.startswith("-# Cup, game 2")


async def test_a_press_of_resume_before_the_moderators_is_asked_for_again(on_simcord):
    message = await begun(on_simcord, 2, command="tournament")
    await on_simcord.restart(down_for=HOUR)
    [table] = await open_tables(on_simcord)
    await press_resume(on_simcord, message, table, [on_simcord.ann])
    await on_simcord.press(on_simcord.moderator, on_simcord.current(message), "Resume")
    [thread] = on_simcord.channel.threads
    assert len(on_simcord.pings(thread)[-1].pinged) == 2


async def test_a_tournament_takes_the_servers_defaults_and_needs_no_zone_for_a_span(on_simcord):
    moderator = on_simcord.moderator
    for control in ("default:length:5-rounds", "default:pace:fast"):
        await on_simcord.use(moderator, await on_simcord.slash(moderator, "settings"), control)
    assert "time zone" in (await on_simcord.slash(moderator, "tournament", starts="20:00")).text
    question = await on_simcord.slash(moderator, "tournament", starts="in 3 min")
    await on_simcord.use(moderator, question, question.action("draft-open"))
    assert "5 rounds · Fast" in on_simcord.public()[-1].text


def test_a_broken_tie_shows_the_figure_that_broke_it():
    scores = (Score(6, True, 30), Score(6, False, 20), Score(6, False, 25), Score(6, False, 25))
    entrants = tuple(Entrant(number, name) for number, name in enumerate("ABCD", 1))
    cup = Tournament("0" * 12, 1, 2, "Cup", 2, Options(), None, 0, Stage.RUNNING, entrants)
    screen = overview(
        language(), replace(cup, matches=(Match(1, (0, 1, 2, 3), "", scores=scores),))
    )
    assert screen.items[1]["content"].splitlines()[:4] == [
        "#1 A **6** (1 won)",
        "#2 B **6** (0 won, mean total 20pt)",
        "#3 C **6** (0 won, mean total 25pt)",
        "#3 D **6** (0 won, mean total 25pt)",
    ]
