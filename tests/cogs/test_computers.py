import pytest
from msgspec.structs import replace

from bot.discord_io.timing import NO_PAUSES
from bot.tables import limits
from bot.tables.model.table import Status
from tests.support.people import ranked_person


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_a_solo_game(world, level):
    await world.begin(1, computers=1, level=level)
    assert (await world.finish()).table.status is Status.FINISHED
    assert world.sql("SELECT DISTINCT maker FROM moves ORDER BY 1") == [("computer",), ("person",)]
    assert f"Against the {level} computer" in (await world.slash(world.ann, "stats")).text
    assert world.sql("SELECT * FROM ratings") == []


async def test_a_solo_game_in_a_direct_message(world):
    person = world.people[0] = world.env.create_user("Dee")
    channel = person.dm_channel
    await person.slash("easypeasy")
    await world.press(person, world.board(channel), "Start")
    await world.finish(channel)
    standings = world.public(channel)[-1]
    assert "🏆" in standings.text
    assert (await world.press(person, standings, "Replay")).files


async def test_computers_pause_and_a_restart_takes_their_turn_up(world):
    world.timing = replace(NO_PAUSES, computer_pause=20)
    await world.restart()
    await world.begin(1, computers=1)
    await world.finish_turn()
    made = (await world.state()).game.move_number
    assert not await world.on_turn()
    await world.wait(5)
    assert (await world.state()).game.move_number == made
    await world.restart()
    assert (await world.state()).game.move_number == made + 1
    await world.wait(200)
    assert await world.on_turn() is world.ann


async def test_a_hint_names_a_move_on_offer_and_is_noted_in_the_result(world):
    await world.begin(2, casual=True)
    person = await world.on_turn()
    panel = await world.press(person, world.panel(person), "Hint")
    [hint] = [line for line in panel.text.splitlines() if "💡" in line]
    assert any(panel.controls[control] in hint for control in panel.moves.values())
    assert all("💡" not in message.text for message in world.public())
    await world.wait(31)
    assert hint in world.panel(person).text
    await world.finish()
    assert f"Used hints: {person.name}" in world.public()[-1].text
    assert world.sql("SELECT * FROM ratings") == []


async def test_the_host_can_turn_hints_off(world):
    lobby = await world.slash(world.ann, "easypeasy", computers=1)
    await world.use(world.ann, lobby, f"option:{(await world.state()).table.id}:hints:off")
    panel = await world.press(world.ann, lobby, "Start")
    assert not any(control.startswith("hint:") for control in world.panel(world.ann).controls)
    state = await world.state()
    forged = f"hint:{state.table.id}:{state.game.move_number}"
    assert "Hints are off" in (await world.use(world.ann, panel, forged)).text


async def test_costly_requests_are_limited_by_the_minute(world):
    for _ in range(limits.COSTLY_REQUESTS_PER_MINUTE):
        assert "No finished games" in (await world.slash(world.ann, "stats")).text
    assert "in a minute" in (await world.slash(world.ann, "stats")).text
    assert "No finished games" in (await world.slash(world.bo, "stats")).text
    await world.wait(60)
    assert "No finished games" in (await world.slash(world.ann, "stats")).text


async def test_a_newcomer_meets_easy_and_is_offered_normal_at_the_third_win(world):
    row = ranked_person(world.database, world.guild.id, world.ann.id, "Ann"), world.guild.id
    world.sql("INSERT INTO tallies VALUES (?, ?, 'easy', 2, 2, 0, 0, 0, 0, 0)", *row)
    while world.sql("SELECT sum(wins) FROM tallies") == [(2,)]:
        await world.begin(1, computers=1)
        await world.finish()
    assert world.sql("SELECT DISTINCT level FROM seats WHERE level NOT NULL") == [("easy",)]
    [offer] = (each for each in world.pings() if "three wins" in each.text)
    await world.press(world.ann, offer, "Play the next level")
    assert {each.level for each in (await world.state()).table.players} == {None, "normal"}
    await world.finish()
    assert "Normal bot" in (await world.slash(world.ann, "easypeasy", computers=1)).text
    assert sum("three wins" in each.text for each in world.pings()) == 1
