import json

import pytest

from bot.engine.record import decode_record, replay
from bot.engine.scoring import Length
from bot.tables.model.table import Status

TABLES = [(2, "3-rounds"), (3, "5-rounds"), (4, "30-points"), (5, "50-points"), (6, "3-rounds")]
PLAYED_IN_FULL = "30-points"
OPENING_MOVES = 10


async def skip_the_middle(world, length):
    if length != PLAYED_IN_FULL and (await world.state()).move_number == OPENING_MOVES:
        await world.skip_to_last_move()


async def check_the_end(world, players, length):
    state = await world.state()
    game = state.game
    assert (state.table.status, game.players, game.length) == (Status.FINISHED, players, length)
    standings = world.public()[-1]
    assert len(world.public()) == 1 + len(game.results) + 1
    assert [sheet.text.splitlines()[-1].split()[1:3] for sheet in world.sheets()] == [
        ["Round", str(number)] for number in range(1, len(game.results) + 1)
    ]
    headline = standings.text.splitlines()[0]
    winners = [player.name for player in state.table.players if player.name in headline]
    assert winners == [state.table.players[seat].name for seat in game.winners]

    [(name, data)] = (await world.slash(world.moderator, "replay")).files.items()
    assert name.endswith(".json")
    assert replay(decode_record(data.decode())) == game
    assert json.loads(data)["players"] == [player.name for player in state.table.players]
    for name in ("boards", "panels", "tokens"):
        assert world.sql(f"SELECT * FROM {name}") == []


@pytest.mark.parametrize(("players", "length"), TABLES)
async def test_a_game_by_buttons(world, players, length):
    people = await world.begin(players, length=length, peek=players == 3)
    while person := await world.on_turn():
        game = (await world.state()).game
        offers = {each.id: set(world.panel(each).moves) for each in people}
        assert offers.pop(person.id) == set(map(str, game.legal_moves))
        assert not any(offers.values())
        await world.move()
        assert (await world.state()).game.move_number == game.move_number + 1
        await skip_the_middle(world, length)
    await check_the_end(world, players, Length(length))
    for person in people:
        [panel] = world.private(person)
        assert "🏆" in panel.text


@pytest.mark.parametrize(("players", "length"), TABLES)
async def test_a_game_by_slash_commands(world, players, length):
    host, *guests = world.people[:players]
    await world.slash(host, "easypeasy", length=length)
    for guest in guests:
        await world.slash(guest, "join")
    await world.slash(host, "start")
    while person := await world.on_turn():
        game = (await world.state()).game
        choices = await person.autocomplete(world.channel, "play", "move", "")
        values = {choice["value"].rpartition(":")[2]: choice["value"] for choice in choices}
        assert set(values) == set(map(str, game.legal_moves))
        answer = await world.slash(person, "play", move=values[world.choose(values)])
        assert answer is None or answer.is_private
        assert (await world.state()).game.move_number == game.move_number + 1
        await skip_the_middle(world, length)
    await check_the_end(world, players, Length(length))
