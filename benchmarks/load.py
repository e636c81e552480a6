"""Scenarios in which many people play at once, with the bot and with the floor."""

import asyncio

from benchmarks.players import Party
from benchmarks.report import Row, duration, spread
from benchmarks.samples import NEVER
from benchmarks.sizes import Sizes
from benchmarks.stage import Stage, Window, few_at_a_time, open_stage
from tests.loopback import Latency

HARD_PERIOD = 2.0
"""Someone who plays alone against computers moves quickly."""
TOO_SLOW = 1.0


async def quiet(sizes: Sizes) -> list[Row]:
    """A few tables that play fast."""
    bot, floor = [await _quiet_window(sizes, is_floor) for is_floor in (False, True)]
    own, least = bot.samples.answers.median, floor.samples.answers.median
    calls = bot.samples.calls
    usual, how_often = calls.most_common(1)[0]
    return [
        Row(
            f"{sizes.quiet_tables} tables, a move every {sizes.quiet_period:g} s each: "
            "click to answer, median",
            f"{duration(own)} ({own / least:.1f} ×)",
            duration(least),
            "at most 2 × the floor",
            own <= 2 * least,
        ),
        Row(
            "The same: calls until the clicking player has their new panel",
            f"{usual} for {how_often / calls.total():.1%} of moves",
            goal="1",
            is_met=usual == 1,
        ),
        Row("The same: age of boards, median / p99 / worst", spread(bot.samples.boards)),
    ]


async def _quiet_window(sizes: Sizes, is_floor: bool) -> Window:
    async with open_stage(is_floor=is_floor) as stage:
        await stage.start(sizes.quiet_tables, sizes.quiet_period, sizes.real_games)
        await asyncio.sleep(sizes.warm_up / 5)
        return await stage.measure(sizes.quiet_window)


async def busy(sizes: Sizes) -> list[Row]:
    """A busy evening, first as it is and then with games against `hard` on top."""
    async with open_stage(is_floor=True) as stage:
        await start_evening(stage, sizes)
        floor = await stage.measure(sizes.busy_window)
        floor_memory = stage.peak_memory
    async with open_stage() as stage:
        await start_evening(stage, sizes)
        bot = await stage.measure(sizes.busy_window)
        return [
            *_speed_rows(sizes, bot, floor),
            Row(
                "The same: peak memory",
                f"{stage.peak_memory:.0f} MB",
                f"{floor_memory:.0f} MB",
                "at most 180 MB",
                stage.peak_memory <= 180,
            ),
            *_channel_rows(bot),
            *await _against_hard(stage, sizes),
        ]


async def start_evening(stage: Stage, sizes: Sizes) -> list[Party]:
    parties = await stage.start(sizes.busy_tables, sizes.busy_period, sizes.real_games)
    await asyncio.sleep(sizes.warm_up / 5 if stage.is_floor else sizes.warm_up)
    return parties


def _speed_rows(sizes: Sizes, bot: Window, floor: Window) -> list[Row]:
    answers, handovers = bot.samples.answers, bot.samples.handovers
    return [
        Row(
            f"{sizes.busy_tables:,} tables, a move every {sizes.busy_period:g} s each: "
            "click to answer, median / p99 / worst",
            spread(answers),
            spread(floor.samples.answers),
            "p99 at most 250 ms, none past 3 s",
            answers.p99 <= 0.25 and NEVER not in answers,
        ),
        Row(
            "The same: until the next player's panel offers moves, p99",
            duration(handovers.p99),
            duration(floor.samples.handovers.p99),
            "at most 1 s",
            handovers.p99 <= 1,
        ),
        Row(
            "The same: the median against the floor's",
            f"{(slower := answers.median / floor.samples.answers.median):.1f} ×",
            goal="at most 2.5 ×",
            is_met=slower <= 2.5,
        ),
        _work_row("The same", bot, floor),
        _edits_row(bot, floor),
    ]


def _work_row(scene: str, bot: Window, floor: Window) -> Row:
    ratio = (bot.bot_cpu / bot.samples.moves) / max(floor.bot_cpu / floor.samples.moves, 1e-6)
    return Row(
        f"{scene}: moves made, and CPU time for each",
        f"{_work(bot)} ({ratio:.2f} ×)",
        _work(floor),
        "at most 1.6 × the floor",
        ratio <= 1.6,
    )


def _work(window: Window) -> str:
    each = duration(window.bot_cpu / window.samples.moves)
    return f"{window.moves_per_second:.0f} a second, {each}"


def _channel_rows(window: Window) -> list[Row]:
    calls = window.bot_token_calls
    return [
        Row(
            "The same: replies of 429",
            f"{window.rate_limited}, with {calls:,} bot-token calls",
            goal="under 1%",
            is_met=window.rate_limited < calls / 100,
        ),
        Row(
            "The same: edits that changed nothing",
            str(window.idle_edits),
            goal="none",
            is_met=not window.idle_edits,
        ),
        Row(
            "The same: age of boards, median / p99 / worst",
            f"{spread(window.samples.boards)}; "
            f"oldest still due at the end {duration(window.oldest_board)}",
            goal="median at most 14 s",
            is_met=window.samples.boards.median <= 14,
        ),
    ]


