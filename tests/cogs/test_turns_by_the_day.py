"""Games of a turn a day: the reserve, and pings that tell their reader something new."""

import pytest

from bot.tables.model.table import RESERVE, Ending
from tests.support.on_simcord import DAY

MINUTE, HOUR = 60, 3600
PANEL_GONE = 15 * MINUTE
SILENT = 1 << 12


class Club:
    """Some games at a turn a day, whose people come by now and then. It keeps every ping."""

    def __init__(self, on_simcord):
        self.on_simcord = on_simcord
        self.channels = []
        self._pings = {}

    async def open(self, *people):
        on_simcord, (host, *others) = self.on_simcord, people
        self.channels.append(channel := on_simcord.guild.create_text_channel("daily"))
        await on_simcord.slash(host, "easypeasy", channel, pace="daily", thread=False)
        for person in others:
            await on_simcord.slash(person, "join", channel)
        await on_simcord.slash(host, "start", channel)
        return channel

    async def open_on_turn(self, mover, other):
        channel = await self.open(mover, other)
        while await self.on_simcord.on_turn(channel) is not mover:
            await self.take_turn(other, channel)
        return channel

    def pings(self):
        for channel in self.channels:
            self._pings |= {each.id: each for each in self.on_simcord.pings(channel)}
        return [self._pings[each] for each in sorted(self._pings)]

    def pings_to(self, person):
        return [each for each in self.pings() if person.id in each.pinged]

    async def take_turn(self, person, channel):
        on_simcord = self.on_simcord
        self.pings()
        if await on_simcord.on_turn(channel) is person:
            await on_simcord.slash(person, "hand", channel)
        while await on_simcord.on_turn(channel) is person:
            await on_simcord.move(channel)

    async def visit(self, person):
        for channel in self.channels:
            await self.take_turn(person, channel)

    async def wait(self, seconds):
        await self.on_simcord.wait(seconds)
        self.pings()

    async def table(self, channel):
        return (await self.on_simcord.state(channel)).table

    async def reserve(self, person, channel):
        table = await self.table(channel)
        return table.players[table.seat_of(person.id)].reserve

    async def time_left(self, channel):
        return (await self.table(channel)).turn.deadline - self.on_simcord.bot.now()


@pytest.fixture
def club(on_simcord):
    return Club(on_simcord)


def timeouts(on_simcord):
    return on_simcord.sql("SELECT count(*) FROM moves WHERE source = 'timeout'")[0][0]


def is_silent(message):
    return bool(message.payload["flags"] & SILENT)


def about(seconds):
    return pytest.approx(seconds, abs=5)


async def test_the_reserve_is_spent_only_after_the_day_and_the_panel_shows_it(on_simcord, club):
    ann, bo = on_simcord.ann, on_simcord.bo
    channel = await club.open_on_turn(ann, bo)
    await club.wait(DAY - MINUTE)
    await club.take_turn(ann, channel)
    assert "Reserve **3 d 0 h**" in on_simcord.panel(ann, channel).text
    await club.wait(2.5 * DAY - MINUTE)
    assert "Reserve **1 d 12 h**" in (await on_simcord.slash(bo, "hand", channel)).text
    await club.take_turn(bo, channel)
    await on_simcord.restart()
    await club.take_turn(ann, channel)
    assert await club.reserve(ann, channel) == RESERVE
    assert await club.time_left(channel) == about(2.5 * DAY + MINUTE)
    assert timeouts(on_simcord) == 0


async def test_one_last_call_comes_as_the_reserve_runs_out_and_then_turns_last_a_day(
    on_simcord, club
):
    ann, bo = on_simcord.ann, on_simcord.bo
    channel = await club.open_on_turn(bo, ann)
    await club.wait(PANEL_GONE)
    before = len(club.pings_to(ann))
    await club.take_turn(bo, channel)
    await club.wait(DAY + RESERVE - 4 * HOUR)
    assert ["last call" in each.text for each in club.pings_to(ann)[before:]] == [False]
    await club.wait(2 * HOUR)
    assert ["last call" in each.text for each in club.pings_to(ann)[before:]] == [False, True]
    assert timeouts(on_simcord) == 0
    await club.wait(2 * HOUR + 1)
    assert (timeouts(on_simcord) > 0, await club.reserve(ann, channel)) == (True, 0)
    await club.take_turn(bo, channel)
    assert await club.time_left(channel) == about(DAY)


