import pytest

from bot.tables.rules.clock import TIME_TO_READ
from tests.cogs.test_leaving import play_a_round, standings


async def test_every_panel_shows_a_rounds_end_until_its_own_player_goes_on(on_simcord):
    people = await on_simcord.begin(3)
    await play_a_round(on_simcord)
    state, starter = await on_simcord.state(), await on_simcord.on_turn()
    result, names = state.game.results[0], [each.name for each in state.table.players]
    for person in people:
        panel = on_simcord.panel(person)
        assert (panel.moves, "your turn" in panel.text) == ({}, person is starter)
        assert f"{names[result.ender]} went out" in panel.text
        for name, score in zip(names, result.scores, strict=True):
            assert f"**{name}** +{score} → **{score}**" in panel.text
    await on_simcord.press(starter, on_simcord.panel(starter), "Next round")
    await on_simcord.move()
    await on_simcord.restart()
    assert (await on_simcord.state()).move_number == state.move_number + 1
    assert [bool(on_simcord.panel(each).next_round) for each in people] == [
        each is not starter for each in people
    ]


async def test_a_typed_move_needs_no_next_round(on_simcord):
    await on_simcord.begin()
    await play_a_round(on_simcord)
    starter = await on_simcord.on_turn()
    assert (await on_simcord.slash(starter, "play", move="up")).moves


@pytest.mark.parametrize("has_read", [False, True])
async def test_a_turn_that_begins_behind_the_scores_has_time_to_read_them(on_simcord, has_read):
    people = await on_simcord.begin(pace="fast")
    await play_a_round(on_simcord)
    starter = await on_simcord.on_turn()
    [second] = (each for each in people if each is not starter)

    async def seconds_left():
        return (await on_simcord.state()).table.turn.deadline - on_simcord.bot.now()

    assert await seconds_left() == pytest.approx(30 + TIME_TO_READ, abs=2)
    if has_read:
        await on_simcord.past_the_scores(second)
    await on_simcord.finish_turn()
    assert await seconds_left() == pytest.approx(30 + TIME_TO_READ * (not has_read), abs=2)


async def test_the_scores_say_when_a_turn_ran_out_behind_them(on_simcord):
    await on_simcord.begin(pace="fast")
    await play_a_round(on_simcord)
    starter = await on_simcord.on_turn()
    await on_simcord.wait(30 + TIME_TO_READ + 1)
    panel = on_simcord.panel(starter)
    assert panel.next_round
    assert "Your time ran out: a computer" in panel.text


async def test_an_old_next_round_does_not_skip_newer_scores(on_simcord):
    await on_simcord.begin()
    await play_a_round(on_simcord)
    old = on_simcord.panel(on_simcord.ann)
    await on_simcord.play_until(lambda state: len(state.game.results) == 2)
    assert "Round 2 ·" in (await on_simcord.use(on_simcord.ann, old, old.next_round)).text


async def test_a_rounds_end_costs_one_call_of_the_bots_token_and_shows_on_the_board(on_simcord):
    await on_simcord.begin()
    while not (await on_simcord.state()).game.results:
        before = len(on_simcord.env.http_requests)
        await on_simcord.move()
    calls = [each for each in on_simcord.env.http_requests[before:] if "/channels/" in each.path]
    assert [each.method for each in calls] == ["PATCH"]
    [board] = on_simcord.public()
    assert "went out" in board.text


async def test_the_games_end_is_in_the_panel(on_simcord):
    await on_simcord.begin()
    panel = on_simcord.panel(on_simcord.ann)
    await on_simcord.finish()
    panel = on_simcord.current(panel)
    for words in ("went out", "Round 3 ·", "🥇", "rating"):
        assert words in panel.text
    assert {"Rematch", "Review"} <= set(panel.controls.values())


async def test_a_private_copy_is_in_the_readers_language_and_shows_every_card(on_simcord):
    on_simcord.locales = {on_simcord.cy.id: "ja"}
    await on_simcord.begin()
    result = (await on_simcord.finish()).game.results[-1]
    copy = await on_simcord.press(on_simcord.cy, on_simcord.last_board(), "Round 3's cards")
    assert copy.is_private
    assert "ラウンド3" in copy.text
    cards = sum(len(own.hand) + sum(len(each.cards) for each in own.row) for own in result.seats)
    assert str(copy.components).count("<:") == cards
    assert (
        "の勝ち"
        in (await on_simcord.press(on_simcord.cy, standings(on_simcord), "🌐 My copy")).text
    )


async def test_no_copy_is_given_of_a_round_or_a_game_that_is_not_over(on_simcord):
    await on_simcord.begin()
    for number in (0, 1):
        control = f"copy:{(await on_simcord.state()).table.id}:{number}"
        assert (
            "do not know that"
            in (await on_simcord.use(on_simcord.bo, on_simcord.board(), control)).text
        )
