import discord

from bot.features.tutorial.lessons import LESSONS


async def invite(world, **everyone_may):
    guild = world.env.create_guild()
    closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = guild.create_text_channel("news", overwrites=closed)
    chat = guild.create_text_channel("chat", overwrites=None if everyone_may else closed)
    await world.env.settle()
    with world.env._bot_scope():
        world.bot.dispatch("guild_join", world.bot.get_guild(guild.id))
    await world.env.settle()
    return guild, news, chat


async def test_a_new_server_is_greeted_once_where_people_can_play(world):
    guild, news, chat = await invite(world, talk=True)
    await world.restart()
    [hello] = world.public(chat)
    assert world.public(news) == []
    assert list(hello.controls.values()) == ["Play", "Tutorial", "Rules"]
    panel = await world.press(guild.add_member(world.env.create_user("Zed")), hello, "Play")
    assert (panel.is_private, "## ✋" in panel.text) == (True, True)
    assert world.public(chat) == [hello]


async def test_with_no_such_channel_it_stays_silent(world):
    _, news, chat = await invite(world)
    assert world.public(news) == world.public(chat) == []


async def test_the_tutorial_ends_in_a_table_against_an_easy_computer(world):
    screen = await world.slash(world.ann, "tutorial")
    for lesson in LESSONS:
        screen = await world.use(world.ann, screen, screen.moves[str(lesson.move)])
    assert "scores add up" in screen.text
    assert "Easy bot" in (await world.press(world.ann, screen, "Play")).text
    await world.press(world.ann, screen, "Play")
    assert world.sql("SELECT surface FROM tables") == [("panels",)]
    final = await world.play_in_private(world.ann)
    assert "## ✋" in (await world.press(world.ann, final, "Rematch")).text
    assert world.public() == []
