"""The servers, channels and people of tests/data/club-12.db, which the third release wrote.

Each channel is named after what was going on in it when that release was shut down.
"""

from itertools import chain
from types import SimpleNamespace
from unittest.mock import patch

import discord

from tests.support.on_simcord import NAMES

CHANNELS = (
    *("interrupted", "resuming", "slow", "untimed", "solo", "quiet", "paused", "unreached"),
    *("postponed", "came-back", "invited", "rematch", "leavers", "conceded", "unseated"),
    *("forfeit", "duel", "challenge", "closed-duel", "league", "void-league", "live"),
    *("slow-sign-up", "slow-game", "slow-break"),
)
OTHER_SERVERS = "removed", "unavailable"
FIRST_ID = 1_400_000_000_000_000_000


async def club_on(on_simcord):
    """Give simcord the club, with the ids that the database knows."""
    env, backend = on_simcord.env, on_simcord.backend
    numbers = iter(range(FIRST_ID, FIRST_ID + 1000))

    def made(create, *arguments):
        ids = chain([next(numbers)], iter(backend.snowflake, None))
        with patch.object(backend, "snowflake", ids.__next__):
            return create(*arguments)

    users = [made(env.create_user, name) for name in (*NAMES, "Mod")]
    guild = made(env.create_guild)
    powers = discord.Permissions(manage_messages=True, manage_guild=True)
    role = guild.create_role("Moderators", permissions=powers)
    on_simcord.people = [guild.add_member(each) for each in users[:-1]]
    on_simcord.ann, on_simcord.bo, on_simcord.cy, *_ = on_simcord.people
    on_simcord.guild, on_simcord.moderator = guild, guild.add_member(users[-1], roles=[role])
    club = SimpleNamespace(channels={}, abroad={})
    for name in CHANNELS:
        club.channels[name] = made(guild.create_text_channel, name)
    for name in OTHER_SERVERS:
        other = made(env.create_guild)
        club.channels[name] = made(other.create_text_channel, name)
        club.abroad[name] = other, [other.add_member(each) for each in users[:2]]
    for name in ("live", "slow-game", "slow-break"):  # These games are in panels, not in threads.
        on_simcord.deny("create_public_threads", channel=club.channels[name])
    await env.settle()
    return club
