"""Try every command on the server that `easy-peasy demo` sets up."""

import asyncio
from random import Random

import pytest

from bot.cli.simulation import open_simulation
from bot.features.sign_ups.model import Stage
from bot.infra.text.catalogue import language, languages
from bot.tables.model.table import Presence, Status
from tests.support.on_simcord import BotOnSimcord

WALKS = {}


class Visit(BotOnSimcord):
    """Drive the demo as a visitor finds it, through the page's own controls."""

    def __init__(self, demo, code):
        self.demo, self.say = demo, language(code)
        self.env, self.bot, self.backend = demo.env, demo.env.bot, demo.env.backend
        self.channel, self.people = demo.channel, demo.people
        self.ann, self.bo, self.cy, *_ = demo.people
        self.page = demo.preview._python
        [table] = self.bot.tables.all_open()
        self.table_id = table.id

    async def state(self, channel=None):
        return await self.bot.tables.get(self.table_id)

    async def toolbar(self, kind="refresh", **request):
        """Send the action that the controls of demo.js send."""
        sequence = self.page.last_sequence + 1
        envelope = {
            "protocol_version": 3,
            "sequence": sequence,
            "request_id": str(sequence),
            "generation": self.page.generation,
            "bot_generation": self.env._generation,
        }
        result = await self.demo.preview._action(
            self.page.id, {**envelope, "kind": kind, **request}
        )
        assert not result["rejected"]

    async def idle(self):
        await self.demo.tick()
        await self.env.settle()

    async def finish_games(self):
        await self.toolbar(finish_games=True)
        async with asyncio.timeout(60):
            while any(each.status == Status.PLAYING for each in self.bot.tables.all_open()):
                await self.idle()

    async def start_with_bo(self):
        await self.slash(self.bo, "join")
        await self.slash(self.ann, "start")

    async def finish_with_bo(self):
        await self.start_with_bo()
        await self.finish_games()


@pytest.fixture
def code():
    return "en"


@pytest.fixture
async def visit(code, errors_logged):
    async with open_simulation(code, random=Random(1)) as demo:
        await demo.open_solo_lobby()
        yield Visit(demo, code)
        assert demo.env.errors == []
        assert demo.channel.threads == []


def walks(name):
    return lambda walk: WALKS.setdefault(name, walk)


async def open_anew(visit):
    await visit.confirmed(visit.ann, "end")
    assert visit.bot.tables.all_open() == []


@walks("easypeasy")
async def easypeasy(visit):
    await open_anew(visit)
    lobby = await visit.slash(visit.bo, "easypeasy", pace="daily")
    assert lobby.action("join") == f"join:{visit.bot.tables.id_in(visit.channel.id)}"


@walks("Invite to a table")
async def member_menu(visit):
    await visit.toolbar(user_menu="Invite to a table", user_id=str(visit.bo.id))
    [invitation] = visit.pings()
    await visit.use(visit.bo, invitation, invitation.action("join"))
    assert (await visit.state()).table.seat_of(visit.bo.id) is not None


@walks("join")
async def join(visit):
    await visit.slash(visit.bo, "join")
    assert (await visit.state()).table.seat_of(visit.bo.id) is not None


@walks("start")
async def start(visit):
    await visit.slash(visit.ann, "start")
    assert (await visit.state()).table.status is Status.PLAYING


@walks("hand")
async def hand(visit):
    await visit.start_with_bo()
    assert (await visit.slash(await visit.on_turn(), "hand")).moves


@walks("play")
async def play(visit):
    await visit.slash(visit.ann, "start")
    before = (await visit.state()).move_number
    offered = await visit.ann.autocomplete(visit.channel, "play", "move", "")
    await visit.slash(visit.ann, "play", move=offered[0]["value"])
    assert (await visit.state()).move_number > before


@walks("board")
async def board(visit):
    await visit.start_with_bo()
    before = visit.board().id
    await visit.slash(visit.bo, "board")
    assert visit.board().id > before


@walks("leave")
async def leave(visit):
    await visit.start_with_bo()
    await visit.confirmed(visit.bo, "leave")
    table = (await visit.state()).table
    assert table.players[table.seat_of(visit.bo.id)].presence is Presence.LEFT


