"""Rated or casual, and the leaderboard."""

import pytest

from tests.cogs.test_leaving import play_a_round, ratings, standings
from tests.support.people import ranked_person


def has_hint(world, person):
    return any(control.startswith("hint:") for control in world.panel(person).controls)


async def forbid_hints(world):
    menu = await world.slash(world.moderator, "settings")
    await world.press(world.moderator, menu, "Hints: off")


async def test_a_lobby_turns_rated_with_a_second_person_and_the_host_can_switch_it(world):
    lobby = await world.slash(world.ann, "easypeasy", computers=1)
    assert "it would start as a casual game" in lobby.text
    await world.slash(world.bo, "join")
    assert "**Rated**" in world.board().text
    menu = await world.press(world.ann, lobby, "Options")
    menu = await world.press(world.ann, menu, "Game: Casual")
    assert "**Casual** · Live" in world.board().text
    await world.slash(world.ann, "start")
    assert "already started" in (await world.press(world.ann, menu, "Game: Rated")).text
    assert has_hint(world, await world.on_turn())
    await world.finish()
    assert ratings(world) == {}


async def test_a_rated_game_has_no_hints_and_shows_each_ratings_change(world):
    await world.begin()
    person, table = await world.on_turn(), (await world.state()).table
    assert not has_hint(world, person)
    refusal = await world.use(person, world.panel(person), f"hint:{table.id}:0")
    assert "A rated game has no hints" in refusal.text
    await world.finish()
    loser, winner = sorted(ratings(world).values())
    assert f"rating +{winner - 1000}" in standings(world).text.splitlines()[1]
    assert f"rating −{1000 - loser}" in standings(world).text.splitlines()[3]


@pytest.mark.parametrize(("hints", "terms"), [("on", "**Casual**"), ("off", "**Rated**")])
async def test_the_released_hints_option_chooses_between_the_two(world, hints, terms):
    lobby = await world.slash(world.ann, "easypeasy")
    await world.slash(world.bo, "join")
    await world.use(world.ann, lobby, f"option:{(await world.state()).table.id}:hints:{hints}")
    assert terms in world.board().text


async def test_a_servers_hints_off_binds_hosts_waiting_lobbies_and_rematches(world):
    await world.begin(casual=True)
    await world.finish()
    other = world.guild.create_text_channel("other")
    await world.slash(world.cy, "easypeasy", other, computers=1)
    await forbid_hints(world)
    await world.slash(world.cy, "start", other)
    assert not (await world.state(other)).table.has_hints

    lobby = await world.press(world.ann, standings(world), "Rematch")
    table = (await world.state()).table
    assert not table.has_hints
    refusal = await world.use(world.ann, lobby, f"option:{table.id}:hints:on")
    assert "This server has turned hints off" in refusal.text
    await world.use(world.ann, lobby, f"option:{table.id}:casual:yes")
    assert not (await world.state()).table.has_hints


async def test_the_same_people_count_for_less_and_less_within_a_day(world):
    moved = []
    for hours in (1, 1, 25, 0):
        world.sql("DELETE FROM ratings")
        await world.begin()
        await world.finish()
        moved.append(max(ratings(world).values()) - 1000)
        await world.wait(hours * 3600)
    assert moved[0] > moved[1] > moved[2] > 0
    assert moved[3] == moved[0]


async def test_provisional_ratings_come_last_and_equal_ones_share_a_place(world):
    for number, (rating, games) in enumerate([(1500, 4), (1100, 5), (1100, 9), (900, 5)]):
        person = ranked_person(world.database, world.guild.id, number, f"P{number}")
        row = person, world.guild.id, rating, games
        world.sql("INSERT INTO ratings VALUES (?, ?, 25, 8, ?, ?)", *row)
    _, *lines, _, _ = (await world.slash(world.ann, "leaderboard")).text.splitlines()
    assert [line.partition(" 1,")[0].partition(" 900")[0] for line in lines] == [
        *("🥇 **P1**", "🥇 **P2**", "🥉 **P3**"),
        *("**Not ranked yet**", "- **P0**"),
    ]


async def test_names_follow_nicknames(world):
    await world.begin()
    await world.finish()
    assert "Not ranked yet" in (await world.slash(world.bo, "stats")).text
    await world.begin()
    world.backend.get_guild(world.guild.id).members[world.bo.id].nick = "Robert"
    await world.slash(world.bo, "hand")
    assert "**Robert**" in world.board().text
    assert "**Robert**" in (await world.slash(world.ann, "leaderboard")).text


async def test_being_forgotten_does_not_make_a_rival_new_again(world):
    moved = []
    for _ in range(3):
        world.sql("DELETE FROM ratings")
        await world.begin()
        await play_a_round(world)
        await world.confirmed(world.bo, "forget-me")
        await world.press(world.ann, world.panel(world.ann), "Take the win")
        moved.append(ratings(world)["Ann"] - 1000)
    assert moved[0] > moved[1] > moved[2] > 0


async def test_quitting_never_establishes_a_rating(world):
    for _ in range(5):
        await world.begin()
        await world.confirmed(world.bo, "leave")
        await world.press(world.ann, world.panel(world.ann), "Take the win")
    assert (await world.slash(world.ann, "leaderboard")).text.count("5 games · full 0/5") == 2
