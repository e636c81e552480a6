from bot.tables.model.table import Status
from tests.cogs.test_leaving import standings


async def test_each_who_presses_is_seated_and_the_last_starts_it(on_simcord):
    ann, bo, cy = await on_simcord.begin(
        3, length="30-points", peek=True, computers=1, level="easy"
    )
    old, result = (await on_simcord.finish()).table, standings(on_simcord)
    await on_simcord.press(bo, result, "Rematch")
    await on_simcord.restart()
    await on_simcord.press(ann, result, "Rematch")
    assert on_simcord.board().text.count("awaited") == 1
    assert f"<@{cy.id}> ⏳ awaited" in on_simcord.board().text
    await on_simcord.press(cy, result, "Rematch")
    new = (await on_simcord.state()).table
    assert (new.options, new.status, new.host.name) == (old.options, Status.PLAYING, "Bo")
    assert sorted(p.name or p.level for p in new.players) == ["Ann", "Bo", "Cy", "easy"]
    assert all(on_simcord.panel(each) for each in (ann, bo, cy))
    assert on_simcord.pings() == []


async def test_two_presses_at_once_make_one_game(on_simcord):
    people = await on_simcord.begin()
    await on_simcord.finish()
    result = standings(on_simcord)
    for person in people:
        on_simcord.begin_click(person, result, result.control("Rematch"))
    await on_simcord.env.settle()
    assert on_simcord.sql("SELECT status FROM tables ORDER BY 1") == [("finished",), ("playing",)]
    assert on_simcord.board()


async def test_the_awaited_can_decline_or_be_left_behind(on_simcord):
    ann, bo, cy, _ = await on_simcord.begin(4)
    await on_simcord.finish()
    await on_simcord.press(ann, standings(on_simcord), "Rematch")
    await on_simcord.press(bo, on_simcord.board(), "Leave")
    assert "no seat" in (await on_simcord.slash(cy, "start")).text
    await on_simcord.press(cy, on_simcord.board(), "Join")
    await on_simcord.press(ann, on_simcord.board(), "Start")
    assert sorted(p.name for p in (await on_simcord.state()).table.players) == ["Ann", "Cy"]


async def test_a_solo_rematch_starts_at_once_and_an_onlooker_invites_nobody(on_simcord):
    await on_simcord.begin(1, computers=1)
    await on_simcord.finish()
    result = standings(on_simcord)
    await on_simcord.press(on_simcord.ann, result, "Rematch")
    assert (await on_simcord.state()).table.status is Status.PLAYING
    assert "has a table already" in (await on_simcord.press(on_simcord.bo, result, "Rematch")).text
    await on_simcord.finish()
    lobby = await on_simcord.press(on_simcord.bo, result, "Rematch")
    assert "Ann" not in lobby.text


async def test_my_hand_on_an_old_message_shows_how_that_game_ended(on_simcord):
    await on_simcord.begin()
    old = on_simcord.board()
    await on_simcord.finish()
    elsewhere = on_simcord.guild.create_text_channel("elsewhere")
    await on_simcord.slash(on_simcord.bo, "easypeasy", elsewhere)
    await on_simcord.begin(1, computers=1)
    for person in (on_simcord.ann, on_simcord.bo):
        panel = await on_simcord.press(person, old, "My hand")
        assert (panel.action("refresh")[8:], "wins!" in panel.text) == (
            old.action("hand")[5:],
            True,
        )


async def test_the_last_answer_starts_it_even_if_it_is_a_no_and_no_leaver_is_awaited(on_simcord):
    ann, bo, cy, dana = await on_simcord.begin(4)
    await on_simcord.confirmed(dana, "leave")
    await on_simcord.finish()
    result = standings(on_simcord)
    for person in (ann, bo):
        await on_simcord.press(person, result, "Rematch")
    await on_simcord.wait(120)
    await on_simcord.press(cy, on_simcord.board(), "Leave")
    table = (await on_simcord.state()).table
    assert (table.status, len(table.players), on_simcord.pings()) == (Status.PLAYING, 2, [])


async def test_whoever_presses_is_seated_even_in_an_onlookers_lobby(on_simcord):
    await on_simcord.begin()
    await on_simcord.finish()
    for person in (on_simcord.cy, on_simcord.ann):
        await on_simcord.press(person, standings(on_simcord), "Rematch")
    assert [each.name for each in (await on_simcord.state()).table.players] == ["Cy", "Ann"]


