"""/checkup: the bot tries Discord out, asks what was seen, and reports."""

import logging
from contextlib import suppress

from cachetools import TTLCache

from bot.core.cog import Cog, clicked, slash
from bot.discord_io import faults
from bot.discord_io.parts import Screen, notice
from bot.discord_io.reply import Reply
from bot.discord_io.sender import Address
from bot.features.checkup import controls, screens
from bot.features.checkup.checks import PATIENCE, TIDY_UP, Checkup
from bot.features.checkup.outcomes import Outcome, Remedy, completed
from bot.infra.text.catalogue import language
from bot.tables.refusals import RefusedError

COST = 10
"""A checkup spends this much of a person's rate limit, which allows four a minute."""
MOST_AT_ONCE = 1000

log = logging.getLogger(__name__)


class Checkups(Cog):
    """Runs /checkup. Discord is not asked to hide it, as the bot's owner may lack Manage Server."""

    async def cog_load(self) -> None:
        await super().cog_load()
        self._asking = TTLCache[int, Checkup, float](MOST_AT_ONCE, PATIENCE, self.bot.now)
        self.bot.jobs.handlers[TIDY_UP] = self._tidy_up

    @slash("checkup")
    async def checkup(self, reply: Reply) -> None:
        is_manager = reply.guild_id and reply.interaction.permissions.manage_guild
        if not (is_manager or await self.bot.is_owner(reply.interaction.user)):
            await reply.private(notice(reply.say("checkup-managers-only")))
            return
        self.tables.rate_limiter.spend(reply.person.id, COST, "checkup")
        checkup, run = Checkup(self.bot, reply), reply.interaction.id
        address = await checkup.run()
        try:
            await self.opener.require_allowed_here(reply)
        except RefusedError:
            checkup.outcomes.append(Outcome("allowed", remedy=Remedy("allow")))
        else:
            checkup.outcomes.append(Outcome("allowed"))
        if checkup.questions:
            self._asking[run] = checkup
            if await self._show(
                reply, address, screens.question(reply.say, run, checkup.questions[0])
            ):
                return
        await checkup.tidy_up()
        await self._show(reply, address, self._report(reply, checkup))

    @clicked(controls.SAW)
    async def saw(self, reply: Reply, run: int, subject: str, word: str) -> None:
        if (checkup := self._asking.get(run)) is None:
            await reply.update(notice(reply.say("checkup-expired")))
            return
        if subject not in checkup.questions:  # An earlier click has answered this question.
            await reply.acknowledge()
            return
        checkup.questions.remove(subject)
        checkup.outcomes.append(
            Outcome(f"saw-{subject}", remedy=None if word == "yes" else Remedy(f"no-{subject}"))
        )
        if checkup.questions:
            await reply.update(screens.question(reply.say, run, checkup.questions[0]))
            return
        await reply.acknowledge()
        address = Address(reply.clicked_id or 0, reply.token, is_original=True)
        await checkup.after_a_click(address)
        await self._show(reply, address, self._report(reply, checkup))

    def _report(self, reply: Reply, checkup: Checkup) -> Screen:
        """Build the report, and log it too in case it cannot be shown."""
        outcomes, heartbeat = completed(checkup.outcomes), self.bot.latency
        log.info("A checkup found:\n%s", screens.report_text(language(), outcomes, heartbeat))
        return screens.report(reply.say, outcomes, heartbeat, reply.interaction.application_id)

    async def _show(self, reply: Reply, address: Address | None, screen: Screen) -> bool:
        """Edit the screen in at `address`, or else send it anew. Return whether either worked."""
        with suppress(*faults.DISCORD_ERRORS):
            if address:
                await self.bot.sender.change(address, screen)
                return True
        with suppress(*faults.DISCORD_ERRORS):
            await reply.private(screen)
            return True
        return False

    async def _tidy_up(self, key: str) -> None:
        channel_id, message_id = map(int, key.split(":"))
        await self.bot.pacer.wait(urgent=False)
        with suppress(*faults.DISCORD_ERRORS):
            await self.bot.sender.change_as_bot(channel_id, message_id, None)
