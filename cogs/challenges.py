"""/challenge, and the buttons on its posts."""

from functools import partial

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, slash
from bot.core.confirming import confirmed
from bot.core.opener import invitee_id
from bot.discord_io import permissions
from bot.discord_io.parts import Screen, notice, usual
from bot.discord_io.reply import Reply
from bot.features.challenges import controls, model, screens
from bot.features.challenges.model import (
    ORIGIN,
    USUAL_DAYS,
    Challenge,
    Challenger,
    ChallengeRefusal,
)
from bot.features.challenges.posts import ChallengePosts
from bot.features.challenges.service import STEP, Challenges
from bot.features.history import exports as history
from bot.table_ui.screens import menus
from bot.table_ui.slots import Unplayed
from bot.tables.model.invitation import Invitation, InvitationKind
from bot.tables.model.location import NO_CHANNEL, NO_GUILD, Surface
from bot.tables.model.table import DAY, new_id
from bot.tables.refusals import RefusedError


class ChallengeCommands(Cog):
    """Opens challenges, and answers clicks in private. `ChallengePosts` draws what is public."""

    TOO_LATE = (ChallengeRefusal.OVER,)

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self.challenges = Challenges(bot.tables, bot.store, bot.jobs, bot.uptime)
        self.posts = ChallengePosts(bot, self.challenges)
        bot.jobs.handlers[STEP] = self.posts.run
        bot.jobs.handlers[ORIGIN] = self.challenges.note_attempt_over
        bot.unplayed_games[ORIGIN] = self._unplayed
        bot.uptime.listeners.append(partial(bot.background.ask_for, self.challenges.look_again))

    async def show_present(self, reply: Reply, subject: str, why: str) -> None:
        await self.compare(reply, subject)

    @slash("challenge")
    async def challenge(
        self,
        reply: Reply,
        player: discord.User | None = None,
        days: app_commands.Range[int, 1, 7] = USUAL_DAYS,
    ) -> None:
        if reply.location.surface is Surface.DIRECT:
            raise RefusedError(ChallengeRefusal.NOBODY_HERE)
        if player and (player.bot or player.id == reply.person.id):
            raise RefusedError(ChallengeRefusal.NO_RIVAL)
        if reply.guild_id != NO_GUILD:
            invitee_id(reply, player)  # This refuses someone who cannot see the channel.
        rival = Challenger(player.id, player.display_name) if player else None
        await self._open(reply, rival, days)

    @clicked(controls.REMATCH)
    async def rematch(self, reply: Reply, challenge_id: str) -> None:
        old = await self._visible(reply, challenge_id)
        if old.is_duel and not old.names(reply.person.id):
            raise RefusedError(ChallengeRefusal.NOT_YOUR_DUEL)
        rivals = [each for each in old.people if old.is_duel and each.user_id != reply.person.id]
        if not all(each.user_id for each in rivals):
            raise RefusedError(ChallengeRefusal.NO_RIVAL)
        if old.is_closed:
            await self._open(reply, next(iter(rivals), None), old.days, follows=old.id)
        else:
            await reply.private(screens.not_yet(reply.say, old))

    @clicked(controls.PLAY)
    async def play(self, reply: Reply, challenge_id: str) -> None:
        challenge = await self._visible(reply, challenge_id)
        await self.require_member(reply, challenge.guild_id)
        await self.posts.take_click(reply, challenge)
        attempt = await self.challenges.play(challenge_id, reply.person)
        await self.show_panel(reply, attempt.table_id)
        await self.posts.note_answer(reply)

    @clicked(controls.DECLINE)
    async def decline(self, reply: Reply, challenge_id: str) -> None:
        await self.posts.take_click(reply, await self._visible(reply, challenge_id))
        rule = partial(model.declined, user_id=reply.person.id)
        was_open = await self.challenges.change(challenge_id, rule)
        await reply.private(menus.declined(reply.say, challenge_id, was_open=was_open))
        await self.posts.note_answer(reply)

    @clicked(controls.WITHDRAW)
    async def withdraw(self, reply: Reply, challenge_id: str) -> None:
        challenge, person = await self._visible(reply, challenge_id), reply.person
        if challenge.guild_id == NO_GUILD or challenge.guild_id != reply.guild_id:
            person = replace(person, is_moderator=False)
        rule = partial(model.withdrawn, person=person)
        is_own = person.id == challenge.invitation.sender_id
        rule(*await self.challenges.advance(challenge_id))  # Any refusal comes before the question.
        await self.posts.take_click(reply, challenge)
        again = controls.WITHDRAW(challenge_id)
        if is_own or await confirmed(reply, "take-down", again, fresh=True):
            await self.challenges.change(challenge_id, rule)
            await reply.update(notice(reply.say("invitation-withdrawn" if is_own else "done")))
            await self.posts.note_answer(reply)

    @clicked(controls.COMPARE)
    async def compare(self, reply: Reply, challenge_id: str) -> None:
        await reply.private(await self._comparison(reply, challenge_id, None))
        await self.posts.note_answer(reply)

    @clicked(controls.COMPARE_WITH)
    async def compare_with(self, reply: Reply, challenge_id: str, index: int) -> None:
        await reply.update(await self._comparison(reply, challenge_id, index))

    @Cog.listener()
    async def on_guest_answer(self, reply: Reply) -> None:
        await self.posts.note_answer(reply)

    async def _open(
        self, reply: Reply, rival: Challenger | None, days: int, follows: str | None = None
    ) -> None:
        await self.opener.require_allowed_here(reply)
        if rival and rival.user_id:
            await self.opener.require_welcome(reply, rival.user_id)
        now, place = self.bot.now(), reply.location
        kind = InvitationKind.DUEL if rival else InvitationKind.OPEN_CHALLENGE
        wanted = Challenge(
            id=new_id(),
            guild_id=place.guild_id,
            channel_id=NO_CHANNEL if place.guild_id == NO_GUILD else place.channel_id,
            parent_id=place.parent_id,
            chat=await self.challenges.chat_of(reply.channel_id),
            invitation=Invitation(kind, reply.person.id, rival.user_id if rival else None),
            sender_name=reply.person.name,
            invitee_name=rival.name if rival else "",
            days=days,
            language=(await self.bot.public_language(reply)).code,
            opened_at=now,
            closes_at=now + days * DAY,
            has_bot=not (reply.is_guest or permissions.missing_to_post(reply.interaction)),
            follows=follows,
        )
        async with self.posts.paused(wanted.id):
            challenge = await self.challenges.open(wanted)
            message_id = challenge.id == wanted.id and await self.posts.post_first(reply, challenge)
        if challenge.id != wanted.id:
            key = "challenge-one-duel" if rival else "challenge-begun"
        elif reply.has_sent_private and reply.address and reply.address.message_id == message_id:
            key = "challenge-unseen"  # The server makes all answers of an outside app private.
        elif challenge.is_duel and not challenge.pings_invitee:
            key = "challenge-no-ping"
        elif message_id:
            return
        else:
            key = "challenge-posted"
        await reply.private(notice(reply.say(key), [usual(reply.say, controls.PLAY(challenge.id))]))

    async def _visible(self, reply: Reply, challenge_id: str) -> Challenge:
        """Return a challenge to its people, and to those who can see where it was posted."""
        challenge, user_id = await self.challenges.get(challenge_id), reply.person.id
        if not (
            await self._can_see(reply, challenge)
            or await self.challenges.deals.own(challenge.deals, user_id)
        ):
            raise RefusedError(ChallengeRefusal.NO_CHALLENGE)
        return challenge

    async def _can_see(self, reply: Reply, challenge: Challenge) -> bool:
        if challenge.names(reply.person.id) or reply.channel_id == challenge.channel_id:
            return True
        if challenge.guild_id != NO_GUILD:
            return await self.bot.visibility.of(reply).can_see(challenge.location)
        # Once the result is told the chat is forgotten, and only its own buttons lead here.
        return challenge.chat in (None, await self.challenges.chat_of(reply.channel_id))

    async def _unplayed(self, reply: Reply) -> list[Unplayed]:
        user_id, games = reply.person.id, []
        for each in await self.challenges.unplayed(user_id, reply.guild_id, reply.channel_id):
            sender_id, is_invited = (
                each.invitation.sender_id or 0,
                each.invitation.user_id == user_id,
            )
            if is_invited and not await self.bot.store.invitations.are_welcome(sender_id, user_id):
                continue
            if await self._can_see(reply, each):
                play, way_out = controls.PLAY(each.id), await self._way_out(each, user_id)
                games.append(Unplayed(each.title_for(user_id), each.closes_at, play, way_out))
        for id_ in await self.challenges.store.played(user_id):
            each = await self.challenges.get(id_)
            games.append(
                Unplayed(
                    each.title_for(user_id), each.closes_at, controls.PLAY(id_), state="played"
                )
            )
        return games

    async def _way_out(self, challenge: Challenge, user_id: int) -> str | None:
        if user_id == challenge.invitation.user_id:
            return controls.DECLINE(challenge.id)
        is_own = user_id == challenge.invitation.sender_id
        is_free = is_own and not await self.challenges.deals.attempts(challenge.deals)
        return controls.WITHDRAW(challenge.id) if is_free else None

    async def _comparison(self, reply: Reply, challenge_id: str, other: int | None) -> Screen:
        await self._visible(reply, challenge_id)
        challenge, attempts = await self.challenges.advance(challenge_id)
        if not challenge.is_closed:
            return screens.not_yet(reply.say, challenge)
        if challenge.invitation.is_cancelled:
            return notice(screens.why_cancelled(reply.say, challenge))
        self.tables.rate_limiter.spend(reply.person.id)
        deals, user_id = self.challenges.deals, reply.person.id
        shown = await history.compared(deals, challenge.deals, attempts, user_id, other)
        title, control_of = (
            screens.name(reply.say, challenge),
            partial(controls.COMPARE_WITH, challenge_id),
        )
        return history.compare(reply.say, title, shown, user_id, control_of)
