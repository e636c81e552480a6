"""Rated or casual, and the leaderboard."""

import pytest

from tests.cogs.test_leaving import let_all_move, play_a_round, ratings, standings
from tests.support.people import ranked_person


def has_hint(on_simcord, person):
    return any(control.startswith("hint:") for control in on_simcord.panel(person).controls)


async def forbid_hints(on_simcord):
    menu = await on_simcord.slash(on_simcord.moderator, "settings")
    await on_simcord.press(on_simcord.moderator, menu, "Hints: off")


async def test_a_lobby_turns_rated_with_a_second_person_and_the_host_can_switch_it(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", computers=1)
    assert "**Casual** · Untimed" in lobby.text
    await on_simcord.slash(on_simcord.bo, "join")
    assert "**Rated**" in on_simcord.board().text
    menu = await on_simcord.press(on_simcord.ann, lobby, "Options")
    menu = await on_simcord.press(on_simcord.ann, menu, "Game: Casual")
    assert "**Casual** · Live" in on_simcord.board().text
    await on_simcord.slash(on_simcord.ann, "start")
    assert "already started" in (await on_simcord.press(on_simcord.ann, menu, "Game: Rated")).text
    assert has_hint(on_simcord, await on_simcord.on_turn())
    await on_simcord.finish()
    assert ratings(on_simcord) == {}


async def test_a_rated_game_has_no_hints_and_shows_each_ratings_change(on_simcord):
    await on_simcord.begin()
    person, table = await on_simcord.on_turn(), (await on_simcord.state()).table
    assert not has_hint(on_simcord, person)
    refusal = await on_simcord.use(person, on_simcord.panel(person), f"hint:{table.id}:0")
    assert "A rated game has no hints" in refusal.text
    await on_simcord.finish()
    loser, winner = sorted(ratings(on_simcord).values())
    assert f"rating +{winner - 1000}" in standings(on_simcord).text.splitlines()[1]
    assert f"rating −{1000 - loser}" in standings(on_simcord).text.splitlines()[3]


@pytest.mark.parametrize(("hints", "terms"), [("on", "**Casual**"), ("off", "**Rated**")])
async def test_the_released_hints_option_chooses_between_the_two(on_simcord, hints, terms):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    await on_simcord.slash(on_simcord.bo, "join")
    await on_simcord.use(
        on_simcord.ann, lobby, f"option:{(await on_simcord.state()).table.id}:hints:{hints}"
    )
    assert terms in on_simcord.board().text


async def test_a_servers_hints_off_binds_hosts_waiting_lobbies_and_rematches(on_simcord):
    await on_simcord.begin(casual=True)
    await on_simcord.finish()
    other = on_simcord.guild.create_text_channel("other")
    await on_simcord.slash(on_simcord.cy, "easypeasy", other, computers=1)
    await forbid_hints(on_simcord)
    await on_simcord.slash(on_simcord.cy, "start", other)
    assert not (await on_simcord.state(other)).table.has_hints

    lobby = await on_simcord.press(on_simcord.ann, standings(on_simcord), "Rematch")
    table = (await on_simcord.state()).table
    assert not table.has_hints
    refusal = await on_simcord.use(on_simcord.ann, lobby, f"option:{table.id}:hints:on")
    assert "This server has turned hints off" in refusal.text
    await on_simcord.use(on_simcord.ann, lobby, f"option:{table.id}:casual:yes")
    assert not (await on_simcord.state()).table.has_hints


async def test_the_same_people_count_for_less_and_less_within_a_day(on_simcord):
    moved = []
    for hours in (1, 1, 25, 0):
        on_simcord.sql("DELETE FROM ratings")
        await on_simcord.begin()
        await on_simcord.finish()
        moved.append(max(ratings(on_simcord).values()) - 1000)
        await on_simcord.wait(hours * 3600)
    assert moved[0] > moved[1] > moved[2] > 0
    assert moved[3] == moved[0]


async def test_provisional_ratings_come_last_and_equal_ones_share_a_place(on_simcord):
    for number, (rating, games) in enumerate([(1500, 4), (1100, 5), (1100, 9), (900, 5)]):
        person = ranked_person(on_simcord.database, on_simcord.guild.id, number, f"P{number}")
        row = person, on_simcord.guild.id, rating, games
        on_simcord.sql("INSERT INTO ratings VALUES (?, ?, 25, 8, ?, ?)", *row)
    _, *lines, _, _ = (await on_simcord.slash(on_simcord.ann, "leaderboard")).text.splitlines()
    assert [line.partition(" 1,")[0].partition(" 900")[0] for line in lines] == [
        *("🥇 **P1**", "🥇 **P2**", "🥉 **P3**"),
        *("**Not ranked yet**", "- **P0**"),
    ]


async def test_names_follow_nicknames(on_simcord):
    await on_simcord.begin()
    await on_simcord.finish()
    assert "Not ranked yet" in (await on_simcord.slash(on_simcord.bo, "stats")).text
    await on_simcord.begin()
    on_simcord.backend.get_guild(on_simcord.guild.id).members[on_simcord.bo.id].nick = "Robert"
    await on_simcord.slash(on_simcord.bo, "hand")
    assert "**Robert**" in on_simcord.board().text
    assert "**Robert**" in (await on_simcord.slash(on_simcord.ann, "leaderboard")).text


async def test_being_forgotten_does_not_make_a_rival_new_again(on_simcord):
    moved = []
    for _ in range(3):
        on_simcord.sql("DELETE FROM ratings")
        await on_simcord.begin()
        await play_a_round(on_simcord)
        await on_simcord.confirmed(on_simcord.bo, "forget-me")
        await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")
        moved.append(ratings(on_simcord)["Ann"] - 1000)
    assert moved[0] > moved[1] > moved[2] > 0


async def test_quitting_never_establishes_a_rating(on_simcord):
    for _ in range(5):
        await on_simcord.begin()
        await let_all_move(on_simcord)
        await on_simcord.confirmed(on_simcord.bo, "leave")
        await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")
    assert (await on_simcord.slash(on_simcord.ann, "leaderboard")).text.count(
        "5 games · full 0/5"
    ) == 2