@pytest.mark.parametrize("down_for", [20 * MINUTE, 5 * DAY])
async def test_an_outage_spends_no_reserve_gives_no_more_and_pings_nobody(
    on_simcord, club, down_for
):
    ann, bo = on_simcord.ann, on_simcord.bo
    channel = await club.open_on_turn(ann, bo)
    await club.wait(DAY - MINUTE)
    before = len(club.pings())
    await on_simcord.restart(down_for=down_for)
    assert (await club.time_left(channel), len(club.pings())) == (about(RESERVE + MINUTE), before)
    await club.visit(ann)
    assert await on_simcord.on_turn(channel) is bo
    assert await club.reserve(ann, channel) == RESERVE


async def test_when_everyone_is_away_the_game_stops(on_simcord, club):
    channel = await club.open(on_simcord.ann, on_simcord.bo)
    await club.wait(2 * (DAY + RESERVE) + HOUR)
    table = await club.table(channel)
    assert (table.stop.reason, len(table.present)) == ("quiet", 2)


async def test_a_call_to_resume_comes_by_direct_message_too(on_simcord, club):
    ann, menu = on_simcord.ann, await on_simcord.slash(on_simcord.ann, "preferences")
    await on_simcord.press(ann, menu, "Turn pings: by direct message")
    channel = await club.open(ann, on_simcord.bo)
    await club.wait(2 * (DAY + RESERVE) + HOUR)
    await on_simcord.press(on_simcord.bo, on_simcord.board(channel), "Resume")
    await on_simcord.press(ann, on_simcord.public(ann.user.dm_channel)[-1], "Resume")
    assert (await club.table(channel)).stop is None


async def test_a_live_panel_delays_the_ping_and_a_look_at_the_turn_spares_it(on_simcord, club):
    ann, bo = on_simcord.ann, on_simcord.bo
    channel = await club.open_on_turn(ann, bo)
    await club.take_turn(ann, channel)
    await club.wait(10 * MINUTE)
    assert club.pings() == []
    await club.wait(PANEL_GONE)
    assert [each.pinged for each in club.pings()] == [[bo.id]]
    await on_simcord.slash(ann, "hand", channel)
    await club.take_turn(bo, channel)
    await on_simcord.slash(ann, "hand", channel)
    await on_simcord.restart()
    await club.wait(DAY)
    assert club.pings_to(ann) == []


async def games_awaiting_bo(on_simcord, club, count):
    """Return the channels of games of Ann and Bo, in which Ann has not been pinged."""
    channels = [await club.open_on_turn(on_simcord.bo, on_simcord.ann) for _ in range(count)]
    await club.wait(HOUR)
    assert club.pings_to(on_simcord.ann) == []
    return channels


async def test_whoever_has_just_acted_elsewhere_is_pinged_at_once(on_simcord, club):
    [channel] = await games_awaiting_bo(on_simcord, club, 1)
    await on_simcord.slash(on_simcord.ann, "games")
    await club.take_turn(on_simcord.bo, channel)
    assert [is_silent(each) for each in club.pings_to(on_simcord.ann)] == [False]
    assert await club.time_left(channel) == about(DAY + RESERVE)


async def test_a_clock_begins_only_when_the_player_has_been_reached(on_simcord, club):
    [channel] = await games_awaiting_bo(on_simcord, club, 1)
    on_simcord.deny("send_messages", channel=channel)
    # Bo plays from another channel, or the ping would be posted in answer to his click.
    panel = await on_simcord.slash(on_simcord.bo, "games")
    panel = await on_simcord.use(on_simcord.bo, panel, panel.action("open-game"))
    while panel.moves:
        panel = await on_simcord.use(on_simcord.bo, panel, min(panel.moves.values()))
    await club.wait(DAY + RESERVE + HOUR)
    assert (club.pings_to(on_simcord.ann), timeouts(on_simcord)) == ([], 0)
    await on_simcord.slash(on_simcord.ann, "hand", channel)
    assert await club.time_left(channel) == about(DAY + RESERVE)


