"""/play and its autocomplete, with one game and with several."""

import pytest

from bot.engine.moves import Flip, Play
from bot.engine.state import Phase


async def choices(on_simcord, person, typed=""):
    return await person.autocomplete(on_simcord.channel, "play", "move", typed)


async def numbers(on_simcord, *table_ids):
    return [(await on_simcord.bot.tables.get(each)).move_number for each in table_ids]


async def at_a_turn(on_simcord):
    await on_simcord.begin()
    await on_simcord.play_until(lambda state: state.game.round.phase is Phase.TURN)
    return await on_simcord.on_turn(), (await on_simcord.state()).table.id


async def with_two_games(on_simcord):
    """The person may draw in both the channel's game and their daily deal."""
    person, here = await at_a_turn(on_simcord)
    panel = await on_simcord.slash(person, "daily")
    while "draw" not in panel.moves:
        panel = await on_simcord.use(person, panel, min(panel.moves.values()))
    return person, here, await on_simcord.private_game(person)


async def test_a_near_miss_costs_one_click(on_simcord):
    person, table_id = await at_a_turn(on_simcord)
    [before] = await numbers(on_simcord, table_id)
    panel = await on_simcord.slash(person, "play", move="2 cards")
    assert "Did you mean" in panel.text
    assert next(iter(panel.moves)) == "draw"
    panel = await on_simcord.use(person, panel, panel.action("refresh"))
    assert next(iter(panel.moves)) == "draw"
    assert await numbers(on_simcord, table_id) == [before]
    panel = await on_simcord.use(person, panel, panel.moves["draw"])
    assert await numbers(on_simcord, table_id) == [before + 1]
    assert "Did you mean" not in panel.text


async def test_an_empty_stack_is_not_taken_for_the_other(on_simcord):
    def has_only_second_flip(state):
        return [each for each in state.game.legal_moves if isinstance(each, Flip)] == [Flip(1)]

    await on_simcord.begin(length="50-points")
    while not has_only_second_flip(state := await on_simcord.state()):
        view = state.scene(state.person_on_turn).view
        first = view.own.row[0]
        wanted = [f"{first.up}>L", f"{first.up}>R", *["flip1"] * (first.up is None)]
        bonuses = [str(m) for m in view.legal_moves if isinstance(m, Play) and view.earns_bonus(m)]
        legal = list(map(str, view.legal_moves))
        move = next(each for each in (*wanted, *bonuses, legal[-1]) if each in legal)
        await on_simcord.slash(await on_simcord.on_turn(), "play", move=move)
    before, person = await on_simcord.state(), await on_simcord.on_turn()
    assert "That stack is empty" in (await on_simcord.slash(person, "play", move="flip1")).text
    for text in ("my turn", "show my cards", "turn over"):
        assert "flip2" in (await on_simcord.slash(person, "play", move=text)).moves
    assert (await on_simcord.state()).game == before.game


async def test_unreadable_text_suggests_nothing(on_simcord):
    person, _ = await at_a_turn(on_simcord)
    assert await choices(on_simcord, person, "skip") == []
    [choice] = await choices(on_simcord, person, "dra")
    assert "table" not in choice["name"]
    assert await choices(on_simcord, person, choice["name"]) == [choice]


@pytest.mark.parametrize("field", ["value", "name"])
@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_a_choice_moves_in_its_own_game_and_only_once(on_simcord, field, locale):
    person, *ids = await with_two_games(on_simcord)
    on_simcord.locales[person.id] = locale
    here, daily = await numbers(on_simcord, *ids)
    in_channel, in_daily = await choices(on_simcord, person, "draw")
    await on_simcord.slash(person, "play", move=in_daily[field])
    unmoved, moved = await numbers(on_simcord, *ids)
    assert (unmoved, moved > daily) == (here, True)
    await on_simcord.slash(person, "play", move=in_daily[field])
    assert await numbers(on_simcord, *ids) == [here, moved]
    await on_simcord.slash(person, "play", move=in_channel[field])
    assert await numbers(on_simcord, *ids) == [here + 1, moved]


@pytest.mark.parametrize("field", ["value", "name"])
async def test_a_stale_choice_makes_no_move_even_if_it_is_legal_again(on_simcord, field):
    person, _ = await at_a_turn(on_simcord)
    [choice] = await choices(on_simcord, person, "draw")
    await on_simcord.move()
    await on_simcord.play_until(
        lambda state: state.person_on_turn == person.id and state.game.round.phase is Phase.TURN
    )
    before = await on_simcord.state()
    assert "had moved on" in (await on_simcord.slash(person, "play", move=choice[field])).text
    assert (await on_simcord.state()).game == before.game


async def test_several_games_are_named_and_typed_text_asks_which(on_simcord):
    person, *ids = await with_two_games(on_simcord)
    before = await numbers(on_simcord, *ids)
    in_channel, in_daily = await choices(on_simcord, person, "draw")
    assert "Game with" in in_channel["name"]
    assert "Daily deal" in in_daily["name"]
    question = await on_simcord.slash(person, "play", move="draw")
    assert list(question.controls) == [in_channel["value"], in_daily["value"]]
    assert await numbers(on_simcord, *ids) == before


async def test_typed_text_that_is_legal_in_one_game_of_two_moves_in_neither(on_simcord):
    person, *ids = await with_two_games(on_simcord)
    here, daily = [(await on_simcord.bot.tables.get(each)).game for each in ids]
    move = next(each for each in daily.legal_moves if each not in here.legal_moves)
    assert "Which game" in (await on_simcord.slash(person, "play", move=str(move))).text
    assert await numbers(on_simcord, *ids) == [here.move_number, daily.move_number]


@pytest.mark.parametrize("text", ["draw #ffff-1", f"move:{'f' * 12}:1:draw"])
async def test_a_choice_of_an_unknown_game_moves_in_no_other(on_simcord, text):
    person, table_id = await at_a_turn(on_simcord)
    before = await numbers(on_simcord, table_id)
    assert "cannot show you that table" in (await on_simcord.slash(person, "play", move=text)).text
    assert await numbers(on_simcord, table_id) == before
