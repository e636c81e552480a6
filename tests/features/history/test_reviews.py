import asyncio
import re

from bot.ai.advice import hint
from bot.ai.players import choose_for_total
from bot.tables.rules import reviews


async def blunder_through_a_game(on_simcord):
    await on_simcord.begin(1, computers=1, level="normal")
    while await on_simcord.on_turn():
        panel = await on_simcord.past_the_scores(on_simcord.ann)
        await on_simcord.use(
            on_simcord.ann, panel, panel.moves.get("draw", next(iter(panel.moves.values())))
        )
    return await on_simcord.press(on_simcord.ann, on_simcord.private(on_simcord.ann)[-1], "Review")


async def test_a_review_judges_only_ones_own_moves_from_ones_own_view(on_simcord):
    await on_simcord.begin(2)
    await on_simcord.wait(91)
    made = []
    while person := await on_simcord.on_turn():
        view = (await on_simcord.state()).scene(person.id).view
        await on_simcord.move()
        made += [view] * (person is on_simcord.ann and len(view.legal_moves) > 1)
    table = (await on_simcord.state()).table
    game = await on_simcord.cog("History").archive.find(
        table.id, on_simcord.ann.id, 0, can_see=None
    )
    review = await on_simcord.cog("History").archive.review(game, on_simcord.ann.id)
    assert [each.view for each in review.verdicts] == made
    result, foreign = on_simcord.public()[-1], review.verdicts[0].view.move_number
    assert "no seat" in (await on_simcord.use(on_simcord.cy, result, f"review:{table.id}")).text
    forged = await on_simcord.use(on_simcord.bo, result, f"puzzle:{table.id}:{foreign}")
    assert "do not know that" in forged.text


async def test_a_costly_move_is_a_puzzle_before_it_is_answered(on_simcord):
    review = await blunder_through_a_game(on_simcord)
    assert (review.is_private, list(review.files)) == (True, ["losses.png"])
    assert "You gave away" in review.text
    puzzle = await on_simcord.press(on_simcord.ann, review, "Retry 1")
    assert "## ✋" in puzzle.text
    assert "Best:" not in puzzle.text
    _, table_id, number = review.control("Retry 1").split(":")
    game = await on_simcord.cog("History").archive.find(
        table_id, on_simcord.ann.id, 0, can_see=None
    )
    scene, played = game.decision(game.table.seat_of(on_simcord.ann.id), int(number))
    for move, sign in ((played, "❌"), (choose_for_total(scene.view, 0), "✅")):
        answer = await on_simcord.use(on_simcord.ann, puzzle, f"try:{table_id}:{number}:{move}")
        assert sign in answer.text
        assert "Best:" in answer.text
    round_, turn = re.search(r"round (\d), turn (\d+)", answer.text).groups()
    replay = await on_simcord.press(on_simcord.ann, answer, "Replay")
    assert re.search(rf"Round {round_}.* turn {turn}\n. Ann: ", replay.text)
    assert (await on_simcord.press(on_simcord.ann, answer, "Review")).text == review.text


async def test_whoever_follows_every_hint_makes_no_mistake(on_simcord):
    await on_simcord.begin(1, computers=1)
    while await on_simcord.on_turn():
        view, panel = (
            (await on_simcord.state()).scene(on_simcord.ann.id).view,
            await on_simcord.past_the_scores(on_simcord.ann),
        )
        await on_simcord.use(on_simcord.ann, panel, panel.moves[str(hint(view).best.move)])
    review = await on_simcord.press(
        on_simcord.ann, on_simcord.private(on_simcord.ann)[-1], "Review"
    )
    for words in ("You gave away 0pt", "None stands out", "Your best move"):
        assert words in review.text


async def test_a_review_gives_way_between_any_two_decisions(on_simcord, monkeypatch):
    await on_simcord.begin(2)
    for _ in range(2):
        await on_simcord.finish_turn()
    table = (await on_simcord.finish()).table
    game = await on_simcord.cog("History").archive.find(
        table.id, on_simcord.ann.id, 0, can_see=None
    )
    events, judge = [], reviews.judge
    monkeypatch.setattr(reviews, "judge", lambda *a, **k: events.append("j") or judge(*a, **k))
    reviewing = asyncio.create_task(
        on_simcord.cog("History").archive.review(game, on_simcord.ann.id)
    )
    while not reviewing.done():
        events.append(".")
        await asyncio.sleep(0)
    assert events.count("j") > 10
    assert "jj" not in "".join(events)
