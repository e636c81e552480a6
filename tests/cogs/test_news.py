"""A panel begins with what has happened to its reader since they last moved."""

import re

import pytest

from bot.engine.moves import Play
from bot.infra.text.symbols import card_text
from tests.support.apart import play
from tests.support.on_simcord import DAY


def shown(card):
    return card_text(card).replace("\u2060", "")


async def offer(on_simcord, person, label="Pause"):
    more = await on_simcord.press(person, on_simcord.board(), "More…")
    return await on_simcord.press(person, more, label)


async def slow_game(on_simcord, people=2):
    """Return whoever is on turn and the others, once all their panels have stopped being live."""
    players = await on_simcord.begin(people, pace="daily", thread=False)
    await on_simcord.wait(15 * 60)
    mover = await on_simcord.on_turn()
    return mover, *(each for each in players if each is not mover)


async def test_no_card_is_played_unseen_at_a_rounds_end_or_the_games(on_simcord):
    await on_simcord.begin(1, computers=5, length="5-rounds")
    ends_checked = 0
    while (before := await on_simcord.state()).table.status.is_open:
        panel, state = await on_simcord.move(), await on_simcord.state()
        if len(state.game.results) > len(before.game.results):
            log = state.game.results[-1].log[len(before.game.round.log) :]
            cards = [step.move.card for step in log if isinstance(step.move, Play)]
            is_one_lap = sum(step.ends_turn for step in log) <= 6
            opening = panel.text.partition("### 🏁")[0]
            rivals = [s.move.card for s in log[1:] if isinstance(s.move, Play)]
            assert all(shown(card) in opening for card in (rivals if is_one_lap else cards[-1:]))
            ends_checked += 1
    assert ends_checked == 5
    cards = await on_simcord.press(on_simcord.ann, panel, "Round 5's cards")
    assert cards.text.count("Hand") == 6


async def test_a_forced_draw_names_the_cards_that_it_gave(on_simcord):
    await on_simcord.begin(1, computers=2, length="5-rounds")
    seat = (await on_simcord.state()).table.seat_of(on_simcord.ann.id)
    while True:
        await on_simcord.past_the_scores(on_simcord.ann)
        before = (await on_simcord.state()).game
        panel, after = await on_simcord.move(), (await on_simcord.state()).game
        if (
            told := re.search("so I drew (.*) for you", panel.text)
        ) and after.results == before.results:
            break
    gained = set(after.round.hands[seat]) - set(before.round.hands[seat])
    assert sorted(told[1].split()) == sorted(map(shown, gained))
    assert "**You** drew" not in panel.text


async def test_whoever_returns_after_a_timeout_reads_of_it_and_of_the_next_ones_cost(on_simcord):
    late, other = await slow_game(on_simcord)
    await on_simcord.wait(4 * DAY)
    await on_simcord.slash(other, "hand")
    await on_simcord.finish_turn()
    _, missed, warning, *_ = (await on_simcord.slash(late, "hand")).text.splitlines()
    assert missed.startswith("⏱️ Your time ran out: a computer ")
    assert "costs your seat, and rating" in warning
    log = await on_simcord.use(
        late, on_simcord.board(), f"log:{(await on_simcord.state()).table.id}"
    )
    assert ("🤖 For you:" in log.text, "\nYou:" in log.text) == (True, False)
    await on_simcord.slash(late, "hand")
    assert "ran out" not in (await on_simcord.move()).text


async def test_an_offer_pings_whoever_is_away_once_and_waits_in_their_games(on_simcord):
    mover, away = await slow_game(on_simcord)
    panel = await offer(on_simcord, mover)
    [ping] = (each for each in on_simcord.pings() if "would like to pause" in each.text)
    assert ping.pinged == [away.id]
    games = await on_simcord.slash(away, "games")
    assert re.search("Waiting for you.*answer the offer to pause", games.text, re.DOTALL)
    assert (
        "You withdrew the offer" in (await on_simcord.press(mover, panel, "Withdraw my offer")).text
    )
    assert on_simcord.current(ping) is None
    answer = await on_simcord.press(away, ping, "Agree to pause")
    assert f"{mover.name} withdrew the offer to pause" in answer.text
    assert (await on_simcord.state()).table.proposal is None
    await on_simcord.wait(15 * 60)
    await on_simcord.restart()
    await offer(on_simcord, mover)
    assert not any("would like to pause" in each.text for each in on_simcord.public())


async def test_an_offer_pings_a_player_only_once_their_panel_is_no_longer_live(on_simcord):
    mover, other = await slow_game(on_simcord)
    await on_simcord.slash(other, "hand")
    await offer(on_simcord, mover)
    assert not any("would like" in each.text for each in on_simcord.pings())
    await on_simcord.wait(15 * 60)
    [ping] = (each for each in on_simcord.pings() if "would like" in each.text)
    await on_simcord.press(other, ping, "Decline")
    assert f"{other.name} turned down the offer" in (await on_simcord.slash(mover, "hand")).text


async def test_a_move_from_a_stale_panel_loses_no_news(on_simcord):
    _, leaver, _ = await slow_game(on_simcord, 3)
    await on_simcord.confirmed(leaver, "leave")
    assert f"{leaver.name} left" in (await on_simcord.move()).text


