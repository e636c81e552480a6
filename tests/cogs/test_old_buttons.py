"""Any button that was ever posted does what its message says, or shows how its subject stands."""

import re

from bot.infra.text.catalogue import language
from tests.support.apart import play
from tests.support.on_simcord import DAY

DENIALS = ("refusal-no-table", "refusal-out-of-sight", "refusal-no-tournament")
DENIALS += ("refusal-no-challenge", "error-unknown-control")
BEGINNINGS = ("rematch", "challenge-again", "daily", "thread")
"""These say that they begin something new, and may."""
THE_PRESENT = (
    "SELECT id, status, options, proposal, stop FROM tables WHERE id IN ({0})",
    "SELECT table_id, seat, person, presence FROM seats WHERE table_id IN ({0})",
    "SELECT table_id, count(*) FROM moves WHERE table_id IN ({0}) GROUP BY 1",
    "SELECT count(*) FROM attempts WHERE origin = 'league'",
    "SELECT state FROM tournaments",
)


class Story:
    """It remembers each button with the first message that had it, and who could see that."""

    def __init__(self, on_simcord):
        self.on_simcord, self.buttons = on_simcord, {}
        self.readers = on_simcord.ann, on_simcord.people[-1], on_simcord.moderator
        settle = on_simcord.env.settle

        async def settle_and_look(*arguments, **options):
            await settle(*arguments, **options)
            self.look()

        on_simcord.env.settle, self.end = settle_and_look, lambda: delattr(on_simcord.env, "settle")

    def look(self):
        for messages in self.on_simcord.backend.messages.values():
            for message in (each for each in messages.values() if each.components):
                seen = self.on_simcord.seen(message)
                for reader in (
                    e for e in self.readers if not seen.is_private or message.visible_to(e.id)
                ):
                    for control in seen.controls:
                        # One move or hint of each game stands for all the others.
                        kind = re.sub(r"^(move|hint):(\w+):.*", r"\1:\2", control)
                        self.buttons.setdefault((reader, kind), (seen, control))


async def games_at_tables(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    await on_simcord.slash(bo, "easypeasy", invite=ann)
    await on_simcord.confirmed(bo, "end")
    await on_simcord.begin(3, casual=True)
    await on_simcord.press(ann, on_simcord.board(), "More…")
    await on_simcord.move()
    await on_simcord.wait(15 * 60)
    for person in (bo, cy, ann):
        await on_simcord.press(person, on_simcord.board(), "Resume")
    await on_simcord.use(bo, on_simcord.board(), f"pause:{(await on_simcord.state()).table.id}")
    await on_simcord.confirmed(cy, "leave")
    await on_simcord.finish()
    await on_simcord.slash(ann, "replay")
    await on_simcord.slash(bo, "easypeasy", pace="daily", invite=ann)
    [thread] = on_simcord.channel.threads
    await on_simcord.slash(ann, "games")
    await on_simcord.slash(ann, "join", thread)
    await on_simcord.slash(bo, "hand", thread)
    await on_simcord.finish(thread)


async def a_tournament(on_simcord):
    ann, bo, moderator = on_simcord.ann, on_simcord.bo, on_simcord.moderator
    on_simcord.deny("create_public_threads")
    await on_simcord.slash(moderator, "tournament", games=2)
    message = on_simcord.public()[-1]
    for person, label in ((ann, "Join"), (bo, "Join"), (moderator, "Start")):
        await on_simcord.press(person, message, label)
    for _ in range(2):
        await on_simcord.press(moderator, on_simcord.current(message), "Manage…")
        await on_simcord.press(ann, on_simcord.current(message), "My table")
        table_id = await on_simcord.private_game(ann)
        last = await on_simcord.skip_to_last_move(table_id=table_id)
        with on_simcord.env._bot_scope():
            user_id = (await on_simcord.bot.tables.get(table_id)).person_on_turn
            await on_simcord.bot.tables.move(table_id, user_id, last, None)
        await on_simcord.env.settle()
        await on_simcord.wait(46)


async def games_apart(on_simcord):
    """Leave the second game of a league open, on the day after a daily deal."""
    ann, bo, moderator = on_simcord.ann, on_simcord.bo, on_simcord.moderator
    await on_simcord.slash(bo, "challenge", player=ann)
    duel = on_simcord.public()[-1]
    await on_simcord.slash(moderator, "league", days=1, games=2)
    league = on_simcord.public()[-1]
    for person, label in ((ann, "Join"), (bo, "Join"), (moderator, "Start")):
        await on_simcord.press(person, league, label)
    await on_simcord.slash(ann, "games")
    for person in (ann, bo):
        await play(on_simcord, person, duel, seed=person.id)
        await play(on_simcord, person, league, seed=person.id)
    await on_simcord.slash(ann, "daily")
    await on_simcord.finish_in_private(ann, await on_simcord.private_game(ann))
    await on_simcord.slash(ann, "leaderboard", period="daily")


async def test_every_button_of_a_long_story_leads_to_the_present(on_simcord):
    story = Story(on_simcord)
    for chapter in (games_at_tables, a_tournament, games_apart):
        await chapter(on_simcord)
    story.end()
    await on_simcord.wait(DAY + 1)
    # The present has a stranger's lobby in the channel, and a game of the player's elsewhere.
    await on_simcord.slash(on_simcord.cy, "easypeasy", invite=on_simcord.ann)
    await on_simcord.begin(2, on_simcord.guild.create_text_channel("new"), pace="untimed")
    ids = ", ".join(f"'{each.id}'" for each in on_simcord.bot.tables.all_open())
    present = [on_simcord.sql(each.format(ids)) for each in THE_PRESENT]
    assert len({kind.partition(":")[0] for _, kind in story.buttons}) > 40
    for (reader, kind), (message, control) in story.buttons.items():
        if kind.partition(":")[0] == "withdraw":
            continue  # Leave, on the league that is still running, does what it says.
        on_simcord.bot.tables.rate_limiter._spent.clear()
        [counts] = on_simcord.sql("SELECT count(*) FROM tables")
        answer = await on_simcord.use(reader, message, control)
        where = reader.name, control, answer and answer.text
        assert answer, where
        assert not any(language()(key) in answer.text for key in DENIALS), where
        assert [on_simcord.sql(each.format(ids)) for each in THE_PRESENT] == present, where
        if kind.partition(":")[0] not in BEGINNINGS:
            assert on_simcord.sql("SELECT count(*) FROM tables") == [counts], where
