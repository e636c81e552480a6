"""Whether anything final happened to someone who could not act.

Who was told, and how long they could have answered, is seen from Discord's side, not taken from the
bot's own clocks.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.game import Game
from bot.infra.text.catalogue import languages
from bot.tables.model.table import Ending, Presence, Table
from tests.loopback import Change, Guild, Loopback, Message
from tests.process.party import Party, move_number
from tests.process.truth import Truth

LOOK_EVERY = 0.25
SLACK = 8
"""Seconds of a turn that may go on telling its player: the bot allows itself 5, plus the way."""
ENDINGS = (Ending.PLAYED_OUT, Ending.BY_COMPUTERS, Ending.FORFEIT)
"""The others take an act that nobody in the run makes, or days."""
YOUR_TURN = [say("ping-turn", mention="<@{}>") for say in languages().values()]

TIMEOUTS = """
SELECT table_id, seat, 'move ' || number, number FROM moves WHERE source = 'timeout'
UNION ALL SELECT table_id, seat, 'their seat', NULL FROM seats WHERE presence = 'away'
UNION ALL SELECT table_id, seat, 'the rest of the game', NULL
    FROM seats JOIN tables ON id = table_id
    WHERE ending = 'forfeit' AND presence = 'present' AND timeouts > 0
"""
PROGRESS = """
SELECT id, guild_id, (SELECT count(*) FROM moves WHERE table_id = id) FROM tables
"""


class Telling(NamedTuple):
    """A panel or a ping has told someone that a move is theirs."""

    user_id: int
    number: int
    at: float


class Loss(NamedTuple):
    """What a clock took from a seat, at one of these moves."""

    seat: int
    what: str
    numbers: range
    at: float


class Referee:
    """Its times are seconds in which a click from that server could have reached the bot."""

    def __init__(self, discord: Loopback, truth: Truth) -> None:
        self.served: Counter[int] = Counter()
        self.losses: defaultdict[str, list[Loss]] = defaultdict(list)
        self._discord = discord
        self._truth = truth
        self._tellings: defaultdict[int, list[Telling]] = defaultdict(list)
        self._known: set[tuple] = set()
        self._moves: Counter[str] = Counter()

    async def watch(self) -> None:
        now = asyncio.get_running_loop().time
        while True:
            began = now()
            await asyncio.sleep(LOOK_EVERY)
            for guild in filter(self._is_served, self._discord.guilds.values()):
                self.served[guild.id] += now() - began
            self.look()

    def look(self) -> None:
        # The bot writes between these queries, so the moves are counted on both sides.
        earlier = Counter({table_id: moves for table_id, _, moves in self._truth.rows(PROGRESS)})
        found = set(self._truth.rows(TIMEOUTS))
        progress = {table_id: rest for table_id, *rest in self._truth.rows(PROGRESS)}
        for table_id, seat, what, number in found - self._known:
            guild_id, moves = progress[table_id]
            first, last = (self._moves[table_id], moves) if number is None else (number, number)
            loss = Loss(seat, what, range(first, last + 1), self.served[guild_id])
            self.losses[table_id].append(loss)
        self._known = found
        self._moves = earlier

    def note(self, change: Change, message: Message, moves_made: int) -> None:
        tellings, at = self._tellings[message.channel.id], self.served[message.channel.guild.id]
        if message.owner and message.moves:
            tellings.append(Telling(message.owner.id, move_number(message), at))
        for user_id in message.pings if change is Change.CREATE else ():
            if any(each.format(user_id) in message.content for each in YOUR_TURN):
                tellings.append(Telling(user_id, moves_made, at))

    def wrongs(self, party: Party, table: Table, positions: list[Game]) -> Iterator[str]:
        self.look()
        if table.ending not in ENDINGS:
            yield f"nobody's act or clock explains the ending {table.ending}"
        confirmed = {user.id for user in party.confirmed_leavers}
        for player in table.people:
            is_gone = player.presence not in (Presence.PRESENT, Presence.AWAY)
            if is_gone and player.user_id not in confirmed:
                yield f"{player.name} is {player.presence}, and confirmed nothing"
        movers = [game.round.turn for game in positions]
        for loss in self.losses[table.id]:
            player, turn = table.players[loss.seat], _turns_at(loss, movers)
            told = (each for each in self._tellings[party.channel.id] if each.number in turn)
            times = [each.at for each in told if each.user_id == player.user_id]
            had = loss.at - min(times, default=loss.at)
            if had < (table.options.pace.seconds or float("inf")) - SLACK:
                yield f"{player.name} lost {loss.what}, with {had:.0f} s to answer once told"

    def _is_served(self, guild: Guild) -> bool:
        return guild.is_available and bool(self._discord.gateway.live_sessions)


def unearned_ratings(truth: Truth) -> Iterator[str]:
    """Everyone in the run plays one game."""
    rated = truth.rows(
        "SELECT person FROM seats JOIN tables ON id = table_id WHERE status = 'finished'"
        " AND terms = 'rated' AND person IS NOT NULL"
    )
    if moved := set(truth.rows("SELECT person FROM ratings")) - set(rated):
        yield f"{len(moved)} ratings moved without a finished, rated game"
    for (presence,) in truth.rows(
        "SELECT presence FROM seats WHERE own_moves = 0"
        " AND (rating_change > 0 OR rating_change < 0 AND presence != 'left')"
    ):
        yield f"the rating of someone who made no move, and is {presence}, has changed"


def _turns_at(loss: Loss, movers: list[int]) -> set[int]:
    """Return the moves of the seat's turns that were under way, from their first."""
    turn = set()
    for number in loss.numbers:
        while 0 <= number < len(movers) and movers[number] == loss.seat:
            turn.add(number)
            number -= 1
    return turn