@walks("end")
async def end(visit):
    await visit.confirmed(visit.ann, "end")
    assert not (await visit.state()).table.status.is_open


@walks("unseat")
async def unseat(visit):
    await visit.slash(visit.bo, "join")
    await visit.confirmed(visit.ann, "unseat", player=visit.bo)
    assert (await visit.state()).table.seat_of(visit.bo.id) is None


@walks("replay")
async def replay(visit):
    await visit.finish_with_bo()
    assert visit.table_id in (await visit.slash(visit.ann, "replay")).action("step")


@walks("stats")
async def stats(visit):
    assert "Rating" not in (await visit.slash(visit.bo, "stats")).text
    await visit.finish_with_bo()
    assert "Rating" in (await visit.slash(visit.bo, "stats")).text


@walks("leaderboard")
async def leaderboard(visit):
    await visit.finish_with_bo()
    text = (await visit.slash(visit.cy, "leaderboard")).text
    assert all(name in text for name in ("Ann", "Bo"))


@walks("rules")
async def rules(visit):
    first = await visit.slash(visit.bo, "rules")
    assert (await visit.press(visit.bo, first, "Next")).text != first.text


@walks("help")
async def help_(visit):
    assert "/easypeasy" in (await visit.slash(visit.bo, "help")).text


@walks("tutorial")
async def tutorial(visit):
    assert (await visit.slash(visit.bo, "tutorial")).moves


@walks("daily")
async def daily(visit):
    assert (await visit.slash(visit.bo, "daily")).moves
    await visit.finish_games()
    assert "Bo" in (await visit.slash(visit.bo, "daily")).text


@walks("games")
async def games(visit):
    listed = await visit.slash(visit.bo, "games")
    await visit.use(visit.bo, listed, f"sit-down:{visit.table_id}")
    await visit.slash(visit.ann, "start")
    person = await visit.on_turn()
    panel = await visit.use(
        person, await visit.slash(person, "games"), f"open-game:{visit.table_id}"
    )
    assert panel.moves


@walks("settings")
async def settings(visit):
    await visit.use(visit.ann, await visit.slash(visit.ann, "settings"), "default:pace:fast")
    assert (await visit.bot.settings_of(visit.ann.guild.id)).pace == "fast"


@walks("preferences")
async def preferences(visit):
    await visit.use(visit.bo, await visit.slash(visit.bo, "preferences"), "prefer:faces:no")
    assert not visit.bot.store.preferences.of(visit.bo.id).faces


@walks("forget-me")
async def forget_me(visit):
    await visit.finish_with_bo()
    await visit.confirmed(visit.bo, "forget-me")
    assert (await visit.state()).table.seat_of(visit.bo.id) is None


@walks("checkup")
async def checkup(visit):
    ann, say, before = visit.ann, visit.say, visit.public()
    await visit.slash(ann, "checkup")
    while say("checkup-yes") in (message := visit.private(ann)[-1]).controls.values():
        await visit.press(ann, message, say("checkup-yes"))
    assert message.text.startswith(say("checkup-sound-so-far"))
    assert say("untried-threads-off") in message.text
    report = message.files["checkup.txt"].decode()
    assert (report.count("❌"), report.count("➖")) == (0, 3)
    assert [each.id for each in visit.public()] == [each.id for each in before]


@walks("tournament")
async def tournament(visit):
    ann, say = visit.ann, visit.say
    await visit.slash(ann, "tournament", games=2)
    sign_up = visit.public()[-1]
    tournament_id = sign_up.action("enter").partition(":")[2]
    for person in visit.people:
        await visit.press(person, sign_up, say("button-enter"))
    for game in (1, 2):  # The same button ends the break.
        await visit.press(ann, visit.current(sign_up), say("button-begin"))
        matches = (
            await visit.bot.get_cog("TournamentCommands").tournaments.get(tournament_id)
        ).under_way
        assert [each.game for each in matches] == [game, game]
        panels = {
            person: await visit.press(person, visit.current(sign_up), say("button-my-table"))
            for person in visit.people
        }
        for person, panel in panels.items():
            if panel.moves:
                await visit.use(person, panel, min(panel.moves.values()))
        assert all([(await visit.bot.tables.get(each.table_id)).move_number for each in matches])
        await visit.finish_games()
    ended = await visit.bot.get_cog("TournamentCommands").tournaments.get(tournament_id)
    assert ended.stage is Stage.FINISHED
    [podium] = (each for each in visit.pings() if each.text.startswith("## 🏆"))
    assert {each.user_id for each in ended.entrants if each.has_won} & set(podium.pinged)


