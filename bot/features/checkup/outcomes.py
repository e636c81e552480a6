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
"""A report lists every one of these checks, even those that the run never reached."""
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
    """A fix for a failed check. Its text is `mend-<name>` in the catalogue."""

    name: str
    permission: str | None = None


class Outcome(NamedTuple):
    """The result of one check, which has passed if it has neither a remedy nor an excuse."""

    check: str
    seconds: float | None = None
    answer: str = ""
    """This is Discord's error, worded as in the log."""
    remedy: Remedy | None = None
    excuse: str | None = None
    """This says why the check was skipped. Its text is `untried-<excuse>` in the catalogue."""
    detail: str = ""
    lost_uploads: bool = False
    """This is true if the message arrived and only its picture was refused."""


def completed(outcomes: list[Outcome]) -> list[Outcome]:
    """Add the checks that a failure kept the run from reaching."""
    reached = {each.check for each in outcomes}
    return [*outcomes, *(Outcome(each, excuse="blocked") for each in CHECKS if each not in reached)]


def remedy_for(
    error: Exception, interaction: discord.Interaction, needs: tuple[str, ...]
) -> Remedy:
    """Choose a fix for a failed call. `needs` lists the call's permissions, most basic first."""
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
    # Discord also denies permissions that depend on a missing one, so name only the first.
    lacking = permissions.missing_for(interaction, needs)
    return Remedy("permission", lacking[0]) if lacking else Remedy("let-in")
