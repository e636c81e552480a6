"""A command acts on the one game in which it can, and asks if there are several."""

from tests.cogs.test_true_screens import labels, tournament_of

DEAL, HERE = "Daily deal 2026-01-01", "This channel's table"


async def open_deal_on_turn(world, person):
    """Return the deal's id, once `draw` is legal in it."""
    panel = await world.slash(person, "daily")
    while "draw" not in panel.moves:
        await world.use(person, panel, next(iter(panel.moves.values())))
        panel = world.current(panel)
    return await world.private_game(person)


def draws_in(world):
    rows = world.sql("SELECT table_id FROM moves WHERE move = 'draw' AND maker = 'person'")
    return [table_id for (table_id,) in rows]


async def test_a_move_that_fits_two_games_is_made_in_neither_until_one_is_chosen(world):
    await world.begin(pace="untimed")
    await world.move()
    person = await world.on_turn()
    deal_id = await open_deal_on_turn(world, person)
    question = await world.slash(person, "play", move="draw")
    assert (labels(question), draws_in(world)) == ({DEAL, HERE}, [])
    assert DEAL in (await world.press(person, question, DEAL)).text
    assert draws_in(world) == [deal_id]


async def test_a_strangers_lobby_does_not_stand_in_the_way(world):
    await world.slash(world.bo, "easypeasy")
    deal_id = await open_deal_on_turn(world, world.ann)
    await world.slash(world.ann, "play", move="draw")
    assert draws_in(world) == [deal_id]
    for command in ("hand", "leave", "end"):
        assert DEAL in (await world.slash(world.ann, command)).text


async def test_only_games_in_which_the_thing_can_be_done_are_offered(world):
    await world.begin(pace="untimed")
    await world.slash(world.ann, "daily")
    for command in ("hand", "leave"):
        question = await world.slash(world.ann, command)
        assert labels(question) == {DEAL, HERE}
        assert HERE in (await world.press(world.ann, question, HERE)).text
    assert "Give up the **daily deal**" in (await world.slash(world.ann, "end")).text


async def test_a_moderator_reaches_a_tournament_game_in_panels_but_no_solo_game(world):
    world.deny("create_public_threads")
    await tournament_of(world, world.people[:3])
    await world.slash(world.bo, "daily")
    question = await world.slash(world.moderator, "unseat", player=world.bo)
    assert "Tournament game with" in question.text
    assert "has been unseated" in (await world.use(world.moderator, question, question.yes)).text
    assert "no such table" in (await world.slash(world.moderator, "unseat", player=world.bo)).text
