import pytest

from tests.cogs.test_stops import pause

HOUR, DAY = 3600, 24 * 3600
BLOCK = "Not from this person again"


def new_channel(on_simcord):
    return on_simcord.guild.create_text_channel("more")


def pinged(on_simcord, channel=None):
    return [each.pinged for each in on_simcord.pings(channel)]


async def invites(on_simcord, host, invitee):
    """Invite the person to a new table, and tell whether that notified them."""
    channel = new_channel(on_simcord)
    await on_simcord.slash(host, "easypeasy", channel, invite=invitee)
    assert f"<@{invitee.id}>" in post_about(on_simcord, "invites you", channel).text
    return pinged(on_simcord, channel) == [[invitee.id]]


def post_about(on_simcord, words, channel=None):
    [post] = (each for each in on_simcord.public(channel) if words in each.text)
    return post


async def ann_invites_bo(on_simcord, **options):
    await on_simcord.slash(on_simcord.ann, "easypeasy", invite=on_simcord.bo, **options)
    return post_about(on_simcord, "invites you")


async def is_listed_for(on_simcord, person):
    return "invites you" in (await on_simcord.slash(person, "games")).text


async def is_turned_away(on_simcord, host, invitee):
    """Invite the person, and tell whether the host was refused with nothing posted."""
    channel = new_channel(on_simcord)
    answer = await on_simcord.slash(host, "easypeasy", channel, invite=invitee)
    return "taking no invitations" in answer.text and on_simcord.public(channel) == []


async def lobby_menu(on_simcord, host):
    channel = new_channel(on_simcord)
    lobby = await on_simcord.slash(host, "easypeasy", channel)
    return await on_simcord.use(host, lobby, lobby.action("options"))


async def choose_role(on_simcord, role_id):
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone="UTC")
    return await on_simcord.use(on_simcord.moderator, page, "call-role", [str(role_id)])


