def new_channel(on_simcord):
    return on_simcord.guild.create_text_channel("more")


def pinged(on_simcord, channel=None):
    return [each.pinged for each in on_simcord.pings(channel)]


async def invites(on_simcord, host, guest):
    """Whether the guest is pinged. The table opens either way."""
    channel = new_channel(on_simcord)
    await on_simcord.slash(host, "easypeasy", channel, invite=guest)
    assert on_simcord.board(channel)
    return pinged(on_simcord, channel) == [[guest.id]]


async def lobby_menu(on_simcord, host):
    channel = new_channel(on_simcord)
    lobby = await on_simcord.slash(host, "easypeasy", channel)
    return await on_simcord.use(host, lobby, lobby.action("options"))


async def choose_role(on_simcord, role_id):
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone="UTC")
    return await on_simcord.use(on_simcord.moderator, page, "call-role", [str(role_id)])


async def test_an_invitation_pings_once_and_its_button_seats_the_guest(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy", invite=on_simcord.bo)
    await on_simcord.restart()
    [ping] = on_simcord.pings()
    assert ping.pinged == [on_simcord.bo.id]
    await on_simcord.press(on_simcord.bo, ping, "Join")
    assert (await on_simcord.state()).table.seat_of(on_simcord.bo.id) == 1


async def test_challenge_on_a_members_menu_does_the_same(on_simcord):
    await on_simcord.ann.context_menu(on_simcord.channel, "Challenge", on_simcord.bo)
    assert on_simcord.board()
    assert pinged(on_simcord) == [[on_simcord.bo.id]]


async def test_nobody_can_be_pestered_with_invitations(on_simcord):
    ann, bo, cy, dana, eli, *_ = on_simcord.people
    got = [await invites(on_simcord, host, bo) for host in (ann, ann, cy, dana, eli)]
    assert got == [True, False, True, True, False]
    await on_simcord.restart(down_for=24 * 3600)
    assert await invites(on_simcord, ann, bo)
    await on_simcord.press(bo, await on_simcord.slash(bo, "preferences"), "Invitations: off")
    assert not await invites(on_simcord, cy, bo)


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


async def test_a_daily_game_of_two_starts_on_acceptance_even_after_a_weekend(on_simcord):
    await on_simcord.slash(
        on_simcord.ann, "easypeasy", pace="daily", thread=False, invite=on_simcord.bo
    )
    await on_simcord.wait(3.5 * 24 * 3600)
    await on_simcord.press(on_simcord.bo, on_simcord.pings()[0], "Join")
    assert (await on_simcord.state()).table.is_running
    assert on_simcord.panel(on_simcord.bo)
    assert pinged(on_simcord) == [[on_simcord.ann.id]]


async def test_a_daily_lobby_does_not_start_without_another_guest_or_for_a_stranger(on_simcord):
    ann, bo, cy, dana, *_ = on_simcord.people
    for guests, joiner in (([bo, cy], bo), ([dana], cy)):
        channel = new_channel(on_simcord)
        for guest in guests:
            await on_simcord.slash(
                ann, "easypeasy", channel, pace="daily", thread=False, invite=guest
            )
        await on_simcord.slash(joiner, "join", channel)
        assert (await on_simcord.state(channel)).game is None
