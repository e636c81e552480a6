import pytest

from bot.ai.levels import Level
from bot.engine.scoring import Length
from bot.tables import limits
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Status


async def names(world):
    return [player.name or player.level for player in (await world.state()).table.players]


async def test_the_opener_is_seated_as_host_of_a_public_lobby(world):
    lobby = await world.slash(world.ann, "easypeasy", length="30-points", peek=True)
    assert not lobby.is_private
    assert [message.id for message in world.public()] == [lobby.id]
    for words in ("Points are bad", "Ann (host)", "Until 30 points", "Peek: on"):
        assert words in lobby.text


async def test_joining_opens_a_panel_that_shows_the_hand_once_the_game_starts(world):
    lobby = await world.slash(world.ann, "easypeasy")
    waiting = await world.press(world.bo, lobby, "Join")
    assert waiting.is_private
    assert "Bo" in world.board().text
    await world.press(world.ann, lobby, "Start")
    assert world.panel(world.bo).id == waiting.id
    assert world.pings() == []


async def test_joining_twice_takes_one_seat_and_leaves_one_panel(world):
    lobby = await world.slash(world.ann, "easypeasy")
    for _ in range(2):
        world.begin_click(world.bo, lobby, lobby.control("Join"))
    await world.env.settle()
    assert await names(world) == ["Ann", "Bo"]
    assert len(world.private(world.bo)) == 1


async def test_a_seventh_person_is_refused(world):
    lobby = await world.slash(world.ann, "easypeasy")
    answers = [await world.press(person, lobby, "Join") for person in world.people[1:]]
    assert "The table is full" in answers[-1].text
    assert len(await names(world)) == 6


async def test_a_second_easypeasy_points_to_the_first(world):
    lobby = await world.slash(world.ann, "easypeasy")
    answer = await world.slash(world.bo, "easypeasy")
    assert answer.is_private
    assert any(part.get("url", "").endswith(f"/{lobby.id}") for part in answer.parts)
    await world.press(world.bo, answer, "Join")
    assert await names(world) == ["Ann", "Bo"]


async def test_only_the_host_starts_and_not_alone(world):
    await world.slash(world.ann, "easypeasy")
    assert "needs two players" in (await world.slash(world.ann, "start")).text
    await world.slash(world.bo, "join")
    assert "Only the table's host" in (await world.slash(world.bo, "start")).text
    await world.slash(world.ann, "start")
    assert "already started" in (await world.slash(world.cy, "join")).text


async def test_the_host_can_change_every_option(world):
    lobby = await world.slash(world.ann, "easypeasy", computers=1)
    for_guests = await world.press(world.bo, lobby, "Options")
    assert "host, Ann, chooses" in for_guests.text
    assert list(for_guests.controls.values()) == ["Rules", "Tutorial", "More…"]
    menu = await world.press(world.ann, lobby, "Options")
    assert "host" in (await world.press(world.bo, menu, "Length: 5 rounds")).text
    labels = ["Length: Until 50 points", "Pace: Untimed", "Computers: Hard", "Language: 日本語"]
    for label in (*labels, "Peek: off", "Game: Casual"):
        menu = await world.press(world.ann, menu, label)
    wanted = Options(Length.FIFTY_POINTS, Pace.UNTIMED, True, True, "ja", Level.HARD, casual=True)
    assert (await world.state()).table.options == wanted
    assert "CPU・強" in world.board().text


async def test_lobby_buttons_add_and_remove_computers(world):
    lobby = await world.slash(world.ann, "easypeasy", level="easy", computers=0)
    for _ in range(2):
        await world.press(world.ann, lobby, "+ Computer")
    await world.press(world.ann, await world.press(world.ann, lobby, "Options"), "− Computer")
    assert "host" in (await world.press(world.bo, lobby, "+ Computer")).text
    assert await names(world) == ["Ann", "easy"]


