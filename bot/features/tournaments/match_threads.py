"""The thread in which a tournament's match is played."""

import discord

from bot.core.client import EasyPeasy
from bot.discord_io import faults
from bot.discord_io.faults import Code
from bot.discord_io.threads import FOR_AN_EVENING
from bot.features.tournaments.model import Match, Tournament, Trouble
from bot.infra.text.catalogue import language

NAME_MARK = 4
"""A thread's name ends with this many characters of the table's id, to make the name unique."""


async def thread_for(
    bot: EasyPeasy, channel: discord.TextChannel, tournament: Tournament, match: Match
) -> int | Trouble:
    """Return the thread's id, or why it has none. A filtered name is retried with a plain one."""
    say, number = language(tournament.options.language), tournament.current.index(match) + 1
    rights = channel.permissions_for(channel.guild.me)
    if not (rights.create_public_threads and rights.send_messages_in_threads):
        return Trouble.NO_PERMISSION
    for title in (tournament.name, say("game-name")):
        name = say("tournament-thread", name=title, game=match.game, table=number)
        name += f" ({match.table_id[:NAME_MARK]})"
        if unheard_of := _made_before(channel, name):
            return unheard_of.id
        try:
            return await bot.threads.open(channel, name, FOR_AN_EVENING)
        except discord.RateLimited:
            return Trouble.NO_THREAD
        except discord.HTTPException as error:
            if faults.is_transient(error):
                raise
            bot.sender.report("A tournament's thread was refused", error, is_harmless=True)
            if error.code == Code.TOO_MANY_THREADS:
                return Trouble.TOO_MANY_THREADS
            if faults.is_shut_out(error):
                return Trouble.NO_PERMISSION
    return Trouble.NO_THREAD


def _made_before(channel: discord.TextChannel, name: str) -> discord.Thread | None:
    """Find a thread whose creation got no reply, by its name, since threads have no nonce."""
    ours = (each for each in channel.threads if each.owner_id == channel.guild.me.id)
    return next((each for each in ours if each.name == name), None)
