"""One run: tables play, Discord fails, the bot is killed and kicked, and then all is checked."""

import asyncio
import math
import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bot.tables.model.table import Status
from tests.chaos.fairness import Referee, unearned_ratings
from tests.chaos.secrecy import Sighting, hidden_cards_shown
from tests.chaos.unruly import UnrulyParty
from tests.loopback import BotProcess, Change, Faults, Guild, Latency, Loopback, Message
from tests.process import checks
from tests.process.truth import Truth

FAULT_SHARE = 0.3
LATENCY = (0.1, 0.4)
LONGEST_LIFE = 4.0
CALM_ODDS, CALM_LIFE = 0.1, (30, 60)
"""Only a life as long as this lets a clock run out."""
ON_THE_WAY, UNSTORED = 0.4, 1.5
"""Seconds in which a killed bot's call still arrives, and in which it had stored no refusal."""
SERVERS = 4
BETWEEN_ABSENCES = (0, 120)
ABSENCES = (2, 5, 10, 40)
"""Seconds for which a server is lost. The longest outlasts a fast turn."""
SERVED_TO_SETTLE = 30
NAMES = ("Ann", "Bo", "Cy", "Dana")


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    complaints: list[str] = field(default_factory=list)


async def run(
    folder: Path,
    kills: int,
    seed: int,
    tables: int,
    stamina: float = math.inf,
    latency: tuple[float, float] = LATENCY,
    waits_for_clocks: bool = True,
) -> Outcome:
    """The seed fixes the script. Shuffles and timing are the machine's own."""
    faults = Faults(FAULT_SHARE, seed, callbacks=True)
    async with (
        Loopback(faults=faults, latency=Latency(*latency, seed)) as discord,
        BotProcess(discord, folder, env={"EASY_PEASY_COMPUTER_PAUSE": "0.05"}) as bot,
    ):
        return await Chaos(discord, bot, Random(seed), stamina, waits_for_clocks).run(kills, tables)


