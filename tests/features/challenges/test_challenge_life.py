"""A challenge's life as an invitation, and what outages and restores do to it."""

import pytest

from bot.infra.text.catalogue import language
from bot.table_ui.screens.phrases import title_text
from tests.features.challenges.test_challenges import challenge, results
from tests.support.apart import backed_up, play, restore, table_of, unplayed
from tests.support.on_simcord import DAY

HOUR = 3600


def posts_about(on_simcord, words):
    """Return whom each post with these words notified, leaving out the challenges' own messages."""
    posts = (each for each in on_simcord.public() if not each.text.startswith("### ⚔️"))
    return [sorted(each.pinged) for each in posts if words in each.text]


async def listed(on_simcord, person):
    return [
        title_text(language(), each.title)
        for each in (await unplayed(on_simcord, person, "challenge"))[0]
    ]


async def test_declining_gives_no_result_even_after_the_sender_has_played(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    message = await challenge(on_simcord, player=bo)
    await play(on_simcord, ann, message)
    for other in (ann, cy):
        assert "someone else" in (await on_simcord.press(other, message, "Decline")).text
    for _ in range(2):
        await on_simcord.press(bo, message, "Decline")
    await on_simcord.wait(4 * DAY)
    assert (posts_about(on_simcord, ""), results(on_simcord)) == ([[ann.id]], [])
    assert "Bo declined" in on_simcord.current(message).text
    assert not (await on_simcord.press(bo, message, "Play")).moves
    assert await listed(on_simcord, bo) == on_simcord.sql("SELECT * FROM jobs") == []


@pytest.mark.parametrize("is_duel", [True, False])
async def test_only_its_sender_withdraws_a_challenge_and_that_notifies_nobody(on_simcord, is_duel):
    ann, bo = on_simcord.ann, on_simcord.bo
    message = await challenge(on_simcord, **({"player": bo} if is_duel else {}))
    assert "Only whoever made" in (await on_simcord.press(bo, message, "Withdraw")).text
    assert "withdrawn" in (await on_simcord.press(ann, message, "Withdraw")).text
    await on_simcord.wait(4 * DAY)
    assert ("withdrawn" in on_simcord.current(message).text, posts_about(on_simcord, "")) == (
        True,
        [],
    )
    assert not (await on_simcord.press(bo, message, "Play")).moves
    assert await listed(on_simcord, ann) == await listed(on_simcord, bo) == []


async def test_nobody_backs_out_after_seeing_the_cards_or_withdraws_what_is_begun(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    message = await challenge(on_simcord, player=bo)
    await on_simcord.press(bo, message, "Play")
    assert "seen its cards" in (await on_simcord.press(bo, message, "Decline")).text
    assert "has begun it" in (await on_simcord.press(ann, message, "Withdraw")).text
    assert {"Decline", "Withdraw"}.isdisjoint(on_simcord.current(message).controls.values())
    own = await challenge(on_simcord)
    await on_simcord.press(ann, own, "Play")
    assert "seen its cards" in (await on_simcord.press(ann, own, "Withdraw")).text
    assert on_simcord.sql("SELECT is_closed FROM challenges") == [(0,), (0,)]


async def test_a_moderator_takes_down_only_a_challenge_that_they_are_not_in(on_simcord):
    ann, bo, moderator = on_simcord.ann, on_simcord.bo, on_simcord.moderator
    named, begun = await challenge(on_simcord, player=moderator), await challenge(on_simcord)
    await on_simcord.press(moderator, begun, "Play")
    for message in (named, begun):
        assert "not in it" in (await on_simcord.press(moderator, message, "Withdraw")).text
    duel = await challenge(on_simcord, player=bo)
    await play(on_simcord, ann, duel)
    table_id = table_of(await on_simcord.press(bo, duel, "Play"))
    question = await on_simcord.press(moderator, on_simcord.current(duel), "Take down")
    assert on_simcord.bot.tables.is_open(table_id)
    await on_simcord.use(moderator, question, question.yes)
    assert not on_simcord.bot.tables.is_open(table_id)
    assert (posts_about(on_simcord, "took it down"), results(on_simcord)) == ([[ann.id, bo.id]], [])


async def test_a_second_challenge_between_two_people_leads_to_the_first(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    message = await challenge(on_simcord, player=bo)
    for sender, rival in ((ann, bo), (bo, ann)):
        answer = await on_simcord.slash(sender, "challenge", player=rival)
        assert (answer.is_private, answer.control("Play")) == (True, message.control("Play"))
    assert (len(on_simcord.public()), await listed(on_simcord, bo)) == (1, ["Duel with Ann"])
    assert "another person" in (await on_simcord.slash(ann, "challenge", player=ann)).text


async def test_a_duel_reminds_whoever_has_not_finished_once(on_simcord):
    message = await challenge(on_simcord, player=on_simcord.bo)
    await play(on_simcord, on_simcord.ann, message)
    await on_simcord.wait(2 * DAY - 60)
    assert posts_about(on_simcord, "yet to finish") == []
    await on_simcord.wait(120)
    await on_simcord.restart()
    await on_simcord.wait(DAY)
    assert posts_about(on_simcord, "yet to finish") == [[on_simcord.bo.id]]


async def test_an_open_challenge_reminds_only_those_who_began_and_did_not_finish(on_simcord):
    message = await challenge(on_simcord, days=1)
    await play(on_simcord, on_simcord.bo, message)
    await on_simcord.press(on_simcord.cy, message, "Play")
    await on_simcord.wait(DAY / 2 + 60)
    assert posts_about(on_simcord, "yet to finish") == [[on_simcord.cy.id]]


async def test_with_invitations_off_nothing_is_posted_or_listed_and_nobody_reminded(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    await challenge(on_simcord, cy, player=bo, days=1)
    await on_simcord.use(bo, await on_simcord.slash(bo, "preferences"), "prefer:invitations:off")
    answer = await on_simcord.slash(ann, "challenge", player=bo)
    assert (answer.is_private, "no invitations" in answer.text) == (True, True)
    assert (len(on_simcord.public()), await listed(on_simcord, ann)) == (1, [])
    await on_simcord.wait(DAY - 60)
    assert posts_about(on_simcord, "yet to finish") == [[cy.id]]


@pytest.mark.parametrize("way_out", ["Decline", "Withdraw"])
async def test_not_from_this_person_again_stops_that_senders_duels_only(on_simcord, way_out):
    ann, bo, cy = on_simcord.people[:3]
    message = await challenge(on_simcord, player=bo)
    answer = await on_simcord.press(bo if way_out == "Decline" else ann, message, way_out)
    answer = answer if way_out == "Decline" else on_simcord.current(message)
    await on_simcord.press(bo, answer, "Not from this person again")
    assert "no invitations" in (await on_simcord.slash(ann, "challenge", player=bo)).text
    assert (await challenge(on_simcord, cy, player=bo)).pinged == [bo.id]
    assert await listed(on_simcord, bo) == ["Duel with Cy"]


async def test_one_persons_duels_notify_another_once_an_hour(on_simcord):
    ann, bo, pinged = on_simcord.ann, on_simcord.bo, []
    for _ in range(3):
        answer = await on_simcord.slash(ann, "challenge", player=bo)
        pinged.append((message := on_simcord.public()[-1]).pinged)
        assert ("did not notify" in answer.text) == (not message.pinged)
        await on_simcord.press(ann, message, "Withdraw")
        await on_simcord.wait(31 * 60)
    assert pinged == [[bo.id], [], [bo.id]]


async def test_games_keeps_a_duels_deadline_over_a_restart_of_31_minutes(on_simcord):
    message = await challenge(on_simcord, player=on_simcord.bo)
    deadline = f"<t:{round(on_simcord.bot.now() + 3 * DAY)}:"
    panel = await on_simcord.press(on_simcord.bo, message, "Play")
    await on_simcord.restart(down_for=31 * 60)
    for person in (on_simcord.ann, on_simcord.bo):
        assert deadline in (await on_simcord.slash(person, "games")).text
    assert deadline in on_simcord.current(message).text
    assert (await on_simcord.press(on_simcord.bo, message, "Play")).moves == panel.moves


async def test_a_challenge_that_closes_in_an_outage_has_its_result(on_simcord):
    message = await challenge(on_simcord, days=1)
    await play(on_simcord, on_simcord.ann, message)
    panel = await on_simcord.press(on_simcord.bo, message, "Play")
    await on_simcord.restart(down_for=DAY + 1)
    [result] = results(on_simcord)
    assert "🥇 **Ann**" in result.text
    assert not on_simcord.bot.tables.is_open(table_of(panel))
    assert posts_about(on_simcord, "yet to finish") == []


@pytest.mark.parametrize("is_duel", [True, False])
async def test_a_restore_voids_a_challenge_tells_once_and_posts_no_second_result(
    on_simcord, is_duel
):
    ann, bo = on_simcord.ann, on_simcord.bo
    message = await challenge(on_simcord, days=1, **({"player": bo} if is_duel else {}))
    await play(on_simcord, ann, message)
    panel = await on_simcord.press(bo, message, "Play")
    backup = await backed_up(on_simcord)
    await play(on_simcord, bo, message, seed=1)
    await on_simcord.wait(61 * 60 if is_duel else DAY + 1)
    await restore(on_simcord, backup)
    assert "is void" in (await on_simcord.press(bo, message, "Play")).text
    assert "is void" in (await on_simcord.use(bo, panel, min(panel.moves.values()))).text
    await on_simcord.restart(down_for=DAY)
    assert (posts_about(on_simcord, "is void"), len(results(on_simcord))) == ([[ann.id, bo.id]], 1)
    assert "Challenges" not in (await on_simcord.slash(bo, "stats", player=ann)).text
    assert (await on_simcord.press(bo, await challenge(on_simcord, player=bo), "Play")).moves


async def test_a_restore_keeps_a_duel_that_had_closed_before_its_backup(on_simcord):
    message = await challenge(on_simcord, player=on_simcord.bo)
    for seed, person in enumerate(on_simcord.people[:2]):
        await play(on_simcord, person, message, seed)
    await restore(on_simcord, await backed_up(on_simcord), down_for=DAY)
    assert (posts_about(on_simcord, "is void"), len(results(on_simcord))) == ([], 1)
    stats = await on_simcord.slash(on_simcord.bo, "stats", player=on_simcord.ann)
    assert "Challenges with you" in stats.text


async def test_a_move_to_another_machine_voids_no_duel(on_simcord):
    message = await challenge(on_simcord, player=on_simcord.bo)
    await play(on_simcord, on_simcord.ann, message)
    await on_simcord.press(on_simcord.bo, message, "Play")
    await restore(on_simcord, await backed_up(on_simcord), down_for=59 * 60)
    await play(on_simcord, on_simcord.bo, message, seed=1)
    assert (posts_about(on_simcord, "is void"), len(results(on_simcord))) == ([], 1)
