import pytest
from msgspec.structs import replace

from bot.discord_io.timing import NO_PAUSES
from bot.tables import limits
from bot.tables.model.table import Status
from tests.support.people import ranked_person


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_a_solo_game(on_simcord, level):
    await on_simcord.begin(1, computers=1, level=level)
    assert (await on_simcord.finish()).table.status is Status.FINISHED
    assert on_simcord.sql(
        "SELECT DISTINCT source FROM moves WHERE source != 'forced' ORDER BY 1"
    ) == [
        ("computer",),
        ("person",),
    ]
    assert f"Against the {level} computer" in (await on_simcord.slash(on_simcord.ann, "stats")).text
    assert on_simcord.sql("SELECT * FROM ratings") == []


async def test_a_solo_game_in_a_direct_message(on_simcord):
    person = on_simcord.people[0] = on_simcord.env.create_user("Dee")
    channel = person.dm_channel
    await person.slash("easypeasy")
    await on_simcord.press(person, on_simcord.board(channel), "Start")
    await on_simcord.finish(channel)
    standings = on_simcord.public(channel)[-1]
    assert "🏆" in standings.text
    assert (await on_simcord.press(person, standings, "Replay")).files


async def test_computers_pause_and_a_restart_takes_their_turn_up(on_simcord):
    on_simcord.timing = replace(NO_PAUSES, computer_pause=20)
    await on_simcord.restart()
    await on_simcord.begin(1, computers=1)
    await on_simcord.finish_turn()
    made = (await on_simcord.state()).game.move_number
    assert not await on_simcord.on_turn()
    await on_simcord.wait(5)
    assert (await on_simcord.state()).game.move_number == made
    await on_simcord.restart()
    assert (await on_simcord.state()).game.move_number == made + 1
    await on_simcord.wait(200)
    assert await on_simcord.on_turn() is on_simcord.ann


async def test_a_hint_names_a_move_on_offer_and_is_noted_in_the_result(on_simcord):
    await on_simcord.begin(2, casual=True)
    person = await on_simcord.on_turn()
    panel = await on_simcord.press(person, on_simcord.panel(person), "Hint")
    [hint] = [line for line in panel.text.splitlines() if "💡" in line]
    assert any(panel.controls[control] in hint for control in panel.moves.values())
    assert all("💡" not in message.text for message in on_simcord.public())
    await on_simcord.wait(31)
    assert hint in on_simcord.panel(person).text
    await on_simcord.finish()
    assert f"Used hints: {person.name}" in on_simcord.public()[-1].text
    assert on_simcord.sql("SELECT * FROM ratings") == []


async def test_the_host_can_turn_hints_off(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", computers=1)
    await on_simcord.use(
        on_simcord.ann, lobby, f"option:{(await on_simcord.state()).table.id}:hints:off"
    )
    panel = await on_simcord.press(on_simcord.ann, lobby, "Start")
    assert not any(
        control.startswith("hint:") for control in on_simcord.panel(on_simcord.ann).controls
    )
    state = await on_simcord.state()
    forged = f"hint:{state.table.id}:{state.game.move_number}"
    assert "Hints are off" in (await on_simcord.use(on_simcord.ann, panel, forged)).text


async def test_costly_requests_are_limited_by_the_minute(on_simcord):
    for _ in range(limits.COSTLY_REQUESTS_PER_MINUTE):
        assert "No finished games" in (await on_simcord.slash(on_simcord.ann, "stats")).text
    assert "in a minute" in (await on_simcord.slash(on_simcord.ann, "stats")).text
    assert "No finished games" in (await on_simcord.slash(on_simcord.bo, "stats")).text
    await on_simcord.wait(60)
    assert "No finished games" in (await on_simcord.slash(on_simcord.ann, "stats")).text


async def test_a_newcomer_meets_easy_and_is_offered_normal_at_the_third_win(on_simcord):
    row = (
        ranked_person(on_simcord.database, on_simcord.guild.id, on_simcord.ann.id, "Ann"),
        on_simcord.guild.id,
    )
    on_simcord.sql("INSERT INTO tallies VALUES (?, ?, 'easy', 2, 2, 0, 0, 0, 0, 0)", *row)
    while on_simcord.sql("SELECT sum(wins) FROM tallies") == [(2,)]:
        await on_simcord.begin(1, computers=1)
        await on_simcord.finish()
    assert on_simcord.sql("SELECT DISTINCT level FROM seats WHERE level NOT NULL") == [("easy",)]
    [offer] = (each for each in on_simcord.pings() if "three wins" in each.text)
    await on_simcord.press(on_simcord.ann, offer, "Play the next level")
    assert {each.level for each in (await on_simcord.state()).table.players} == {None, "normal"}
    await on_simcord.finish()
    assert "Normal bot" in (await on_simcord.slash(on_simcord.ann, "easypeasy", computers=1)).text
    assert sum("three wins" in each.text for each in on_simcord.pings()) == 1
