"""The way of a request: read it, see who asks, apply limits and faults, then serve it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from aiohttp import web
from msgspec import json

from tests.loopback.api import Api, Call
from tests.loopback.errors import ApiError, Refusal, ViolationError
from tests.loopback.faults import Fault, Faults
from tests.loopback.latency import Latency
from tests.loopback.limits import Bucket, RateLimitedError
from tests.loopback.store import Draft

log = logging.getLogger(__name__)

PREFIX = "/api/v10"
FAULT_RETRY_AFTER = 0.05
ROUTES = {
    "get_user": "GET /users/@me",
    "get_guilds": "GET /users/@me/guilds",
    "open_direct": "POST /users/@me/channels",
    "get_application": "GET /oauth2/applications/@me",
    "get_gateway": "GET /gateway/bot",
    "get_commands": "GET /applications/{app}/commands",
    "put_commands": "PUT /applications/{app}/commands",
    "get_emojis": "GET /applications/{app}/emojis",
    "create_emoji": "POST /applications/{app}/emojis",
    "delete_emoji": "DELETE /applications/{app}/emojis/{emoji}",
    "get_channel": "GET /channels/{channel}",
    "edit_channel": "PATCH /channels/{channel}",
    "delete_channel": "DELETE /channels/{channel}",
    "create_thread": "POST /channels/{channel}/threads",
    "send": "POST /channels/{channel}/messages",
    "edit": "PATCH /channels/{channel}/messages/{message}",
    "delete": "DELETE /channels/{channel}/messages/{message}",
    "callback": "POST /interactions/{interaction}/{token}/callback",
    "token_send": "POST /webhooks/{app}/{token}",
    "token_edit": "PATCH /webhooks/{app}/{token}/messages/{message}",
    "token_get": "GET /webhooks/{app}/{token}/messages/{message}",
    "token_delete": "DELETE /webhooks/{app}/{token}/messages/{message}",
}


class Rest:
    def __init__(self, api: Api, rate_limits: bool, faults: Faults | None) -> None:
        self.rate_limits = rate_limits
        self.faults = faults
        self.latency: Latency | None = None
        self.delays: dict[str, list[float]] = {}
        """By kind of request, the extra seconds that each of the next ones takes to arrive."""
        self.refusal: Callable[[str, Call], ApiError | None] | None = None
        """Asked about each request, by its kind. It may refuse what Discord would serve."""
        self._api = api
        self._counters = api.counters
        self._global = Bucket("global")

    def add_routes(self, router: web.UrlDispatcher) -> None:
        for kind, route in ROUTES.items():
            method, path = route.split()
            router.add_route(method, PREFIX + path, partial(self._handle, kind))
        router.add_route("*", PREFIX + "/{rest:.*}", self._unknown)

    async def _unknown(self, request: web.Request) -> web.Response:
        self._counters.violation(f"no such route here: {request.method} {request.path}")
        return _reply(404, {"code": 0, "message": "404: Not Found"})

    async def _handle(self, kind: str, request: web.Request) -> web.Response:
        """A request that has left the bot takes effect even if the bot dies meanwhile."""
        try:
            call = Call(request.match_info, request.query, await _read(request))
        except ConnectionError:
            return web.Response()  # The bot died in mid-request.
        except ValueError as error:
            return self._refuse(kind, ViolationError(f"could not be read: {error!r}"), {})
        if self.delays.get(kind):
            await asyncio.sleep(self.delays[kind].pop(0))
        await self._travel()
        response = self._respond(kind, call, request)
        await self._travel()
        if response is None and request.transport:
            request.transport.abort()
        return web.Response() if response is None else response

    async def _travel(self) -> None:
        if self.latency:
            await asyncio.sleep(self.latency.draw())

    def _respond(self, kind: str, call: Call, request: web.Request) -> web.Response | None:
        """None drops the connection."""
        self._counters.requests[kind] += 1
        headers: dict[str, str] = {}
        try:
            self._admit(call, request.headers.get("Authorization"))
            self._note(kind, call)
            headers = self._spend(kind, call)
            if error := self.refusal and self.refusal(kind, call):
                raise error
            return self._serve(kind, call, headers)
        except RateLimitedError as limited:
            self._counters.rate_limited[limited.scope] += 1
            return _reply(429, limited.body, limited.headers)
        except ApiError as error:
            return self._refuse(kind, error, headers)
        except Exception as error:
            # A malformed body, or a watcher that raised. A 500 would be retried and go unseen.
            log.exception("Could not serve %s", kind)
            return self._refuse(kind, ViolationError(f"could not be served: {error!r}"), headers)

    def _admit(self, call: Call, authorization: str | None) -> None:
        api, path = self._api, call.path
        if "interaction" in path:
            call.interaction = api.interactions.unanswered(int(path["interaction"]), path["token"])
            call.channel = call.interaction.channel
        elif "token" in path:
            if path["app"] != str(api.bot.id):
                raise ApiError(Refusal.UNKNOWN_WEBHOOK)
            call.token = api.interactions.live_token(path["token"])
            call.channel = api.store.channel(call.token.channel_id)
        else:
            self._admit_bot(call, authorization)
        if call.channel and call.channel.guild and not call.channel.guild.is_available:
            raise ApiError(Refusal.SERVER_UNAVAILABLE)

    def _admit_bot(self, call: Call, authorization: str | None) -> None:
        self._counters.bot_token_calls += 1
        if authorization != f"Bot {self._api.gateway.token}":
            raise ApiError(Refusal.UNAUTHORIZED)
        if self.rate_limits:
            self._global.take(self._api.clock.now())
        if "channel" in call.path:
            call.channel = self._api.store.channel(int(call.path["channel"]))
            call.channel.demand("view_channel")

    def _note(self, kind: str, call: Call) -> None:
        for waiting in call.channel.waiting if call.channel else ():
            if waiting is not call.interaction:
                waiting.calls_before.append(kind)

    def _spend(self, kind: str, call: Call) -> dict[str, str]:
        if self.rate_limits and (call.token or kind in ("send", "edit")):
            return (call.token or call.channel).bucket.take(self._api.clock.now())
        if self.rate_limits and kind == "create_thread" and call.channel.guild:
            return call.channel.guild.thread_bucket.take(self._api.clock.now())
        return {}

    def _serve(self, kind: str, call: Call, headers: dict) -> web.Response | None:
        fault = self.faults and self.faults.draw(kind)
        if fault:
            self._counters.faults[fault] += 1
        match fault:
            case Fault.RATE_LIMIT:
                scope = {"X-RateLimit-Scope": "shared"}
                limited = RateLimitedError("shared", FAULT_RETRY_AFTER, headers | scope)
                return _reply(429, limited.body, limited.headers)
            case Fault.SERVER_ERROR | Fault.UNAVAILABLE:
                return _reply(int(fault), {"code": 0, "message": f"{fault}: Server Error"})
            case Fault.DROP_BEFORE:
                return None
        result = getattr(self._api, kind)(call)
        if fault is Fault.DROP_AFTER:
            if kind == "token_send":
                self._counters.unheard.add(int(result["id"]))
            return None
        if result is None:
            return web.Response(status=204, headers=headers)
        return _reply(200, result, headers)

    def _refuse(self, kind: str, error: ApiError, headers: dict) -> web.Response:
        self._counters.errors[error.code] += 1
        if isinstance(error, ViolationError):
            self._counters.violation(f"{kind}: {error}")
        return _reply(error.status, error.payload(), headers)


async def _read(request: web.Request) -> Draft:
    if request.content_type != "multipart/form-data":
        raw = await request.read()
        return Draft(json.decode(raw) if raw else {}, {})
    body, uploads = {}, {}
    async for part in await request.multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            body = json.decode(data)
        else:
            uploads[part.name.removeprefix("files[").removesuffix("]")] = part.filename, data
    return Draft(body, uploads)


def _reply(status: int, body: object, headers: dict | None = None) -> web.Response:
    # discord.py reads JSON only under exactly this type, with no charset after it.
    return web.Response(
        status=status, body=json.encode(body), content_type="application/json", headers=headers
    )
