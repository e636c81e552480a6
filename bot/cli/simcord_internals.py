"""Patch simcord's private parts for the demo. This is why pyproject.toml pins its version."""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any
from unittest.mock import patch

import simcord
from discord import AppCommandType
from simcord import env as simcord_env
from simcord import interactions
from simcord.backend.cdn import CDN_BASE
from simcord.http import router
from simcord.preview import _commands, _media, _server

from bot.cli.stand_ins import StandIns
from bot.discord_io.faces import FACES
from bot.infra.text.catalogue import language

THEIRS, OURS = "simcord.preview", "bot.cli"
DUE_NOW = 0.1
JAVASCRIPT = "application/javascript"
OPENS_OPTIONS = "entry.options.length > 0 && required.length === 0"
SKIPS = {"hour": 3600, "day": 24 * 3600}
PAGE_WORDS = ("viewer", "others", "finish", "hour", "day", "more", "close", "hint")


@contextmanager
def locales(locale_of: Callable[[int], str]) -> Iterator[None]:
    """Give each user id a Discord language. By itself simcord says en-US for everyone."""
    original = interactions.base_payload

    def with_locale(*args: Any, user_id: int, **kwargs: Any) -> Any:
        record, payload = original(*args, user_id=user_id, **kwargs)
        payload["locale"] = locale_of(user_id)
        return record, payload

    with patch.object(interactions, "base_payload", with_locale):
        yield


@contextmanager
def honouring_nonces() -> Iterator[None]:
    """Answer a repeated nonce with the earlier message, as Discord does and simcord does not."""
    path, routes = ["channels", "{channel_id}", "messages"], router._ROUTES["POST"]
    [send] = (handler for template, handler in routes if template == path)
    sent: dict[tuple[int, str], Any] = {}

    def send_once(request: router.RequestContext) -> Any:
        if not request.body().get("enforce_nonce"):
            return send(request)
        key = request.int_arg("channel_id"), request.body()["nonce"]
        if key not in sent:
            sent[key] = send(request)
        return sent[key]

    ours = [(template, send_once if each is send else each) for template, each in routes]
    with patch.dict(router._ROUTES, POST=ours):
        yield


def as_the_bot(env: simcord.Env) -> AbstractContextManager[None]:
    """Return a context in which new work uses the simulated clock and the simulated Discord."""
    return env._bot_scope()


def name_the_bot(env: simcord.Env) -> None:
    env.backend.bot_user.name = language()("game-name")


def install_faces(env: simcord.Env) -> None:
    """Create the card emoji before the bot starts, as simcord drops the pictures of uploads."""
    for face in FACES:
        env.backend.create_application_emoji(face.name)


def draw_faces(env: simcord.Env) -> None:
    for emoji in env.backend.application_emojis.values():
        env.backend.cdn._blobs[f"{CDN_BASE}/emojis/{emoji.id}.png"] = _pictures()[emoji.name]


@cache
def _pictures() -> dict[str, bytes]:
    return {face.name: face.draw() for face in FACES}


@contextmanager
def page_like_discord(folder: Path, env: simcord.Env, locale: str) -> Iterator[None]:
    """Give simcord's page many pictures at once, our style and script, and translated commands."""
    catalogue = _commands._available_catalog

    async def decode(worker: object, key: str, blob: bytes, time: float | None) -> object:
        """Decode the bot's own pictures in a thread, where simcord starts a process for each."""
        return await asyncio.to_thread(_media._process_media, blob, time)

    def translated_catalogue(application: Any, entries: list[Any], **rest: Any) -> Any:
        listed = {str(each["id"]): each for each in env.backend.commands[None].values()}
        entries = [_translated(each, listed[each["commandId"]], locale) for each in entries]
        return catalogue(application, entries, **rest)

    say, menus = language(locale), _user_menus(env, locale)
    words = {each: say(f"demo-{each}") for each in PAGE_WORDS}
    setup = f"const demo = {json.dumps({'words': words, 'menus': menus})};"
    style = "\n".join((_text(THEIRS, "static/preview.css"), _text(OURS, "demo.css")))
    script = "\n".join((_text(THEIRS, "static/app.js"), setup, _text(OURS, "demo.js")))
    # With the list of options open, Enter would add the first of them, where Discord sends.
    drafts = _text(THEIRS, "static/command-drafts.js").replace(OPENS_OPTIONS, "false")
    files, content_types = {}, {}
    for name, text in {"preview.css": style, "app.js": script, "command-drafts.js": drafts}.items():
        (folder / name).write_text(text, "utf-8")
        files[f"/{name}"] = str(folder / name)
        content_types[str(folder / name)] = "text/css" if text is style else JAVASCRIPT
    with (
        patch.dict(_server.PreviewServer._STATIC_FILES, files),
        patch.dict(_server.PreviewServer._STATIC_CONTENT_TYPES, content_types),
        patch.object(_media.MediaWorker, "_decode", decode),
        patch.object(_media, "MAX_QUEUE", 1000),
        patch.object(_commands, "_available_catalog", translated_catalogue),
    ):
        yield