class Chaos:
    def __init__(
        self,
        discord: Loopback,
        bot: BotProcess,
        random: Random,
        stamina: float,
        waits_for_clocks: bool,
    ) -> None:
        """Unless it `waits_for_clocks`, nobody walks away and no life of the bot is long."""
        self._waits_for_clocks = waits_for_clocks
        self._stamina = stamina
        self._discord = discord
        self._bot = bot
        self._random = random
        self._truth = Truth(bot.database)
        self._referee = Referee(discord, self._truth)
        self._guilds = [discord.guild() for _ in range(SERVERS)]
        for guild in self._guilds:
            discord.channel(guild, "general")  # The bot's greetings go here.
        self._parties: dict[int, UnrulyParty] = {}
        self._outcome = Outcome()
        discord.watch(self._witness)

    async def run(self, kills: int, tables: int) -> Outcome:
        async with asyncio.TaskGroup() as surroundings:
            endless = [surroundings.create_task(self._referee.watch())]
            for guild in self._guilds:
                random = Random(self._random.random())
                endless.append(surroundings.create_task(self._keep_losing(guild, random)))
            await self._play(kills, tables)
            for task in endless:
                task.cancel()
        counts, complaints = self._outcome.counts, self._outcome.complaints
        # Windows has no SIGTERM, so there this is one more kill.
        if (code := await self._bot.terminate()) and os.name == "posix":
            complaints.append(f"the bot exited with code {code}")
        complaints += checks.miscounted_results(self._truth)
        complaints += unearned_ratings(self._truth)
        complaints += checks.misconduct(self._discord, self._bot.log)
        counts["faults injected"] = self._discord.counters.faults.total()
        counts["clicks on a button that had gone"] = self._discord.counters.failed_clicks
        counts["gateway resumes"] = self._discord.counters.resumes
        reasons = re.findall(r"has stopped \((\w+)", self._bot.log)
        counts.update(f"stops ({each})" for each in reasons)
        return self._outcome

    async def _play(self, kills: int, tables: int) -> None:
        async with asyncio.TaskGroup() as tasks:
            killer = tasks.create_task(self._kill(kills, Random(self._random.random())))
            for _ in range(tables):
                tasks.create_task(self._keep_playing(killer, tasks, Random(self._random.random())))

    async def _keep_losing(self, guild: Guild, random: Random) -> None:
        discord = self._discord
        ways = {
            "kicks": (discord.kick, discord.invite),
            "outages of a server": (discord.begin_outage, discord.end_outage),
        }
        while True:
            await asyncio.sleep(random.uniform(*BETWEEN_ABSENCES))
            name, (begin, end) = random.choice(list(ways.items()))
            self._outcome.counts[name] += 1
            begin(guild)
            await asyncio.sleep(random.choice(ABSENCES))
            end(guild)

    async def _kill(self, kills: int, random: Random) -> None:
        for kills_left in reversed(range(kills)):
            is_calm = random.random() < CALM_ODDS and self._waits_for_clocks
            await asyncio.sleep(random.uniform(*CALM_LIFE if is_calm else (0, LONGEST_LIFE)))
            if not self._bot.running:
                self._outcome.complaints.append("the bot died by itself")
            await self._bot.kill()
            await asyncio.sleep(ON_THE_WAY)
            self._discord.forget_refusals(within=ON_THE_WAY + UNSTORED)
            self._outcome.counts["kills"] += 1
            # Now and then the next kill does not wait for start-up to end.
            await self._bot.start(wait=not kills_left or random.random() > 0.15)
            if random.random() < 0.1:
                self._discord.cut_gateway()

    async def _keep_playing(
        self, killer: asyncio.Task, tasks: asyncio.TaskGroup, random: Random
    ) -> None:
        while True:
            party = self._party(random)
            options = _options(len(party.users), random)
            is_timed = options["pace"] == "fast" and len(party.users) > 1
            party.may_walk = is_timed and self._waits_for_clocks
            try:
                await party.begin(**options)
                await party.play_out(self._stamina)
            except TimeoutError:
                table = (await self._truth.state(party.channel)).table
                self._outcome.complaints.append(
                    f"{party.channel.name}: the players gave up at {table}"
                )
            tasks.create_task(self._check(party))
            if killer.done():
                return

    def _party(self, random: Random) -> UnrulyParty:
        guild, served = random.choice(self._guilds), self._referee.served
        channel = self._discord.channel(guild, f"table {len(self._parties) + 1}")
        names = NAMES[: random.randint(1, len(NAMES))]
        users = [self._discord.user(name, random.choice(("en-US", "ja"))) for name in names]
        party = UnrulyParty(
            self._discord, channel, users, random.random(), served=lambda: served[guild.id]
        )
        self._parties[channel.id] = party
        return party

    def _witness(self, change: Change, message: Message) -> None:
        party = self._parties.get(message.channel.id)
        if party and message.author.bot and change is not Change.DELETE:
            moves_made = self._truth.moves_made(message.channel)
            party.sightings.append(Sighting.of(message, moves_made))
            self._referee.note(change, message, moves_made)

    async def _left_behind(self, party: UnrulyParty) -> list[str]:
        """Time in which the bot or the server was gone does not count."""
        served, guild_id = self._referee.served, party.channel.guild.id
        enough = served[guild_id] + SERVED_TO_SETTLE
        while True:
            complaints = await checks.left_behind(
                party, self._truth, board_may_be_gone=party.deleted_a_board
            )
            if not complaints or served[guild_id] >= enough:
                return complaints

    async def _check(self, party: UnrulyParty) -> None:
        truth, channel = self._truth, party.channel
        complaints = await self._left_behind(party)
        state, stored = await truth.state(channel), truth.moves(channel)
        if state.table.status is not Status.FINISHED:
            complaints.append(f"the game is {state.table.status} after {len(stored)} moves")
        complaints += checks.lost_moves(party.clicks, stored)
        complaints += checks.doubled_moves(party.clicks, stored)
        positions = truth.positions(state)
        complaints += hidden_cards_shown(party.sightings, state.table, positions)
        complaints += self._referee.wrongs(party, state.table, positions)
        self._outcome.complaints += (f"{channel.name} ({state.table.id}): {c}" for c in complaints)
        self._outcome.counts.update(
            {
                "games": 1,
                "moves stored": len(stored),
                "move clicks": len(party.clicks),
                "answered moves": sum(click.accepted for click in party.clicks),
                "leavers": party.leavers,
                "people who walked away": party.walkers,
                "presses of Resume": party.resumes,
                "presses of Play on": party.plays_on,
                "returns that had to wait for Play on": party.delayed_returns,
                "moves, seats and games lost to a clock": len(self._referee.losses[state.table.id]),
                "messages checked": len(party.sightings),
            }
        )


def _options(people: int, random: Random) -> dict:
    return {
        "computers": random.randint(people == 1, 2),
        "level": random.choice(("easy", "normal")),
        "pace": random.choice(("untimed", "live", "fast", "fast")),
        "peek": random.random() < 0.25,
    }
