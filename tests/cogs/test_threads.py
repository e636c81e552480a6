"""A table in a thread, as its channel sees it."""

import pytest


def line_of(on_simcord):
    posts = on_simcord.backend.messages[on_simcord.channel.id].values()
    [line] = (each for each in posts if "<#" in each.content and not each.is_ephemeral)
    return on_simcord.seen(line)


async def thread_with_a_lobby(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy", thread=True)
    [thread] = on_simcord.channel.threads
    return thread


async def test_the_line_in_the_channel_names_the_players_and_then_the_result(on_simcord):
    thread = await thread_with_a_lobby(on_simcord)
    await on_simcord.press(on_simcord.bo, line_of(on_simcord), "Join")
    await on_simcord.restart()
    await on_simcord.slash(on_simcord.ann, "start", thread)
    line = line_of(on_simcord)
    assert (line.controls, all(e in line.text for e in ("Ann", "Bo", "are playing"))) == ({}, True)
    await on_simcord.slash(on_simcord.bo, "hand", thread)
    game = (await on_simcord.finish(thread)).game
    line = line_of(on_simcord)
    assert all(words in line.text for words in ("🏆", *(f" {each}pt" for each in game.totals)))
    assert "🥇" in (await on_simcord.press(on_simcord.cy, line, "Result")).text


async def test_the_line_of_a_closed_lobby_loses_its_join(on_simcord):
    await on_simcord.confirmed(on_simcord.ann, "end", await thread_with_a_lobby(on_simcord))
    assert ("without a result" in line_of(on_simcord).text, line_of(on_simcord).controls) == (
        True,
        {},
    )


async def test_call_players_pings_the_role_in_the_threads_channel(on_simcord):
    role = on_simcord.guild.create_role("Players")
    page = await on_simcord.slash(on_simcord.moderator, "settings")
    await on_simcord.use(on_simcord.moderator, page, "call-role", [str(role.id)])
    thread = await thread_with_a_lobby(on_simcord)
    options = await on_simcord.press(on_simcord.ann, on_simcord.board(thread), "Options")
    await on_simcord.press(on_simcord.ann, options, "Call players")
    assert f"<@&{role.id}>" in line_of(on_simcord).text
    assert not any("<@&" in each.text for each in on_simcord.public(thread))
    await on_simcord.press(on_simcord.bo, line_of(on_simcord), "Join")
    await on_simcord.slash(on_simcord.ann, "start", thread)
    assert "are playing" in line_of(on_simcord).text


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_game_leaves_a_locked_thread_for_panels_and_pings_in_the_channel(
    on_simcord, is_running
):
    thread = await thread_with_a_lobby(on_simcord)
    await on_simcord.slash(on_simcord.bo, "join", thread)
    await on_simcord.slash(on_simcord.ann, "start", thread)
    if not is_running:
        await on_simcord.stop()
    on_simcord.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    await (on_simcord.env.settle() if is_running else on_simcord.start())
    [moved] = (each for each in on_simcord.pings() if "left its channel" in each.text)
    assert moved.pinged
    assert await on_simcord.private_game(on_simcord.ann)


async def test_a_writer_that_wakes_as_a_game_moves_posts_in_its_new_channel(on_simcord):
    thread = await thread_with_a_lobby(on_simcord)
    await on_simcord.slash(on_simcord.bo, "join", thread)
    await on_simcord.slash(on_simcord.ann, "start", thread)
    live = await on_simcord.bot.display.open_in(thread.id)
    on_simcord.bot.tables.listen(lambda _: live.poke())
    on_simcord.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    await on_simcord.env.settle()
    assert sum("left its channel" in each.text for each in on_simcord.pings()) == 1