async def test_an_offers_buttons_answer_that_offer_alone_and_anothers_pings_anew(on_simcord):
    first, second, third = await slow_game(on_simcord, 3)
    panel = await offer(on_simcord, first)
    [ping] = (each for each in on_simcord.pings() if "would like" in each.text)
    agreed = await on_simcord.press(second, ping, "Agree to pause")
    assert "Withdraw my offer" not in agreed.controls.values()
    await on_simcord.press(second, agreed, "Decline")
    assert f"{second.name} turned down" in on_simcord.current(panel).text
    await offer(on_simcord, second)
    [again] = (each for each in on_simcord.pings() if "would like" in each.text)
    assert again.pinged == [third.id]
    await on_simcord.press(first, panel, "Withdraw my offer")
    await on_simcord.press(third, ping, "Agree to pause")
    assert len((await on_simcord.state()).table.undecided) == 2


async def test_an_offer_that_another_replaces_is_said_to_have_lapsed(on_simcord):
    first, second = await slow_game(on_simcord)
    panel, question = await offer(on_simcord, first), await offer(on_simcord, second, "Call off")
    await on_simcord.use(second, question, question.yes)
    assert "the offer to pause lapsed" in on_simcord.current(panel).text


async def test_a_missed_turn_does_not_turn_an_offer_down(on_simcord):
    late, other = await slow_game(on_simcord)
    await offer(on_simcord, other)
    await on_simcord.wait(4 * DAY)
    await on_simcord.press(late, await on_simcord.slash(late, "hand"), "Agree to pause")
    assert (await on_simcord.state()).table.stop


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_giving_up_shows_that_reason_and_no_round_of_a_computers(on_simcord, command):
    panel = await on_simcord.slash(on_simcord.ann, "daily")
    await on_simcord.confirmed(on_simcord.ann, command)
    for text in (
        (await on_simcord.use(on_simcord.ann, panel, panel.action("refresh"))).text,
        (await on_simcord.slash(on_simcord.ann, "daily")).text,
    ):
        assert "You gave up" in text
        assert not re.search("in time|went out|Ann", text)


async def test_a_game_that_was_called_off_says_who_did_that(on_simcord):
    ann, bo = await on_simcord.begin()
    question = await offer(on_simcord, ann, "Call off")
    await on_simcord.use(ann, question, question.yes)
    question = await on_simcord.press(bo, on_simcord.panel(bo), "Agree to call off")
    assert "players agreed" in (await on_simcord.use(bo, question, question.yes)).text


async def test_the_first_of_a_duel_waits_in_games_and_both_panels_get_the_result(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    await on_simcord.slash(ann, "challenge", player=bo)
    duel = on_simcord.public()[-1]
    totals = {ann: await play(on_simcord, ann, duel)}
    first = on_simcord.private(ann)[-1]
    assert "once nobody can play" in first.text
    games = (await on_simcord.slash(ann, "games")).text
    assert "Waiting for others\n**Duel with Bo**\n-# You have played" in games
    totals[bo] = await play(on_simcord, bo, duel, seed=1)
    for person, panel in ((ann, on_simcord.current(first)), (bo, on_simcord.private(bo)[-1])):
        assert f"number {1 + (totals[person] > min(totals.values()))} of 2" in panel.text
        assert "once nobody can play" not in panel.text


async def test_no_two_of_a_persons_games_have_one_name(on_simcord):
    ann, bo, names = on_simcord.ann, on_simcord.bo, []
    for _ in range(2):
        channel = on_simcord.guild.create_text_channel("more")
        await on_simcord.begin(2, channel, pace="untimed")
        panels = [await on_simcord.press(ann, on_simcord.board(channel), "My hand")]
        await on_simcord.slash(bo, "challenge", channel)
        panels.append(await on_simcord.press(ann, on_simcord.public(channel)[-1], "Play"))
        await on_simcord.slash(on_simcord.moderator, "league", channel, days=1)
        league = on_simcord.public(channel)[-1]
        for person, label in ((ann, "Join"), (bo, "Join"), (on_simcord.moderator, "Start")):
            await on_simcord.press(person, league, label)
        panels.append(await on_simcord.press(ann, on_simcord.current(league), "Play"))
        names += (re.match("-# (.*?)( · |\n)", each.text)[1] for each in panels)
        await on_simcord.restart()
    alike = ["Game with Bo", "Bo's challenge", "League, game 1"]
    assert names == [*alike, *(f"{each} (2)" for each in alike)]


async def test_a_duels_name_forgets_a_forgotten_rival(on_simcord):
    await on_simcord.slash(on_simcord.ann, "challenge", player=on_simcord.bo)
    panel = await on_simcord.press(on_simcord.ann, on_simcord.public()[-1], "Play")
    await on_simcord.confirmed(on_simcord.bo, "forget-me")
    panel = await on_simcord.use(on_simcord.ann, panel, panel.action("refresh"))
    assert panel.text.startswith("-# Duel with Former player")


async def test_with_plain_symbols_a_button_says_its_pile_and_its_bonus(on_simcord):
    [ann] = await on_simcord.begin(1, computers=1)
    await on_simcord.use(ann, await on_simcord.slash(ann, "preferences"), "prefer:faces:no")
    bonuses = set()
    while len(bonuses) < 2:
        panel, view = (
            await on_simcord.past_the_scores(ann),
            (await on_simcord.state()).scene(ann.id).view,
        )
        for move in (each for each in view.legal_moves if isinstance(each, Play)):
            label = panel.controls[panel.moves[str(move)]]
            assert (move.side.name.lower() in label, "bonus" in label) == (
                True,
                view.earns_bonus(move),
            )
            bonuses.add(view.earns_bonus(move))
        await on_simcord.move()
