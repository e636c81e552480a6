import discord

from bot.features.tutorial.lessons import LESSONS
from tests.support.apart import finish


async def invite(on_simcord, **everyone_may):
    guild = on_simcord.env.create_guild()
    closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = guild.create_text_channel("news", overwrites=closed)
    chat = guild.create_text_channel("chat", overwrites=None if everyone_may else closed)
    await on_simcord.env.settle()
    with on_simcord.env._bot_scope():
        on_simcord.bot.dispatch("guild_join", on_simcord.bot.get_guild(guild.id))
    await on_simcord.env.settle()
    return guild, news, chat


async def test_a_new_server_is_greeted_once_where_people_can_play(on_simcord):
    guild, news, chat = await invite(on_simcord, talk=True)
    await on_simcord.restart()
    [hello] = on_simcord.public(chat)
    assert on_simcord.public(news) == []
    assert list(hello.controls.values()) == ["Play", "Tutorial", "Rules", "Post here each morning"]
    assert "Points are bad" in hello.text
    panel = await on_simcord.press(
        guild.add_member(on_simcord.env.create_user("Zed")), hello, "Play"
    )
    assert (panel.is_private, "## ✋" in panel.text) == (True, True)
    assert on_simcord.public(chat) == [hello]


async def test_with_no_such_channel_it_stays_silent(on_simcord):
    _, news, chat = await invite(on_simcord)
    assert on_simcord.public(news) == on_simcord.public(chat) == []


async def test_the_tutorial_ends_in_a_table_against_an_easy_computer(on_simcord):
    screen = await on_simcord.slash(on_simcord.ann, "tutorial")
    for lesson in LESSONS:
        screen = await on_simcord.use(on_simcord.ann, screen, screen.moves[str(lesson.move)])
    assert "scores add up" in screen.text
    assert "Easy bot" in (await on_simcord.press(on_simcord.ann, screen, "Play")).text
    await on_simcord.press(on_simcord.ann, screen, "Play")
    assert on_simcord.sql("SELECT surface FROM tables") == [("panels",)]
    final = await on_simcord.play_in_private(on_simcord.ann)
    assert "## ✋" in (await on_simcord.press(on_simcord.ann, final, "Rematch")).text
    assert on_simcord.public() == []


async def test_one_button_of_the_welcome_turns_the_morning_post_on_for_a_manager(on_simcord):
    guild, _, chat = await invite(on_simcord, talk=True)
    powers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    member = guild.add_member(on_simcord.env.create_user("Zed"))
    manager = guild.add_member(on_simcord.env.create_user("Mia"), roles=[powers])
    await on_simcord.env.settle()
    [hello], label = on_simcord.public(chat), "Post here each morning"
    assert "Manage Server" in (await on_simcord.press(member, hello, label)).text
    await on_simcord.use(manager, await on_simcord.press(manager, hello, label), "zone:Asia/Tokyo")
    await on_simcord.slash(member, "daily", chat)
    await finish(on_simcord, await on_simcord.private_game(member))
    await on_simcord.wait(23 * 3600 + 1)
    assert "🥇 **Zed**" in on_simcord.public(chat)[-1].text
