"""The least that any discord.py bot must do for a click: no rules, board or storage.

`/join` opens a panel at the channel's table. Once four are seated the turn goes round: a click
is answered with a new panel, and the three other panels are edited through their tokens.
"""

import asyncio
import os
import sys
from collections import defaultdict
from dataclasses import dataclass, field

import discord
import msgspec
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route

# The bot does this too, and the floor would otherwise flatter it.
discord.utils._to_json = lambda obj: msgspec.json.encode(obj).decode()
discord.utils._from_json = msgspec.json.decode

SEATS = 4
SETTINGS = ("DISCORD_TOKEN", "DISCORD_API_URL", "DISCORD_GATEWAY_URL")
CARDS = {"R6": "❤️6", "B9": "💧9", "R8": "❤️8 row"}


@dataclass
class Table:
    panels: dict[int, tuple[str, int]] = field(default_factory=dict)
    """Each user's token and message id, in the order of the seats."""
    move_number: int = 0

    def is_on_turn(self, user_id: int) -> bool:
        return len(self.panels) == SEATS and list(self.panels)[self.move_number % SEATS] == user_id


def panel(table_id: int, move_number: int, on_turn: bool) -> ui.LayoutView:
    """A panel of ordinary size. A waiting seat gets the same, with its moves disabled."""

    def move(notation: str, label: str) -> ui.Button[ui.LayoutView]:
        custom_id = f"move:{table_id}:{move_number}:{notation}"
        return ui.Button(label=label, custom_id=custom_id, disabled=not on_turn)

    def plays(side: str) -> ui.ActionRow[ui.LayoutView]:
        return ui.ActionRow(*(move(f"{card}>{side}", label) for card, label in CARDS.items()))

    table = (
        f"-# Round 2/3 · you 11pt · move {move_number} · ( ) = face down\n"
        "-# Bo 4pt · hand 2 · ⭐9  🍀1(?)\n"
        "-# Christo… 17pt · hand 5 · 🟪10(?)  ❤️3(🍀8)\n"
        "-# Dana 9pt · hand 3 · 💧7(?)  ⭐2(?)\n"
        "-# Last: Christo…: 💧3 💧6 right"
    )
    heading = "Your turn · ends in 58 seconds" if on_turn else "Waiting for the others"
    seat = f"**{heading}**\nHand ❤️2 🍀4 ❤️6 💧9 = 21\nRow ❤️8(?)  (💧2) = 10+?"
    view = ui.LayoutView()
    view.add_item(ui.TextDisplay(table))
    view.add_item(ui.Container(ui.TextDisplay(seat), accent_colour=discord.Colour.green()))
    view.add_item(ui.TextDisplay("Left ❤️5 · ⬆️ play 5 or more"))
    view.add_item(plays("L"))
    view.add_item(ui.TextDisplay("Right 💧6 · ⬆️ play 6 or more"))
    view.add_item(plays("R"))
    view.add_item(
        ui.ActionRow(
            move("draw", "Draw 2, turn ⬇️"),
            ui.Button(label="Hint", custom_id=f"hint:{table_id}"),
            ui.Button(label="More…", custom_id=f"more:{table_id}"),
        )
    )
    view.stop()  # Or discord.py would keep every view that is sent.
    return view


class Floor(discord.AutoShardedClient):
    def __init__(self) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.tables: defaultdict[int, Table] = defaultdict(Table)

    async def setup_hook(self) -> None:
        tree = app_commands.CommandTree(self)

        @tree.command(description="Take a seat and open your panel")
        async def join(interaction: discord.Interaction) -> None:
            await self.seat(interaction)

        await tree.sync()

    async def seat(self, interaction: discord.Interaction) -> None:
        table_id, user_id = interaction.channel_id or 0, interaction.user.id
        table = self.tables[table_id]
        view = panel(table_id, table.move_number, on_turn=False)
        sent = await interaction.response.send_message(view=view, ephemeral=True)
        assert sent.message_id
        if user_id in table.panels or len(table.panels) < SEATS:
            table.panels[user_id] = interaction.token, sent.message_id
        for seated in filter(table.is_on_turn, list(table.panels)):
            await self.refresh(interaction.application_id, table_id, seated)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.message is None:
            return
        table_id, user_id = interaction.channel_id or 0, interaction.user.id
        table = self.tables[table_id]
        if table.is_on_turn(user_id):
            table.move_number += 1
        view = panel(table_id, table.move_number, on_turn=False)
        await interaction.response.edit_message(view=view)
        if user_id in table.panels:
            table.panels[user_id] = interaction.token, interaction.message.id
        app_id, others = interaction.application_id, table.panels.keys() - {user_id}
        await asyncio.gather(*(self.refresh(app_id, table_id, other) for other in others))

    async def refresh(self, app_id: int, table_id: int, user_id: int) -> None:
        table = self.tables[table_id]
        token, message_id = table.panels[user_id]
        view = panel(table_id, table.move_number, table.is_on_turn(user_id))
        webhook = discord.Webhook.partial(app_id, token, client=self)
        await webhook.edit_message(message_id, view=view)


def main() -> None:
    if missing := [name for name in SETTINGS if not os.environ.get(name)]:
        sys.exit(f"The floor runs against a loopback Discord only. Set {', '.join(missing)}.")
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    Floor().run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