async def test_a_rematch_pings_the_others_once_and_waits_in_their_games(on_simcord):
    ann, bo, cy, dana = await on_simcord.begin(4)
    await on_simcord.press(dana, await on_simcord.slash(dana, "preferences"), "Invitations: off")
    await on_simcord.finish()
    result = standings(on_simcord)
    await on_simcord.press(ann, result, "Rematch")
    assert f"taking no invitations: <@{dana.id}>" in on_simcord.private(ann)[-1].text
    await on_simcord.restart()
    [ping] = on_simcord.pings()
    assert sorted(ping.pinged) == [bo.id, cy.id]
    assert "Ann wants a rematch" in (await on_simcord.slash(cy, "games")).text
    assert "Ann wants a rematch" not in (await on_simcord.slash(dana, "games")).text
    await on_simcord.press(bo, ping, "Join")
    assert (await on_simcord.state()).table.invited_ids == [cy.id]


async def test_opening_the_same_rematch_again_pings_nobody(on_simcord):
    await on_simcord.begin()
    await on_simcord.finish()
    result, counts = standings(on_simcord), []
    for _ in range(2):
        await on_simcord.press(on_simcord.ann, result, "Rematch")
        counts.append(len(on_simcord.pings()))
        await on_simcord.slash(on_simcord.ann, "leave")
        await on_simcord.restart()
    assert counts == [1, 0]
    await on_simcord.press(on_simcord.bo, result, "Rematch")
    assert [each.pinged for each in on_simcord.pings()] == [[on_simcord.ann.id]]


async def test_a_live_rematch_that_is_accepted_late_calls_its_host_and_waits(on_simcord):
    ann, bo = await on_simcord.begin()
    await on_simcord.finish()
    result = standings(on_simcord)
    await on_simcord.press(ann, result, "Rematch")
    await on_simcord.wait(28 * 60)
    await on_simcord.press(bo, result, "Rematch")
    assert (await on_simcord.state()).table.status is Status.LOBBY
    [ping] = on_simcord.pings()
    await on_simcord.press(ann, ping, "Start")
    assert (await on_simcord.state()).table.status is Status.PLAYING


async def rematch_of(on_simcord, people):
    await on_simcord.begin(people)
    await on_simcord.finish()
    await on_simcord.press(on_simcord.ann, standings(on_simcord), "Rematch")
    [ping] = on_simcord.pings()
    return ping


async def test_a_rematch_starts_once_the_last_has_declined_on_its_ping(on_simcord):
    ping = await rematch_of(on_simcord, 3)
    await on_simcord.press(on_simcord.bo, ping, "Join")
    await on_simcord.press(on_simcord.cy, ping, "Decline")
    table = (await on_simcord.state()).table
    assert (table.is_running, {each.name for each in table.players}) == (True, {"Ann", "Bo"})
    assert on_simcord.current(ping) is None


async def test_a_declined_rematch_of_two_says_so_and_starts_no_game(on_simcord):
    await on_simcord.press(on_simcord.bo, await rematch_of(on_simcord, 2), "Decline")
    assert "1 declined" in on_simcord.board().text
    assert (await on_simcord.state()).table.status is Status.LOBBY


async def test_a_withdrawn_rematch_is_one_quiet_line_from_which_its_sender_is_blocked(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    await on_simcord.press(ann, await rematch_of(on_simcord, 3), "Withdraw")
    [line] = [each for each in on_simcord.public() if "withdrawn" in each.text]
    assert (on_simcord.pings(), f"<@{cy.id}>" in line.text) == ([], True)
    await on_simcord.press(bo, line, "Not from this person again")
    await on_simcord.slash(ann, "leave")
    await on_simcord.press(ann, standings(on_simcord), "Rematch")
    assert (await on_simcord.state()).table.invited_ids == [cy.id]


async def test_a_reminder_that_could_notify_nobody_leaves_the_invitation_standing(on_simcord):
    ping = await rematch_of(on_simcord, 3)
    await on_simcord.press(on_simcord.bo, ping, "Join")
    await on_simcord.wait(16 * 60)
    assert [each.id for each in on_simcord.public() if "Decline" in each.controls.values()] == [
        ping.id
    ]


async def test_a_slow_rematch_reminds_only_the_undecided_and_tells_of_a_refusal(on_simcord):
    ann, bo, cy = await on_simcord.begin(3, pace="daily", thread=False)
    await on_simcord.finish()
    await on_simcord.press(ann, standings(on_simcord), "Rematch")
    await on_simcord.press(bo, on_simcord.pings()[-1], "Decline")
    assert (on_simcord.pings()[-1].pinged, "declined" in on_simcord.pings()[-1].text) == (
        [ann.id],
        True,
    )
    await on_simcord.wait(3 * 24 * 3600 + 60)
    assert [each.pinged for each in on_simcord.pings() if "runs out" in each.text] == [[cy.id]]


async def test_rematch_joins_no_lobby_but_that_games_own(on_simcord):
    await on_simcord.begin()
    await on_simcord.finish()
    result = standings(on_simcord)
    await on_simcord.slash(on_simcord.cy, "easypeasy")
    assert "has a table already" in (await on_simcord.press(on_simcord.ann, result, "Rematch")).text
    assert [each.name for each in (await on_simcord.state()).table.players] == ["Cy"]
