"""The /forget-me command, which erases a person's data."""

from bot.core.cog import Cog, clicked, slash
from bot.core.confirming import confirmed
from bot.discord_io.controls import Control
from bot.discord_io.parts import notice
from bot.discord_io.reply import Reply
from bot.infra.storage.errors import DamageError

FORGET_ME = Control[()]("forget")


class Privacy(Cog):
    """Asks for confirmation, and then erases a person from every server."""

    @clicked(FORGET_ME)
    async def forget(self, reply: Reply) -> None:
        if not await confirmed(reply, "forget", FORGET_ME()):
            return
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

    forget_command = slash("forget-me")(forget)