async def test_an_invitation_pings_once_and_its_button_seats_the_invitee(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy", invite=on_simcord.bo)
    await on_simcord.restart()
    [ping] = on_simcord.pings()
    assert ping.pinged == [on_simcord.bo.id]
    await on_simcord.press(on_simcord.bo, ping, "Join")
    assert (await on_simcord.state()).table.seat_of(on_simcord.bo.id) == 1


async def test_the_members_menu_says_that_it_invites_to_a_table(on_simcord):
    await on_simcord.ann.context_menu(on_simcord.channel, "Invite to a table", on_simcord.bo)
    assert on_simcord.board()
    assert pinged(on_simcord) == [[on_simcord.bo.id]]


async def test_one_person_notifies_another_once_an_hour(on_simcord):
    ann, bo, cy, dana, eli, *_ = on_simcord.people
    got = [await invites(on_simcord, host, bo) for host in (ann, ann, cy, dana, eli)]
    assert got == [True, False, True, True, True]
    assert await invites(on_simcord, ann, cy)
    await on_simcord.restart(down_for=HOUR - 60)
    assert not await invites(on_simcord, ann, bo)
    await on_simcord.wait(61)
    assert await invites(on_simcord, ann, bo)


async def test_calls_to_resume_share_the_hour_with_invitations(on_simcord):
    ann, bo = people = await on_simcord.begin()
    await pause(on_simcord, people)
    assert await invites(on_simcord, ann, bo)
    calls = []
    for minutes in (61, 11, 0):
        await on_simcord.press(ann, on_simcord.board(), "Resume")
        calls.append(post_about(on_simcord, "pressed Resume, and"))
        await on_simcord.wait(minutes * 60)
    assert [each.pinged for each in calls[:2]] == [[], [bo.id]]
    assert calls[2].id == calls[1].id  # A third call could notify nobody, so the second stays.
    assert not await invites(on_simcord, ann, bo)


async def test_an_invitation_reminds_once_and_then_runs_out(on_simcord):
    bo, ping = on_simcord.bo, await ann_invites_bo(on_simcord)
    await on_simcord.wait(12 * HOUR - 60)
    assert [each.id for each in on_simcord.pings()] == [ping.id]
    await on_simcord.wait(120)
    [reminder] = on_simcord.pings()
    assert (reminder.pinged, "runs out" in reminder.text) == ([bo.id], True)
    assert list(reminder.controls.values()) == ["Join", "Decline", "Withdraw"]
    await on_simcord.restart()
    await on_simcord.wait(12 * HOUR - 120)
    assert [each.id for each in on_simcord.pings()] == [reminder.id]
    await on_simcord.wait(120)
    assert (on_simcord.pings(), await is_listed_for(on_simcord, bo)) == ([], False)
    assert "no longer open" in (await on_simcord.press(bo, reminder, "Decline")).text


async def test_declining_tells_the_sender_once_and_leaves_the_lobby_open(on_simcord):
    ann, bo, ping = on_simcord.ann, on_simcord.bo, await ann_invites_bo(on_simcord)
    assert "You have declined" in (await on_simcord.press(bo, ping, "Decline")).text
    assert "no longer open" in (await on_simcord.press(bo, ping, "Decline")).text
    await on_simcord.restart()
    assert "1 declined" in on_simcord.board().text
    await on_simcord.wait(20 * 60)
    assert (pinged(on_simcord), await is_listed_for(on_simcord, bo)) == ([[ann.id]], False)
    await on_simcord.press(bo, on_simcord.board(), "Join")
    assert (await on_simcord.state()).table.seat_of(bo.id) == 1
    assert "declined" not in on_simcord.board().text


async def test_only_its_two_people_can_end_an_invitation(on_simcord):
    ping, before = await ann_invites_bo(on_simcord), await on_simcord.state()
    for person in (on_simcord.ann, on_simcord.cy):
        assert "for someone else" in (await on_simcord.press(person, ping, "Decline")).text
        block = f"block:{before.table.id}"
        assert "for someone else" in (await on_simcord.use(person, ping, block)).text
    for person in (on_simcord.bo, on_simcord.cy):
        assert "Only whoever sent" in (await on_simcord.press(person, ping, "Withdraw")).text
    assert (await on_simcord.state(), on_simcord.sql("SELECT * FROM blocks")) == (before, [])


async def test_withdraw_on_a_ping_ends_that_invitation_and_on_the_panel_all(on_simcord):
    ann, ping = on_simcord.ann, await ann_invites_bo(on_simcord)
    _, _, cy, dana, *_ = on_simcord.people
    for person in (cy, dana):
        await on_simcord.slash(ann, "easypeasy", invite=person)
    await on_simcord.press(ann, ping, "Withdraw")
    assert pinged(on_simcord) == [[cy.id], [dana.id]]
    assert "no longer open" in (await on_simcord.press(ann, ping, "Withdraw")).text
    await on_simcord.press(ann, await on_simcord.slash(ann, "hand"), "Withdraw")
    assert (pinged(on_simcord), "awaited" in on_simcord.board().text) == ([], False)


@pytest.mark.parametrize("how", ["Withdraw", "leave", "end"])
async def test_a_withdrawn_invitation_notifies_nobody_and_still_lets_its_person_block(
    on_simcord, how
):
    ann, bo, ping = on_simcord.ann, on_simcord.bo, await ann_invites_bo(on_simcord)
    if how == "Withdraw":
        await on_simcord.press(ann, ping, how)
    else:
        await (on_simcord.slash if how == "leave" else on_simcord.confirmed)(ann, how)
    assert (on_simcord.pings(), await is_listed_for(on_simcord, bo)) == ([], False)
    await on_simcord.restart(down_for=DAY)
    answer = await on_simcord.press(bo, post_about(on_simcord, "was withdrawn"), BLOCK)
    assert answer.is_private
    assert await is_turned_away(on_simcord, ann, bo)


async def test_with_invitations_off_the_sender_is_told_and_nothing_is_posted_or_listed(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    await on_simcord.press(bo, await on_simcord.slash(bo, "preferences"), "Invitations: off")
    assert await is_turned_away(on_simcord, ann, bo)
    assert on_simcord.sql("SELECT * FROM tables") == []
    await on_simcord.slash(ann, "easypeasy")
    assert "taking no invitations" in (await on_simcord.slash(ann, "easypeasy", invite=bo)).text
    assert (len(on_simcord.public()), await is_listed_for(on_simcord, bo)) == (1, False)


async def test_turning_invitations_off_while_a_thread_is_suggested_is_respected(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    await on_simcord.slash(on_simcord.cy, "easypeasy")
    suggestion = await on_simcord.slash(ann, "easypeasy", invite=bo)
    await on_simcord.press(bo, await on_simcord.slash(bo, "preferences"), "Invitations: off")
    answer = await on_simcord.press(ann, suggestion, "Open mine in a thread")
    assert ("taking no invitations" in answer.text, on_simcord.channel.threads) == (True, [])


async def test_a_block_stops_one_sender_until_preferences_undoes_it(on_simcord):
    ann, bo, ping = on_simcord.ann, on_simcord.bo, await ann_invites_bo(on_simcord)
    await on_simcord.press(bo, await on_simcord.press(bo, ping, "Decline"), BLOCK)
    await on_simcord.restart(down_for=2 * HOUR)
    assert await is_turned_away(on_simcord, ann, bo)
    assert await invites(on_simcord, on_simcord.cy, bo)
    assert await invites(on_simcord, bo, ann)
    menu = await on_simcord.slash(bo, "preferences")
    assert "Ann" not in (await on_simcord.press(bo, menu, "Ann")).controls.values()
    assert await invites(on_simcord, ann, bo)


async def test_a_block_also_hides_the_senders_other_invitations(on_simcord):
    bo, ping = on_simcord.bo, await ann_invites_bo(on_simcord)
    other = new_channel(on_simcord)
    await on_simcord.slash(on_simcord.ann, "easypeasy", other, invite=bo)
    await on_simcord.press(bo, await on_simcord.press(bo, ping, "Decline"), BLOCK)
    assert not await is_listed_for(on_simcord, bo)
    await on_simcord.wait(13 * HOUR)
    assert pinged(on_simcord, other) == []


async def test_an_invitation_keeps_a_seat_and_is_not_sent_twice(on_simcord):
    ann, bo, *others = on_simcord.people
    ping = await ann_invites_bo(on_simcord)
    assert "already" in (await on_simcord.slash(ann, "easypeasy", invite=bo)).text
    for person in others:
        await on_simcord.slash(person, "join")
    assert "every seat" in (await on_simcord.slash(ann, "easypeasy", invite=others[-1])).text
    await on_simcord.press(bo, ping, "Join")
    assert (await on_simcord.state()).table.expected_ids[-1] == bo.id


async def test_starting_without_the_invitee_ends_their_invitation(on_simcord):
    ping = await ann_invites_bo(on_simcord, computers=1)
    await on_simcord.slash(on_simcord.ann, "start")
    assert on_simcord.current(ping) is None
    assert not await is_listed_for(on_simcord, on_simcord.bo)


@pytest.mark.parametrize("who", ["ann", "bo"])
@pytest.mark.parametrize("has_blocked", [False, True])
async def test_forgetting_the_sender_or_the_invitee_leaves_no_trace(on_simcord, who, has_blocked):
    person, bo = getattr(on_simcord, who), on_simcord.bo
    ping = await ann_invites_bo(on_simcord)
    await on_simcord.slash(on_simcord.cy, "join")
    if has_blocked:
        await on_simcord.press(bo, await on_simcord.press(bo, ping, "Decline"), BLOCK)
    await on_simcord.confirmed(person, "forget-me")
    assert (on_simcord.current(ping), on_simcord.sql("SELECT * FROM blocks")) == (None, [])
    assert str(person.id) not in on_simcord.board().text
    await on_simcord.wait(2 * DAY)
    stored = b"".join(path.read_bytes() for path in on_simcord.database.parent.glob("games.db*"))
    assert person.id.to_bytes(8) not in stored
    assert not await is_listed_for(on_simcord, bo)


async def test_inviting_oneself_opens_nothing(on_simcord):
    answer = await on_simcord.slash(on_simcord.ann, "easypeasy", invite=on_simcord.ann)
    assert "only another person" in answer.text
    assert on_simcord.public() == []


async def test_call_players_pings_the_chosen_role_once_in_ten_minutes(on_simcord):
    menu = await lobby_menu(on_simcord, on_simcord.ann)
    assert "Call players" not in menu.controls.values()
    role = on_simcord.guild.create_role("Players", mentionable=True)
    await choose_role(on_simcord, role.id)
    anns, bos = [await lobby_menu(on_simcord, each) for each in on_simcord.people[:2]]
    assert (await on_simcord.use(on_simcord.cy, anns, anns.action("call"))).is_private
    call = await on_simcord.press(on_simcord.ann, anns, "Call players")
    assert not call.is_private
    assert call.payload["mention_roles"] == [str(role.id)]
    await on_simcord.restart(down_for=9 * 60)
    assert "called again" in (await on_simcord.press(on_simcord.bo, bos, "Call players")).text
    await on_simcord.wait(61)
    assert (
        "calls players once" in (await on_simcord.press(on_simcord.ann, anns, "Call players")).text
    )
    assert not (await on_simcord.press(on_simcord.bo, bos, "Call players")).is_private


async def test_everyone_is_no_role_to_call(on_simcord):
    await choose_role(on_simcord, on_simcord.guild.id)
    menu = await lobby_menu(on_simcord, on_simcord.ann)
    assert "Call players" not in menu.controls.values()


async def test_an_invitation_waits_and_an_accepted_one_does_not_expire_in_silence(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    await on_simcord.slash(ann, "easypeasy", invite=bo)
    await on_simcord.wait(23 * 3600)
    await on_simcord.press(bo, on_simcord.pings()[0], "Join")
    await on_simcord.wait(23 * 3600)
    assert pinged(on_simcord) == [[ann.id]]
    await on_simcord.wait(2 * 3600)
    [last] = on_simcord.pings()
    assert (sorted(last.pinged), "has closed" in last.text) == ([ann.id, bo.id], True)


async def test_a_slow_game_of_two_starts_on_acceptance_even_after_a_weekend(on_simcord):
    await on_simcord.slash(
        on_simcord.ann, "easypeasy", pace="daily", thread=False, invite=on_simcord.bo
    )
    await on_simcord.wait(3.5 * 24 * 3600)
    await on_simcord.press(on_simcord.bo, on_simcord.pings()[0], "Join")
    assert (await on_simcord.state()).table.is_running
    assert on_simcord.panel(on_simcord.bo)
    assert pinged(on_simcord) == [[on_simcord.ann.id]]


async def test_a_slow_lobby_does_not_start_without_another_invitee_or_for_a_stranger(on_simcord):
    ann, bo, cy, dana, *_ = on_simcord.people
    for invitees, joiner in (([bo, cy], bo), ([dana], cy)):
        channel = new_channel(on_simcord)
        for invitee in invitees:
            await on_simcord.slash(
                ann, "easypeasy", channel, pace="daily", thread=False, invite=invitee
            )
        await on_simcord.slash(joiner, "join", channel)
        assert (await on_simcord.state(channel)).game is None
