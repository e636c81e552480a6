"""Channels that the asker may not view, and those of which the bot is told nothing."""

import asyncio

import pytest

from tests.network.evenings import finish_games
from tests.network.on_loopback import A_WHILE, MINUTE
from tests.process.party import Party


async def private_party(on_loopback, is_obfuscated, in_thread=False):
    users = on_loopback.party(2).users
    channel = on_loopback.discord.channel(on_loopback.guild, "secret", readers=tuple(users))
    place = on_loopback.discord.thread(channel) if in_thread else channel
    if is_obfuscated:
        on_loopback.discord.deny(channel, "view_channel")
    await asyncio.sleep(1)
    return Party(on_loopback.discord, place, users)


@pytest.mark.parametrize("is_obfuscated", [False, True])
async def test_only_someone_who_can_view_the_channel_can_be_invited(on_loopback, is_obfuscated):
    party = await private_party(on_loopback, is_obfuscated)
    host, guest = party.users
    await party.command(host, "easypeasy", invite=on_loopback.discord.user("Eli"))
    assert on_loopback.bot.tables.all_open() == []
    await party.command(host, "easypeasy", invite=guest)
    await asyncio.sleep(A_WHILE)
    assert [each.pings for each in on_loopback.pings(party)] == [{guest.id}]


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("is_obfuscated", [False, True])
async def test_tables_names_nobody_in_a_hidden_channel(on_loopback, is_obfuscated, in_thread):
    party = await private_party(on_loopback, is_obfuscated, in_thread)
    host, guest = party.users
    await party.command(host, "easypeasy")
    outside = on_loopback.party(0)
    listed = (await outside.command(on_loopback.discord.user("Eli"), "games")).message.text
    assert host.name not in listed
    assert (f"<#{party.channel.id}>" in listed) is is_obfuscated
    assert host.name in (await party.command(guest, "games")).message.text
    from_outside = (await outside.command(guest, "games")).message.text
    assert f"<#{party.channel.id}>" in from_outside
    assert (host.name in from_outside) is not is_obfuscated


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("is_obfuscated", [False, True])
async def test_a_hidden_channels_game_is_in_no_outsiders_replay_or_export(
    on_loopback, is_obfuscated, in_thread
):
    party = await private_party(on_loopback, is_obfuscated, in_thread)
    ann, bo = party.users
    await party.begin()
    await finish_games(on_loopback)
    outside, manager = on_loopback.party(0), on_loopback.discord.user("Mo", moderator=True)
    hidden = (await outside.command(manager, "replay", player=ann)).message
    assert (hidden.files, bo.name in hidden.text) == ({}, False)
    assert "Games left out" in hidden.text
    exported = await on_loopback.export(manager, on_loopback.channel)
    [file] = exported.files.values()
    assert ann.name.encode() not in file
    assert "Games left out" in exported.text
    assert (await outside.command(bo, "replay", player=ann)).message.files
    readers = party.channel.parent or party.channel
    readers.readers += (manager,)
    await asyncio.sleep(MINUTE)  # A person gets two exports a minute.
    [file] = (await on_loopback.export(manager, party.channel)).files.values()
    assert ann.name.encode() in file
