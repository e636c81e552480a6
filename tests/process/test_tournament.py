"""A whole evening on the real process, in real time."""

import asyncio
from random import Random

import pytest

from tests.loopback import Latency
from tests.process import checks
from tests.process.evening import Evening
from tests.process.party import PATIENCE, Party, control


async def keep_killing(real_process, kills):
    random = Random(1)
    while True:
        await asyncio.sleep(random.uniform(8, 20))
        await real_process.bot.restart()
        kills.append(real_process.bot.pid)


@pytest.mark.long
@pytest.mark.timeout(900)
async def test_fourteen_people_reach_a_podium_with_kills_a_no_show_and_a_latecomer(real_process):
    discord, kills = real_process.discord, []
    discord.set_latency(Latency(0.1, 0.4, seed=1))
    discord.rest.rate_limits = True
    await real_process.bot.start()
    evening = Evening(discord, discord.channel(real_process.guild), 14)
    await evening.open(games=3, pace="fast", length="30-points")
    no_show, late, parties = evening.users[0], discord.user("P99"), []

    async def play(game, sizes):
        def seated():
            return sorted(len(evening.called_to(each)) for each in evening.threads(game)) == sizes

        await discord.until(seated, 2 * PATIENCE)  # A break gets back what the kills cost it.
        for thread in evening.threads(game):
            present = [each for each in evening.called_to(thread) if each != no_show]
            parties.append(Party(discord, thread, present))
        await asyncio.gather(*(party.play() for party in parties[-len(sizes) :]))

    real_process.kill_on_posting(lambda message: message.channel.parent)  # Among the first tables.
    await evening.start()
    await real_process.bot.exited()
    await real_process.bot.start()
    killer = asyncio.create_task(keep_killing(real_process, kills))
    try:
        evening.users.append(late)
        await evening.press(late, "enter")
        for game in (1, 2, 3):
            await play(game, [4, 5, 5])
            if game == 1:
                await real_process.until(lambda: control(evening.message(), "begin-game"))
                await evening.start()
        await real_process.until(lambda: evening.podiums() and not evening.message().controls)
    finally:
        killer.cancel()
        await asyncio.gather(killer, return_exceptions=True)

    points = evening.points()
    assert len(kills) >= 3
    _standings, sitting_out, _podium = evening.public()
    assert (sitting_out.pings, len(points), points[no_show.name]) == ({no_show.id}, 15, 0)
    assert sum(points.values()) == (3 * 14 - 1) * 6  # Nobody gains from the no-show.
    assert f"🥇 {next(iter(points))}" in evening.podiums()[0].content
    played = dict(
        real_process.truth.rows(
            "SELECT user_id, count(*) FROM results JOIN people USING (person) GROUP BY 1"
        )
    )
    assert played == {user.id: 3 for user in evening.users if user != no_show} | {late.id: 2}
    assert not list(checks.miscounted_results(real_process.truth))
    for party in parties:
        assert not list(checks.lost_moves(party.clicks, real_process.truth.moves(party.channel)))
