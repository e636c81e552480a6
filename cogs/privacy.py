"""The /forget-me command, which erases a person's data."""

from bot.core.cog import Cog, clicked, slash
from bot.discord_io.parts import notice
from bot.discord_io.reply import Reply
from bot.features.privacy import controls
from bot.infra.storage.errors import DamageError
from bot.table_ui.screens import menus


class Privacy(Cog):
    """Asks for confirmation, and then erases a person from every server."""

    @slash("forget-me")
    async def forget_me(self, reply: Reply) -> None:
        await reply.private(menus.confirmation(reply.say, "forget", controls.FORGET_ME()))

    @clicked(controls.FORGET_ME)
    async def forget(self, reply: Reply) -> None:
        # Give up the seats first, or a player on turn would be pinged once their panel is gone.
        await self.bot.retention.give_up_seats(reply.person.id)
        self.display.forget(reply.person.id)
        await self.bot.message_state.save()
        try:
            await self.bot.retention.erase(reply.person.id)
        except DamageError:
            await reply.update(notice(reply.say("forgotten-in-part")))
        else:
            await reply.update(notice(reply.say("forgotten")))


setup = Privacy.add_to
