import pytest
from simcord import ChannelHandle

from bot.tables.model.table import Status

DAY = 24 * 3600
BOARD_EDITS = "/channels/*/messages/*"


def thread_in(world, parent):
    thread = world.backend.create_thread(parent.id, "a thread", world.ann.id)
    return ChannelHandle(world.env, world.guild, thread)


def statuses(world):
    return [status for (status,) in world.sql("SELECT status FROM tables")]


async def chat(world, lines):
    for _ in range(lines):
        await world.cy.send(world.channel, "hello")


@pytest.mark.parametrize("kind", ["thread", "forum post", "voice chat"])
async def test_a_game_in_each_kind_of_channel(world, kind):
    channel = {
        "thread": lambda: thread_in(world, world.channel),
        "forum post": lambda: thread_in(world, world.guild.create_forum_channel("forum")),
        "voice chat": lambda: world.guild.create_voice_channel("voice"),
    }[kind]()
    await world.begin(2, channel, length="30-points", thread=True)
    await world.finish(channel)
    assert "🏆" in world.public(channel)[-1].text


@pytest.mark.parametrize("options", [{"thread": True}, {"pace": "daily"}])
async def test_a_table_can_open_in_a_new_thread(world, options):
    answer = await world.slash(world.ann, "easypeasy", **options)
    [thread] = world.channel.threads
    assert thread.mention in answer.text
    assert "Ann (host)" in world.board(thread).text
    assert world.public() == []


async def test_hand_used_elsewhere_links_to_ones_tables(world):
    await world.begin()
    answer = await world.slash(world.bo, "hand", world.guild.create_text_channel("elsewhere"))
    assert f"https://discord.com/channels/{world.guild.id}/{world.channel.id}" in answer.text


async def test_board_posts_the_board_anew_at_the_bottom(world):
    await world.begin()
    old = world.board()
    await world.slash(world.cy, "board")
    assert world.board().id == max(world.backend.messages[world.channel.id]) != old.id
    assert world.board().text == old.text


async def test_a_board_buried_by_chat_comes_back_at_most_once_a_minute(world):
    await world.begin(pace="untimed")
    first = world.board().id
    await chat(world, 14)
    assert world.board().id == first
    await chat(world, 1)
    second = world.board().id
    await chat(world, 20)
    assert world.board().id == second != first
    await world.wait(61)
    await chat(world, 1)
    assert world.board().id != second


@pytest.mark.parametrize("is_missed", [False, True])
async def test_a_deleted_board_is_posted_again(world, is_missed):
    await world.begin(pace="untimed")
    old = world.board()
    if is_missed:
        del world.backend.messages[world.channel.id][old.id]
        await world.move()
    else:
        world.backend.delete_message(world.channel.id, old.id)
        await world.env.settle()
    assert world.board().id != old.id


@pytest.mark.parametrize("is_missed", [False, True])
@pytest.mark.parametrize("what", ["channel", "thread", "the thread's channel"])
@pytest.mark.parametrize("is_lobby", [False, True])
async def test_a_game_outlives_its_channel_and_a_lobby_goes_with_it(
    world, what, is_missed, is_lobby
):
    channel = thread_in(world, world.channel) if "thread" in what else world.channel
    general = world.guild.create_text_channel("general")
    await (world.slash(world.ann, "easypeasy", channel) if is_lobby else world.begin(2, channel))
    if is_missed:
        await world.stop()
    world.backend.delete_channel(channel.id if what == "thread" else world.channel.id)
    if what == "the thread's channel":  # Discord sends no event for the thread, nor does simcord.
        world.backend.channels.pop(channel.id)
        world.backend.get_guild(world.guild.id).thread_ids.remove(channel.id)
    await (world.restart() if is_missed else world.env.settle())
    assert statuses(world) == ["ended" if is_lobby else "playing"]
    if not is_lobby:
        pings = world.pings(world.channel if what == "thread" else general)
        [told] = [each for each in pings if "left its channel" in each.text]
        assert sorted(told.pinged) == [world.ann.id, world.bo.id]
        panels = [await world.slash(each, "hand", general) for each in (world.ann, world.bo)]
        assert "Game with Bo" in panels[0].text
        assert sum(bool(each.moves) for each in panels) == 1
        assert "no such table" in (await world.slash(world.cy, "hand", general)).text


