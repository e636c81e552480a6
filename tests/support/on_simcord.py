"""The real bot on simcord, and people who use it."""

import sqlite3
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from random import Random
from unittest.mock import patch

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.components import walk_components

from bot.app import open_bot
from bot.cli.simcord_internals import install_faces, locales
from bot.cli.simulation import PATIENCE_SECONDS
from bot.discord_io.timing import NO_PAUSES
from bot.tables.storage.chats import real_channel
from tests.support.faces import in_symbols, label_of
from tests.support.games import store_all_but_last_move
from tests.support.new_database import or_a_new_one

NAMES = ("Ann", "Bo", "Cy", "Dana", "Eli", "Fay", "Gus")
BUTTON, SELECT, TEXT, CHANNEL_SELECT = 2, 3, 10, 8
DANGER = 4
DAY = 24 * 3600


@dataclass
class Seen:
    """A message as it was when looked at. Clicking it later is a stale click."""

    id: int
    channel_id: int
    is_private: bool
    components: list
    files: dict
    pinged: list
    payload: dict

    @property
    def parts(self):
        return list(walk_components(self.components))

    @property
    def text(self):
        text = "\n".join(part["content"] for part in self.parts if part["type"] == TEXT)
        return in_symbols(self.payload["content"] or text).replace("\u2060", "")

    @property
    def controls(self):
        """Label by control, for enabled buttons and for menus' options."""
        found = {}
        for part in self.parts:
            if part["type"] == BUTTON and "custom_id" in part and not part.get("disabled"):
                found[part["custom_id"]] = label_of(part).replace("\u2060", "")
            for option in part.get("options", ()):
                found[option["value"]] = label_of(option).replace("\u2060", "")
        return found

    @property
    def moves(self):
        """Control by notation."""
        return {
            c.rpartition(":")[2]: c for c in self.controls if c.startswith(("move:", "lesson:"))
        }

    @property
    def next_round(self):
        return next((each for each in self.controls if each.startswith("next-round:")), None)

    @property
    def yes(self):
        [control] = (p["custom_id"] for p in self.parts if p.get("style") == DANGER)
        return control

    def action(self, name):
        return next(control for control in self.controls if control.partition(":")[0] == name)

    def control(self, label):
        matches = [control for control, shown in self.controls.items() if shown == label]
        assert len(matches) == 1, f"{label!r} in {list(self.controls.values())}"
        return matches[0]


class _QuickEnv(simcord.Env):
    _timers = ()

    def _schedule_timer(self, record, *arguments):
        """simcord leaves a cancelled timer's twin in the real loop, and reads all at every look."""
        super()._schedule_timer(record, *arguments)
        earlier, self._timers = self._timers, [record]
        for each in earlier:
            if not each.real_handle or each.real_handle.cancelled():
                continue
            if each.handle and each.handle.cancelled():
                each.real_handle.cancel()
            else:
                self._timers.append(each)

    async def _settle_internal(self, *, idle=None, **options):
        """simcord looks only every 50 ms whether the bot has finished."""
        await super()._settle_internal(idle=0.002, **options)