@walks("challenge")
async def challenge(visit):
    say = visit.say
    await visit.slash(visit.ann, "challenge", player=visit.bo)
    [message] = visit.pings()
    for person in (visit.ann, visit.bo):
        assert (await visit.press(person, message, say("button-challenge"))).moves
    await visit.finish_games()
    await visit.env.settle()
    result = visit.public()[-1]
    assert result.text.startswith("### 🏆")
    assert "⛳" in (await visit.press(visit.bo, result, say("button-compare"))).text


@walks("tournament-edit")
async def league(visit):
    ann, say = visit.ann, visit.say
    await visit.slash(ann, "league", games=2)
    message = visit.public()[-1]
    await visit.slash(ann, "tournament-edit", name="Winter")
    for person in (ann, visit.bo):
        await visit.press(person, message, say("button-enter"))
    await visit.press(ann, message, say("button-begin"))
    for _ in range(2):
        for person in (ann, visit.bo):
            assert (await visit.press(person, visit.pings()[-1], say("button-league-game"))).moves
        await visit.finish_games()
        await visit.env.settle()
        await visit.press(ann, visit.current(message), say("league-go-on"))
    assert visit.pings()[-1].text.startswith("## 🏆 Winter")


@walks("league")
async def a_league_and_a_week_with_the_clock_moved_on(visit):
    ann, say = visit.ann, visit.say
    await visit.toolbar(others_play=True)
    await visit.slash(ann, "league", games=1, days=1)
    message = visit.public()[-1]
    await visit.idle()
    await visit.press(ann, message, say("button-begin"))
    await visit.slash(ann, "challenge", days=1)
    began = visit.env.now().timestamp()
    for later in ("hour", "day"):
        await visit.toolbar(others_play=True, later=later)
        await visit.idle()
    assert visit.env.now().timestamp() - began == pytest.approx(25 * 3600, abs=600)
    endings = [each.text for each in visit.public() if each.text.startswith(("## 🏆", "### 🏆"))]
    assert ["🥇" in each for each in endings] == [True, True]
    weeks = [await visit.slash(ann, "leaderboard", period=e) for e in ("this-week", "last-week")]
    assert "Dana" in "".join(each.text for each in weeks)


async def test_every_registered_command_has_a_walk(visit):
    assert {each.name for each in visit.bot.tree.get_commands()} == WALKS.keys()


@pytest.mark.parametrize("name", WALKS)
async def test_a_command_works(visit, name):
    await WALKS[name](visit)


@pytest.mark.parametrize("code", languages().keys() - {"en"})
@pytest.mark.parametrize("name", ["tournament", "challenge", "checkup"])
async def test_a_command_works_in_another_language(visit, name):
    await WALKS[name](visit)


async def test_the_others_play_only_when_asked_and_never_for_the_visitor(visit):
    await visit.start_with_bo()
    first = await visit.on_turn()
    other = visit.bo if first is visit.ann else visit.ann
    await visit.toolbar("viewer", viewer_id=str(other.id))
    before = (await visit.state()).move_number
    await visit.idle()
    assert (await visit.state()).move_number == before
    await visit.toolbar(others_play=True)
    for _ in range(4):
        await visit.idle()
    table = (await visit.state()).table
    own_moves = [table.players[table.seat_of(each.id)].own_moves for each in (first, other)]
    assert (own_moves[0] > 0, own_moves[1], await visit.on_turn()) == (True, 0, other)


async def test_the_others_leave_a_game_alone_that_someone_plays_by_themselves(visit):
    before = (await visit.use(visit.bo, visit.public()[-1], "play")).moves
    await visit.toolbar(others_play=True)
    await visit.idle()
    assert before
    assert visit.panel(visit.bo).moves == before
