"""Uploads the card faces that the application lacks."""

import asyncio
import re

import discord

from bot.core.cog import Cog
from bot.discord_io import faults
from bot.discord_io.faces import ART_VERSION, FACES

AFTER_A_REFUSED_UPLOAD = 6 * 3600
BETWEEN_LOOKS = 30
OUR_NAME = re.compile(rf"(?:{'|'.join(face.stem for face in FACES)})_ep(\d+)")


class CardFaces(Cog):
    """Keeps the card emojis uploaded. It checks periodically, as Discord reports no deletions."""

    async def cog_load(self) -> None:
        self._is_looking = False
        self._looked_at = self._refused_until = 0.0
        self.bot.faces.on_refusal = self._look_soon
        self.bot.background.set_timer(self, 0, self._look)

    def _look_soon(self) -> None:
        if not self._is_looking:
            delay = self._looked_at + BETWEEN_LOOKS - self.bot.now()
            self.bot.background.set_timer(self, delay, self._look)

    async def _look(self) -> None:
        self._is_looking = True
        try:
            await self._bring_up_to_date(await self.bot.fetch_application_emojis())
        except faults.DISCORD_ERRORS as error:
            if not faults.is_transient(error):
                self._refused_until = self.bot.now() + AFTER_A_REFUSED_UPLOAD
            what = "Card faces could not be uploaded, so symbols stand in"
            self.bot.sender.report(what, error, is_harmless=True)
        finally:
            self._is_looking, self._looked_at = False, self.bot.now()
            self.bot.background.set_timer(self, self.bot.timing.sweep, self._look)

    async def _bring_up_to_date(self, emojis: list[discord.Emoji]) -> None:
        ids = {emoji.name: emoji.id for emoji in emojis}
        self.bot.faces.learn(ids)
        if self.bot.now() < self._refused_until:
            return
        for face in FACES:
            if face.name not in ids:
                image = await asyncio.to_thread(face.draw)
                await self.bot.pacer.wait(urgent=False)
                emoji = await self.bot.create_application_emoji(name=face.name, image=image)
                ids[face.name] = emoji.id
                self.bot.faces.learn(ids)
        for emoji in emojis:
            if (ours := OUR_NAME.fullmatch(emoji.name)) and int(ours[1]) < ART_VERSION:
                await self.bot.pacer.wait(urgent=False)
                await emoji.delete()