class BotOnSimcord:
    def __init__(self, database, timing=NO_PAUSES):
        self.database = or_a_new_one(database)
        self.timing = timing
        self.random = Random(1)
        self.locales = {}
        self._stack = AsyncExitStack()
        self._bot_stack = AsyncExitStack()

    async def __aenter__(self):
        self._stack.enter_context(locales(lambda user_id: self.locales.get(user_id, "en-US")))
        self._stack.push_async_callback(lambda: self._bot_stack.aclose())
        await self._new_bot()
        self.sql(
            "UPDATE secret SET secret = x'00'"
        )  # The daily deal must be the same in every run.
        self.env = _QuickEnv(self.bot, shard_count=1, settle_timeout=PATIENCE_SECONDS)
        install_faces(self.env)
        await self.env.start()
        self._stack.push_async_callback(self.env.shutdown)
        self.backend = self.env.backend
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.guild.add_member(self.env.create_user(name)) for name in NAMES]
        self.ann, self.bo, self.cy, *_ = self.people
        powers = discord.Permissions(manage_messages=True, manage_guild=True)
        self.moderators = self.guild.create_role("Moderators", permissions=powers)
        self.moderator = self.guild.add_member(self.env.create_user("Mod"), roles=[self.moderators])
        await self.env.settle()
        return self

    async def __aexit__(self, *error):
        await self._stack.aclose()

    async def _new_bot(self):
        self.bot = await self._bot_stack.enter_async_context(
            open_bot(self.database, self.timing, random=self.random, shard_count=1)
        )

    async def stop(self):
        """The bot hears and does nothing until `start`."""
        await self.env._detach_bot()
        # Detaching brings the real clock back, which the closing bot would take for an outage.
        with patch("discord.utils.utcnow", self.backend.clock.now):
            await self._bot_stack.aclose()

    async def restart(self, down_for=0):
        await self.stop()
        await self.start(down_for)

    async def start(self, down_for=0):
        self.backend.clock.advance(down_for)
        await self._new_bot()
        await self.env.restart_bot(self.bot)

    async def wait(self, seconds):
        """A day at a time, since simcord allows each call only a few real seconds."""
        while seconds > DAY:
            await self.env.advance_time(DAY)
            seconds -= DAY
        await self.env.advance_time(seconds)

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, parameters).fetchall()

    def deny(self, *permissions, channel=None):
        """With no names, gives everything back."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self.backend.bot_user.id, 1, 0, denied)
        self.backend.set_overwrite((channel or self.channel).id, overwrite)

    # Looking

    def seen(self, message):
        files = {a["filename"]: self.backend.cdn.get(a["url"]) for a in message.attachments}
        payload = serializers.message_payload(self.backend, message)
        return Seen(
            *(message.id, message.channel_id, message.is_ephemeral, payload["components"]),
            *(files, list(message.ping_user_ids), payload),
        )

    def _from_bot(self, channel):
        messages = self.backend.messages.get((channel or self.channel).id, {}).values()
        return [message for message in messages if message.components or message.ping_user_ids]

    def public(self, channel=None):
        return [self.seen(m) for m in self._from_bot(channel) if not m.is_ephemeral]

    def private(self, person, channel=None):
        own = [m for m in self._from_bot(channel) if m.is_ephemeral and m.visible_to(person.id)]
        return [self.seen(message) for message in own]

    def board(self, channel=None):
        own = ("more:", "options:")
        boards = [m for m in self.public(channel) if any(c.startswith(own) for c in m.controls)]
        assert len(boards) == 1
        return boards[0]

    def panel(self, person, channel=None):
        """The person's lowest message that shows their cards."""
        messages = reversed(self._from_bot(channel))
        own = (self.seen(m) for m in messages if m.is_ephemeral and m.visible_to(person.id))
        return next((seen for seen in own if "## ✋" in seen.text or seen.next_round), None)

    async def past_the_scores(self, person, channel=None):
        """The person's panel, after they have pressed Next round if it offered that."""
        panel = self.panel(person, channel)
        return await self.use(person, panel, panel.next_round) if panel.next_round else panel

    def last_board(self, channel=None):
        """Of a finished game."""
        actions = ((m, {c.partition(":")[0] for c in m.controls}) for m in self.public(channel))
        [board] = (m for m, own in actions if own - {"copy"} == {"record"})
        return board

    def pings(self, channel=None):
        return [message for message in self.public(channel) if message.pinged]

    def current(self, seen):
        message = self.backend.messages[seen.channel_id].get(seen.id)
        return message and self.seen(message)

    async def state(self, channel=None):
        """The whole truth about the channel's newest table."""
        [(table_id,)] = self.sql(
            f"SELECT id FROM tables WHERE {real_channel('channel_id')} = ?"
            " ORDER BY closed_at IS NULL DESC, closed_at DESC LIMIT 1",
            (channel or self.channel).id,
        )
        return await self.bot.tables.get(table_id)

    async def private_game(self, person):
        """The id of their one open game that has no board."""
        own = await self.bot.tables.of_person(person.id)
        [table] = (each for each in own if not each.location.has_board)
        return table.id

    def cog(self, name):
        return self.bot.get_cog(name)

    async def on_turn(self, channel=None):
        user_id = (await self.state(channel)).person_on_turn
        return next((person for person in self.people if person.id == user_id), None)

    # Acting. Each returns the message that answered.

    async def slash(self, person, command, channel=None, **options):
        await person.slash(channel or self.channel, command, **options)
        return self.answer_to(self._last_interaction())

    async def confirmed(self, person, name, channel=None, **options):
        """A command that asks first, answered with yes."""
        question = await self.slash(person, name, channel, **options)
        return await self.use(person, question, question.yes)

    async def press(self, person, message, label):
        return await self.use(person, message, message.control(label))

    async def use(self, person, message, control, values=None):
        record = self.begin_click(person, message, control, values)
        await self.env.settle()
        return self.answer_to(record)

    def begin_click(self, person, message, control, values=None):
        """Does not wait, so that clicks can be simultaneous. The control need not be on offer."""
        data = {"custom_id": control, "component_type": BUTTON}
        for part in message.parts:
            if any(option["value"] == control for option in part.get("options", ())):
                data = {
                    "custom_id": part["custom_id"],
                    "component_type": SELECT,
                    "values": [control],
                }
        if values is not None:
            data = {"custom_id": control, "component_type": SELECT, "values": values}
        record, payload = interactions.base_payload(
            self.backend,
            type=3,
            channel_id=message.channel_id,
            guild_id=self.backend.get_channel(message.channel_id).guild_id,
            user_id=person.id,
            data=data,
        )
        record.source_message_id = message.id
        self.backend.emit("INTERACTION_CREATE", {**payload, "message": message.payload})
        return record

    def answer_to(self, record):
        assert record.responded
        message = self.backend.messages[record.channel_id].get(record.message_id)
        return message and self.seen(message)

    def _last_interaction(self):
        return next(reversed(self.backend.interactions.values()))

    # Whole steps

    async def begin(self, people=2, channel=None, casual=False, **options):
        """Open a table, seat the first `people`, and start. Returns the players."""
        host, *joiners = players = self.people[:people]
        lobby = await self.slash(host, "easypeasy", channel, **options)
        for joiner in joiners:
            await self.use(joiner, lobby, lobby.action("join"))
        if casual:
            await self.use(host, lobby, f"option:{lobby.action('join')[5:]}:casual:yes")
        await self.use(host, lobby, lobby.action("start"))
        return players

    def choose(self, moves):
        """Drawing at every chance would make games long."""
        plays = [move for move in moves if move != "draw"]
        return self.random.choice(plays if plays and self.random.random() < 0.9 else list(moves))

    async def move(self, channel=None):
        """Whoever is on turn presses one of the moves on their panel."""
        person = await self.on_turn(channel)
        panel = await self.past_the_scores(person, channel)
        return await self.use(person, panel, panel.moves[self.choose(panel.moves)])

    async def play_in_private(self, person, choose=None, channel=None):
        """To the end of their private game, whose last panel is returned."""
        table_id = await self.private_game(person)
        while (state := await self.bot.tables.get(table_id)).table.status.is_open:
            view, panel = state.scene(person.id).view, await self.past_the_scores(person, channel)
            move = str(choose(view)) if choose else self.choose(panel.moves)
            await self.use(person, panel, panel.moves[move])
        return self.current(panel)

    async def finish_turn(self, channel=None):
        turn = (await self.state(channel)).table.turn.number
        while (
            state := await self.state(channel)
        ).table.turn.number == turn and state.person_on_turn:
            await self.move(channel)

    async def play_until(self, condition, channel=None):
        while not condition(await self.state(channel)):
            await self.move(channel)

    async def skip_to_last_move(self, channel=None, table_id=None):
        table_id = table_id or (await self.state(channel)).table.id
        with self.env._bot_scope():
            last = await store_all_but_last_move(self.bot, table_id, self.random)
        await self.env.settle()
        return last

    async def finish_in_private(self, person, table_id):
        while (await self.bot.tables.get(table_id)).table.status.is_open:
            last = str(await self.skip_to_last_move(table_id=table_id))
            panel = await self.use(person, self.private(person)[-1], f"refresh:{table_id}")
            panel = await self.use(person, panel, panel.next_round) if panel.next_round else panel
            if moves := panel.moves:
                await self.use(person, panel, moves.get(last) or min(moves.values()))

    async def finish(self, channel=None):
        """By a click, if the last move is a person's. A computer may choose to play on."""
        while (state := await self.state(channel)).table.status.is_open:
            last = str(await self.skip_to_last_move(channel))
            if person := await self.on_turn(channel):
                panel = await self.past_the_scores(person, channel)
                await self.use(
                    person, panel, panel.moves.get(last) or next(iter(panel.moves.values()))
                )
        return state
