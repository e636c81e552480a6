"""Scenarios that ask whether anything grows with the number of games."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.players import Party
from benchmarks.report import Row, duration
from benchmarks.samples import DEFERRALS, NEVER, Times
from benchmarks.seeding import SEATS, Copy
from benchmarks.sizes import Sizes
from benchmarks.stage import BrokenRunError, Stage, few_at_a_time, open_stage
from bot.tables.model.options import Options, Pace
from tests.loopback import User
from tests.process.truth import Truth

REGULARS = 3
"""Parties whose requests are timed: enough people to fill a page of the leaderboard."""
REGULARS_SHARE = 10
"""Past the first games, they play one in this many."""
OTHER_PARTIES = 10_000
BETWEEN_REQUESTS = 0.03
"""Long enough for the edits that follow a click to be over."""
COMMANDS = {
    "`/stats`": ("stats", {}),
    "`/leaderboard`": ("leaderboard", {}),
    "A month's leaderboard": ("leaderboard", {"period": "this-month"}),
}
LISTS = {"`/games`": ("games", {})}
IDLE_PERCENT = 5
LONGEST_WAIT = 0.25
ERASURE_PATIENCE = 60
"""In seconds. A scrub may wait for 30 after the one before."""

GAMES_AT_ONCE = 100
LOOKS = 5
FLAT = 1.05


async def history(sizes: Sizes) -> list[Row]:
    """Two bots, with few games stored and with many, get the same requests in turn."""
    async with AsyncExitStack() as stack:
        stages = {
            games: await stack.enter_async_context(open_stage())
            for games in (sizes.few_games, sizes.many_games)
        }
        regulars = {games: await _regulars(stage, sizes, games) for games, stage in stages.items()}
        times: defaultdict[tuple[str, int], Times] = defaultdict(Times)
        kinds = ("A click", *COMMANDS)
        for number in range(sizes.requests):
            for kind in kinds:
                for games, parties in regulars.items():
                    times[kind, games].append(await _request(kind, parties, number))
        erasures = await _erasures(stages[sizes.many_games], regulars[sizes.many_games], sizes)
    rows = []
    for kind in kinds:
        few, many = (times[kind, games].median for games in regulars)
        rows.append(
            Row(
                f"{kind} with {sizes.many_games:,} finished games stored, "
                f"against {sizes.few_games}, median",
                f"{duration(many)} against {duration(few)} ({many / few:.2f} ×)",
                goal="at most 1.5 ×",
                is_met=many <= 1.5 * few,
            )
        )
    return rows + erasures


async def _erasures(stage: Stage, parties: list[Party], sizes: Sizes) -> list[Row]:
    """Someone of the first party is forgotten while the second plays on."""
    theirs, playing, *_ = parties
    [stranger], regular = stage.people(1), theirs.people[0]
    games = sum(_is_regulars(number, sizes) for number in range(0, sizes.many_games, REGULARS))
    rows = []
    for who, person in (("a stranger", stranger), (f"a regular of {games:,} games", regular)):
        forgetting = asyncio.create_task(_forget(theirs, person, stage, sizes))
        waits = Times()
        while not forgetting.done():
            answer = await playing.move()
            waits.append(answer.latency if answer and answer.type not in DEFERRALS else NEVER)
        await forgetting
        rows.append(
            Row(
                f"Longest wait of a move during `/forget-me` by {who}, "
                f"with {sizes.many_games:,} finished games stored",
                f"{duration(max(waits))} ({len(waits):,} moves, median {duration(waits.median)})",
                goal=f"at most {duration(LONGEST_WAIT)}",
                is_met=max(waits) <= LONGEST_WAIT,
            )
        )
    return rows


async def _forget(party: Party, person: User, stage: Stage, sizes: Sizes) -> None:
    """Returns once the erasure and its scrub are over."""
    if not (question := await party.command(person, "forget-me")):
        raise BrokenRunError("/forget-me was not answered")
    await stage.discord.click(person, question.message, "yes:forget:forget").answer()
    await asyncio.sleep(sizes.erasure_window)
    left = "SELECT 1 FROM people WHERE user_id = ? UNION ALL SELECT 1 FROM erasures"
    truth = Truth(stage.bot.database)
    for _ in range(ERASURE_PATIENCE):
        if not truth.rows(left, person.id):
            return
        await asyncio.sleep(1)
    raise BrokenRunError("/forget-me left its work undone")


def _is_regulars(number: int, sizes: Sizes) -> bool:
    return number < sizes.few_games or number % REGULARS_SHARE == 0


async def _regulars(stage: Stage, sizes: Sizes, games: int) -> list[Party]:
    """All games are of one server, which is the worst case for its leaderboard."""
    regulars = [stage.party(period=0) for _ in range(REGULARS)]
    finished = _finished(stage, sizes, regulars, games)
    await stage.seed(regulars, sizes.real_games, Options(pace=Pace.UNTIMED), finished)
    await stage.bot.start()
    await few_at_a_time(Party.open_panels, regulars)
    return regulars


def _finished(stage: Stage, sizes: Sizes, regulars: list[Party], games: int) -> list[Copy]:
    others = [stage.people()[0].id for _ in range(OTHER_PARTIES)]
    finished = []
    for number in range(games):
        party = regulars[number % REGULARS]
        is_theirs = _is_regulars(number, sizes)
        first_user = party.people[0].id if is_theirs else stage.crowd.random.choice(others)
        finished.append(
            Copy(stage.table_id(), party.channel.guild.id, party.channel.id, first_user)
        )
    return finished


async def _request(kind: str, parties: list[Party], number: int) -> float:
    await asyncio.sleep(BETWEEN_REQUESTS)
    party = parties[number % REGULARS]
    person = party.people[number % SEATS]
    name, options = (COMMANDS | LISTS).get(kind, (None, {}))
    answer = await (party.command(person, name, **options) if name else party.move())
    if not answer or answer.type in DEFERRALS:
        return NEVER
    if kind == "`/stats`" and not answer.message.files:
        raise BrokenRunError(f"/stats came without its chart: {answer.message.text}")
    if kind in LISTS and not any(each.key.startswith("open-") for each in answer.message.controls):
        raise BrokenRunError(f"/games listed no game: {answer.message.text}")
    return answer.latency


async def lists(sizes: Sizes) -> list[Row]:
    """People with as many games as anyone may have ask for their list, between moves."""
    async with open_stage() as stage:
        groups = [stage.people() for _ in range(REGULARS)]
        theirs = [stage.party(0, people) for _ in range(sizes.own_games) for people in groups]
        regulars = theirs[:REGULARS]
        others = [stage.party(period=0) for _ in range(sizes.open_tables - len(theirs))]
        finished = _finished(stage, sizes, regulars, sizes.many_games)
        options = Options(pace=Pace.TURN_A_DAY)
        await stage.seed([*theirs, *others], sizes.real_games, options, finished)
        await stage.bot.start()
        await until_idle(stage)
        await few_at_a_time(Party.open_panels, regulars)
        moves, asked = Times(), Times()
        for number in range(sizes.requests):
            moves.append(await _request("A click", regulars, number))
            asked.append(await _request("`/games`", regulars, number))
    among = f"{sizes.open_tables:,} open tables and {sizes.many_games:,} finished"
    return [
        Row(
            f"`/games` for a person with {sizes.own_games} games, among {among}, against a move, "
            "median",
            f"{duration(asked.median)} against {duration(moves.median)} "
            f"({asked.median / moves.median:.2f} ×)",
            goal="at most 2 ×",
            is_met=asked.median <= 2 * moves.median,
        ),
        Row(
            "A group's first `/games` after a start, which replays the games of its page, median",
            duration(median(asked[:REGULARS])),
        ),
    ]


async def until_idle(stage: Stage) -> None:
    """Wait for the work that follows a start, which would otherwise be what is measured."""
    process = stage.bot.python
    process.cpu_percent()
    async with asyncio.timeout(300):
        while True:
            await asyncio.sleep(1)
            if process.cpu_percent() < IDLE_PERCENT:
                return


async def restart(sizes: Sizes) -> list[Row]:
    """The process is killed and started again."""
    few, many = [await _restart_seconds(sizes, tables) for tables in (1, sizes.open_tables)]
    return [
        Row(
            f"Restart with {sizes.open_tables:,} open tables, to the first click answered",
            f"{duration(many)}, against {duration(few)} with one table",
            goal="at most 3 s more",
            is_met=many - few <= 3,
        )
    ]


async def _restart_seconds(sizes: Sizes, tables: int) -> float:
    async with open_stage() as stage:
        parties = [stage.party(period=0) for _ in range(tables)]
        await stage.seed(parties, sizes.real_games, Options(pace=Pace.TURN_A_DAY))
        await stage.bot.start()
        await few_at_a_time(Party.open_panels, parties[: sizes.busy_tables])
        return median([await _restart_once(stage, parties[-1]) for _ in range(sizes.restarts)])


async def _restart_once(stage: Stage, party: Party) -> float:
    discord, person = stage.discord, party.people[0]
    panel = (await party.command(person, "hand")).message
    await stage.bot.kill()
    began = discord.clock.now()
    await stage.bot.start()
    more = next(control for control in panel.controls if control.key.startswith("more:"))
    while not (answer := await discord.use(person, panel, more).answer()):
        stage.check()
    return answer.at - began


async def turnover(sizes: Sizes) -> list[Row]:
    """Games come and go. Memory and tasks are counted whenever a batch of them is over."""
    looks = min(LOOKS, sizes.passing_games)
    batch = sizes.passing_games // looks
    memory, tasks = [], []
    async with open_stage() as stage:
        await stage.bot.start()
        for _ in range(looks):
            await few_at_a_time(lambda _: _passing_game(stage), range(batch), GAMES_AT_ONCE)
            tasks.append(await _tasks_at_rest(stage))
            memory.append(stage.memory())
    when = f"after each {batch:,} of {sizes.passing_games:,} games that come and go"
    return [
        Row(
            f"Memory {when}",
            f"{', '.join(f'{each:.0f}' for each in memory)} MB",
            goal="flat (the last within 5% of the first)",
            is_met=memory[-1] <= FLAT * memory[0],
        ),
        Row(f"Tasks {when}", ", ".join(map(str, tasks)), goal="flat", is_met=tasks[-1] <= tasks[0]),
    ]


async def _passing_game(stage: Stage) -> None:
    """New people in a new channel make a move each and leave, and computers finish the game."""
    party = stage.party(period=0, length="30-points")
    await party.start_game()
    for _ in party.people:
        await party.move()
    for person in party.people:
        await party.leave(person)
    await party.all_posted.wait()
    stage.discord.delete_channel(party.channel)
    del stage.crowd.parties[party.channel.id]


async def _tasks_at_rest(stage: Stage) -> int:
    async with asyncio.timeout(120):
        while (metrics := await stage.metrics())["edit_backlog"] or metrics["open_tables"]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    # A timer may ring at any moment, but its task is soon over.
    counts = [metrics["tasks"]]
    for _ in range(3):
        await asyncio.sleep(0.1)
        counts.append((await stage.metrics())["tasks"])
    return int(min(counts))