async def _against_hard(stage: Stage, sizes: Sizes) -> list[Row]:
    period = min(HARD_PERIOD, sizes.busy_period)
    parties = [
        stage.party(period, stage.people(1), computers=3, level="hard")
        for _ in range(sizes.hard_tables)
    ]
    await few_at_a_time(Party.start_game, parties)
    stage.play(parties)
    await asyncio.sleep(sizes.warm_up / 2)
    answers = (await stage.measure(sizes.busy_window)).samples.answers
    return [
        Row(
            f"The same while {sizes.hard_tables} more tables play against `hard`: "
            "click to answer, median / p99 / worst",
            spread(answers),
            goal="p99 at most 500 ms",
            is_met=answers.p99 <= 0.5,
        )
    ]


async def rush(sizes: Sizes) -> list[Row]:
    """The busy tables at twice their pace."""
    (floor, floor_memory), (bot, memory) = [await _rush(sizes, each) for each in (True, False)]
    p99 = bot.samples.answers.p99
    return [
        _work_row(
            f"{sizes.busy_tables:,} tables, {sizes.rush_load} moves a second due", bot, floor
        ),
        Row(
            "The same: click to answer, median / p99 / worst",
            spread(bot.samples.answers),
            spread(floor.samples.answers),
            "p99 at most 250 ms",
            p99 <= 0.25,
        ),
        _edits_row(bot, floor),
        Row(
            "The same: peak memory",
            f"{memory:.0f} MB",
            f"{floor_memory:.0f} MB",
            "at most 250 MB",
            memory <= 250,
        ),
    ]


async def _rush(sizes: Sizes, is_floor: bool) -> tuple[Window, float]:
    async with open_stage(is_floor=is_floor) as stage:
        await stage.start(sizes.busy_tables, sizes.busy_tables / sizes.rush_load, sizes.real_games)
        await asyncio.sleep(sizes.warm_up / 5 if is_floor else sizes.warm_up)
        return await stage.measure(sizes.rush_window), stage.peak_memory


async def distant(sizes: Sizes) -> list[Row]:
    """Brisk tables, on a network with latency."""
    bot, floor = [await _distant_window(sizes, is_floor) for is_floor in (False, True)]
    least, most = sizes.latency
    return [
        Row(
            f"{sizes.distant_tables} tables, a move every {sizes.distant_period:g} s each, "
            f"{least * 1000:.0f} to {most * 1000:.0f} ms each way: click to answer, "
            "median / p99 / worst",
            spread(bot.samples.answers),
            spread(floor.samples.answers),
            "none past 3 s",
            NEVER not in bot.samples.answers,
        ),
        Row("The same: clicks unanswered", _unanswered(bot), _unanswered(floor)),
        Row(
            "The same: until the next player's panel offers moves, median / p99 / worst",
            spread(bot.samples.handovers),
            spread(floor.samples.handovers),
        ),
        _edits_row(bot, floor),
    ]


def _unanswered(window: Window) -> str:
    answers = window.samples.answers
    return (
        f"{answers.count(NEVER)} of {len(answers):,}; "
        f"{window.failed_clicks} were on a button that had just gone"
    )


def _edits_row(*windows: Window) -> Row:
    each = (f"{window.panel_edits / window.samples.moves:.2f}" for window in windows)
    return Row("The same: edits of panels for each move", *each)


async def _distant_window(sizes: Sizes, is_floor: bool) -> Window:
    async with open_stage(is_floor=is_floor) as stage:
        await stage.start(sizes.distant_tables, sizes.distant_period, sizes.real_games)
        stage.discord.set_latency(Latency(*sizes.latency))
        await asyncio.sleep(sizes.warm_up / 5)
        return await stage.measure(sizes.quiet_window)


async def limit(sizes: Sizes) -> list[Row]:
    """The busy tables play faster and faster, until p99 passes a second."""
    bot, floor = [await _ramp(sizes, is_floor) for is_floor in (False, True)]
    steps = [
        Row(f"{load} moves a second due: made, p99, CPU", _step(bot, load), _step(floor, load))
        for load in sizes.loads
        if load in bot or load in floor
    ]
    return [
        Row("Load at which p99 passes 1 s", _breaking_point(bot), _breaking_point(floor)),
        *steps,
    ]


async def _ramp(sizes: Sizes, is_floor: bool) -> dict[int, Window]:
    windows = {}
    async with open_stage(is_floor=is_floor) as stage:
        parties = await start_evening(stage, sizes)
        for load in sizes.loads:
            await stage.stop_playing()
            for party in parties:
                party.period = len(parties) / load
            stage.play(parties)
            window = windows[load] = await stage.measure(sizes.load_window)
            if window.samples.answers.p99 > TOO_SLOW:
                break
    return windows


def _breaking_point(windows: dict[int, Window]) -> str:
    load, last = [*windows.items()][-1]
    return f"{'' if last.samples.answers.p99 > TOO_SLOW else 'above '}{load} moves a second"


def _step(windows: dict[int, Window], load: int) -> str:
    if (window := windows.get(load)) is None:
        return ""
    return (
        f"{window.moves_per_second:.0f}, {duration(window.samples.answers.p99)}, "
        f"{window.bot_cpu / window.seconds:.0%} (loopback {window.own_cpu / window.seconds:.0%})"
    )