def _user_menus(env: simcord.Env, locale: str) -> dict[str, str]:
    """Map the names of user context menus, which simcord's page lacks, to their labels."""
    commands = env.backend.commands[None].values()
    menus = (each for each in commands if each["type"] == AppCommandType.user.value)
    return {each["name"]: _words(each, "name", locale) for each in menus}


def _text(package: str, name: str) -> str:
    return resources.files(package).joinpath(name).read_text("utf-8")


def _translated(entry: dict[str, Any], command: dict[str, Any], locale: str) -> dict[str, Any]:
    """Translate a command, except for its options' names, which the page sends back as shown."""
    options = []
    for shown, option in zip(entry["options"], command.get("options") or (), strict=True):
        choices = [
            {"name": _words(each, "name", locale), "value": each["value"]}
            for each in option.get("choices", ())
        ]
        about = _words(option, "description", locale)
        options.append(shown | {"description": about, "choices": choices})
    name, about = _words(command, "name", locale), _words(command, "description", locale)
    return entry | {"invocation": name, "description": about, "options": options}


def _words(of: dict[str, Any], key: str, locale: str) -> str:
    return str((of.get(f"{key}_localizations") or {}).get(locale, of[key]))


@contextmanager
def in_real_time(env: simcord.Env) -> Iterator[None]:
    """Begin at today's date, and let no click wait for a timer that is about to ring."""
    env.backend.clock._epoch = datetime.now(UTC)

    def is_parked(state: object, record: Any, deadline: float) -> bool:
        return record.when is not None and record.when > env.backend.clock.elapsed + DUE_NOW

    with patch.object(simcord_env, "_callback_is_parked", is_parked):
        yield


class Pages:
    """Keep browsers up to date. simcord's own refresh loses a click made at the same moment.

    The controls that demo.js adds send simcord's `refresh` action, with a key of their own.
    """

    def __init__(self, env: simcord.Env, preview: Any, stand_ins: StandIns) -> None:
        self.skipped = 0
        """The visitor has moved the clock this many seconds ahead of the real one."""
        self._stand_ins = stand_ins
        self._letting_others_play: dict[str, bool] = {}
        self._env = env
        self._preview = preview
        self._calls_shown: dict[str, int] = {}
        self._publish, preview._publish = preview._publish, self._publish_and_note
        self._act, preview._action = preview._action, self._act_even_if_stale

    def catch_up(self, seconds_passed: float) -> None:
        self._env.backend.advance_clock(seconds_passed)
        if self._preview._active_action is None:
            for page in [*self._preview._pages.values()]:
                if self._calls_shown.get(page.id) != len(self._env.http_requests):
                    self._publish_and_note(page, reason="refresh")

    def _publish_and_note(self, page: Any, **how: str) -> None:
        self._calls_shown[page.id] = len(self._env.http_requests)
        self._preview._advance_presentation_time()
        self._publish(page, **how)

    async def _act_even_if_stale(self, page_id: str, body: Any, *rest: Any, **more: Any) -> Any:
        """Pass on a click from an outdated page, since the bot recognises stale clicks itself."""
        if (page := self._preview._pages.get(page_id)) is None or not isinstance(body, dict):
            return await self._act(page_id, body, *rest, **more)
        body = {**body, "published_revision": page.revision}
        result = await self._act(page_id, body, *rest, **more)
        if not result["rejected"]:
            await self._follow_our_controls(page, body)
        return result

    async def _follow_our_controls(self, page: Any, body: dict[str, Any]) -> None:
        if "others_play" in body:
            self._letting_others_play[page.id] = bool(body["others_play"])
        self._stand_ins.all_but = page.viewer.id if self._letting_others_play.get(page.id) else None
        if body.get("finish_games"):
            self._stand_ins.finish_games()
        if seconds := SKIPS.get(str(body.get("later"))):
            with as_the_bot(self._env):  # The others play before their time runs out.
                await self._stand_ins.begin_own_time_games()
                await self._stand_ins.take_turns()
            self.skipped += seconds
            await self._env.advance_time(seconds)
        if "user_menu" in body:
            target = self._preview._viewer(body.get("user_id"))
            await page.viewer.context_menu(self._preview.channel, body["user_menu"], target)
