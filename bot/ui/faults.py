"""Telling Discord's failures apart."""

import aiohttp
import discord

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
ALREADY_ANSWERED = 40060
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
TOO_MANY_OLD_EDITS = 30046
DEAD_TOKEN = (10015, 50027)

DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a call to Discord may raise. OSError includes TimeoutError."""


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_transient(error: BaseException) -> bool:
    """Whether trying again can help. Repeating a 401, 403 or 404 gets the host's address banned."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500 or error.code == TOO_MANY_OLD_EDITS
    return isinstance(error, DISCORD_ERRORS)


def is_denied(error: BaseException) -> bool:
    """A permission that may come back."""
    return isinstance(error, discord.Forbidden) or code_of(error) == THREAD_LOCKED


def may_be_the_upload(error: BaseException) -> bool:
    """Whether the same message might go through without its files."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 403, 413)
        and error.code not in (ALREADY_ANSWERED, THREAD_ARCHIVED, THREAD_LOCKED, TOO_MANY_OLD_EDITS)
    )


def describe(error: BaseException) -> str:
    """For the log. The error's own text can hold a URL with a token, or echo a hand."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