async def test_an_outage_of_the_server_closes_nothing(world):
    await world.begin(pace="untimed")
    world.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.wait(world.timing.sweep + 1)
    assert statuses(world) == ["playing"]
    assert world.sql("SELECT removed_at FROM guilds") == [(None,)]


async def test_an_archived_thread_is_reopened_by_a_new_board(world):
    thread = thread_in(world, world.channel)
    await world.begin(2, thread)
    old = world.board(thread)
    world.env.inject_error("PATCH", BOARD_EDITS, status=400, code=50083)
    await world.move(thread)
    assert world.board(thread).id != old.id
    assert "pointed the arrow" in world.board(thread).text


@pytest.mark.parametrize(
    ("denied", "options", "named"),
    [
        (["create_public_threads"], {"thread": True}, "Create Public Threads"),
        (["send_messages_in_threads"], {"pace": "daily"}, "Send Messages in Threads"),
    ],
)
async def test_missing_permissions_are_named_before_a_thread_opens(world, denied, options, named):
    world.deny(*denied)
    answer = await world.slash(world.ann, "easypeasy", **options)
    assert answer.is_private
    assert f"**{named}**" in answer.text
    assert statuses(world) == []


async def test_without_attach_files_the_board_is_text_alone(world):
    world.deny("attach_files")
    await world.begin()
    assert "**Attach Files**" in world.private(world.ann)[0].text
    assert not world.board().files
    world.deny()
    await world.move()
    assert list(world.board().files) == ["table.png"]


async def test_a_failed_upload_leaves_a_board_of_text(world):
    await world.begin()
    assert world.board().files
    world.env.inject_error("PATCH", BOARD_EDITS, status=400, code=400001)
    await world.move()
    assert not world.board().files
    assert "pointed the arrow" in world.board().text


async def test_a_game_goes_on_in_public_without_view_channel(
    world,
):
    await world.begin()
    world.deny("view_channel")
    calls = len(world.env.http_requests)
    await world.move()
    assert "**View Channel**" in world.private(world.ann)[-1].text
    assert (await world.finish()).table.status is Status.FINISHED
    refused = [
        call for call in world.env.http_requests[calls:] if call.path.startswith("/channels")
    ]
    assert len(refused) <= 3
    assert "🏆" in world.public()[-1].text
    assert "🏆" in world.last_board().text
    assert len(world.public()) == 1 + 3 + 1


async def test_a_servers_data_is_deleted_30_days_after_the_bot_is_removed(world):
    other = world.env.create_guild()
    stranger = other.add_member(world.env.create_user("Zed"))
    await world.slash(stranger, "easypeasy", other.create_text_channel("games"))
    for person in await world.begin():
        await world.confirmed(person, "leave")
    world.backend.remove_guild(world.guild.id)
    await world.env.settle()
    await world.wait(29 * DAY)
    assert world.sql("SELECT count(*) FROM results") == [(2,)]
    await world.wait(1.3 * DAY)
    for name in ("results", "tallies", "ratings", "moves", "deals"):
        assert world.sql(f"SELECT * FROM {name}") == []
    assert world.sql("SELECT name FROM seats LEFT JOIN names USING (person)") == [("Zed",)]
    assert world.sql("SELECT id FROM guilds") == [(other.id,)]


async def test_the_bot_stops_calling_a_server_that_removed_it(world):
    await world.begin(pace="untimed")
    world.env.inject_error("PATCH", BOARD_EDITS, status=403, code=50001, times=None)
    world.backend.remove_guild(world.guild.id)
    await world.wait(20 * 60)
    calls = len(world.env.http_requests)
    await world.wait(3 * world.timing.sweep)
    assert {call.path.rpartition("/")[2] for call in world.env.http_requests[calls:]} == {"emojis"}
