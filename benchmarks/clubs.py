"""Scenarios that ask whether a big club's daily deals keep anyone waiting."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack
from datetime import UTC, datetime

from benchmarks.growth import BETWEEN_REQUESTS, LONGEST_WAIT, REGULARS, until_idle
from benchmarks.players import Party
from benchmarks.report import Row, duration, spread
from benchmarks.samples import DEFERRALS, NEVER, Times
from benchmarks.seeding import SEATS, Copy
from benchmarks.seeding_deals import DealCopy, seed_deals
from benchmarks.sizes import Sizes
from benchmarks.stage import BrokenRunError, Stage, open_stage
from bot.infra import calendar
from bot.tables.model.options import Options, Pace
from tests.loopback import Answer, Channel, User
from tests.process.truth import Truth

MOST_GROWTH = 50
"""In megabytes."""
PEOPLE_PER_SERVER = 20
LOOKS_BACK = {
    "The week's table": ("leaderboard", {"period": "last-week"}),
    "`/stats`": ("stats", {}),
    "`/replay`": ("replay", {}),
}


async def lapses(sizes: Sizes) -> list[Row]:
    """Many attempts at the daily deal lapse at one moment, while others play."""
    async with open_stage() as stage:
        party, day = stage.party(period=0), str(datetime.now(UTC).date() - calendar.A_DAY)
        await stage.seed([party], 1, Options(pace=Pace.UNTIMED))
        people, due = stage.people(sizes.lapsing), time.time() + sizes.time_to_lapse
        guilds = [stage.discord.guild().id for _ in people[::PEOPLE_PER_SERVER]]
        copies = [
            DealCopy(stage.table_id(), guilds[n // PEOPLE_PER_SERVER], each.id, day, due, None)
            for n, each in enumerate(people)
        ]
        await seed_deals(stage.bot.database, copies)
        await stage.bot.start()
        await party.open_panels()
        await _waits_during(asyncio.sleep(due - time.time() - 1), stage, party)
        before = stage.peak_memory = stage.memory()
        waits = await _waits_during(_until_all_have_lapsed(stage, day), stage, party)
        growth, took = stage.peak_memory - before, time.time() - due
    when = f"while {sizes.lapsing:,} daily attempts lapse, which takes {duration(took)}"
    memory = f"{before:.0f} to {before + growth:.0f} MB"
    return [
        *_wait_rows(waits, when),
        Row(
            "Memory meanwhile",
            memory,
            goal=f"at most {MOST_GROWTH} MB more",
            is_met=growth <= MOST_GROWTH,
        ),
    ]


async def _until_all_have_lapsed(stage: Stage, day: str) -> None:
    left, truth = (
        "SELECT 1 FROM attempts WHERE deals = ? AND NOT is_over LIMIT 1",
        Truth(stage.bot.database),
    )
    async with asyncio.timeout(900):
        while truth.rows(left, day):  # noqa: ASYNC110
            await asyncio.sleep(1)


async def exports(sizes: Sizes) -> list[Row]:
    """Managers export a big server's results all at once, while others play elsewhere."""
    async with open_stage() as stage:
        party, channel = stage.party(period=0), stage.discord.channel(stage.discord.guild())
        club, half = stage.people(sizes.club), sizes.exported_lines // 2
        games = (
            Copy(stage.table_id(), channel.guild.id, channel.id, club[0].id)
            for _ in range(half // SEATS)
        )
        await stage.seed([party], sizes.real_games, Options(pace=Pace.UNTIMED), games)
        await seed_deals(
            stage.bot.database, [*_past_deals(stage, channel, club, half // sizes.club + 1)]
        )
        await stage.bot.start()
        await party.open_panels()
        await _waits_during(asyncio.sleep(min(sizes.warm_up, 3)), stage, party)
        began = time.time()
        asked = asyncio.gather(*(_export(stage, channel) for _ in range(sizes.exports)))
        waits = await _waits_during(asked, stage, party)
    when = f"during {sizes.exports} exports of {sizes.exported_lines:,} lines"
    return _wait_rows(waits, f"{when}, which take {duration(time.time() - began)}")


async def _export(stage: Stage, channel: Channel) -> None:
    discord, manager = stage.discord, stage.discord.user("Manager", moderator=True)
    page = (await discord.slash(manager, channel, "leaderboard", period="all").answer()).message
    await discord.click(manager, page, "export:all").answer()

    def has_file() -> bool:
        return any(each.owner == manager and each.files for each in channel.messages.values())

    await discord.until(has_file, 300)


async def _waits_during(work: Awaitable[object], stage: Stage, party: Party) -> dict[str, Times]:
    """Time moves at a table, and new people's `/daily`, in turn until the work is done."""
    task, waits = asyncio.ensure_future(work), {"A move": Times(), "`/daily`": Times()}
    while not (task.done() and waits["A move"]):
        waits["A move"].append(_latency(await party.move()))
        waits["`/daily`"].append(_latency(await party.command(stage.people(1)[0], "daily")))
        await asyncio.sleep(0.25)
    await task
    return waits


def _latency(answer: Answer | None) -> float:
    return answer.latency if answer and answer.type not in DEFERRALS else NEVER


def _wait_rows(waits: dict[str, Times], when: str) -> list[Row]:
    return [
        Row(
            f"{kind} {when}: median / p99 / worst",
            f"{spread(times)} ({len(times):,} requests)",
            goal=f"at most {duration(LONGEST_WAIT)}",
            is_met=max(times) <= LONGEST_WAIT,
        )
        for kind, times in waits.items()
    ]


def _past_deals(stage: Stage, channel: Channel, club: list[User], days: int) -> Iterator[DealCopy]:
    """Everyone has played each of these days, the latest of which was last week's last but one."""
    last, random = (
        calendar.monday_of(datetime.now(UTC).date()) - 2 * calendar.A_DAY,
        stage.crowd.random,
    )
    for day in (last - back * calendar.A_DAY for back in range(days)):
        closes_at = calendar.over_everywhere(day)
        for number, person in enumerate(club):
            where = stage.table_id(), channel.guild.id, person.id, str(day)
            yield DealCopy(*where, closes_at, random.randrange(80), number < REGULARS * SEATS)


async def year(sizes: Sizes) -> list[Row]:
    """A big club with a year of daily deals, and a small new one, get the same requests in turn."""
    times: defaultdict[tuple[str, bool], Times] = defaultdict(Times)
    async with AsyncExitStack() as stack:
        clubs = {}
        for is_old in (False, True):
            stage = await stack.enter_async_context(open_stage())
            club = stage.people(sizes.club if is_old else min(sizes.club, REGULARS * SEATS))
            party = stage.party(0, club[: REGULARS * SEATS])
            days = sizes.days_of_deals if is_old else 3
            await seed_deals(stage.bot.database, [*_past_deals(stage, party.channel, club, days)])
            await stage.bot.start()
            await until_idle(stage)
            clubs[is_old] = party
        for number in range(min(sizes.requests, 60)):
            for kind, (name, options) in LOOKS_BACK.items():
                for is_old, party in clubs.items():
                    await asyncio.sleep(BETWEEN_REQUESTS)
                    answer = await party.command(
                        party.people[number % len(party.people)], name, **options
                    )
                    if not answer or "**" not in answer.message.text:
                        raise BrokenRunError(f"/{name} showed nothing")
                    times[kind, is_old].append(_latency(answer))
    rows = []
    for kind in LOOKS_BACK:
        new, old = times[kind, False].median, times[kind, True].median
        rows.append(
            Row(
                f"{kind} with {sizes.days_of_deals} deals by {sizes.club} people, "
                "against 3 by 12, median",
                f"{duration(old)} against {duration(new)} ({old / new:.2f} ×)",
                goal="at most 2 ×",
                is_met=old <= 2 * new,
            )
        )
    return rows
