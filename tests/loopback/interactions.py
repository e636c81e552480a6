"""Interactions: three seconds for the first answer, then a token for fifteen minutes."""

import asyncio
import secrets
from collections import OrderedDict
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from tests.loopback.clock import Clock
from tests.loopback.counters import Counters
from tests.loopback.errors import ApiError, Refusal
from tests.loopback.limits import Bucket
from tests.loopback.messages import Message
from tests.loopback.world import Channel, User

ANSWER_WITHIN = 3.0
TOKEN_LIFE = 15 * 60.0
TOKEN_PREFIX = "aW50ZXJhY3Rpb246"
"""How real tokens begin too, so a test can search a log for it."""


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4


class Callback(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8


class Answer(NamedTuple):
    type: Callback
    at: float
    latency: float
    message: Message | None
    """The message that it created or updated, as it was at that moment."""
    choices: list[dict]


@dataclass(eq=False, slots=True)
class Token:
    """All that outlives the first answer. It holds ids only, since there are very many."""

    secret: str = field(repr=False)
    interaction_id: int
    kind: Kind
    user: User
    channel_id: int
    issued_at: float
    answered: bool = False
    original: int | None = None
    follow_ups: tuple[int, ...] = ()
    bucket: Bucket = field(default_factory=lambda: Bucket("token"), repr=False)


class Interaction:
    """The user's handle on something that they did."""

    def __init__(self, token: Token, channel: Channel, clicked: Message | None) -> None:
        self.token = token
        self.channel = channel
        self.clicked = clicked
        self.sent_at = token.issued_at
        self.calls_before: list[str] = []
        """The bot's requests about this channel, by kind, from the sending until the answer."""
        self._answer: Answer | None = None
        self._settled = asyncio.Event()

    async def answer(self) -> Answer | None:
        """The first answer, or None if three seconds passed without one."""
        await self._settled.wait()
        return self._answer

    def settle(self, answer: Answer | None) -> None:
        self._answer = answer
        self._settled.set()


class Interactions:
    def __init__(self, clock: Clock, counters: Counters) -> None:
        self._clock = clock
        self._counters = counters
        self._tokens: OrderedDict[str, Token] = OrderedDict()
        self._waiting: dict[Token, tuple[Interaction, asyncio.TimerHandle]] = {}
        self._refused: dict[str, float] = {}

    def begin(
        self, kind: Kind, user: User, channel: Channel, clicked: Message | None
    ) -> Interaction:
        self._drop_expired()
        secret = TOKEN_PREFIX + secrets.token_hex(16)
        token = Token(secret, self._clock.snowflake(), kind, user, channel.id, self._clock.now())
        self._tokens[secret] = token
        interaction = Interaction(token, channel, clicked)
        timer = asyncio.get_running_loop().call_later(ANSWER_WITHIN, self.settle, token, None)
        self._waiting[token] = interaction, timer
        channel.waiting.append(interaction)
        return interaction

    def settle(self, token: Token, answer: Answer | None) -> None:
        interaction, timer = self._waiting.pop(token)
        timer.cancel()
        token.answered = answer is not None
        interaction.channel.waiting.remove(interaction)
        interaction.settle(answer)

    def give_up(self, older_than: float = ANSWER_WITHIN) -> None:
        for token in [token for token in self._waiting if self._age(token) >= older_than]:
            self.settle(token, None)

    def revoke_all(self) -> None:
        self.give_up(older_than=0)
        self._tokens.clear()

    def forget_refusals(self, within: float) -> None:
        since = self._clock.now() - within
        self._refused = {secret: at for secret, at in self._refused.items() if at < since}

    def unanswered(self, interaction_id: int, secret: str) -> Interaction:
        token = self._tokens.get(secret)
        if not token or token.interaction_id != interaction_id:
            raise ApiError(Refusal.UNKNOWN_INTERACTION)
        if token.answered:
            raise ApiError(Refusal.ALREADY_ACKNOWLEDGED)
        if token not in self._waiting or self._age(token) > ANSWER_WITHIN:
            raise ApiError(Refusal.UNKNOWN_INTERACTION)
        return self._waiting[token][0]

    def live_token(self, secret: str) -> Token:
        self._drop_expired()
        token = self._tokens.get(secret)
        if token and token.answered:
            return token
        self._counters.dead_token_uses += 1
        self._counters.dead_token_repeats += secret in self._refused
        self._refused.setdefault(secret, self._clock.now())
        raise ApiError(Refusal.UNKNOWN_WEBHOOK if token else Refusal.INVALID_WEBHOOK_TOKEN)

    def _age(self, token: Token) -> float:
        return self._clock.now() - token.issued_at

    def _drop_expired(self) -> None:
        while self._tokens and self._age(next(iter(self._tokens.values()))) > TOKEN_LIFE:
            self._tokens.popitem(last=False)
