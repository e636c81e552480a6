"""A table's messages and clicks, compared with the database. Each check yields its complaints."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from bot.discord_io.parts import Notification, Screen
from bot.infra.text.catalogue import language
from bot.table_ui.screens import pings
from bot.table_ui.screens.board import board
from bot.table_ui.screens.panel import panel
from bot.table_ui.screens.standings import standings
from bot.tables.model.state import TableState
from bot.tables.model.stop import Stop, StopReason
from bot.tables.model.table import MoveSource, Notice, NoticeKind, Status, Table
from tests.loopback import Loopback, Message
from tests.loopback.interactions import TOKEN_PREFIX
from tests.loopback.messages import Part, walk
from tests.process.party import Click, Party
from tests.process.truth import StoredMove, Truth

SETTLE_SECONDS = 60
FOR_THE_TABLE = (
    NoticeKind.STARTED,
    NoticeKind.FINISHED,
    NoticeKind.STOPPED,
    NoticeKind.CALLED_BACK,
    NoticeKind.CLOSING,
    NoticeKind.MOVED,
    NoticeKind.LAPSED,
    NoticeKind.AGREED_OFF,
)
NEVER_A_PING = (
    *(NoticeKind.STANDINGS, NoticeKind.LEFT, NoticeKind.CAME_BACK, NoticeKind.PLAYS_ON),
    *(NoticeKind.RESUMED, NoticeKind.SLOWED, NoticeKind.PROPOSAL_LAPSED),
    *(NoticeKind.PROPOSAL_WITHDRAWN, NoticeKind.PROPOSAL_DECLINED),
)
GAMES_PLAYED = """
WITH rivals AS (SELECT * FROM seats WHERE level IS NULL)
SELECT person, count(*) FROM seats AS own JOIN tables ON id = table_id
WHERE status = 'finished' AND person IS NOT NULL AND (presence = 'left' OR own_moves > 0 AND (
    ending = 'played-out'
    OR NOT EXISTS (SELECT 1 FROM rivals WHERE table_id = id AND seat != own.seat)
    OR EXISTS (SELECT 1 FROM rivals WHERE table_id = id AND seat != own.seat AND own_moves > 0)
)) GROUP BY 1
"""
"""A game counts for those who left or moved, but not if it was cut short before a rival moved."""
TIME = re.compile(r"<t:\d+")


def lost_moves(clicks: list[Click], stored: dict[int, StoredMove]) -> Iterator[str]:
    for user, number, move, accepted in clicks:
        if accepted and stored.get(number) != (user.id, move, MoveSource.PERSON):
            yield f"move {number}, {move}, was answered, but {stored.get(number)} is stored"


def doubled_moves(clicks: list[Click], stored: dict[int, StoredMove]) -> Iterator[str]:
    """A click names its move number, so one applied again lands on a number that it never had."""
    clicked = {(click.user.id, click.number, click.move) for click in clicks}
    for number, (user_id, move, source) in stored.items():
        if source == MoveSource.PERSON and (user_id, number, move) not in clicked:
            yield f"move {number}, {move}, is stored, but nobody clicked it"
    for number, count in Counter(click.number for click in clicks if click.accepted).items():
        if count > 1:
            yield f"move {number} was accepted {count} times"


def miscounted_results(truth: Truth) -> Iterator[str]:
    played = truth.rows(GAMES_PLAYED)
    for name, count in (("results", "count(*)"), ("tallies", "sum(games)")):
        if truth.rows(f"SELECT person, {count} FROM {name} GROUP BY 1") != played:
            yield f"the {name} do not count each finished game once"


def misconduct(discord: Loopback, log: str) -> Iterator[str]:
    counters = discord.counters
    yield from counters.violations
    if counters.dead_token_repeats:
        yield f"a token known to be dead was used again, {counters.dead_token_repeats} times"
    if counters.unguarded_mentions:
        yield f"{counters.unguarded_mentions} messages without allowed_mentions"
    if discord.token in log or TOKEN_PREFIX in log:
        yield "a token is in the log"
    yield from (f"logged: {line}" for line in re.findall(r".*(?:Traceback| ERROR ).*", log))


async def left_behind(party: Party, truth: Truth, **allowances) -> list[str]:
    """Wait, without a click, for the messages to show the newest state. Those that never do."""
    now = asyncio.get_running_loop().time
    deadline = now() + SETTLE_SECONDS
    while True:
        state = await truth.state(party.channel)
        complaints = [*_stale_posts(party, state, **allowances), *_stale_panels(party, state)]
        if not complaints or now() > deadline:
            return complaints
        await asyncio.sleep(0.25)


def _stale_posts(party: Party, state: TableState, board_may_be_gone: bool = False) -> Iterator[str]:
    table, scene = state.table, state.scene()
    say = language(table.options.language)
    due = {"board": board(say, scene)}
    if table.status is Status.FINISHED:
        due["standings"] = standings(say, table, scene.view, None)
    others = party.public()
    for name, screen in due.items():
        showing = [each for each in others if shows(each, screen)]
        others = [each for each in others if each not in showing]
        if len(showing) != 1 and (showing or name != "board" or not board_may_be_gone):
            yield f"{len(showing)} messages show the newest {name}"
    harmless = []
    if state.person_on_turn:
        harmless.append(pings.turn_ping(say, table, state.person_on_turn))
    for notice in (each for each in table.notices if each.kind not in NEVER_A_PING):
        if told := next((each for each in others if _tells_of(each, table, notice)), None):
            others.remove(told)
    shown = Counter(each.prose.strip() for each in others)
    for prose in shown - Counter(set(map(_prose, harmless))):
        yield f"left over in the channel: {prose!r}"


def _tells_of(message: Message, table: Table, notice: Notice) -> bool:
    """The stop that a notice tells of may be over, so its reason and its time are not known."""
    say = language(table.options.language)
    user_ids = _mentioned(message) if notice.kind in FOR_THE_TABLE else [notice.user_id]
    for stop in (None, *(Stop(reason, since=0) for reason in StopReason)):
        stopped = replace(table, stop=stop)
        wanted = _prose(pings.notice_ping(say, stopped, notice, user_ids, user_ids))
        if TIME.sub("", wanted) == TIME.sub("", message.prose.strip()):
            return True
    return False


def _mentioned(message: Message) -> list[int]:
    return [int(user_id) for user_id in re.findall(r"<@(\d+)>", message.prose)]


def _stale_panels(party: Party, state: TableState) -> Iterator[str]:
    """Whoever has no panel that the bot can edit must have been pinged instead."""
    over = language(state.table.options.language)("news-finished", mentions="", why="").strip()
    told = {user_id for each in party.public() if over in each.content for user_id in each.pings}
    for user in party.users:
        player = state.table.players[state.table.seat_of(user.id)]
        newest = panel(language(user.locale), state.scene(user.id))
        own = [each for each in party.channel.messages.values() if each.owner == user]
        is_excused = not player.is_expected or user.id in told
        if not (is_excused or any(shows(each, newest) for each in own)):
            yield f"no panel of {user.name} shows the newest state"


def shows(message: Message, screen: Screen) -> bool:
    """Besides the screen's own lines it may have a note or mentions."""
    return set(_prose(screen).splitlines()) <= set(message.prose.splitlines())


def _prose(screen: Screen) -> str:
    if isinstance(screen, Notification):
        return screen.sentence
    parts = walk(screen.items)
    return "\n".join(part["content"] for part in parts if part["type"] == Part.TEXT)
