import pytest
from simcord import ChannelHandle

from bot.tables.model.table import Status

DAY = 24 * 3600
BOARD_EDITS = "/channels/*/messages/*"


def thread_in(on_simcord, parent):
    thread = on_simcord.backend.create_thread(parent.id, "a thread", on_simcord.ann.id)
    return ChannelHandle(on_simcord.env, on_simcord.guild, thread)


def statuses(on_simcord):
    return [status for (status,) in on_simcord.sql("SELECT status FROM tables")]


async def chat(on_simcord, lines):
    for _ in range(lines):
        await on_simcord.cy.send(on_simcord.channel, "hello")


@pytest.mark.parametrize("kind", ["thread", "forum post", "voice chat"])
async def test_a_game_in_each_kind_of_channel(on_simcord, kind):
    channel = {
        "thread": lambda: thread_in(on_simcord, on_simcord.channel),
        "forum post": lambda: thread_in(on_simcord, on_simcord.guild.create_forum_channel("forum")),
        "voice chat": lambda: on_simcord.guild.create_voice_channel("voice"),
    }[kind]()
    await on_simcord.begin(2, channel, length="30-points", thread=True)
    await on_simcord.finish(channel)
    assert "🏆" in on_simcord.public(channel)[-1].text


@pytest.mark.parametrize("options", [{"thread": True}, {"pace": "daily"}])
async def test_a_table_can_open_in_a_new_thread(on_simcord, options):
    answer = await on_simcord.slash(on_simcord.ann, "easypeasy", **options)
    [thread] = on_simcord.channel.threads
    assert thread.mention in answer.text
    assert "Ann (host)" in on_simcord.board(thread).text
    [line] = on_simcord.public()
    assert (thread.mention in line.text, list(line.controls.values())) == (True, ["Join"])


async def test_board_posts_the_board_anew_at_the_bottom(on_simcord):
    await on_simcord.begin()
    old = on_simcord.board()
    await on_simcord.slash(on_simcord.cy, "board")
    assert (
        on_simcord.board().id == max(on_simcord.backend.messages[on_simcord.channel.id]) != old.id
    )
    assert on_simcord.board().text == old.text


async def test_a_board_buried_by_chat_comes_back_at_most_once_a_minute(on_simcord):
    await on_simcord.begin(pace="untimed")
    first = on_simcord.board().id
    await chat(on_simcord, 14)
    assert on_simcord.board().id == first
    await chat(on_simcord, 1)
    second = on_simcord.board().id
    await chat(on_simcord, 20)
    assert on_simcord.board().id == second != first
    await on_simcord.wait(61)
    await chat(on_simcord, 1)
    assert on_simcord.board().id != second


@pytest.mark.parametrize("is_missed", [False, True])
async def test_a_deleted_board_is_posted_again(on_simcord, is_missed):
    await on_simcord.begin(pace="untimed")
    old = on_simcord.board()
    if is_missed:
        del on_simcord.backend.messages[on_simcord.channel.id][old.id]
        await on_simcord.move()
    else:
        on_simcord.backend.delete_message(on_simcord.channel.id, old.id)
        await on_simcord.env.settle()
    assert on_simcord.board().id != old.id


@pytest.mark.parametrize("is_missed", [False, True])
@pytest.mark.parametrize("what", ["channel", "thread", "the thread's channel"])
@pytest.mark.parametrize("is_lobby", [False, True])
async def test_a_game_outlives_its_channel_and_a_lobby_goes_with_it(
    on_simcord, what, is_missed, is_lobby
):
    channel = thread_in(on_simcord, on_simcord.channel) if "thread" in what else on_simcord.channel
    general = on_simcord.guild.create_text_channel("general")
    await (
        on_simcord.slash(on_simcord.ann, "easypeasy", channel)
        if is_lobby
        else on_simcord.begin(2, channel)
    )
    if is_missed:
        await on_simcord.stop()
    on_simcord.backend.delete_channel(channel.id if what == "thread" else on_simcord.channel.id)
    if what == "the thread's channel":  # Discord sends no event for the thread, nor does simcord.
        on_simcord.backend.channels.pop(channel.id)
        on_simcord.backend.get_guild(on_simcord.guild.id).thread_ids.remove(channel.id)
    await (on_simcord.restart() if is_missed else on_simcord.env.settle())
    assert statuses(on_simcord) == ["ended" if is_lobby else "playing"]
    if not is_lobby:
        pings = on_simcord.pings(on_simcord.channel if what == "thread" else general)
        [told] = [each for each in pings if "left its channel" in each.text]
        assert sorted(told.pinged) == [on_simcord.ann.id, on_simcord.bo.id]
        panels = [
            await on_simcord.slash(each, "hand", general)
            for each in (on_simcord.ann, on_simcord.bo)
        ]
        assert "Game with Bo" in panels[0].text
        assert sum(bool(each.moves) for each in panels) == 1
        assert "no such table" in (await on_simcord.slash(on_simcord.cy, "hand", general)).text


