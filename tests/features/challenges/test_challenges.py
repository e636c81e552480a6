import re

import discord
import pytest

from bot.ai.coach import AVERAGE_A_ROUND
from bot.ai.levels import Level
from bot.ai.players import choose
from bot.deals.model import Attempt
from bot.features.challenges import model, screens, service
from bot.features.challenges.model import Challenge
from bot.infra.text.catalogue import language, languages
from bot.table_ui.screens.phrases import title_text
from bot.tables.model.invitation import Invitation, InvitationKind
from tests.support.apart import play, table_of, unplayed
from tests.support.on_simcord import DAY


async def challenge(on_simcord, person=None, **options):
    await on_simcord.slash(person or on_simcord.ann, "challenge", **options)
    return on_simcord.public()[-1]


def results(on_simcord):
    return [each for each in on_simcord.public() if each.text.startswith("### 🏆")]


async def test_a_duel_from_its_ping_to_its_rematch(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    message = await challenge(on_simcord, player=bo)
    assert (len(on_simcord.public()), message.pinged) == (1, [bo.id])
    assert f"<t:{round(on_simcord.bot.now() + 3 * DAY)}:f>" in message.text
    assert "two other people" in (await on_simcord.press(cy, message, "Play")).text
    totals = {ann: await play(on_simcord, ann, message)}
    await on_simcord.press(bo, message, "Play")
    assert "Played: Ann\n▶️ Playing: Bo" in on_simcord.current(message).text
    assert results(on_simcord) == []
    totals[bo] = await play(on_simcord, bo, message, seed=1)
    await on_simcord.restart()
    [result], (winner, loser) = results(on_simcord), sorted(totals, key=totals.get)
    assert f"🥇 **{winner.name}** {totals[winner]}pt\n🥈 **{loser.name}**" in result.text
    assert sorted(result.pinged) == [ann.id, bo.id]
    assert winner.name in on_simcord.current(message).text.splitlines()[1]
    stats = await on_simcord.slash(loser, "stats", player=winner)
    assert "Challenges with you: ahead 1, behind 0" in stats.text
    assert on_simcord.sql("SELECT * FROM ratings") == on_simcord.sql("SELECT * FROM jobs") == []
    compared = await on_simcord.press(ann, result, "Compare")
    assert (await on_simcord.press(ann, compared, "Replay")).files  # It opened three days early.

    assert "two other people" in (await on_simcord.press(cy, result, "Rematch")).text
    await on_simcord.press(bo, result, "Rematch")
    second = await on_simcord.press(ann, result, "Rematch")
    *_, rematch = public = on_simcord.public()
    assert (len(public), rematch.pinged, "Bo vs Ann" in rematch.text) == (3, [ann.id], True)
    assert second.control("Play") == rematch.control("Play")
    await on_simcord.press(ann, second, "Play")
    assert on_simcord.sql("SELECT count(DISTINCT seed), count(*) FROM tables") == [(2, 3)]


async def test_the_same_choices_meet_the_same_replies_and_compare_parts_play_from_luck(on_simcord):
    message, games = await challenge(on_simcord, days=1), []
    for person, level in zip(on_simcord.people, (Level.HARD, Level.HARD, Level.EASY), strict=False):
        table_id = table_of(await on_simcord.press(person, message, "Play"))
        with on_simcord.env._bot_scope():
            while (state := await on_simcord.bot.tables.get(table_id)).person_on_turn:
                move = choose(state.scene(person.id).view, level, 0)
                await on_simcord.bot.tables.move(table_id, person.id, move, None)
        games.append(state.game)
    assert games[0] == games[1] != games[2]
    await on_simcord.wait(DAY + 1)
    compared = await on_simcord.press(on_simcord.ann, on_simcord.current(message), "Compare")
    rounds = [each.scores[0] for each in games[0].results]
    compared = await on_simcord.press(on_simcord.ann, compared, "Cy")
    anns, _, cys = compared.text.rpartition("**Cy**")
    assert [int(each) for each in re.findall(r"Round \d: (\d+)pt", anns)] == rounds
    figures = re.findall(r"gave away (\d+) · luck (\S+)", cys)
    whole, *by_round = [
        (int(given), int(luck.replace("−", "-").lstrip("±"))) for given, luck in figures
    ]
    assert tuple(map(sum, zip(*by_round, strict=True))) == whole
    assert sum(whole) + round(3 * AVERAGE_A_ROUND) == games[2].totals[0]
    assert ("❌" in cys, "The coach prefers" in cys) == (True, True)


async def test_an_attempt_has_no_hints_and_no_clock_and_is_resumed(on_simcord):
    message = await challenge(on_simcord)
    panel = await on_simcord.press(on_simcord.bo, message, "Play")
    assert panel.is_private
    assert "⚠️" in (await on_simcord.use(on_simcord.bo, panel, f"hint:{table_of(panel)}:0")).text
    await on_simcord.wait(3 * DAY - 60)
    await on_simcord.restart()
    assert (await on_simcord.press(on_simcord.bo, message, "Play")).moves == panel.moves != {}


async def test_when_time_is_up_the_unfinished_rank_last(on_simcord):
    ann, bo, cy, late = on_simcord.people[:4]
    message = await challenge(on_simcord, days=1)
    await on_simcord.press(bo, message, "Play")
    await on_simcord.confirmed(bo, "leave")
    panel = await on_simcord.press(cy, message, "Play")
    await play(on_simcord, ann, message)
    await on_simcord.wait(DAY - 1)
    assert results(on_simcord) == []
    await on_simcord.wait(2)
    [result] = results(on_simcord)
    assert [line[:8] for line in result.text.splitlines()[1:4]] == [
        *("🥇 **Ann*", "➖ **Bo**", "➖ **Cy**")
    ]
    assert sorted(result.pinged) == [ann.id, bo.id, cy.id]
    assert "no score" in (await on_simcord.use(cy, panel, min(panel.moves.values()))).text
    assert "⛳" in (await on_simcord.press(late, message, "Play")).text
    assert "ahead 1" in (await on_simcord.slash(bo, "stats", player=ann)).text
    assert "Challenges" not in (await on_simcord.slash(bo, "stats", player=cy)).text


@pytest.mark.parametrize("players", [0, 1])
async def test_with_fewer_than_two_players_nobody_wins(on_simcord, players):
    message = await challenge(on_simcord, player=on_simcord.bo, days=1)
    if players:
        await play(on_simcord, on_simcord.ann, message)
    await on_simcord.wait(DAY + 1)
    [result] = results(on_simcord)
    assert ("no winner" in result.text, "🥇" in result.text) == (True, False)
    assert len(result.pinged) == players
    assert (await on_simcord.use(on_simcord.bo, result, message.control("Play"))).is_private


async def test_stats_count_a_challenge_only_once_it_has_closed_with_a_result(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    counted, taken_down = [await challenge(on_simcord, days=1) for _ in range(2)]
    for message in (counted, taken_down):
        await play(on_simcord, ann, message)
        await on_simcord.press(bo, message, "Play")
        await on_simcord.confirmed(bo, "leave")
    question = await on_simcord.press(
        on_simcord.moderator, on_simcord.current(taken_down), "Take down"
    )
    await on_simcord.use(on_simcord.moderator, question, question.yes)
    assert "Challenges" not in (await on_simcord.slash(bo, "stats", player=ann)).text
    await on_simcord.wait(DAY + 1)
    assert "ahead 1, behind 0" in (await on_simcord.slash(bo, "stats", player=ann)).text


async def test_the_limits_on_challenges_and_their_players(on_simcord, monkeypatch):
    monkeypatch.setattr(service, "OPEN_IN_A_SERVER", 6)
    monkeypatch.setattr(model, "MOST_PLAYERS", 2)
    ann, bo, cy = on_simcord.people[:3]
    answers = [await on_simcord.slash(each, "challenge") for each in (*[ann] * 6, bo, cy)]
    assert "already have 5" in answers[5].text
    assert "already has 6" in answers[7].text
    message = on_simcord.public()[0]
    await on_simcord.press(ann, message, "Play")
    await play(on_simcord, bo, message)
    assert "full" in (await on_simcord.press(cy, message, "Play")).text
    await play(on_simcord, ann, message)
    assert len(results(on_simcord)) == 1


async def test_being_forgotten_takes_the_name_and_not_the_rivals_win(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    message = await challenge(on_simcord, player=bo)
    await on_simcord.press(ann, message, "Play")
    await on_simcord.confirmed(ann, "forget-me")
    assert "Ann" not in on_simcord.current(message).text
    await play(on_simcord, bo, message)
    [result] = results(on_simcord)
    assert ("🥇 **Bo**" in result.text, "Ann" in result.text) == (True, False)
    assert result.pinged == [bo.id]
    assert "another person" in (await on_simcord.press(bo, result, "Rematch")).text
    await on_simcord.bot.store.eraser.erase_guild(on_simcord.guild.id)
    for table in ("challenges", "invitations", "attempts", "announcements"):
        assert on_simcord.sql(f"SELECT * FROM {table}") == []


async def test_people_are_offered_only_what_they_can_see_and_begin(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    hidden = {on_simcord.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden[on_simcord.moderators] = discord.PermissionOverwrite(view_channel=True)
    staff = on_simcord.guild.create_text_channel("staff", overwrites=hidden)
    hall, other = on_simcord.guild.create_text_channel("hall"), on_simcord.env.create_guild()
    abroad, visitor = other.create_text_channel("abroad"), other.add_member(bo.user)
    await on_simcord.env.settle()
    secret = await on_simcord.slash(on_simcord.moderator, "challenge", staff)
    await challenge(on_simcord, player=bo, days=1)
    await challenge(on_simcord, cy)

    async def names(person, channel):
        return [
            title_text(language(), each.title)
            for each in (await unplayed(on_simcord, person, "challenge", channel))[0]
        ]

    assert await names(bo, hall) == ["Duel with Ann", "Cy's challenge"]
    assert await names(ann, hall) == ["Duel with Bo", "Cy's challenge"]
    assert await names(cy, hall) == ["Your challenge"]
    [duel], listing = await unplayed(on_simcord, visitor, "challenge", abroad)
    assert "cannot show" in (await on_simcord.use(visitor, listing, secret.control("Play"))).text
    panel = await on_simcord.use(visitor, listing, duel.control)
    assert (panel.id, bool(panel.moves)) == (listing.id, True)
    assert await names(bo, hall) == ["Cy's challenge"]


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("name", ["Alexandria {}", "{}_*_*_*_*_*_*_*", "{}" + "👨‍👩‍👧‍👦" * 4])
def test_the_posts_of_the_fullest_challenge_fit(code, name):
    attempts = [Attempt("t", 2**63 + n, name.format(n), n % 2 == 0, 100) for n in range(64)]
    people = Invitation(InvitationKind.OPEN_CHALLENGE, 1, None), name.format(""), ""
    say, fields = languages()[code], ("0" * 12, 0, 0, 0, b"", *people, 3, code, 0, 2e9, False)
    for screen in (
        screens.message(say, Challenge(*fields), attempts),
        screens.message(say, Challenge(*fields, is_closed=True), attempts),
        screens.reminder(say, Challenge(*fields), [each.user_id for each in attempts]),
        result := screens.result(say, Challenge(*fields), attempts),
    ):
        assert len(screen.sentence.encode("utf-16")) // 2 <= 2000
    assert (result.sentence.count("<@"), "🥇" in result.sentence) == (64, True)
