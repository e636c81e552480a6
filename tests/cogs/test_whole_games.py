import json

import pytest

from bot.engine.record import decode_record, replay
from bot.engine.scoring import Length
from bot.tables.model.table import Status

TABLES = [(2, "3-rounds"), (3, "5-rounds"), (4, "30-points"), (5, "50-points"), (6, "3-rounds")]
PLAYED_IN_FULL = "30-points"
OPENING_MOVES = 10


async def skip_the_middle(on_simcord, length):
    if length != PLAYED_IN_FULL and (await on_simcord.state()).move_number == OPENING_MOVES:
        await on_simcord.skip_to_last_move()


async def check_the_end(on_simcord, players, length):
    state = await on_simcord.state()
    game = state.game
    assert (state.table.status, game.players, game.length) == (Status.FINISHED, players, length)
    standings = on_simcord.public()[-1]
    assert [each.id for each in on_simcord.public()] == [on_simcord.last_board().id, standings.id]
    assert f"Round {len(game.results)} · the larger" in on_simcord.last_board().text
    headline = standings.text.splitlines()[0]
    winners = [player.name for player in state.table.players if player.name in headline]
    assert winners == [state.table.players[seat].name for seat in game.winners]

    [(name, data)] = (await on_simcord.slash(on_simcord.moderator, "replay")).files.items()
    assert name.endswith(".json")
    assert replay(decode_record(data.decode())) == game
    assert json.loads(data)["players"] == [player.name for player in state.table.players]
    for name in ("boards", "panels", "tokens"):
        assert on_simcord.sql(f"SELECT * FROM {name}") == []


@pytest.mark.parametrize(("players", "length"), TABLES)
async def test_a_game_by_buttons(on_simcord, players, length):
    people = await on_simcord.begin(players, length=length, peek=players == 3)
    while person := await on_simcord.on_turn():
        game = (await on_simcord.state()).game
        offers = {each.id: set(on_simcord.panel(each).moves) for each in people}
        assert offers.pop(person.id) == set(map(str, game.legal_moves))
        assert not any(offers.values())
        await on_simcord.move()
        assert (await on_simcord.state()).game.move_number == game.move_number + 1
        await skip_the_middle(on_simcord, length)
    await check_the_end(on_simcord, players, Length(length))
    for person in people:
        [panel] = on_simcord.private(person)
        assert "🏆" in panel.text


@pytest.mark.parametrize(("players", "length"), TABLES)
async def test_a_game_by_slash_commands(on_simcord, players, length):
    host, *joiners = on_simcord.people[:players]
    await on_simcord.slash(host, "easypeasy", length=length)
    for joiner in joiners:
        await on_simcord.slash(joiner, "join")
    await on_simcord.slash(host, "start")
    while person := await on_simcord.on_turn():
        game = (await on_simcord.state()).game
        choices = await person.autocomplete(on_simcord.channel, "play", "move", "")
        values = {choice["value"].rpartition(":")[2]: choice["value"] for choice in choices}
        assert set(values) == set(map(str, game.legal_moves))
        answer = await on_simcord.slash(person, "play", move=values[on_simcord.choose(values)])
        assert answer is None or answer.is_private
        assert (await on_simcord.state()).game.move_number == game.move_number + 1
        await skip_the_middle(on_simcord, length)
    await check_the_end(on_simcord, players, Length(length))
