"""A command acts on the one game in which its person sits, and asks if there are several."""

import pytest

from tests.cogs.test_true_screens import labels, tournament_of

DEAL, HERE = "Daily deal 2026-01-01", "Game with Bo"


async def open_deal_on_turn(on_simcord, person):
    """Return the deal's id, once `draw` is legal in it."""
    panel = await on_simcord.slash(person, "daily")
    while "draw" not in panel.moves:
        await on_simcord.use(person, panel, next(iter(panel.moves.values())))
        panel = on_simcord.current(panel)
    return await on_simcord.private_game(person)


def draws_in(on_simcord):
    rows = on_simcord.sql("SELECT table_id FROM moves WHERE move = 'draw' AND source = 'person'")
    return [table_id for (table_id,) in rows]


async def test_a_move_that_fits_two_games_is_made_in_neither_until_one_is_chosen(on_simcord):
    await on_simcord.begin(pace="untimed")
    await on_simcord.move()
    person = await on_simcord.on_turn()
    deal_id = await open_deal_on_turn(on_simcord, person)
    question = await on_simcord.slash(person, "play", move="draw")
    here = HERE if person is on_simcord.ann else "Game with Ann"
    assert (labels(question), draws_in(on_simcord)) == ({DEAL, here}, [])
    assert DEAL in (await on_simcord.press(person, question, DEAL)).text
    assert draws_in(on_simcord) == [deal_id]


async def test_a_strangers_lobby_does_not_stand_in_the_way(on_simcord):
    await on_simcord.slash(on_simcord.bo, "easypeasy")
    deal_id = await open_deal_on_turn(on_simcord, on_simcord.ann)
    await on_simcord.slash(on_simcord.ann, "play", move="draw")
    assert draws_in(on_simcord) == [deal_id]
    for command in ("hand", "leave", "end"):
        assert DEAL in (await on_simcord.slash(on_simcord.ann, command)).text


async def test_every_game_at_hand_is_offered_whatever_can_be_done_in_it(on_simcord):
    await on_simcord.begin(pace="untimed")
    await on_simcord.slash(on_simcord.ann, "daily")
    for command in ("hand", "leave"):
        question = await on_simcord.slash(on_simcord.ann, command)
        assert labels(question) == {DEAL, HERE}
        assert HERE in (await on_simcord.press(on_simcord.ann, question, HERE)).text
    assert labels(await on_simcord.slash(on_simcord.ann, "end")) == {DEAL, HERE}


async def test_a_moderator_reaches_a_tournament_game_in_panels_but_no_solo_game(on_simcord):
    on_simcord.deny("create_public_threads")
    await tournament_of(on_simcord, on_simcord.people[:3])
    await on_simcord.slash(on_simcord.bo, "daily")
    question = await on_simcord.slash(on_simcord.moderator, "unseat", player=on_simcord.bo)
    assert "Tournament, game 1" in question.text
    assert (
        "has been unseated"
        in (await on_simcord.use(on_simcord.moderator, question, question.yes)).text
    )
    assert (
        "no such table"
        in (await on_simcord.slash(on_simcord.moderator, "unseat", player=on_simcord.bo)).text
    )


async def test_a_panel_names_its_game_before_and_after_play_too(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy")
    for person, name in ((on_simcord.ann, "Your own table"), (on_simcord.bo, "Game with Ann")):
        assert name in (await on_simcord.slash(person, "hand")).text
    panel = await on_simcord.slash(on_simcord.cy, "daily")
    await on_simcord.finish_in_private(on_simcord.cy, await on_simcord.private_game(on_simcord.cy))
    text = on_simcord.current(panel).text
    assert (DEAL in text, "finish by" in text) == (True, False)


async def at_a_table_beside_a_deal(on_simcord, *, on_turn):
    players = await on_simcord.begin(pace="untimed")
    mover = await on_simcord.on_turn()
    person = next(each for each in players if (each is mover) == on_turn)
    await open_deal_on_turn(on_simcord, person)
    return person


@pytest.mark.parametrize(("on_turn", "why"), [(False, "not your turn"), (True, "Point the arrow")])
async def test_a_slip_at_the_table_is_not_played_in_the_daily_deal(on_simcord, on_turn, why):
    person = await at_a_table_beside_a_deal(on_simcord, on_turn=on_turn)
    question = await on_simcord.slash(person, "play", move="draw")
    assert (why in question.text, "Draw 2" in question.text, draws_in(on_simcord)) == (
        True,
        True,
        [],
    )
    first, *others = await person.autocomplete(on_simcord.channel, "play", "move", "draw")
    assert ("Game with" in first["name"], [DEAL in each["name"] for each in others]) == (
        True,
        [True],
    )
    for picked in (first["value"], first["name"]):
        assert why in (await on_simcord.slash(person, "play", move=picked)).text
    assert draws_in(on_simcord) == []
    await on_simcord.slash(person, "play", move=others[0]["value"])
    assert len(draws_in(on_simcord)) == 1


async def test_end_at_a_table_does_not_offer_to_give_up_the_daily_deal(on_simcord):
    await on_simcord.begin(pace="untimed")
    for person in (on_simcord.bo, on_simcord.moderator):
        await on_simcord.slash(person, "daily")
        assert "Which game" in (await on_simcord.slash(person, "end")).text


async def test_with_two_private_games_the_first_suggestion_asks_which(on_simcord):
    await open_deal_on_turn(on_simcord, ann := on_simcord.ann)
    await on_simcord.use(ann, on_simcord.private(ann)[-1], "play")
    first, *_ = await ann.autocomplete(on_simcord.channel, "play", "move", "draw")
    answer = await on_simcord.slash(ann, "play", move=first["value"])
    assert ("Which game" in answer.text, draws_in(on_simcord)) == (True, [])
