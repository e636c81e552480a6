"""Each limit is tried at its edge and past it, in raw JSON, since discord.py guards a few."""

import pytest
from discord.http import Route

from tests.loopback.helpers import refused
from tests.loopback.messages import COMPONENTS_V2, SILENT


def text(content="text"):
    return {"type": 10, "content": content}


def button(custom_id="id", **more):
    return {"type": 2, "style": 2, "label": "Go", "custom_id": str(custom_id), **more}


def select(count):
    options = [{"label": "Go", "value": str(n)} for n in range(count)]
    return {"type": 3, "custom_id": "menu", "options": options}


def row(*items):
    return [{"type": 1, "components": items}]


def emoji(name):
    return row(button(emoji={"name": name}))


def container(*items):
    return [{"type": 17, "components": items}]


def command(**more):
    return {"name": "play", "description": "Play", **more}


MESSAGES = [
    ("components: 41", container(*[text()] * 39), container(*[text()] * 40)),
    ("in a row: 6", row(*map(button, range(5))), row(*map(button, range(6)))),
    ("a row of buttons", row(select(1)), row(select(1), button())),
    ("a container cannot", container(text()), container(*container(text()))),
    ("options: 26", row(select(25)), row(select(26))),
    ("used twice", row(button(1)) + row(button(2)), row(button(1)) + row(button(1))),
    ("custom_id: 101", row(button("x" * 100)), row(button("x" * 101))),
    ("label: 81", row(button(label="x" * 80)), row(button(label="x" * 81))),
    ("characters of text", [text("x" * 2000)] * 2, [text("x" * 2000), text("x" * 2001)]),
    ("bytes of text", [text("あ" * 3386)], [text("あ" * 3387)]),
    ("marks", [text("**🍀** " * 99)] * 2, [text("**🍀** " * 100)]),
    ("text: 0", [text()], [text("")]),
    ("emoji", emoji("❤️"), emoji("❤")),
    ("emoji", emoji("⭐"), emoji("★")),
    ("emoji", emoji("⬆️"), emoji("→")),
    ("emoji", emoji("🃏"), emoji("🂠")),
    ("emoji", emoji("1️⃣"), emoji("✓")),
]
BAD_COMMANDS = [
    ("valid name", command(name="Play")),
    ("valid name", command(name="x" * 33)),
    ("valid name", command(name_localizations={"ja": "イージー・ピージー"})),
    ("valid name", command(options=[command(type=3, name_localizations={"ja": "手 札"})])),
    ("description", command(description_localizations={"ja": "あ" * 101})),
    ("unknown locale", command(name_localizations={"jp": "手札"})),
    ("used twice", command(options=[command(type=3)] * 2)),
]


async def test_message_limits(server, client, channel):
    async def send(components, **more):
        route = Route("POST", f"/channels/{channel.id}/messages")
        body = {"flags": COMPONENTS_V2, "components": components, **more}
        await client.http.request(route, json=body)

    for complaint, good, bad in MESSAGES:
        await send(good)
        with refused(50035):
            await send(bad)
        assert complaint in server.counters.violations.pop()
    with refused(50035):
        await send([text()], content="text")
    assert len(server.messages(channel)) == len(MESSAGES)


async def test_one_bad_command_fails_the_whole_sync(server, client, channel, ann):
    good = command(name="hand", name_localizations={"ja": "イージーピージー手札"})
    await client.http.bulk_upsert_global_commands(server.bot.id, [good])
    for complaint, bad in BAD_COMMANDS:
        with refused(50035):
            await client.http.bulk_upsert_global_commands(server.bot.id, [good, bad])
        assert complaint in server.counters.violations.pop()
    with pytest.raises(ValueError, match=r"registered \['hand'\], not 'play'"):
        server.slash(ann, channel, "play")


async def test_a_silent_message_still_mentions_and_other_flags_are_refused(
    server, client, channel, ann
):
    async def send(flags):
        route = Route("POST", f"/channels/{channel.id}/messages")
        body = {"content": f"<@{ann.id}>", "allowed_mentions": {"users": [ann.id]}, "flags": flags}
        await client.http.request(route, json=body)

    await send(0)
    await send(SILENT)
    sent = [(each.pings, each.is_silent) for each in server.messages(channel)]
    assert sent == [({ann.id}, False), ({ann.id}, True)]
    with refused(50035):
        await send(SILENT << 2)
    assert "a flag" in server.counters.violations.pop()