async def test_an_outage_of_the_server_closes_nothing(on_simcord):
    await on_simcord.begin(pace="untimed")
    on_simcord.backend.emit("GUILD_DELETE", {"id": str(on_simcord.guild.id), "unavailable": True})
    await on_simcord.wait(on_simcord.timing.sweep + 1)
    assert statuses(on_simcord) == ["playing"]
    assert on_simcord.sql("SELECT removed_at FROM guilds") == [(None,)]


async def test_an_archived_thread_is_reopened_by_a_new_board(on_simcord):
    thread = thread_in(on_simcord, on_simcord.channel)
    await on_simcord.begin(2, thread)
    old = on_simcord.board(thread)
    on_simcord.env.inject_error("PATCH", BOARD_EDITS, status=400, code=50083)
    await on_simcord.move(thread)
    assert on_simcord.board(thread).id != old.id
    assert "pointed the arrow" in on_simcord.board(thread).text


@pytest.mark.parametrize(
    ("denied", "options", "named"),
    [
        (["create_public_threads"], {"thread": True}, "Create Public Threads"),
        (["send_messages_in_threads"], {"pace": "daily"}, "Send Messages in Threads"),
    ],
)
async def test_missing_permissions_are_named_before_a_thread_opens(
    on_simcord, denied, options, named
):
    on_simcord.deny(*denied)
    answer = await on_simcord.slash(on_simcord.ann, "easypeasy", **options)
    assert answer.is_private
    assert f"**{named}**" in answer.text
    assert statuses(on_simcord) == []


async def test_without_attach_files_the_board_is_text_alone(on_simcord):
    on_simcord.deny("attach_files")
    await on_simcord.begin()
    assert "**Attach Files**" in on_simcord.private(on_simcord.ann)[0].text
    assert not on_simcord.board().files
    on_simcord.deny()
    await on_simcord.move()
    assert list(on_simcord.board().files) == ["table.png"]


async def test_a_failed_upload_leaves_a_board_of_text(on_simcord):
    await on_simcord.begin()
    assert on_simcord.board().files
    on_simcord.env.inject_error("PATCH", BOARD_EDITS, status=400, code=400001)
    await on_simcord.move()
    assert not on_simcord.board().files
    assert "pointed the arrow" in on_simcord.board().text


async def test_a_game_goes_on_in_public_without_view_channel(
    on_simcord,
):
    await on_simcord.begin()
    on_simcord.deny("view_channel")
    calls = len(on_simcord.env.http_requests)
    await on_simcord.move()
    assert "**View Channel**" in on_simcord.private(on_simcord.ann)[-1].text
    assert (await on_simcord.finish()).table.status is Status.FINISHED
    refused = [
        call for call in on_simcord.env.http_requests[calls:] if call.path.startswith("/channels")
    ]
    assert len(refused) <= 3
    assert "🏆" in on_simcord.public()[-1].text
    assert "🏆" in on_simcord.last_board().text
    assert len(on_simcord.public()) == 2


async def test_a_servers_data_is_deleted_30_days_after_the_bot_is_removed(on_simcord):
    other = on_simcord.env.create_guild()
    stranger = other.add_member(on_simcord.env.create_user("Zed"))
    await on_simcord.slash(stranger, "easypeasy", other.create_text_channel("games"))
    for person in await on_simcord.begin():
        await on_simcord.confirmed(person, "leave")
    on_simcord.backend.remove_guild(on_simcord.guild.id)
    await on_simcord.env.settle()
    await on_simcord.wait(29 * DAY)
    assert on_simcord.sql("SELECT count(*) FROM results") == [(2,)]
    await on_simcord.wait(1.3 * DAY)
    for name in ("results", "tallies", "ratings", "moves", "deals"):
        assert on_simcord.sql(f"SELECT * FROM {name}") == []
    assert on_simcord.sql("SELECT name FROM seats LEFT JOIN names USING (person)") == [("Zed",)]
    assert on_simcord.sql("SELECT id FROM guilds") == [(other.id,)]


async def test_the_bot_stops_calling_a_server_that_removed_it(on_simcord):
    await on_simcord.begin(pace="untimed")
    on_simcord.env.inject_error("PATCH", BOARD_EDITS, status=403, code=50001, times=None)
    on_simcord.backend.remove_guild(on_simcord.guild.id)
    await on_simcord.wait(20 * 60)
    calls = len(on_simcord.env.http_requests)
    await on_simcord.wait(3 * on_simcord.timing.sweep)
    assert {call.path.rpartition("/")[2] for call in on_simcord.env.http_requests[calls:]} == {
        "emojis"
    }
