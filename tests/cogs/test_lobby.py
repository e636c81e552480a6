import pytest

from bot.ai.levels import Level
from bot.engine.scoring import Length
from bot.tables import limits
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Status


async def names(on_simcord):
    return [player.name or player.level for player in (await on_simcord.state()).table.players]


async def test_the_opener_is_seated_as_host_of_a_public_lobby(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", length="30-points", peek=True)
    assert not lobby.is_private
    assert [message.id for message in on_simcord.public()] == [lobby.id]
    for words in ("Points are bad", "Ann (host)", "Until 30 points", "Peek: on"):
        assert words in lobby.text


async def test_joining_opens_a_panel_that_shows_the_hand_once_the_game_starts(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    waiting = await on_simcord.press(on_simcord.bo, lobby, "Join")
    assert waiting.is_private
    assert "Bo" in on_simcord.board().text
    await on_simcord.press(on_simcord.ann, lobby, "Start")
    assert on_simcord.panel(on_simcord.bo).id == waiting.id
    assert on_simcord.pings() == []


async def test_joining_twice_takes_one_seat_and_leaves_one_panel(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    for _ in range(2):
        on_simcord.begin_click(on_simcord.bo, lobby, lobby.control("Join"))
    await on_simcord.env.settle()
    assert await names(on_simcord) == ["Ann", "Bo"]
    assert len(on_simcord.private(on_simcord.bo)) == 1


async def test_a_seventh_person_is_refused(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    answers = [await on_simcord.press(person, lobby, "Join") for person in on_simcord.people[1:]]
    assert "The table is full" in answers[-1].text
    assert len(await names(on_simcord)) == 6


async def test_a_second_easypeasy_points_to_the_first(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    answer = await on_simcord.slash(on_simcord.bo, "easypeasy")
    assert answer.is_private
    assert any(part.get("url", "").endswith(f"/{lobby.id}") for part in answer.parts)
    await on_simcord.press(on_simcord.bo, answer, "Join")
    assert await names(on_simcord) == ["Ann", "Bo"]


async def test_only_the_host_starts_and_not_alone(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy")
    assert "needs two players" in (await on_simcord.slash(on_simcord.ann, "start")).text
    await on_simcord.slash(on_simcord.bo, "join")
    assert "Only the table's host" in (await on_simcord.slash(on_simcord.bo, "start")).text
    await on_simcord.slash(on_simcord.ann, "start")
    assert "already started" in (await on_simcord.slash(on_simcord.cy, "join")).text


async def test_the_host_can_change_every_option(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", computers=1)
    for_joiners = await on_simcord.press(on_simcord.bo, lobby, "Options")
    assert "host, Ann, chooses" in for_joiners.text
    assert list(for_joiners.controls.values()) == ["Rules", "Tutorial", "More…"]
    menu = await on_simcord.press(on_simcord.ann, lobby, "Options")
    assert "host" in (await on_simcord.press(on_simcord.bo, menu, "Length: 5 rounds")).text
    labels = ["Length: Until 50 points", "Pace: Untimed", "Computers: Hard", "Language: 日本語"]
    for label in (*labels, "Peek: off", "Game: Casual"):
        menu = await on_simcord.press(on_simcord.ann, menu, label)
    wanted = Options(Length.FIFTY_POINTS, Pace.UNTIMED, True, True, "ja", Level.HARD, casual=True)
    assert (await on_simcord.state()).table.options == wanted
    assert "CPU・強" in on_simcord.board().text


async def test_lobby_buttons_add_and_remove_computers(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", level="easy", computers=0)
    for _ in range(2):
        await on_simcord.press(on_simcord.ann, lobby, "+ Computer")
    await on_simcord.press(
        on_simcord.ann, await on_simcord.press(on_simcord.ann, lobby, "Options"), "− Computer"
    )
    assert "host" in (await on_simcord.press(on_simcord.bo, lobby, "+ Computer")).text
    assert await names(on_simcord) == ["Ann", "easy"]


async def test_a_computer_gives_its_seat_to_a_person_at_a_full_table(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy", computers=5)
    await on_simcord.slash(on_simcord.bo, "join")
    assert await names(on_simcord) == ["Ann", "Bo", *["easy"] * 4]


async def test_the_role_of_host_passes_on_and_an_empty_lobby_closes(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", computers=1)
    await on_simcord.slash(on_simcord.bo, "join")
    await on_simcord.press(on_simcord.ann, lobby, "Leave")
    assert "Bo (host)" in on_simcord.board().text
    await on_simcord.slash(on_simcord.bo, "leave")
    assert (await on_simcord.state()).table.status is Status.ENDED
    assert on_simcord.current(lobby).controls == {}


async def test_anyone_seated_may_start_when_the_host_has_gone_quiet(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy")
    await on_simcord.slash(on_simcord.bo, "join")
    await on_simcord.wait(5 * 60)
    await on_simcord.slash(on_simcord.bo, "start")
    table = (await on_simcord.state()).table
    assert (table.status, table.host.name) == (Status.PLAYING, "Bo")


async def test_a_lobby_that_never_starts_expires(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    await on_simcord.wait(29 * 60)
    assert on_simcord.current(lobby).controls
    await on_simcord.wait(61)
    assert "nobody started it" in on_simcord.current(lobby).text
    assert not (await on_simcord.slash(on_simcord.bo, "easypeasy")).is_private


async def test_a_lobby_has_five_buttons_and_promises_one_person_no_clock(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", computers=1)
    assert len(lobby.controls) == 5
    assert "**Casual** · Untimed" in lobby.text
    await on_simcord.slash(on_simcord.bo, "join")
    assert "**Rated** · Live, 90 s a turn" in on_simcord.board().text
    assert "Until a second" not in on_simcord.board().text


@pytest.mark.parametrize("absence", [0, 600])
async def test_an_absent_host_is_pinged_once_when_the_first_joiner_comes(on_simcord, absence):
    await on_simcord.slash(on_simcord.ann, "easypeasy")
    await on_simcord.wait(absence)
    await on_simcord.slash(on_simcord.bo, "join")
    assert len(on_simcord.pings()) == bool(absence)
    await on_simcord.wait(61)
    await on_simcord.slash(on_simcord.bo, "leave")
    await on_simcord.slash(on_simcord.cy, "join")
    await on_simcord.wait(120)
    [ping] = on_simcord.pings()
    assert ping.pinged == [on_simcord.ann.id]
    await on_simcord.press(on_simcord.ann, ping, "Start")
    assert (await on_simcord.state()).game


async def test_a_host_who_is_busy_with_the_lobby_is_not_pinged(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    await on_simcord.slash(on_simcord.bo, "join")
    await on_simcord.press(on_simcord.ann, lobby, "+ Computer")
    await on_simcord.wait(120)
    assert on_simcord.pings() == []


async def test_a_host_who_starts_at_once_is_not_pinged(on_simcord):
    await on_simcord.begin(pace="daily", thread=False)
    await on_simcord.wait(120)
    assert not any("joined" in each.text for each in on_simcord.pings())


@pytest.mark.parametrize("command", ["join", "start", "leave", "hand", "board", "end"])
async def test_a_command_without_a_table_says_how_to_open_one(on_simcord, command):
    answer = await on_simcord.slash(on_simcord.ann, command)
    assert answer.is_private
    assert "/easypeasy opens one" in answer.text


async def test_one_person_sits_at_only_so_many_tables(on_simcord):
    for number in range(limits.TABLES_PER_PERSON):
        await on_simcord.slash(
            on_simcord.ann, "easypeasy", on_simcord.guild.create_text_channel(f"t{number}")
        )
    assert "already sit at 25 tables" in (await on_simcord.slash(on_simcord.ann, "easypeasy")).text
    await on_simcord.slash(on_simcord.bo, "easypeasy")
    assert "already sit at 25 tables" in (await on_simcord.slash(on_simcord.ann, "join")).text


async def test_a_server_has_only_so_many_tables(on_simcord, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_PER_SERVER", 1)
    await on_simcord.slash(
        on_simcord.ann, "easypeasy", on_simcord.guild.create_text_channel("other")
    )
    assert "already has 1 open tables" in (await on_simcord.slash(on_simcord.bo, "easypeasy")).text
