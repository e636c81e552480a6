from bot.tables.model.table import Status
from tests.cogs.test_leaving import standings


async def test_each_who_presses_is_seated_and_the_last_starts_it(world):
    ann, bo, cy = await world.begin(3, length="30-points", peek=True, computers=1, level="easy")
    old, result = (await world.finish()).table, standings(world)
    await world.press(bo, result, "Rematch")
    await world.restart()
    await world.press(ann, result, "Rematch")
    assert world.board().text.count("awaited") == 1
    assert "Cy ⏳ awaited" in world.board().text
    await world.press(cy, result, "Rematch")
    new = (await world.state()).table
    assert (new.options, new.status, new.host.name) == (old.options, Status.PLAYING, "Bo")
    assert sorted(p.name or p.level for p in new.players) == ["Ann", "Bo", "Cy", "easy"]
    assert all(world.panel(each) for each in (ann, bo, cy))
    assert world.pings() == []


async def test_two_presses_at_once_make_one_game(world):
    people = await world.begin()
    await world.finish()
    result = standings(world)
    for person in people:
        world.begin_click(person, result, result.control("Rematch"))
    await world.env.settle()
    assert world.sql("SELECT status FROM tables ORDER BY 1") == [("finished",), ("playing",)]
    assert world.board()


async def test_the_awaited_can_decline_or_be_left_behind(world):
    ann, bo, cy, _ = await world.begin(4)
    await world.finish()
    await world.press(ann, standings(world), "Rematch")
    await world.press(bo, world.board(), "Leave")
    assert "no seat" in (await world.slash(cy, "start")).text
    await world.press(cy, world.board(), "Join")
    await world.press(ann, world.board(), "Start")
    assert sorted(p.name for p in (await world.state()).table.players) == ["Ann", "Cy"]


async def test_a_solo_rematch_starts_at_once_and_an_onlooker_invites_nobody(world):
    await world.begin(1, computers=1)
    await world.finish()
    result = standings(world)
    await world.press(world.ann, result, "Rematch")
    assert (await world.state()).table.status is Status.PLAYING
    assert "has a table already" in (await world.press(world.bo, result, "Rematch")).text
    await world.finish()
    lobby = await world.press(world.bo, result, "Rematch")
    assert "Ann" not in lobby.text


async def test_my_hand_on_an_old_message_leads_to_the_present_table(world):
    await world.begin()
    await world.finish()
    sheet = world.sheets()[0]
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.slash(world.bo, "easypeasy", elsewhere)
    assert f"/{elsewhere.id}" in (await world.press(world.bo, sheet, "My hand")).text
    await world.begin(1, computers=1)
    panel = await world.press(world.ann, sheet, "My hand")
    assert panel.action("refresh") == f"refresh:{(await world.state()).table.id}"


async def test_the_last_answer_starts_it_even_if_it_is_a_no_and_no_leaver_is_awaited(world):
    ann, bo, cy, dana = await world.begin(4)
    await world.confirmed(dana, "leave")
    await world.finish()
    result = standings(world)
    for person in (ann, bo):
        await world.press(person, result, "Rematch")
    await world.wait(120)
    await world.press(cy, world.board(), "Leave")
    table = (await world.state()).table
    assert (table.status, len(table.players), table.notices) == (Status.PLAYING, 2, ())


async def test_whoever_presses_is_seated_even_in_an_onlookers_lobby(world):
    await world.begin()
    await world.finish()
    for person in (world.cy, world.ann):
        await world.press(person, standings(world), "Rematch")
    assert [each.name for each in (await world.state()).table.players] == ["Cy", "Ann"]
