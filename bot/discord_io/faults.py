"""Telling Discord's failures apart, and trying again where that can help."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

LONGEST_BACKOFF = 15.0
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""A call to Discord may raise any of these. OSError includes TimeoutError."""


class Code(IntEnum):
    """Discord's error codes, where the bot acts on one or a host may meet it in the log."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_TOKEN = 10015
    ANSWERED_TOO_LATE = 10062
    TOO_MANY_COMMANDS = 30032
    TOO_MANY_NEW_COMMANDS_TODAY = 30034
    TOO_MANY_OLD_EDITS = 30046
    ALREADY_ANSWERED = 40060
    TOO_MANY_FOLLOW_UPS = 40094
    MISSING_ACCESS = 50001
    NOT_OUR_MESSAGE = 50005
    CANNOT_MESSAGE_PERSON = 50007
    MISSING_PERMISSIONS = 50013
    INVALID_TOKEN = 50027
    INVALID_FORM_BODY = 50035
    THREAD_ARCHIVED = 50083
    NO_SHARED_SERVER = 50278
    THREAD_LOCKED = 160005
    TOO_MANY_THREADS = 160006
    BLOCKED_BY_AUTOMOD = 200000
    NAME_BLOCKED = 200001
    UPLOADS_BLOCKED = 400001


_NAMES = {code.value: code.name.lower().replace("_", " ") for code in Code}
_GONE = (Code.UNKNOWN_MESSAGE, Code.NOT_OUR_MESSAGE)
_ABOUT_ONE_MESSAGE = (*_GONE, Code.BLOCKED_BY_AUTOMOD, Code.THREAD_ARCHIVED)
_ABOUT_UPLOADS = (Code.MISSING_PERMISSIONS, Code.INVALID_FORM_BODY, Code.UPLOADS_BLOCKED)


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_transient(error: BaseException) -> bool:
    """Tell whether a retry can help. Repeating a 401, 403 or 404 gets the host's IP banned."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500 or error.code == Code.TOO_MANY_OLD_EDITS
    return isinstance(error, DISCORD_ERRORS)


def is_shut_out(error: BaseException) -> bool:
    """Tell whether the token itself was refused, so that no other message would get through."""
    return isinstance(error, discord.HTTPException) and (
        (error.status in (401, 403, 404) and error.code not in _ABOUT_ONE_MESSAGE)
        or error.code in (Code.INVALID_TOKEN, Code.THREAD_LOCKED)
    )


def must_be_posted_anew(error: BaseException) -> bool:
    """Tell whether the message is deleted, or belongs to the host's previous application."""
    return code_of(error) in _GONE


def may_be_the_upload(error: discord.HTTPException) -> bool:
    """Tell whether the same message might go through without its files."""
    is_unexplained = error.code in _ABOUT_UPLOADS or error.code not in _NAMES
    return error.status in (400, 403, 413) and is_unexplained


def describe(error: BaseException) -> str:
    """Describe an error for the log without its own text, which may hold a token or a hand."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return "its certificate is not trusted"
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answered HTTP {error.status}"
    if isinstance(error, discord.ConnectionClosed):
        return f"the gateway closed with code {error.code}"
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    name = f" ({_NAMES[error.code]})" if error.code in _NAMES else ""
    fields = re.findall(r"^In ([\w.-]+):", error.text, re.MULTILINE)
    return ", in ".join([f"HTTP {error.status}, code {error.code}{name}", *fields])


async def retrying(attempt: Callable[[], Awaitable[T]], retries: int, first_pause: float) -> T:
    """Make the attempt again after each transient failure, with pauses that double."""
    for failures in range(retries):
        try:
            return await attempt()
        except DISCORD_ERRORS as error:
            if not is_transient(error):
                raise
        await asyncio.sleep(min(first_pause * 2**failures, LONGEST_BACKOFF))
    return await attempt()
