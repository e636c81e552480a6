"""What a checkup can find, and which remedy a refusal calls for."""

from typing import NamedTuple

import discord

from bot.discord_io import faults, permissions
from bot.discord_io.faults import Code

CHECKS = (
    *("answer", "edit-private", "follow-up", "delete-private", "edit-follow-up", "click"),
    *("faces", "saw-faces", "fullest", "longest", "upload"),
    *("post", "nonce", "edit-post", "saw-picture", "ping", "saw-ping", "delete"),
    *("thread", "post-in-thread", "close-thread"),
)
"""A report accounts for each of these, whether or not the run came to it."""
OF_THE_CHANNEL = CHECKS[CHECKS.index("post") :]
OF_A_THREAD = CHECKS[CHECKS.index("thread") :]
MENDS = {
    Code.THREAD_LOCKED: "locked",
    Code.UPLOADS_BLOCKED: "uploads",
    Code.TOO_MANY_THREADS: "threads",
    Code.BLOCKED_BY_AUTOMOD: "filter",
    Code.NAME_BLOCKED: "filter",
}


class Remedy(NamedTuple):
    """The catalogue words it as `mend-<name>`."""

    name: str
    permission: str | None = None


class Outcome(NamedTuple):
    """What became of one check. It has passed if it has neither a remedy nor an excuse."""

    check: str
    seconds: float | None = None
    answer: str = ""
    """Discord's, in the log's words."""
    remedy: Remedy | None = None
    excuse: str | None = None
    """Why it was not tried. The catalogue words it as `untried-<excuse>`."""
    detail: str = ""
    lost_uploads: bool = False
    """The message arrived, and only its picture was refused."""


def completed(outcomes: list[Outcome]) -> list[Outcome]:
    """Add the checks that a failure kept the run from reaching."""
    reached = {each.check for each in outcomes}
    return [*outcomes, *(Outcome(each, excuse="blocked") for each in CHECKS if each not in reached)]


def remedy_for(
    error: Exception, interaction: discord.Interaction, needs: tuple[str, ...]
) -> Remedy:
    """The call `needs` those permissions, the most basic first."""
    code = faults.code_of(error)
    if faults.is_transient(error):
        return Remedy("again")
    if mend := next((mend for each, mend in MENDS.items() if each == code), None):
        return Remedy(mend)
    if not (needs and faults.is_shut_out(error)):
        return Remedy("report")
    if interaction.guild_id is None:
        return Remedy("direct-message")
    if interaction.client.get_guild(interaction.guild_id) is None:
        return Remedy("invite")
    # Without a basic permission Discord denies those that rest on it, so only the first is sure.
    lacking = permissions.missing_for(interaction, needs)
    return Remedy("permission", lacking[0]) if lacking else Remedy("let-in")