async def test_a_computer_gives_its_seat_to_a_person_at_a_full_table(world):
    await world.slash(world.ann, "easypeasy", computers=5)
    await world.slash(world.bo, "join")
    assert await names(world) == ["Ann", "Bo", *["easy"] * 4]


async def test_the_role_of_host_passes_on_and_an_empty_lobby_closes(world):
    lobby = await world.slash(world.ann, "easypeasy", computers=1)
    await world.slash(world.bo, "join")
    await world.press(world.ann, lobby, "Leave")
    assert "Bo (host)" in world.board().text
    await world.slash(world.bo, "leave")
    assert (await world.state()).table.status is Status.ENDED
    assert world.current(lobby).controls == {}


async def test_anyone_seated_may_start_when_the_host_has_gone_quiet(world):
    await world.slash(world.ann, "easypeasy")
    await world.slash(world.bo, "join")
    await world.wait(5 * 60)
    await world.slash(world.bo, "start")
    table = (await world.state()).table
    assert (table.status, table.host.name) == (Status.PLAYING, "Bo")


async def test_a_lobby_that_never_starts_expires(world):
    lobby = await world.slash(world.ann, "easypeasy")
    await world.wait(29 * 60)
    assert world.current(lobby).controls
    await world.wait(61)
    assert "nobody started it" in world.current(lobby).text
    assert not (await world.slash(world.bo, "easypeasy")).is_private


async def test_a_lobby_has_five_buttons_and_promises_one_person_no_clock(world):
    lobby = await world.slash(world.ann, "easypeasy", computers=1)
    assert len(lobby.controls) == 5
    assert (
        "Until a second person joins, it would start as a casual game without a clock" in lobby.text
    )
    await world.slash(world.bo, "join")
    assert "**Rated** · Live, 90 s a turn" in world.board().text
    assert "Until a second" not in world.board().text


@pytest.mark.parametrize("absence", [0, 600])
async def test_an_absent_host_is_pinged_once_when_the_first_guest_comes(world, absence):
    await world.slash(world.ann, "easypeasy")
    await world.wait(absence)
    await world.slash(world.bo, "join")
    assert len(world.pings()) == bool(absence)
    await world.wait(61)
    await world.slash(world.bo, "leave")
    await world.slash(world.cy, "join")
    await world.wait(120)
    [ping] = world.pings()
    assert ping.pinged == [world.ann.id]
    await world.press(world.ann, ping, "Start")
    assert (await world.state()).game


async def test_a_host_who_is_busy_with_the_lobby_is_not_pinged(world):
    lobby = await world.slash(world.ann, "easypeasy")
    await world.slash(world.bo, "join")
    await world.press(world.ann, lobby, "+ Computer")
    await world.wait(120)
    assert world.pings() == []


async def test_a_host_who_starts_at_once_is_not_pinged(world):
    await world.begin(pace="daily", thread=False)
    await world.wait(120)
    assert not any("joined" in each.text for each in world.pings())


@pytest.mark.parametrize("command", ["join", "start", "leave", "hand", "board", "end"])
async def test_a_command_without_a_table_says_how_to_open_one(world, command):
    answer = await world.slash(world.ann, command)
    assert answer.is_private
    assert "/easypeasy opens one" in answer.text


async def test_one_person_sits_at_only_so_many_tables(world):
    for number in range(limits.TABLES_PER_PERSON):
        await world.slash(world.ann, "easypeasy", world.guild.create_text_channel(f"t{number}"))
    assert "already sit at 25 tables" in (await world.slash(world.ann, "easypeasy")).text
    await world.slash(world.bo, "easypeasy")
    assert "already sit at 25 tables" in (await world.slash(world.ann, "join")).text


async def test_a_server_has_only_so_many_tables(world, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_PER_SERVER", 1)
    await world.slash(world.ann, "easypeasy", world.guild.create_text_channel("other"))
    assert "already has 1 open tables" in (await world.slash(world.bo, "easypeasy")).text
