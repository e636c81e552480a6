from itertools import pairwise

import pytest

from bot.engine.moves import Draw
from bot.engine.record import positions, record_of
from bot.tables.computers import MOST_UNWATCHED


def commits_of(on_simcord):
    seen = []
    on_simcord.bot.tables.listen(seen.append)
    return seen


async def test_a_click_and_all_replies_are_one_commit_and_one_call_for_each_message(on_simcord):
    [ann] = await on_simcord.begin(1, computers=5, level="hard")
    commits, longest = commits_of(on_simcord), 0
    while (before := await on_simcord.state()).table.is_running:
        panel = await on_simcord.past_the_scores(ann)
        commits.clear()
        calls = len(on_simcord.env.http_requests)
        answer = await on_simcord.use(ann, panel, panel.moves[on_simcord.choose(panel.moves)])
        [after] = commits
        longest = max(longest, after.move_number - before.move_number)
        if after.table.is_running:
            assert answer.moves or answer.next_round
            paths = [each.path.split("/")[1] for each in on_simcord.env.http_requests[calls:]]
            assert paths == ["interactions", "channels"]
    assert longest > 5
    await on_simcord.restart()
    assert (await on_simcord.state()).game == after.game


async def test_computers_and_stand_ins_reply_at_once_among_people(on_simcord):
    *_, cy = await on_simcord.begin(3, computers=2)
    await on_simcord.confirmed(cy, "leave")
    commits = commits_of(on_simcord)
    await on_simcord.play_until(lambda state: state.game.results)
    assert all(each.person_on_turn for each in commits)


@pytest.mark.parametrize("people", [1, 2])
async def test_a_forced_draw_is_made_unasked_only_against_computers_alone(on_simcord, people):
    await on_simcord.begin(people, computers=3 - people)
    offered = said = 0
    while person := await on_simcord.on_turn():
        panel = await on_simcord.past_the_scores(person)
        offered += list(panel.moves) == ["draw"]
        said += "so I drew" in panel.text
        await on_simcord.move()
    state = await on_simcord.state()
    forced = sum(
        game.legal_moves == (Draw(),) and state.table.players[game.round.turn].is_person
        for game in positions(record_of(state.game, ["a", "b", "c"]))
    )
    assert forced > 0
    assert (offered, 0 < said <= forced) == ((0, True) if people == 1 else (forced, False))


async def test_a_game_that_computers_finish_alone_goes_in_small_commits(on_simcord):
    [ann] = await on_simcord.begin(1, computers=3)
    commits = [await on_simcord.state()]
    on_simcord.bot.tables.listen(commits.append)
    await on_simcord.confirmed(ann, "leave")
    numbers = [each.move_number for each in commits]
    assert commits[-1].game.is_over
    assert max(b - a for a, b in pairwise(numbers)) == MOST_UNWATCHED
