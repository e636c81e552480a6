from tests.cogs.test_leaving import play_a_round, standings


async def test_the_board_comes_down_after_a_sheet_and_the_panel_on_turn_below_it(on_simcord):
    await on_simcord.begin()
    await play_a_round(on_simcord)
    [sheet] = on_simcord.sheets()
    assert sheet.id < on_simcord.board().id < on_simcord.panel(await on_simcord.on_turn()).id
    assert on_simcord.board().files


async def test_a_private_copy_is_in_the_readers_language_and_shows_every_card(on_simcord):
    on_simcord.locales = {on_simcord.cy.id: "ja"}
    await on_simcord.begin()
    result = (await on_simcord.finish()).game.results[0]
    copy = await on_simcord.press(on_simcord.cy, on_simcord.sheets()[0], "🌐 My copy")
    assert copy.is_private
    assert "ラウンド1" in copy.text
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