async def test_while_a_ping_is_unanswered_the_next_are_silent_and_no_clock_moves(on_simcord, club):
    ann, channels = on_simcord.ann, await games_awaiting_bo(on_simcord, club, 4)
    for channel, hours in zip(channels, (1, 11.9, 12.1, 0), strict=True):
        await club.take_turn(on_simcord.bo, channel)
        assert await club.time_left(channel) == about(DAY + RESERVE)
        await on_simcord.restart()
        await club.wait(hours * HOUR)
    assert [is_silent(each) for each in club.pings_to(ann)] == [False, True, True, False]
    await club.wait(RESERVE - 4 * HOUR)
    for _ in range(13):
        await club.wait(2 * HOUR)
    last_calls = [each for each in club.pings_to(ann) if "last call" in each.text]
    assert [is_silent(each) for each in last_calls] == [False] * 4


async def test_once_a_ping_is_answered_the_next_one_sounds(on_simcord, club):
    first, second = await games_awaiting_bo(on_simcord, club, 2)
    await club.take_turn(on_simcord.bo, first)
    await club.take_turn(on_simcord.ann, first)
    await club.take_turn(on_simcord.bo, second)
    assert [is_silent(each) for each in club.pings_to(on_simcord.ann)] == [False, False]


async def test_a_live_games_ping_is_never_silent(on_simcord, club):
    [channel] = await games_awaiting_bo(on_simcord, club, 1)
    await club.take_turn(on_simcord.bo, channel)
    await on_simcord.begin()
    await on_simcord.play_until(lambda state: state.person_on_turn == on_simcord.ann.id)
    await on_simcord.wait(40)
    assert [(e.pinged, is_silent(e)) for e in on_simcord.pings()] == [([on_simcord.ann.id], False)]


@pytest.mark.parametrize("is_direct", [False, True])
async def test_a_ping_by_direct_message_is_opt_in_and_has_play(on_simcord, club, is_direct):
    ann = on_simcord.ann
    if is_direct:
        menu = await on_simcord.slash(ann, "preferences")
        await on_simcord.press(ann, menu, "Turn pings: by direct message")
    [channel] = await games_awaiting_bo(on_simcord, club, 1)
    await club.take_turn(on_simcord.bo, channel)
    await club.wait(MINUTE)
    messages = on_simcord.public(ann.user.dm_channel)
    assert (len(messages), len(club.pings_to(ann))) == (is_direct, not is_direct)
    assert (await club.table(channel)).stop is None
    for message in messages:
        assert "Game with Bo" in message.text
        assert (await on_simcord.press(ann, message, "Play")).moves


async def test_a_game_of_four_survives_each_players_weekend_away(on_simcord, club, killer):
    """Everyone comes once a day, but for three days from their Friday to their Monday."""
    people = on_simcord.people[:4]
    channel = await club.open(*people)
    for day in range(29):
        for number, person in enumerate(people):
            is_away = day // 7 == number and day % 7 >= 4
            if not is_away:
                if await on_simcord.on_turn(channel) is person:
                    await on_simcord.slash(person, "hand", channel)
                    panel = await on_simcord.past_the_scores(person, channel)
                    on_simcord.begin_click(
                        person, panel, panel.moves[on_simcord.choose(panel.moves)]
                    )
                    await killer.during(on_simcord.env.settle, within=12)
                await club.visit(person)
            await killer.wait(6 * HOUR, within=12)
        if day == 10:
            await on_simcord.restart(down_for=DAY)
    table = await club.table(channel)
    assert (timeouts(on_simcord), len(table.present), table.stop) == (0, 4, None)
    assert killer.kills >= 10
    assert all(each.own_moves >= 4 for each in table.players)
    assert sum(each.reserve < RESERVE for each in table.players) >= 3
    for person in people:
        await on_simcord.slash(person, "hand", channel)
    table = (await on_simcord.finish(channel)).table
    assert (table.ending, {each.penalty for each in table.players}) == (Ending.PLAYED_OUT, {None})


async def pings_in_seven_games(on_simcord, club, days):
    """Ann plays in seven games of three. Each person comes once a day, at their own hour."""
    ann, *others = on_simcord.people
    for number in range(7):
        await club.open(ann, others[number % 6], others[(number + 2) % 6])
    for _ in range(days):
        for person in on_simcord.people:
            await club.wait(DAY / 7)
            await club.visit(person)
    assert timeouts(on_simcord) == 0
    return sum(not is_silent(each) for each in club.pings_to(ann))


async def test_someone_in_seven_games_hears_at_most_two_pings_a_day(on_simcord, club):
    assert 0 < await pings_in_seven_games(on_simcord, club, days=3) <= 2 * 3
