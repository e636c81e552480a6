import asyncio

from bot.ai.advice import hint
from bot.features.history import archive


async def blunder_through_a_game(world):
    await world.begin(1, computers=1, level="normal")
    while await world.on_turn():
        panel = world.panel(world.ann)
        await world.use(world.ann, panel, panel.moves.get("draw", next(iter(panel.moves.values()))))
    return await world.press(world.ann, world.private(world.ann)[-1], "Review")


async def test_a_review_judges_only_ones_own_moves_from_ones_own_view(world):
    await world.begin(2)
    await world.wait(91)
    made = []
    while person := await world.on_turn():
        view = (await world.state()).scene(person.id).view
        await world.move()
        made += [view] * (person is world.ann)
    table = (await world.state()).table
    game = await world.cog("History").archive.find(table.id, world.ann.id, can_see=None)
    review = await world.cog("History").archive.review(game, world.ann.id)
    assert [each.view for each in review.verdicts] == made
    result, foreign = world.public()[-1], review.verdicts[0].view.move_number
    assert "no seat" in (await world.use(world.cy, result, f"review:{table.id}")).text
    forged = await world.use(world.bo, result, f"puzzle:{table.id}:{foreign}")
    assert "do not know that" in forged.text


async def test_a_costly_move_is_a_puzzle_before_it_is_answered(world):
    review = await blunder_through_a_game(world)
    assert (review.is_private, list(review.files)) == (True, ["chances.png"])
    assert "Accuracy" in review.text
    puzzle = await world.press(world.ann, review, "Retry 1")
    assert "## ✋" in puzzle.text
    assert "Best:" not in puzzle.text
    _, table_id, number = review.control("Retry 1").split(":")
    game = await world.cog("History").archive.find(table_id, world.ann.id, can_see=None)
    scene, played = game.decision(game.table.seat_of(world.ann.id), int(number))
    for move, randomness in ((played, "❌"), (hint(scene.view).best.move, "✅")):
        answer = await world.use(world.ann, puzzle, f"try:{table_id}:{number}:{move}")
        assert randomness in answer.text
        assert "Best:" in answer.text
    index = int(answer.control("Replay").split(":")[2])
    assert game.position(index).view.move_number == int(number)
    assert (await world.press(world.ann, answer, "Review")).text == review.text


async def test_whoever_follows_every_hint_makes_no_mistake(world):
    await world.begin(1, computers=1)
    while await world.on_turn():
        view, panel = (await world.state()).scene(world.ann.id).view, world.panel(world.ann)
        await world.use(world.ann, panel, panel.moves[str(hint(view).best.move)])
    review = await world.press(world.ann, world.private(world.ann)[-1], "Review")
    for words in ("Accuracy 100%", "None stands out", "Your best move"):
        assert words in review.text


async def test_a_review_gives_way_between_any_two_decisions(world, monkeypatch):
    await world.begin(2)
    for _ in range(2):
        await world.finish_turn()
    table = (await world.finish()).table
    game = await world.cog("History").archive.find(table.id, world.ann.id, can_see=None)
    events, judge = [], archive.judge
    monkeypatch.setattr(archive, "judge", lambda *given: events.append("j") or judge(*given))
    reviewing = asyncio.create_task(world.cog("History").archive.review(game, world.ann.id))
    while not reviewing.done():
        events.append(".")
        await asyncio.sleep(0)
    assert events.count("j") > 10
    assert "jj" not in "".join(events)
