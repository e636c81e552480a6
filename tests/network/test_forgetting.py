import asyncio

import pytest

from tests.network.on_loopback import A_WHILE
from tests.process.party import Party


def is_stored(on_loopback, number):
    files = on_loopback.database.parent.glob("games.db*")
    return any(number.to_bytes(8) in path.read_bytes() for path in files)


async def forget(party, user):
    question = (await party.command(user, "forget-me")).message
    await party.discord.click(user, question, "yes:forget:forget").answer()
    await asyncio.sleep(60)


@pytest.mark.parametrize("table", ["left lobby", "running", "finished"])
async def test_a_direct_messages_channel_is_forgotten_with_its_person(on_loopback, table):
    ann = on_loopback.discord.user("Ann")
    party = Party(on_loopback.discord, on_loopback.discord.dm(ann), [ann])
    await party.command(ann, "easypeasy")
    if table != "left lobby":
        await party.command(ann, "start")
    if table != "running":
        await party.leave(ann)
    await asyncio.sleep(A_WHILE)
    assert is_stored(on_loopback, party.channel.id)
    await forget(party, ann)
    assert not is_stored(on_loopback, party.channel.id)
    assert not is_stored(on_loopback, ann.id)


async def test_a_private_game_with_others_keeps_its_channel_until_it_is_over(on_loopback):
    ann, bo = on_loopback.discord.user("Ann"), on_loopback.discord.user("Bo")
    party = Party(on_loopback.discord, on_loopback.discord.group_dm(), [ann, bo])
    await party.begin()
    await forget(party, ann)
    assert is_stored(on_loopback, party.channel.id)
    await party.leave(bo)
    await asyncio.sleep(60)
    assert party.standings()
    assert not is_stored(on_loopback, party.channel.id)
